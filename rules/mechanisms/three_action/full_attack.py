"""A turn's attacks in order: what each loses, and how much of a full attack is left."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.book.schema.moves import STANDARD, Move
from rules.creatures.creature import Creature
from rules.creatures.modifiers import current
from rules.creatures.routine import TWO_WEAPON, routine, sum_of
from rules.creatures.weapons import Strike
from rules.mechanisms.core.standard_actions import ATTACKS
from rules.scene.check import Check
from rules.state.play import Play

REACTION = "reaction"
# Keys of a combatant's `spent`. Here ATTACKS counts attack actions, each of which lowers the next.
OFF_HAND = "off-hand strikes"
# The last attack was a single one, and one more action would make it a full attack.
UNPAIRED = "unpaired attack"
# The strikes made so far of a full attack that is paid for and has more to come.
OWED = "strike owed"
_MOST_STRIKES = 30


def is_attack(move: Move) -> bool:
    """Tells whether the move is one of the turn's attacks. A reaction is not, and neither is aid."""
    return "attack" in move.tags and move.once_a_round != REACTION and "aids" not in move.traits


def in_sequence(move: Move, play: Play) -> bool:
    """Tells whether the play is a full attack, or an attack that can be part of one."""
    return is_attack(move) and (play.full or move.cost == STANDARD)


def strikes_left(creature: Creature, move: Move, play: Play, strikes: Sequence[Strike]) -> list[Strike]:
    """Returns what is left of a full attack with the sheet's `strikes`, each with its penalty."""
    spent, whole = creature.combatant.spent, _whole(creature, play, strikes)
    left = whole
    if in_sequence(move, play):
        off = spent.get(OFF_HAND, 0)
        main_hand, off_hand = ([s for s in whole if s.off_hand is hand] for hand in (False, True))
        left = main_hand[_made(creature) - off :] + off_hand[off:] or whole
    earlier = spent.get(ATTACKS, 0) if is_attack(move) else 0
    for at, strike in enumerate(left):
        if _is_an_action(creature, play, strike):
            left[at] = replace(strike, penalty=-earlier * creature.number("iterative-step"))
            earlier += 1
    if play.others and not play.full:
        # A blow that goes on to further foes is one attack.
        return left[:1] * len(strikes)
    return sorted(left, key=lambda strike: strike.weapon.name != play.weapon) if play.weapon else left


def replaced_strike(check: Check) -> Strike:
    """Returns the strike that a maneuver takes the place of."""
    return strikes_left(check.actor, check.move, check.play, routine(check.actor, check.play))[0]


def counts_after(check: Check) -> dict[str, int]:
    """Returns the counts of `spent` as they stand once this attack has been made."""
    actor, spent = check.actor, check.actor.combatant.spent
    strike = check.strike if check.strike and "weapon" in check.move.traits else replaced_strike(check)
    counts = {ATTACKS: spent.get(ATTACKS, 0) + _is_an_action(actor, check.play, strike)}
    if TWO_WEAPON in check.play.options:
        counts[TWO_WEAPON] = 1
    if not in_sequence(check.move, check.play):
        return counts
    made = _made(actor) + 1
    if made >= len(_whole(actor, check.play, routine(actor, check.play))):
        return counts | dict.fromkeys((UNPAIRED, OWED, OFF_HAND), 0)
    paid = check.play.full or made > 1
    off = spent.get(OFF_HAND, 0) + strike.off_hand
    return counts | {UNPAIRED: int(not paid), OWED: made if paid else 0, OFF_HAND: off}


def _made(creature: Creature) -> int:
    return creature.combatant.spent.get(OWED) or creature.combatant.spent.get(UNPAIRED, 0)


def _whole(creature: Creature, play: Play, strikes: Sequence[Strike]) -> list[Strike]:
    """Returns the first strike repeated, however many a stat block lists, and then the off hand's."""
    main = next((strike for strike in strikes if not strike.off_hand), strikes[0])
    off_hand = [strike for strike in strikes if strike.off_hand]
    if not off_hand and (TWO_WEAPON in play.options or creature.combatant.spent.get(TWO_WEAPON)):
        # A line that lists both weapons together holds their penalties already.
        others = (s for s in strikes if s.held and (s.weapon.name != main.weapon.name or s.weapon.count > 1))
        off_hand = [replace(strike, off_hand=True) for strike in others][:1]
    count = min(max(1, creature.number(ATTACKS) + _extra(creature, play)), _MOST_STRIKES)
    return [*(replace(main, penalty=0, place=at) for at in range(count)), *off_hand]


def _extra(creature: Creature, play: Play) -> int:
    """Returns the attacks that effects, and options such as a feat's, add to a full attack."""
    chosen = sum_of(creature, play, "more_attacks") if play.full else 0
    return chosen + (current(creature, ATTACKS) or 0) - creature.number(ATTACKS)


def _is_an_action(creature: Creature, play: Play, strike: Strike) -> bool:
    """Tells an attack action from what comes with one: the off hand, and any extra attacks."""
    return not strike.off_hand and not 0 < strike.place <= _extra(creature, play)
