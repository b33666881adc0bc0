"""The abilities that a sheet's words name, with their figures."""

import re
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from msgspec.structs import asdict, replace

from grammar.attack_line import Weapon, parse_attacks
from grammar.errors import Refusal
from grammar.special import Figures, Written, parse_special
from rules.book.book import Book
from rules.book.catalog import name_words
from rules.book.item_names import qualities_of, read_item, weapon_make
from rules.book.own_abilities import LIKE, as_written, is_quiet, laid_over, own_versions, phrases_in
from rules.book.schema.abilities import Ability, Power
from rules.book.schema.items import Goods
from rules.names import slug, squash
from rules.rule_kinds import AnyRule, RuleList
from rules.rule_kinds.attacks import ExtraDamage
from rules.rule_kinds.base import of_kind
from rules.rule_kinds.bonus import Bonus
from rules.state.power import Invoked
from rules.state.sheet import Stats
from rules.values.amounts import Amount

_DICE_AGAINST = re.compile(r"(?:^|, )(\d+d\d+) (?:vs\.?|against) [^,]*")
_WORDS_IN_A_NAME = 5
_DESCRIPTORS = ("poison", "disease", "fear", "sleep", "death", "curse", "charm")
_SHORT_FOR = {"imp": "improved", "impr": "improved", "gr": "greater", "gtr": "greater"}
SAVES = {
    "fort": "fort",
    "fortitude": "fort",
    "ref": "ref",
    "reflex": "ref",
    "will": "will",
    "intuition": "intuition",
}
# Ends the text of what an item or a quality does, as an ability may have the same name.
OF_AN_ITEM = " (item)"
# For one that the book lacks.
UNKNOWN = Ability("", "")
_ON_ITS_USER = Power(targets="self", harmless=True)


class Owned(NamedTuple):
    """An ability as one sheet has it."""

    # Empty where the book lacks it.
    key: str
    ability: Ability
    name: str
    text: str
    figures: Figures
    clauses: tuple[Written, ...] = ()
    # The counter that its player made for it under another of its names, as `ki` for a ki pool.
    counted_as: str = ""

    @property
    def counter(self) -> str:
        """The name of the counter that it spends."""
        by_name = self.ability.by_ending or self.figures.owner or not self.key
        return self.counted_as or self.ability.within or (slug(self.name) if by_name else self.key)

    @property
    def shown_only(self) -> bool:
        """Whether the bot can only remind its owner of it: the book lacks it, and its words give no save."""
        return self.ability is UNKNOWN

    def is_named_by(self, written: "Owned") -> bool:
        """Tells whether this is the ability that an attack line, or another ability, names."""
        return self.name == written.name or bool(self.key and self.key == written.key)


def owned(book: Book, special: str, feats: str = "") -> tuple[Owned, ...]:
    """Returns what these two stats name. A feat that the book lacks is left out: most are in the totals."""
    return book.remembered((special, feats), _owned, special, feats)


def _owned(book: Book, special: str, feats: str) -> tuple[Owned, ...]:
    listed = [own(book, written) for written in written_in(special)]
    # Beside `rage`, a `strength surge` is the rage power.
    for word in {each.ability.lists for each in listed} - {""}:
        listed = [_as_one_of(book, word, each.name, each.text) or each for each in listed]
    within = [
        inner
        for outer in listed
        for inner in (own(book, clause) for clause in outer.clauses if clause.name)
        if outer.key and inner.ability.within == outer.key and not outer.ability.lists
    ]
    within += [member for outer in listed for member in _members(book, outer)]
    named = {each.key for each in listed}
    for each in list(listed):
        # A greater rage is a rage too, and its rounds are that one's.
        whole = book.abilities.get(each.ability.within)
        if whole and whole.does and not each.ability.does and each.ability.within not in named:
            within.append(from_text(book, whole.name.lower() + each.text[len(each.name) :]))
            named.add(each.ability.within)
    known = [
        feat
        for feat in (_as_one_of(book, "feat", w.name, w.text) or own(book, w) for w in written_in(feats))
        if feat.key and feat.key not in named
    ]
    return (*listed, *within, *known)


