"""The damage and conditions that an ability's own words give."""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from grammar.special import Figures
from rules.book.book import Book
from rules.book.schema.abilities import Ability
from rules.book.schema.actions import Outcome
from rules.creatures.abilities import Owned
from rules.rule_kinds.base import of_kind
from rules.rule_kinds.bonus import Bonus
from rules.rule_kinds.defenses import Fortification
from rules.rule_kinds.nature import Constant
from rules.state.sheet import ABILITIES
from rules.values.amounts import Amount

# The keys of an ability that play nothing by themselves.
_NOT_PLAY = ("name", "text", "aliases", "ruling", "left", "when", "classes", "during")
_ONLY_SOME = frozenset(("vs", "versus", "against"))


class DamageRoll(NamedTuple):
    """One amount of damage, ready to roll."""

    expression: str
    # A damage type, an ability, or the name of a condition whose stages it gives.
    kind: str = ""
    drain: bool = False
    nonlethal: bool = False
    percent: int = 100
    spares_last: bool = False
    revives: bool = False
    half: str = ""

    def shares(self, amount: int) -> list[tuple[int, str]]:
        """Returns so much of this damage by type."""
        if not self.half:
            return [(amount, self.kind)]
        return [(amount // 2, self.half), (amount - amount // 2, self.kind)]


def written_harms(book: Book, figures: Figures, saved: bool = False) -> list[DamageRoll]:
    """Returns each amount in the figures that is damage: any dice, and a number with what it is of.

    Those that are marked `on a save` come only, and alone, with `saved`.
    """
    usual = next((word for word in figures.words if _is_energy(book, word)), "")
    # In `50 fire, 50 damage` the energy is the first amount's alone.
    usual = "" if any(usual in words[:1] for _, words in figures.quantities) else usual
    rolls = sum("d" in amount for amount, _ in figures.quantities)
    harms = []
    for amount, words in figures.quantities:
        if saved != (words[-1:] == ("save",)):
            continue
        kinds = [kind for word in words[:3] if (kind := _kind(book, word))]
        # In `2 negative levels`, the first word is no damage type.
        kind = next((kind for kind in kinds if kind in book.conditions), kinds[0] if kinds else "")
        # A bane's `2d6 vs. undead` is not for every foe.
        if ("d" in amount or kind or "damage" in words[:1]) and _ONLY_SOME.isdisjoint(words):
            alone = rolls == ("d" in amount)
            harms.append(DamageRoll(amount, kind or usual * alone, "drain" in words, "nonlethal" in words))
    return harms


def written_conditions(book: Book, figures: Figures) -> list[str]:
    """Returns the conditions that the figures name, apart from those that an amount gives stages of."""
    counted = {harm.kind for harm in written_harms(book, figures)}
    # A `petrification (1d4 Dex)` comes by way of the damage, and not at once.
    # And `burning feathers (1d6 fire)`, with no save and no duration, is only damage.
    only_damage = counted and figures.dc is None and not figures.lasts
    by_name = figures.words[: figures.named] if counted.isdisjoint(ABILITIES) and not only_damage else ()
    # In `stun (dazed, 1 round)`, the brackets say what the name does.
    for words in (figures.words[figures.named :], by_name):
        # A `helpless foe` is whom it is for.
        effects = (word for word, after in pairwise((*words, "")) if after != "foe")
        named = dict.fromkeys(book.condition_words.get(word, "") for word in effects)
        if found := [key for key in named if key and key not in counted]:
            return found
    return []


def exempts(figures: Figures, kinds: Collection[str]) -> bool:
    """Tells whether the figures leave out one of these kinds of creature, as `not elves` does."""
    left_out = (word for before, word in pairwise(figures.words) if before == "not")
    return any(each in kinds for word in left_out for each in (word[:-1], word.replace("ves", "f"), word))


def has_figures(book: Book, owned: Owned) -> bool:
    """Tells whether the bot has all that it needs to play an ability, from the sheet or from the book."""
    ability, figures = owned.ability, owned.figures
    told = {key: getattr(ability, key) for key in _NOT_PLAY}
    if ability == Ability(**told):
        return False
    if ability.does and any(zone.rules or zone.conditions for zone in ability.does.zones):
        return True
    if ability.choices and not (ability.usual or ability.does):
        return False
    if of_kind(ability.rules, Constant):
        return not figures.uses
    dice = any("d" in amount for amount, _ in figures.quantities)
    if ability.strikes in ("own", "named"):
        return dice and (ability.strikes != "own" or bool(figures.bonuses))
    rows = ability.does.outcomes if ability.does else ()
    amounts = [*(step for row in rows for step in row.steps), *(r.by for r in of_kind(ability.rules, Bonus))]
    amounts += [rule.percent for rule in of_kind(ability.rules, Fortification)]
    sums = (each.plus for each in amounts if isinstance(each, Amount))
    if any(part.name == "number" for each in sums for part in each.parts):
        return bool(figures.numbers) or "number" in ability.numbers
    if rows and all("written" in row.facts for row in rows):
        return any(_has_its_words(book, figures, row) for row in rows)
    return all(_has_its_words(book, figures, row) for row in rows)


def _has_its_words(book: Book, figures: Figures, row: Outcome) -> bool:
    """Tells whether an outcome that is to come from the sheet's words finds any, or has its own."""
    if "written" not in row.facts or "own" in row.facts:
        return True
    named = "gives" in row.facts and written_conditions(book, figures)
    return bool(
        named or figures.carries or written_harms(book, figures) or ("typed" in row.facts and figures.numbers)
    )


def _is_energy(book: Book, word: str) -> bool:
    return word in book.damage_types and book.damage_types[word].kind == "energy"


def _kind(book: Book, word: str) -> str:
    if (stat := book.stat_names.get(word)) in ABILITIES:
        return stat
    if (type := book.damage_type_names.get(word)) and book.damage_types[type].kind != "quality":
        return type
    staged = book.condition_words.get(word, "")
    condition = book.conditions.get(staged)
    return staged if condition and condition.stages != "no" and not condition.most else ""
