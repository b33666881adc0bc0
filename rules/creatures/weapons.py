"""A sheet's weapons, as the book's table fills them in."""

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from grammar.attack_line import Weapon, parse_attacks
from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.item_names import weapon_make
from rules.book.schema.gear import WeaponType
from rules.book.schema.moves import Move
from rules.creatures.creature import Creature
from rules.creatures.derived_stats import remembering
from rules.creatures.outfit import weapon_name
from rules.creatures.sizes import dice_at_size
from rules.creatures.worn_items import carried_pieces, equipped_pieces, pieces_in
from rules.names import squash
from rules.rule_kinds.attacks import NaturalAttacks
from rules.state.belongings import GEAR, IN_TOTALS
from rules.state.sheet import from_medium
from rules.values.records import Names

_NO_TYPE = WeaponType("")
_WORDS_IN_A_NAME = 4
_SECONDARY = -5
# The option that gives the distance of a shot or a throw.
FEET = "feet"
# The abilities by which a sheet says more of a weapon than its attack line can.
WEAPON_RANGE, WEAPON_DAMAGE, BOTH_HANDS = "weapon-range", "weapon-damage", "both-hands"

# The traits of a weapon that call for an option.
_CALLING = frozenset(("two-handed", "splash", "touch"))


class Strike(Struct, frozen=True, cache_hash=True):
    """One attack with one weapon."""

    weapon: Weapon
    # From an attack line, which is finished. None for the sheet's `weapon`, which the ruleset works out.
    bonus: int | None = None
    ranged: bool = False
    # For being a later attack of the routine.
    penalty: int = 0
    type: WeaponType = _NO_TYPE
    # Its place in the full attack, from 0.
    place: int = 0
    # For fighting with two weapons, and whether this is the second.
    two_weapon: int = 0
    off_hand: bool = False
    # Dice of a sneak attack, which no critical hit multiplies.
    precision: str = ""
    # An effect has given its wielder the weapon, and its dice are for the present size.
    grown: bool = False
    # The item among its user's gear that it shoots or throws away.
    ammunition: str = ""

    @property
    def automatic(self) -> bool:
        """Whether it hits without a roll, as a swarm does."""
        return not self.weapon.bonuses

    @property
    def enhancement(self) -> int:
        found = "+" in self.weapon.name and re.search(r"(?:^| )\+(\d+) ", self.weapon.name)
        return int(found[1]) if found else 0

    @property
    def to_hit(self) -> int:
        """What its make adds to an attack roll: its enhancement, or 1 for a masterwork."""
        masterwork = re.search(r"\b(mwk|masterwork)\b", self.weapon.name, re.IGNORECASE)
        return max(self.enhancement, bool(masterwork))

    @property
    def ghost_touch(self) -> bool:
        """Whether it is solid to the incorporeal and the corporeal alike."""
        return "ghost touch" in self.weapon.name.lower().replace("-", " ")

    @property
    def held(self) -> bool:
        """Whether it can be dropped. A weapon that the table lacks is taken to be held."""
        return self.weapon is not UNARMED and {"natural", "unarmed", "worn"}.isdisjoint(self.type.traits)

    def options(self, move: Move, typed: Container[str] = (), bodiless: bool = False) -> list[str]:
        """Returns the options that the weapon itself calls for, unless one that was typed says otherwise."""
        traits = self.type.traits
        shot = self.ranged or "ranged" in typed or (FEET in typed and bool(self.type.range))
        if not (shot or self.off_hand or self.weapon.touch or bodiless) and _CALLING.isdisjoint(traits):
            return []
        thrown = shot and bool(self.type.range) and "projectile" not in traits and "thrown" in move.modifiers
        both_hands = "two-handed" in traits and not self.two_weapon and "thrown" not in typed
        both_hands = both_hands and (move.reach != "ranged" or "projectile" in traits)
        free_hands = (both_hands or self.off_hand) and not any(
            key in typed for key, found in move.modifiers.items() if found.choice == "hands"
        )
        implied = {
            "ranged": shot and not thrown and "thrown" not in typed,
            "thrown": thrown and "splash" not in traits,
            "splash": "splash" in traits,
            "touch": self.weapon.touch or "touch" in traits or (bodiless and not self.ghost_touch),
            "two-handed": free_hands and both_hands and (not shot or move.reach == "ranged"),
            "off-hand": free_hands and self.off_hand,
        }
        return [key for key, holds in implied.items() if holds and key in move.modifiers]


