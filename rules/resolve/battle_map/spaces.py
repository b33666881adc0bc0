"""What a creature is on a map: its space, its reach and its speed."""

from msgspec.structs import replace

from rules.book.book import Book
from rules.creatures.creature import Creature
from rules.creatures.derived_stats import remembering
from rules.creatures.routine import OPPORTUNITY, routine
from rules.creatures.sizes import growth, resizing
from rules.creatures.speeds import SPEEDS, speed
from rules.creatures.unarmed import threatens_with
from rules.creatures.weapon_reach import written_reaches
from rules.creatures.weapons import Strike, finished_strikes, lined_strikes, worked_out
from rules.grid.squares import SIDE, Reach, weapon_reach
from rules.resolve.battle_map.shapes import written_feet
from rules.rule_kinds.base import of_kind
from rules.rule_kinds.nature import Size
from rules.state.encounter import Combatant
from rules.state.play import Play
from rules.state.sheet import SIZES, from_medium

LARGEST_SIDE = 12


def _sizes(combatant: Combatant) -> tuple[str, str]:
    """Returns its own size and its size now. It reads no more than it must, as every token is asked."""
    own = str(combatant.stats.get("size", "medium"))
    if not any(effect.rules for effect in combatant.effects):
        return own, own
    names = {effect.name for effect in combatant.effects}
    steps = sum(map(growth, resizing(e for e in combatant.effects if e.rules and e.waits_for not in names)))
    return own, SIZES[min(max(0, SIZES.index(own) + steps), len(SIZES) - 1)] if steps else own


def size_steps(combatant: Combatant) -> int:
    """Returns its steps from Medium, as it now is."""
    return from_medium(_sizes(combatant)[1])


def _by_size(book: Book, combatant: Combatant, key: str, table: dict[str, int]) -> int:
    own, now = _sizes(combatant)
    usual, written = table.get(now, SIDE), combatant.stats.get(key)
    if not isinstance(written, int):
        return usual
    # A long creature that shrinks to Medium or Small still reaches the next square.
    feet = max(min(written, usual, SIDE), written + usual - table.get(own, SIDE))
    return min(feet, usual) if book.map.sizes_win and from_medium(now) > 0 else feet


def side_of(book: Book, combatant: Combatant) -> int:
    """Returns the squares along a side of its space."""
    if combatant.effects or "space" in combatant.stats:
        side = _by_size(book, combatant, "space", book.map.space) // SIDE
    else:
        side = book.map.space.get(str(combatant.stats.get("size", "medium")), SIDE) // SIDE
    return 1 if side <= 1 else min(side, LARGEST_SIDE)


def is_tiny(combatant: Combatant) -> bool:
    """Tells whether it is small enough to share any square."""
    return size_steps(combatant) < -1


def natural_reach(book: Book, combatant: Combatant) -> int:
    """Returns the feet that it reaches with its own limbs."""
    if not (combatant.effects or "reach" in combatant.stats):
        return book.map.reach.get(str(combatant.stats.get("size", "medium")), SIDE)
    sizes = (rule for e in combatant.effects for rule in of_kind(e.rules, Size))
    shapes = (rule.reach for rule in sizes if rule.reach is not None)
    return next(shapes, _by_size(book, combatant, "reach", book.map.reach))


def ability_feet(creature: Creature, ability: str) -> int:
    """Returns the feet that an ability of this name gives, or else 0."""
    texts = (owned.text.lower() for owned in creature.abilities)
    return next((written_feet(text) for text in texts if text.startswith(ability)), 0)


def strike_reach(creature: Creature, strike: Strike) -> Reach:
    """Returns the reach of a melee strike. A weapon that the table lacks has its wielder's own."""
    rules, natural = creature.book.map, natural_reach(creature.book, creature.combatant)
    written = written_reaches(creature).get(strike.weapon.name)
    if written is not None:
        # It grows and shrinks with the rest of the creature.
        unchanged = natural_reach(creature.book, replace(creature.combatant, effects=()))
        feet = max(0, written + natural - unchanged)
        return Reach(feet, natural) if "reach" in strike.type.traits and feet > natural else Reach(feet)
    if fixed := [rules.weapon_reach[trait] for trait in strike.type.traits if trait in rules.weapon_reach]:
        return Reach(max(natural, *fixed))
    if "reach" in strike.type.traits:
        return weapon_reach(natural)
    return Reach(natural)


@remembering
def longest_reach(creature: Creature) -> int:
    """Returns the feet that its longest weapon reaches, in hand or not."""
    strikes = (*lined_strikes(creature), worked_out(creature), worked_out(creature, "off-hand"))
    reaches = (strike_reach(creature, strike).feet for strike in strikes)
    return max(natural_reach(creature.book, creature.combatant), *reaches)


def ready_strikes(creature: Creature) -> list[Strike]:
    """Returns what it threatens with: the weapons of its usual attack, and every natural one."""
    if creature.is_object or creature.having("no-actions") or creature.has("helpless", "dead"):
        return []
    usual = routine(creature, Play("attack", creature.id, options={OPPORTUNITY: 1}))
    limbs = (strike for strike in finished_strikes(creature) if not strike.held)
    strikes = {strike.weapon.name: strike for strike in (*usual[::-1], *limbs)}
    return [strike for strike in strikes.values() if threatens_with(creature, strike)]


def flies(creature: Creature) -> bool:
    """Tells whether the ground does not slow it."""
    aloft = speed(creature, "fly-speed") > 0 and not creature.has(*creature.book.map.crawling)
    return aloft or "incorporeal" in creature.words("kinds")


def speed_of(creature: Creature) -> int:
    """Returns the feet of one move action, with all that speeds or slows the creature."""
    rules = creature.book.map
    feet = speed(creature, usual=rules.speed if creature.stats.keys().isdisjoint(SPEEDS) else 0)
    if not feet or (not creature.number("speed") and not creature.stats.keys().isdisjoint(SPEEDS)):
        feet = max(speed(creature, key) for key in SPEEDS)
    elif flies(creature):
        feet = max(feet, speed(creature, "fly-speed"))
    for condition, percent in rules.slowed.items():
        feet = feet * percent // 100 if creature.has(condition) else feet
    return max(0, min(feet, SIDE) if creature.has(*rules.crawling) else feet - feet % SIDE)


def is_trap(combatant: Combatant) -> bool:
    """Tells whether it is a trap, which has a square and takes up no room."""
    return combatant.stats.get("type") == "trap"


def is_armed_trap(combatant: Combatant) -> bool:
    """Tells whether it is a trap that has not been sprung, disabled or broken."""
    whole = combatant.wounds < int(combatant.stats.get("hp", combatant.wounds + 1))
    spent = any(effect.name in ("inert", "at-work", "broken") for effect in combatant.effects)
    return is_trap(combatant) and whole and not spent
