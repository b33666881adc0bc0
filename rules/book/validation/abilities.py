"""The check that every name in an ability or a spell leads somewhere."""

import re
from typing import get_args

from grammar.errors import Refusal
from grammar.special import parse_special
from rules.book.bestiary import shipped_names
from rules.book.book import Book
from rules.book.item_names import read_item
from rules.book.schema.abilities import (
    COMPARISONS,
    FIGURES,
    NO_SAVE,
    Ability,
    Moment,
    Power,
)
from rules.book.schema.items import ARMS, Goods, ItemType, Quality
from rules.book.schema.spells import power_of
from rules.book.shipped import shipped_section
from rules.book.templates import template_rules
from rules.book.validation.records import among, check_record, readable, require_fit, still_sound
from rules.names import slug
from rules.state.sheet import skill_of_field
from rules.values.amounts import Amount
from rules.values.sums import Sum

_DICE = re.compile(r"([1-9][0-9]?(d[1-9][0-9]{0,2})?)?")


def check_abilities(book: Book, parent: Book | None = None) -> None:
    """Refuses an ability, or one of the book's own spells, that names something which the book lacks."""
    sound = still_sound(book, parent)
    for key, ability in book.abilities.own.items():
        if (key, id(ability)) not in sound:
            check_ability(book, f"abilities.{key}", ability)
    for key, kind in book.kinds.items():
        _check(book, f"kinds.{key}.rules", kind.rules)
    for key in book.spells.own:
        check_spell(book, key)
    for catalog in (book.items, book.qualities):
        for key in filter(catalog.__contains__, catalog.own):
            check_goods(book, f"{catalog.section}.{key}", catalog[key])


def check_goods(book: Book, where: str, goods: Goods) -> None:
    """Refuses an item or a quality that names something which the book lacks."""
    check_ability(book, where, goods)
    among(f"{where}.sets", goods.sets, book.stats, "stat")
    among(
        f"{where}.special",
        (slug(each.name) for each in parse_special(goods.special)),
        book.abilities,
        "ability",
    )
    if isinstance(goods, Quality):
        among(f"{where}.goes-on", goods.goes_on or ["nothing"], ARMS, "kind of arms")
    elif isinstance(goods, ItemType):
        among(f"{where}.spells", goods.spells, book.spells, "spell")
        among(f"{where}.shoots", [goods.shoots], book.items, "item")
        made = read_item(book, goods.made_as)
        if goods.made_as and (made.make.unplayed or not made.base_key):
            raise Refusal(
                f"{where}.made-as: write a weapon or armor that the bot knows, as `+1 keen rapier`."
            )
        if goods.armor and not (goods.made_as or goods.slot in ("armor", "shield")):
            raise Refusal(f'{where}.armor: It needs `slot = "armor"` or `slot = "shield"`.')
        if not all(re.fullmatch(r"\+[0-9]{1,2}", form) for form in goods.prices):
            raise Refusal(f'{where}.prices: a form is a bonus, as in `prices."+1" = 2000`.')


def check_ability(book: Book, where: str, ability: Ability) -> None:
    among(f"{where}.when", ability.when, get_args(Moment), "moment")
    among(f"{where}.numbers", ability.numbers, FIGURES, "figure")
    among(f"{where}.within", [ability.within], book.abilities, "ability")
    among(f"{where}.includes", ability.includes, book.abilities, "ability")
    among(f"{where}.adds", ability.adds, book.stats, "stat")
    among(f"{where}.during", [ability.during], book.conditions, "condition")
    among(f"{where}.choices", [ability.usual, *ability.costs], (*ability.choices, "none"), "choice")
    if ability.splashes:
        check_power(book, f"{where}.splashes", ability.splashes)
    if spends := ability.spends:
        among(f"{where}.spends", [spends.ability], book.abilities, "ability")
        among(f"{where}.spends", [spends.when.stat] if spends.when else [], readable(book), "stat")
    if ability.casts:
        among(f"{where}.casts", ability.casts.spells, {*shipped_section("spells"), *book.spells.own}, "spell")
    parse_special(ability.figures)
    _check(book, where, (ability.cost, ability.picks, *ability.numbers.values(), *ability.adds.values()))
    _check(book, f"{where}.rules", ability.rules)
    if ability.does:
        check_power(book, f"{where}.does", ability.does)


