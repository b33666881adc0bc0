"""A ruleset, loaded: its parent, add-ons and settings already folded in."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Protocol, TypeVar

from grammar.errors import Refusal
from rules.book.ability_shelf import AbilityShelf
from rules.book.catalog import Catalog
from rules.book.schema.battle_map import MapRules
from rules.book.schema.characters import CharacterChoice, CharacterClass, Kit, Race, SpellTable
from rules.book.schema.conditions import Condition
from rules.book.schema.gear import CreatureKind, DamageShare, WeaponType
from rules.book.schema.items import ItemType, Quality
from rules.book.schema.moves import Move
from rules.book.schema.records import (
    BonusType,
    Criticals,
    DamageType,
    Entry,
    ImmunityWord,
    Setting,
    Skill,
    Stat,
    StepTable,
)
from rules.book.shared_records import SharedRecords
from rules.book.shelf import CharacterShelf
from rules.book.spellbook import Spellbook
from rules.names import squash
from rules.state.sheet import ABILITIES, skill_of_field
from rules.values.records import Names
from rules.values.sums import Sum

T = TypeVar("T")
_SETTINGS_KEPT = 128


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def aliases(self) -> Names: ...


def index(records: Mapping[str, Named]) -> dict[str, str]:
    """Returns the records' keys by every squashed spelling. A key outranks a name, and a name an alias."""
    aliases = {squash(alias): key for key, record in records.items() for alias in record.aliases}
    names = {squash(record.name): key for key, record in records.items() if record.name}
    return aliases | names | {squash(key): key for key in records}


def _by_aliases(records: Mapping[str, DamageType | ImmunityWord]) -> dict[str, str]:
    aliases = {squash(alias): key for key, record in records.items() for alias in record.aliases}
    return aliases | {squash(key): key for key in records}


