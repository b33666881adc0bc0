"""The closed lists of words that a ruleset may use, and the check that it keeps to them."""

from collections.abc import Collection, Iterable

from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.validation.records import OF_A_CREATURE, among
from rules.rule_kinds.base import of_kind
from rules.rule_kinds.hindrances import Bars
from rules.state.sheet import ABILITIES

# Those that the rules themselves and conditions read. Each mechanism declares its own.
MOVE_TRAITS = (
    "weapon",
    "maneuver",
    "kills",
    "trap",
    "interrupts",
    "opposed",
    "projectile",
    "movement",
    "casting",
    "power",
    "silent",
    "handles",
    "tends",
    "watched",
    "unnoticed",
    "recalls",
    "plummets",
    "touches",
)
TAGS = (
    "concentration",
    "attack",
    "damage",
    "saves",
    "skills",
    "checks",
    *(f"{ability}-{rolls}" for ability in ABILITIES for rolls in ("skills", "checks")),
)
REACHES = ("melee", "ranged")
# What a condition's `bars` may hold besides a setting.
_BARS = ("actions", "full-round", "standard", "attacks", "other-foes", "physical-checks")
WEAPON_TRAITS = (
    *("light", "one-handed", "two-handed", "double", "natural", "unarmed", "worn"),
    *("projectile", "crossbow", "missile", "reach", "brace", "trip", "disarm", "monk", "nonlethal", "touch"),
    *("couched", "lash", "splash"),
)


def check_vocabulary(book: Book, parent: Book | None, of_mechanisms: Collection[str]) -> None:
    """Refuses a trait, tag or setting that is on no list. The parent's moves and stats count too."""
    traits = {*MOVE_TRAITS, *of_mechanisms, *book.own_traits}
    tags = {*TAGS, *book.own_tags, *book.stats, *(parent.stats if parent else ())}
    for key, stat in book.stats.items():
        _listed(f"stats.{key}.tags", (*stat.tags, *stat.borrows.tags), tags, "tag")
    for key, move in book.moves.items():
        _listed(f"moves.{key}.traits", move.traits, traits, "trait")
        _listed(f"moves.{key}.tags", (*move.tags, *move.penalties), tags, "tag")
        for name, modifier in move.modifiers.items():
            changed = (modifier.changes and modifier.changes.traits) or ()
            _listed(f"moves.{key}.modifiers.{name}.changes.traits", changed, traits, "trait")
    settings = {*REACHES, *traits, *(f"{trait}-{reach}" for trait in traits for reach in REACHES)}
    settings.update(WEAPON_TRAITS, book.weapons)
    _check_gear(book)
    for moves in (book.moves, parent.moves if parent else {}):
        settings.update(moves, *(move.modifiers for move in moves.values()))
    for key, condition in book.conditions.items():
        among(f"conditions.{key}.on", condition.on, {*settings, "source"}, "setting")
        among(f"conditions.{key}.grants", condition.grants, settings, "setting")
        among(f"conditions.{key}.only", [condition.only], settings, "setting")
        for bars in of_kind(condition.rules, Bars):
            among(f"conditions.{key}.rules.bars", bars.settings, {*settings, *_BARS}, "setting")
            among(f"conditions.{key}.rules.bars.allows", bars.allows, settings, "setting")
        among(f"conditions.{key}.worsens", condition.worsens, book.conditions, "condition")


def _check_gear(book: Book) -> None:
    for key, weapon in book.weapons.items():
        among(f"weapons.{key}.traits", weapon.traits, {*WEAPON_TRAITS, *book.own_traits}, "trait")
        among(f"weapons.{key}.types", weapon.types, book.damage_types, "damage type")
        among(f"weapons.{key}.gives", [weapon.gives], book.conditions, "condition")
    readable = {*book.stats, *book.tables, *book.conditions, *OF_A_CREATURE}
    for key, share in book.damage_shares.items():
        among(f"damage-shares.{key}.when", [share.when.stat], readable, "stat or table")
        among(
            f"damage-shares.{key}",
            (*share.types, *share.unless),
            {*book.damage_types, "weapon"},
            "damage type",
        )


def _listed(where: str, words: Iterable[str], known: Collection[str], what: str) -> None:
    try:
        among(where, words, known, what)
    except Refusal as refusal:
        raise Refusal(f"{refusal} One of your own is declared under `[{what}s]`.") from None