def check_spell(book: Book, key: str) -> None:
    """Refuses a spell that names something which the book lacks, or whose levels are no spell's."""
    if (spell := book.spells.get(key)) is None:
        return
    if not spell.levels or not all(0 <= level <= 9 for level in spell.levels.values()):
        raise Refusal(f"spells.{key}.levels: give a level from 0 to 9, as in `levels.wizard = 3`.")
    among(f"spells.{key}.usual", [spell.usual], (*spell.choices, "none"), "choice")
    among(f"spells.{key}.counters", spell.counters, {*book.spells, *book.conditions}, "spell")
    _check(book, f"spells.{key}.uses", spell.uses)
    if lists := spell.summons:
        known = [name.lower() for name in (*shipped_names().values(), *template_rules().variants)]
        among(f"spells.{key}.summons", (*lists.creatures, *lists.planar), known, "creature")
        among(f"spells.{key}.summons.lower", [lists.lower], book.spells, "spell")
        _check(book, f"spells.{key}.summons.count", lists.count)
        if not _DICE.fullmatch(lists.count.dice):
            raise Refusal(
                f"spells.{key}.summons.count: give plain dice, such as 1d4. Add to them with `plus`."
            )
    check_power(book, f"spells.{key}.does", power_of(spell))
    later = [zone.form for zone in power_of(spell).zones]
    among(f"spells.{key}.does.once.zone.form", later, spell.forms, "form")
    among(f"spells.{key}.forms", spell.forms, (*spell.choices, *later), "choice")
    for choice in spell.forms:
        check_power(book, f"spells.{key}.forms.{choice}", power_of(spell, choice))


def check_power(book: Book, where: str, power: Power) -> None:
    """Refuses a power that names something which the book lacks."""
    among(f"{where}.save", [power.save], book.stats, "save")
    among(f"{where}.edges", [edge.save for edge in power.edges], {*book.stats, NO_SAVE}, "save")
    tests = (*(found.when for found in power.spares.values()), *(edge.when for edge in power.edges))
    for test in (*tests, *(row.when for row in power.outcomes)):
        among(
            f"{where}.when",
            [test.stat] if test else [],
            {*readable(book), *FIGURES, *COMPARISONS},
            "stat or table",
        )
    _check(book, where, (power.attack_bonus, power.most_hd, power.most_targets, power.shots, power.hd_pool))
    if idle := [
        step
        for step in power.once
        if {"zone", "door", "teleports"}.isdisjoint(step.facts()) and not step.once_for_all()
    ]:
        raise Refusal(f"{where}.once: the step `{idle[0].__struct_config__.tag}` belongs in an outcome.")
    _check(book, f"{where}.once", power.once)
    for number, row in enumerate(power.outcomes):
        here = f"{where}.outcomes[{number}]"
        require_fit(here, row, "power")
        _check(book, here, row.steps)
        for step in row.steps:
            if isinstance(step, Amount) and not _DICE.fullmatch(step.dice):
                raise Refusal(
                    f"{here}: `{step.dice[:20]}` is not plain dice, such as 1d8. Add to them with `plus`."
                )
            parse_special(getattr(step, "affliction", ""))
            if further := getattr(step, "does", None):
                check_power(book, f"{here}.does", further)


def _check(book: Book, where: str, record: object) -> None:
    def check_sum(where: str, written: Sum) -> None:
        if written.die or any(part.whose not in ("", "target") for part in written.parts):
            raise Refusal(
                f"{where}: a sum here adds figures, the user's stats and the `target.`'s, with no die."
            )
        names = [part.name for part in written.parts if part.name not in FIGURES]
        names = [skill_of_field(name) or name for name in names]
        among(where, names, {*readable(book), *book.tables}, "figure, stat or table")

    check_record(book, where, record, check_sum)
