"""What a character can cast in each of its classes: its slots, and the spells that it has ready."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from grammar.spell_list import Listed, ListKind, SpellList, parse_spells
from rules.book.book import Book
from rules.book.schema.characters import Option, Spellcasting
from rules.creatures.build import Build, Source, ability_score
from rules.creatures.stacking import stacked
from rules.creatures.worn_items import item_abilities
from rules.names import slug, squash
from rules.rule_kinds.base import of_kind
from rules.rule_kinds.bonus import Bonus
from rules.values.terms import Term, total


def spell_key(book: Book, name: str) -> str:
    return book.spells.names.get(squash(name)) or slug(name)


def spell_name(book: Book, key: str) -> str:
    spell = book.spells.get(key)
    return spell.name.lower() if spell else key.replace("-", " ")


@dataclass
class Caster:
    """One casting class of one character. Figures are by spell level, from 0."""

    book: Book
    name: str
    casting: Spellcasting
    kind: ListKind
    cl: int
    per_day: list[int]
    most_known: list[int] = field(default_factory=list)
    # Those that it has prepared, or has picked to know.
    spells: list[Listed] = field(default_factory=list)
    # By key, with their levels: the spells that it knows unasked, and those that join its list.
    granted: dict[str, int] = field(default_factory=dict)
    added: dict[str, int] = field(default_factory=dict)
    # A domain or a school has one more slot at each level, for these spells or those of these schools.
    favored: dict[int, list[str]] = field(default_factory=dict)
    schools: list[str] = field(default_factory=list)
    opposed: list[str] = field(default_factory=list)
    # A finished sheet's list, whose heading is kept.
    written: SpellList | None = None
    # The class's table has spell levels that its ability score is too low for.
    beyond_its_score: bool = False

    def level_of(self, key: str) -> int | None:
        """Returns a spell's level on its list, or None for one that is not there."""
        spell = self.book.spells.get(key)
        usual = spell.levels.get(self.casting.list or self.name) if spell else None
        return (self.added | self.granted).get(key, usual)

    def spells_of_level(self, level: int) -> list[str]:
        """Returns the key of each spell that it could list at this level, the played ones first."""
        spells = self.book.spells
        own = (
            key for key in (*spells, *self.added) if self.level_of(key) == level and key not in self.granted
        )
        found = dict.fromkeys((*self.favored.get(level, ()), *own))
        return sorted(found, key=lambda key: not ((spell := spells.get(key)) and (spell.does or spell.forms)))

    def key(self, listed: Listed) -> str:
        return spell_key(self.book, listed.name)

    def slots_for(self, key: str) -> int:
        return 2 if self.opposed and self._school(key) in self.opposed else 1

    def _school(self, key: str) -> str:
        spell = self.book.spells.get(key)
        return spell.school if spell else ""

    def in_extra_slot(self, level: int) -> Listed | None:
        """Returns the spell in its domain's or school's slot: one that fits no other, if there is one."""
        fitting = (
            each
            for each in self.spells
            if each.level == level and level in self.favored
            if self.key(each) in self.favored[level] or self._school(self.key(each)) in self.schools
        )
        return min(fitting, key=lambda each: not self._is_borrowed(each), default=None)

    def _is_borrowed(self, listed: Listed) -> bool:
        """Tells whether only a domain lets it have this spell at this level."""
        key, level = self.key(listed), listed.level or 0
        own = self.level_of(key)
        return key in self.favored.get(level, ()) and (own is None or own > level)

    def room(self, level: int) -> int:
        """Returns how many more spells of this level it can prepare or learn. Below 0, it has too many."""
        held = [each for each in self.spells if each.level == level]
        if level >= len(self.per_day):
            return -len(held)
        if self.kind == "known":
            return sum(self.most_known[level : level + 1]) - len(held)
        load = sum((each.uses or 1) * self.slots_for(self.key(each)) for each in held)
        room = self.per_day[level] - load + bool(self.in_extra_slot(level))
        borrowed = sum(each.uses or 1 for each in held if self._is_borrowed(each))
        return min(room, 1 - borrowed) if borrowed > 1 else room

    def can_improvise(self, key: str, raised: int = 0) -> bool:
        """Tells whether it may cast a spell that it has not listed, as it has left room for one."""
        level = self.level_of(key)
        if level is None or level + raised >= len(self.per_day):
            return False
        return self.room(level if self.kind == "known" else level + raised) > 0 and self.slots_for(key) == 1

    def add(self, listed: Listed, count: int = 1) -> None:
        """Lists so many more of a spell or, with a negative count, fewer."""
        alike = (each for each in self.spells if replace(each, uses=listed.uses) == listed)
        held = next(alike, None)
        at = self.spells.index(held) if held else len(self.spells)
        count += (held.uses or 1) if held else 0
        uses = count if self.kind == "prepared" and listed.level else None
        self.spells[at : at + 1] = [replace(listed, uses=uses)] if count > 0 else []

    def stored(self) -> SpellList:
        """Returns its list as a sheet keeps it."""
        return replace(self.written or SpellList(self.kind, self.name), spells=_by_level(self.spells))

    def worked_out(self) -> SpellList:
        """Returns its list as a stat block prints it, with its caster level and the uses of each level."""
        granted = (Listed(spell_name(self.book, key), level) for key, level in self.granted.items())
        spells = [*self.spells, *(each for each in granted if each.name not in (s.name for s in self.spells))]
        if self.kind == "known":
            daily = dict(enumerate(self.per_day))
            spells = [replace(each, uses=daily.get(each.level, 0) if each.level else None) for each in spells]
        return SpellList(self.kind, self.name, self.cl, spells=_by_level(spells))