UNARMED = Weapon(name="", count=1, bonuses=(0,), dice="", modifier=0)


def weapon_type(book: Book, name: str) -> WeaponType:
    """Returns the table's row for the longest weapon's name within this one, or a blank row."""
    key = _longest_within(book, name)
    return book.weapons[key] if key else _NO_TYPE


def _longest_within(book: Book, name: str) -> str:
    known = book.weapon_type_names
    return next((known[spelling] for spelling in _spellings(name) if spelling in known), "")


@lru_cache(maxsize=4096)
def _spellings(name: str) -> tuple[str, ...]:
    """Returns each run of the name's words, singular too: the longest first, and then the last."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"\(.*?\)| of (?!blows).*", "", name.lower()))
    runs = (
        squash("".join(words[start : start + count]))
        for count in range(_WORDS_IN_A_NAME, 0, -1)
        for start in range(len(words) - count, -1, -1)
    )
    return tuple(spelling for run in runs for spelling in (run, run.removesuffix("s")))


@lru_cache(maxsize=4096)
def _read(text: str) -> Weapon | None:
    found = re.fullmatch(r"([^()]*?) *\(?(?<![a-z])(\d*d\d[^()]*)\)?", text.strip(), re.IGNORECASE)
    if not found:
        return None
    dice = f"1{found[2]}" if found[2][0] in "dD" else found[2]
    return parse_attacks(f"{found[1]} +0 ({dice})".strip())[0][0]


def read_weapon(text: str, book: Book | None = None, size: str = "medium") -> Weapon:
    """Reads the stat `weapon`: `1d8`, `longsword 1d8+1/19-20` or, with a book, `longsword` alone."""
    weapon = _read(text)
    type = weapon_type(book, weapon.name if weapon else text) if book else _NO_TYPE
    if weapon is None:
        if book is None or type is _NO_TYPE or re.search(r"(?<!\+)\d|[()]", text):
            raise Refusal(
                "A weapon is its name or its damage dice, as in `weapon=longsword`, `weapon=1d8` or "
                '`weapon="rapier 1d6/18-20"`.'
            )
        steps = from_medium(size)
        dice = type.small if size == "small" else dice_at_size(book, type.dice, 0, steps, type.dice)
        weapon = Weapon(
            text.strip(), 1, (0,), dice if "d" in dice else "", 0 if "d" in dice else int(dice or 0)
        )
    if not re.search(r"20\b|[x×] ?\d", text):
        weapon = replace(weapon, threat=type.threat, multiplier=type.multiplier)
    bruises = "nonlethal" in type.traits and "unarmed" not in type.traits
    return replace(weapon, nonlethal=True) if bruises else weapon


def check_attacks(book: Book, line: str) -> tuple[tuple[Weapon, ...], ...]:
    """Reads an attack line, in which only a weapon that deals no damage may leave its damage out."""
    with suppress(Refusal):
        sets = parse_attacks(line, True)
        weapons = (weapon for together in sets for weapon in together)
        bare = (w for w in weapons if not (w.dice or w.modifier or w.rider or w.touch or w.extra))
        if all(weapon_type(book, weapon.name).gives for weapon in bare):
            return sets
    return parse_attacks(line)


def own_weapon(creature: Creature, text: str) -> Weapon:
    """Reads a weapon at the creature's size. A fist with no dice written has those of its training."""
    book, weapon = creature.book, read_weapon(text, creature.book, creature.words("size")[0])
    trained = (owned.figures.quantities for owned in creature.abilities if owned.ability.strikes == "fists")
    dice = next((amount for amounts in trained for amount, _ in amounts if "d" in amount), "")
    if "unarmed" in weapon_type(book, text).traits and (sides := creature.number("fist-sides")):
        dice = f"{creature.number('fist-dice')}d{sides}"
    if not dice or _read(text) or not {"unarmed", "nonlethal"} <= {*weapon_type(book, text).traits}:
        return weapon
    return replace(weapon, dice=dice_at_size(book, dice, 0, creature.number("size"), dice))


def worked_out(creature: Creature, key: str = "weapon") -> Strike:
    """Returns the strike of the sheet's `weapon` or `off-hand`, or a bare one where it has none."""
    if key not in creature.stats:
        return Strike(UNARMED)
    return _of_the_table(creature, str(creature.stats[key]))