@dataclass(frozen=True, eq=False)
class Book:
    name: str
    text: str
    credit: str
    tie_breaks: tuple[str, ...]
    mechanisms: tuple[str, ...]
    settings: dict[str, Setting]
    stats: dict[str, Stat]
    skills: dict[str, Skill]
    tables: dict[str, StepTable]
    bonus_types: dict[str, BonusType]
    damage_types: dict[str, DamageType]
    conditions: dict[str, Condition]
    moves: dict[str, Move]
    entries: dict[str, Entry]
    spells: Spellbook
    races: CharacterShelf[Race]
    classes: CharacterShelf[CharacterClass]
    choices: CharacterShelf[CharacterChoice]
    spell_tables: CharacterShelf[SpellTable]
    kits: CharacterShelf[Kit]
    items: Catalog[ItemType]
    qualities: Catalog[Quality]
    # The mechanisms that are switched on, in the order that they run.
    # Each is a Mechanism, which lies above this module.
    hooks: tuple[Any, ...] = ()
    # Those that a stored house file asks for, and that are off because it lacks their moves.
    unmet: tuple[str, ...] = ()
    # Words that a house file adds to the closed lists, each with what it means.
    own_traits: dict[str, str] = field(default_factory=dict)
    own_tags: dict[str, str] = field(default_factory=dict)
    weapons: dict[str, WeaponType] = field(default_factory=dict)
    # A weapon's dice at other sizes, by its Medium dice.
    weapon_sizes: dict[str, dict[str, str]] = field(default_factory=dict)
    kinds: dict[str, CreatureKind] = field(default_factory=dict)
    damage_shares: dict[str, DamageShare] = field(default_factory=dict)
    immunities: dict[str, ImmunityWord] = field(default_factory=dict)
    abilities: AbilityShelf = field(default_factory=AbilityShelf)
    map: MapRules = field(default_factory=MapRules)
    # For each section, the spellings that house files gave, which outrank those of shipped entries.
    claims: dict[str, dict[str, str]] = field(default_factory=dict)
    # The faults for which shipped entries lost a part, or were left out, under house files.
    mended: tuple[Refusal, ...] = ()
    criticals: Criticals = field(default_factory=Criticals)
    # A server's figures for the DCs that go by name, such as Easy, each by level.
    dcs: dict[str, dict[int, int]] = field(default_factory=dict)
    # For a book that lies on this one to take.
    records: SharedRecords = field(default_factory=SharedRecords)
    # Readings of sheets under this book, which go when it does.
    memo: dict[object, Any] = field(default_factory=dict, init=False)

    @cached_property
    def typed_moves(self) -> dict[str, Move]:
        """The moves that people name. The rest are the steps of an ability or a spell."""
        return {key: move for key, move in self.moves.items() if "power" not in move.traits}

    @cached_property
    def move_names(self) -> dict[str, str]:
        return index(self.typed_moves) | self.claimed("moves", self.typed_moves)

    @cached_property
    def condition_names(self) -> dict[str, str]:
        return index(self.conditions) | self.claimed("conditions", self.conditions)

    @cached_property
    def stat_names(self) -> dict[str, str]:
        return index(self.stats) | self.claimed("stats", self.stats)

    @cached_property
    def ability_names(self) -> dict[str, str]:
        return (
            self.abilities.feature_names()
            | index(self.abilities.own)
            | self.claimed("abilities", self.abilities)
        )

    @cached_property
    def sorted_ability_names(self) -> list[str]:
        return sorted(self.ability_names)

    @cached_property
    def condition_words(self) -> dict[str, str]:
        """Each condition by every word that an ability's figures may use for it."""
        called = {squash(word): key for key, found in self.conditions.items() for word in found.called}
        return called | self.condition_names

    @cached_property
    def damage_type_names(self) -> dict[str, str]:
        return _by_aliases(self.damage_types)

    @cached_property
    def immunity_names(self) -> dict[str, str]:
        return _by_aliases(self.immunities)

    @cached_property
    def weapon_type_names(self) -> dict[str, str]:
        return index(self.weapons) | self.claimed("weapons", self.weapons)

    @cached_property
    def option_names(self) -> dict[str, dict[str, str]]:
        return {key: self._options_of(move) for key, move in self.moves.items()}

    def _options_of(self, move: Move) -> dict[str, str]:
        spellings = [
            (squash(spelling), name)
            for name, modifier in move.modifiers.items()
            if modifier.typed
            for spelling in (*modifier.aliases, name)
        ]
        claims = self.claims.get("options", {})
        return dict(spellings) | {typed: name for typed, name in spellings if claims.get(typed) == name}

    @cached_property
    def tags(self) -> frozenset[str]:
        """The tags that an effect can change besides a stat, such as `saves`, `attack` and `damage`."""
        of_stats = (tag for stat in self.stats.values() for tag in stat.tags)
        of_moves = (tag for move in self.moves.values() for tag in move.tags)
        return frozenset((*of_stats, *of_moves, *(f"{ability}-checks" for ability in ABILITIES)))

    @cached_property
    def names_its_dcs(self) -> bool:
        """Whether any move's DC goes by a name, such as Easy."""
        return any(move.difficulty for move in self.moves.values())

    @cached_property
    def field_names(self) -> dict[str, str]:
        """The fields of skills that have uses of their own, by their squashed keys."""
        rolled = (part.name for move in self.moves.values() for part in move.roll.parts)
        return {squash(key): key for key in rolled if skill_of_field(key)}

    def claimed(self, section: str, keys: Container[str]) -> dict[str, str]:
        """Returns the spellings that house files gave to any of these keys, each with its key."""
        return {spelling: key for spelling, key in self.claims.get(section, {}).items() if key in keys}

    @cached_property
    def following(self) -> dict[str, list[str]]:
        """The keys of the moves that follow a `hit`, and of those that follow a `miss`."""
        return {on: [key for key, move in self.moves.items() if move.follows == on] for on in ("hit", "miss")}

    @cached_property
    def tested(self) -> dict[str, Condition]:
        """The conditions that follow from a test."""
        return {key: found for key, found in self.conditions.items() if found.when}

    @cached_property
    def granting(self) -> list[str]:
        """The keys of the feats that everyone has, or that include others."""
        return [key for key, found in self.abilities.own.items() if found.everyone or found.includes]

    @cached_property
    def unasked(self) -> dict[str, list[str]]:
        """For each move, the modifiers that can matter without being typed."""
        return {
            key: [
                name
                for name, found in move.modifiers.items()
                if found.when
                or not found.typed
                or (found.value and (found.value.required or found.value.default is not None))
            ]
            for key, move in self.moves.items()
        }

    @cached_property
    def hooked(self) -> dict[str, tuple[Any, ...]]:
        """The mechanisms that act at each moment, such as `hurt`, in the order that they run."""
        return _by_moment(self.hooks)

    @cached_property
    def hooked_for(self) -> Callable[[frozenset[str]], dict[str, tuple[Any, ...]]]:
        """Gives the same for a check with some settings, less the mechanisms that it does not concern."""
        hooks = self.hooks
        asked = frozenset(setting for each in hooks for setting in each.concerns)

        @lru_cache(_SETTINGS_KEPT)
        def concerned(settings: frozenset[str]) -> dict[str, tuple[Any, ...]]:
            return _by_moment(each for each in hooks if not each.concerns or settings & {*each.concerns})

        # Most checks differ only in settings that concern no mechanism.
        return lru_cache(_SETTINGS_KEPT)(lambda settings: concerned(settings & asked))

    def remembered(self, key: Hashable, work: Callable[..., T], *arguments: object, room: int = 512) -> T:
        """Returns `work(self, *arguments)`, which the `key` stands for. Each `work` keeps so many results."""
        kept: dict[Hashable, T] = self.memo.setdefault(work, {})
        if (found := kept.get(key)) is None:
            if len(kept) >= room:
                kept.clear()
            found = kept[key] = work(self, *arguments)
        return found

    def steps(self, table: str) -> dict[str, Sum]:
        """Returns the steps of a table, or none if the book lacks it."""
        return self.tables[table].steps if table in self.tables else {}

    def label(self, key: str) -> str:
        record = self.stats.get(key) or self.tables.get(key) or self.conditions.get(key)
        return record.name if record and record.name else key.replace("-", " ")


def _by_moment(hooks: Iterable[Any]) -> dict[str, tuple[Any, ...]]:
    acting: dict[str, tuple[Any, ...]] = defaultdict(tuple)
    for mechanism in hooks:
        for moment in mechanism.moments():
            acting[moment] += (mechanism,)
    return acting