def _by_level(spells: Sequence[Listed]) -> tuple[Listed, ...]:
    return tuple(sorted(spells, key=lambda each: -(each.level or 0)))


def casters_of(build: Build) -> tuple[list[Caster], list[SpellList]]:
    """Returns a Caster for each class that has spells by now, and the sheet's lists that are of none."""
    others, found = list(parse_spells(str(build.stats.get("spells", "")))), list(_casters(build))
    for caster in found:
        for own in [each for each in others if each.kind == caster.kind and each.caster in ("", caster.name)]:
            others.remove(own)
            caster.spells += (
                replace(each, level=caster.level_of(caster.key(each))) if each.level is None else each
                for each in own.spells
            )
        for level, keys in caster.favored.items():
            if not caster.in_extra_slot(level):
                caster.add(Listed(spell_name(build.book, keys[0]), level))
    return found, others


def _casters(build: Build) -> Iterator[Caster]:
    book = build.book
    for key, found in build.classes.items():
        casting, level = found.casting, build.levels[key]
        if not casting or level <= casting.lag:
            continue
        worn = _worn_bonuses(build)
        score = ability_score(build.stats, casting.ability) + _added(book, worn, casting.ability)
        bonus, highest = score // 2 - 5, score - 10
        slots, arcane = _row(book, casting.slots, level), key in book.tables["casts-arcane"].steps
        per_day = []
        for at, count in enumerate(slots):
            if at <= highest or casting.ability not in build.stats:
                times = 1 + (_added(book, worn, f"arcane-slots-{at}") if arcane else 0)
                per_day.append(count * times + (max(0, (bonus - at) // 4 + 1) if at else 0))
        kind: ListKind = "known" if casting.known else "prepared"
        caster = Caster(
            book, key, casting, kind, level - casting.lag, per_day, _row(book, casting.known, level)
        )
        caster.beyond_its_score = len(per_day) < len(slots)
        for source in build.sources:
            if source.of_class == key:
                _add_spells(caster, source)
        yield caster


def _worn_bonuses(build: Build) -> list[Bonus]:
    """Returns the bonuses of worn items. Unlike a spell's, these bring more spells a day."""
    items = item_abilities(build.book, build.stats)
    return [rule for each in items for rule in of_kind(each.ability.rules, Bonus) if not rule.in_totals]


def _added(book: Book, bonuses: list[Bonus], key: str) -> int:
    terms = [Term("", r.by, r.type) for r in bonuses if key in r.to and isinstance(r.by, int)]
    return total(stacked(book, terms))


def _row(book: Book, table: str, level: int) -> list[int]:
    rows = book.spell_tables[table].rows if table in book.spell_tables else ((),)
    return list(rows[min(level, len(rows)) - 1])


def _add_spells(caster: Caster, source: Source) -> None:
    """Gives the caster what a domain, a school, a bloodline or the like does to its spells."""
    if not (source.pick and isinstance(source.gives, Option)):
        return
    choice = caster.book.choices[source.pick.choice]
    if choice.spells in ("slot", "opposed"):
        (caster.schools if choice.spells == "slot" else caster.opposed).append(source.pick.key)
    for level, key in enumerate(source.gives.spells[: max(0, len(caster.per_day) - 1)], 1):
        if choice.spells == "slot":
            caster.favored.setdefault(level, []).append(key)
        elif choice.spells and choice.spells_at.at(level) <= source.level:
            (caster.granted if choice.spells == "known" else caster.added)[key] = level