def _of_the_table(creature: Creature, text: str) -> Strike:
    book = creature.book
    try:
        weapon = own_weapon(creature, text)
    except Refusal:
        # Only the table of some other ruleset knows it.
        weapon = replace(UNARMED, name=text)
    type = weapon_type(book, weapon.name)
    shoots = not {"projectile", "missile"}.isdisjoint(type.traits)
    return Strike(weapon, None, shoots, type=type)


@remembering
def finished(creature: Creature) -> tuple[tuple[Strike, ...], ...]:
    """Returns each "or" alternative of the sheet's attack lines, as the strikes of its full attack."""
    return tuple(_alternatives(creature))


def finished_strikes(creature: Creature) -> list[Strike]:
    return [strike for line in finished(creature) for strike in line]


def _alternatives(creature: Creature) -> Iterator[tuple[Strike, ...]]:
    for key in ("attack", "ranged"):
        if key in creature.stats and not has_only_grown(creature):
            for together in parse_attacks(str(creature.stats[key]), True):
                weapons = filter(None, (_as_now_armed(creature, weapon) for weapon in together))
                if strikes := [s for w in weapons for s in _strikes(creature.book, w, key == "ranged")]:
                    yield tuple(_as_described(creature, strike) for strike in strikes)
    if "attack" in creature.stats or has_only_grown(creature):
        yield from _own_attacks(creature)


def _as_now_armed(creature: Creature, weapon: Weapon) -> Weapon | None:
    """Returns a line's weapon as the one of its kind that is in hand, or None if it has left the gear."""
    book, sheet = creature.book, creature.combatant.stats
    if GEAR not in sheet or not (kind := _longest_within(book, weapon.name)):
        return weapon
    came_with, worn = (
        [piece for piece in pieces if piece.base_key == kind and piece.slot == "weapon"]
        for pieces in (pieces_in(book, sheet, IN_TOTALS), equipped_pieces(book, sheet))
    )
    if not worn:
        gone = came_with and all(piece.base_key != kind for piece, _ in carried_pieces(book, sheet))
        return None if gone else weapon
    old, new = Strike(weapon), Strike(replace(weapon, name=weapon_name(worn[0])))
    if any(piece.identity == worn[0].identity for piece in came_with):
        return weapon
    # The line's further dice and its wider threat range may be the old weapon's qualities.
    magical = weapon_make(book, weapon.name).qualities
    return replace(
        new.weapon,
        bonuses=tuple(bonus + new.to_hit - old.to_hit for bonus in weapon.bonuses),
        modifier=weapon.modifier + new.enhancement - old.enhancement,
        extra=() if magical else weapon.extra,
        threat=book.weapons[kind].threat if magical else weapon.threat,
    )


def spare_weapons(creature: Creature, named: str = "") -> list[Strike]:
    """Returns a worked-out strike for each weapon among its gear that no attack line has the kind of.

    A sheet that lists no gear has whichever is `named`.
    """
    if GEAR not in creature.stats:
        known = (
            named and named not in weapon_names(creature).values() and _longest_within(creature.book, named)
        )
        return [_of_the_table(creature, named)] if known else []
    lines = [strike.type for strike in finished_strikes(creature)]
    unworkable = lines and not creature.parts("bab")
    pieces = (p for p, count in carried_pieces(creature.book, creature.combatant.stats) if count)
    strikes = (_of_the_table(creature, weapon_name(piece)) for piece in pieces if piece.slot == "weapon")
    return [
        strike
        for strike in strikes
        if strike.type not in lines and (strike.weapon.name == named or not unworkable)
    ]


def _as_described(creature: Creature, strike: Strike) -> Strike:
    """Returns the strike with the range, the damage types and the grip that the sheet gives its weapon."""
    for owned in creature.abilities:
        if owned.key not in (WEAPON_RANGE, WEAPON_DAMAGE, BOTH_HANDS):
            continue
        figures, type = owned.figures, strike.type
        if not stems(strike.weapon.name) & stems(" ".join(figures.words[figures.named :])):
            continue
        if owned.key == WEAPON_DAMAGE:
            types = Names(tuple(word for word in figures.words if word in creature.book.damage_types))
            strike = replace(strike, type=replace(type, types=types))
        elif owned.key == BOTH_HANDS and not strike.ranged:
            strike = replace(strike, type=replace(type, traits=Names((*type.traits, "two-handed"))))
        elif strike.ranged and figures.feet:
            increments = figures.numbers[0] if figures.numbers else 1
            strike = replace(strike, type=replace(type, range=figures.feet, increments=increments))
    return strike