def _members(book: Book, outer: Owned) -> Iterator[Owned]:
    """Yields what a list such as `hexes (healing, slumber)` holds, whether or not the book has it."""
    word = outer.ability.lists
    for clause in outer.clauses if word else ():
        # A bard's brackets also say what action a performance takes.
        if not (is_quiet(clause.name) or clause.name.endswith(" action")):
            yield _as_one_of(book, word, clause.name, clause.text) or own(book, clause)


def _as_one_of(book: Book, word: str, name: str, text: str) -> Owned | None:
    """Returns the ability whose name is this one and that word, if the book has such a one."""
    known = squash(f"{name} {word}") in book.ability_names and text.lower().startswith(name)
    return from_text(book, f"{name} {word}{text[len(name) :]}") if known else None


def own(book: Book, written: Written) -> Owned:
    """Returns the ability that is written, with the book's figures for those that the sheet leaves out."""
    figures, key = written.figures, _key(book, written.name)
    exact = key and squash(written.name) in book.ability_names and not figures.owner
    name = book.abilities[key].name.lower() if exact else written.name
    version = own_versions(figures.owner).get(slug(name), {}) if figures.owner else {}
    if version:
        # A hag's evil eye is not the witch's.
        key = version.get(LIKE, key if key in book.abilities.own else "")
        key = key if key in book.abilities else ""
        # Its own version says what it does, so its name says nothing.
        figures = replace(figures, words=figures.words[figures.named :], named=0)
    elif key and _is_a_namesake(book.abilities[key], figures):
        key = ""
    ability = book.abilities.get(key, UNKNOWN)
    figures = _with_usual(figures, version.get("figures", ability.figures))
    words = figures.words[figures.named :]
    phrases = phrases_in(words)
    if not key and (version or phrases or (figures.dc is not None and not SAVES.keys().isdisjoint(words))):
        ability = replace(as_written(), name=name.capitalize())
    if ability.does:
        phrases += phrases_in(words, "qualifiers")
        ability = reduce(laid_over, phrases, _with_its_save(book, ability, figures, not key))
    if version:
        ability = laid_over(ability, version, own=True)
    if chosen := [word for word in dict.fromkeys(words) if word in ability.choices]:
        ability = replace(ability, usual=chosen[0] if "use" in ability.when else " ".join(chosen))
    return Owned(key, ability, name or written.text, written.text, figures, written.clauses)


def _is_a_namesake(ability: Ability, figures: Figures) -> bool:
    """Tells whether the words make a class's ability another kind of effect, as `curse` does a hex."""
    if not (ability.classes and ability.does and ability.does.save):
        return False
    kinds = {*figures.words[figures.named :]} & {*_DESCRIPTORS}
    return bool(kinds - {*ability.does.descriptors, *ability.choices}) and figures.dc is not None


def _with_usual(figures: Figures, usual: str) -> Figures:
    """Returns the figures, with those of the usual ones that they lack."""
    if not usual:
        return figures
    others = parse_special(f"({usual})")[0].figures
    lacking = {name: value for name, value in asdict(others).items() if not getattr(figures, name)}
    if figures.uses:
        # What is counted by the day does not recharge as well.
        lacking.pop("recharge", None)
    return replace(figures, **lacking | {"words": (*figures.words, *others.words)})


def _with_its_save(book: Book, ability: Ability, figures: Figures, unknown: bool) -> Ability:
    """Returns the ability with the save that its words name. With no word on that, only Reflex halves."""
    power = ability.does
    assert power
    if not (power.save or unknown):
        return ability
    # Only one book has Intuition.
    named = (save if save in book.stats else "will" for save in map(SAVES.get, figures.words) if save)
    save = next(named, power.save)
    halves = save == "ref" if unknown else power.on_a_save == "half"
    halves = "half" in figures.words or (halves and "negates" not in figures.words)
    return replace(ability, does=replace(power, save=save, on_a_save="half" if halves else "negates"))