def stems(text: str) -> set[str]:
    """Returns the words of a weapon's name, each in the singular."""
    return {word.removesuffix("s") for word in re.findall(r"[a-z]+", text.lower())} - {"and", "or", "of"}


def _own_attacks(creature: Creature) -> Iterator[tuple[Strike, ...]]:
    """Yields the attacks that abilities such as a rake write for themselves."""
    for owned in creature.abilities:
        figures = owned.figures
        dice = next((amount for amount, _ in figures.quantities if "d" in amount), "")
        if owned.ability.strikes == "own" and dice and figures.bonuses:
            count = figures.numbers[0] if len(figures.numbers) > len(figures.bonuses) else 1
            with suppress(Refusal):
                [[weapon]] = parse_attacks(
                    f"{count} {owned.key} {figures.bonuses[0]:+} ({dice}{figures.critical})"
                )
                type = weapon_type(creature.book, " ".join(figures.words))
                strikes = _strikes(creature.book, weapon, False)
                yield tuple(replace(strike, type=type, grown=has_only_grown(creature)) for strike in strikes)


def _strikes(book: Book, weapon: Weapon, ranged: bool) -> list[Strike]:
    type = weapon_type(book, weapon.name)
    if "natural" in type.traits:
        multiplier = type.multiplier if weapon.multiplier == 2 else weapon.multiplier
        weapon = replace(weapon, threat=min(weapon.threat, type.threat), multiplier=multiplier)
    ranged = ranged or not {"projectile", "missile"}.isdisjoint(type.traits)
    return [
        Strike(weapon, bonus, ranged, type=type)
        for _ in range(weapon.count)
        for bonus in weapon.bonuses or (0,)
    ]


def has_only_grown(creature: Creature) -> bool:
    """Tells whether it has a shape in which its sheet's weapons are gone."""
    return any(rule.alone for rule in creature.given_rules.all(NaturalAttacks))


def grown(creature: Creature, rule: NaturalAttacks) -> list[Strike]:
    """Returns a strike for each of the rule's weapons. Its line marks a secondary one with `-5`."""
    book, line = creature.book, re.sub(r"(?<=[a-z]) \(", " +0 (", rule.line)
    found = [s for weapon in parse_attacks(line, True)[0] for s in _strikes(book, weapon, False)]
    strikes = []
    for strike in found:
        penalty = _SECONDARY if rule.added else strike.bonus or 0
        adds = "off-hand-damage" if penalty else "sole-natural-damage" if len(found) == 1 else "melee-damage"
        dice = strike.weapon.dice if rule.alone else dice_at_size(book, strike.weapon.dice, 0, creature.size)
        weapon, type = replace(strike.weapon, dice=dice), replace(strike.type, adds=adds)
        strikes.append(Strike(weapon, None, penalty=penalty, type=type, grown=True))
    return strikes


def lined_strikes(creature: Creature) -> list[Strike]:
    """Returns the strikes of the sheet's attack lines, and of those that effects give."""
    rules = creature.given_rules.all(NaturalAttacks)
    return [*finished_strikes(creature), *(strike for rule in rules for strike in grown(creature, rule))]


@remembering
def weapon_names(creature: Creature) -> dict[str, str]:
    """Returns each weapon by its name and by its ending (`sword` for a longsword), singular or plural."""
    strikes = lined_strikes(creature)
    if not has_only_grown(creature):
        strikes += [worked_out(creature), worked_out(creature, "off-hand"), *spare_weapons(creature)]
    names: dict[str, str] = {}
    for name in dict.fromkeys(strike.weapon.name for strike in strikes):
        names = dict.fromkeys(_endings(name), name) | names
    # One routine may have a `claw` and another `claws`.
    for strike in strikes:
        if name := strike.weapon.name:
            names |= dict.fromkeys((squash(name), squash(f"{strike.weapon.count} {name}")), name)
    return names


@lru_cache(maxsize=4096)
def _endings(name: str) -> tuple[str, ...]:
    words = re.sub(r"(?<=\w)(sword|bow|axe|hammer|club|spear)", r" \1", name).split()
    stems = (squash("".join(words[start:])).removesuffix("s") for start in range(len(words)))
    spellings = (spelling for stem in stems for spelling in (stem, f"{stem}s"))
    return (*spellings, *(("hoof", "hooves") if words[-1:] in (["hoof"], ["hooves"]) else ()))