def line_weapons(stats: Stats) -> Iterator[Weapon]:
    """Yields each weapon of a sheet's attack lines."""
    lines = (parse_attacks(str(stats[key]), True) for key in ("attack", "ranged") if key in stats)
    return (weapon for line in lines for together in line for weapon in together)


def carried_by(book: Book, weapon: Weapon) -> str:
    """Returns a weapon's rider, less the `2d6 vs. evil` that a quality in its name deals already."""
    if not _DICE_AGAINST.search(weapon.rider):
        return weapon.rider
    make = weapon_make(book, weapon.name)
    rules = (rule for quality in qualities_of(book, make.qualities) for rule in quality.rules)
    dealt = {rule.dice for rule in of_kind(rules, ExtraDamage) if rule.when or (rule.matches and make.foes)}
    return _DICE_AGAINST.sub(lambda said: "" if said[1] in dealt else said[0], weapon.rider).strip(", ")


def riders(book: Book, stats: Stats) -> list[str]:
    """Returns what each of a sheet's attacks says that its hits carry, as in `poison, grab`."""
    return list(dict.fromkeys(filter(None, (carried_by(book, weapon) for weapon in line_weapons(stats)))))


def from_text(book: Book, text: str) -> Owned:
    """Returns the one ability that this text writes."""
    if text.endswith(OF_AN_ITEM):
        name = text.removesuffix(OF_AN_ITEM)
        piece, quality = read_item(book, name), book.qualities.get(book.qualities.named(name_words(name)))
        goods = piece.item if piece.key or not quality else quality
        return as_owned(
            name,
            goods if goods.does else replace(goods, does=_ON_ITS_USER, left=goods.left or goods.text),
            piece.number,
        )
    return next(iter(owned(book, text)), None) or own(book, Written("", text, Figures()))


def as_owned(name: str, goods: Goods, number: int = 0, foes: tuple[str, ...] = ()) -> Owned:
    """Returns an item or a quality as an ability, with its number in place in its bonuses."""
    figures = parse_special(f"({goods.figures})")[0].figures if goods.figures else Figures()
    if number:
        figures = replace(figures, numbers=(number,))
        goods = replace(goods, rules=RuleList(_numbered(rule, number) for rule in goods.rules))
    clauses = (Written(" ".join(foes), "", Figures()),) if foes else ()
    return Owned("", goods, name, name + OF_AN_ITEM, figures, clauses)


def _numbered(rule: AnyRule, number: int) -> AnyRule:
    if not (isinstance(rule, Bonus) and isinstance(rule.by, Amount)):
        return rule
    fixed = all(part.name in ("", "number") for part in rule.by.plus.parts)
    return replace(rule, by=rule.by.plus.total(lambda _: number)) if fixed else rule


def written_in(text: str) -> tuple[Written, ...]:
    """Returns each entry of a list of abilities or feats."""
    try:
        return parse_special(text)
    except Refusal:
        # A list of feats was never checked for its brackets.
        return ()


def _key(book: Book, name: str) -> str:
    first, space, rest = name.partition(" ")
    if key := book.ability_names.get(squash(_SHORT_FOR.get(first, first) + space + rest)):
        return key
    words = name.split()[-_WORDS_IN_A_NAME:]
    endings = (book.ability_names.get(squash("".join(words[start:])), "") for start in range(1, len(words)))
    return next((key for key in endings if key and book.abilities[key].by_ending), "")


def descriptors_of(book: Book, invoked: Invoked) -> set[str]:
    """Returns the words that a power goes by, for immunities and for bonuses against it."""
    found = from_text(book, invoked.text)
    own = found.ability.does.descriptors if found.ability.does else ()
    written = {word for word in found.figures.words if word in _DESCRIPTORS or word in book.damage_types}
    if "death" not in found.figures.words[found.figures.named :]:
        # Death throes and a death roll are no death effects.
        written.discard("death")
    return {*own, *written, *invoked.descriptors}
