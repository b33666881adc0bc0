"""What a ruleset's TOML may say about a move and its modifiers."""

from typing import Literal

from rules.book.schema.actions import Action, Blow, FollowUp, Forbids, Outcome, Who
from rules.values.records import NO_NAMES, Names, Schema, Test
from rules.values.sums import NOTHING, Sum

Naturals = Literal["none", "decide", "twenty", "shift"]
Taking = Literal["no", "yes", "outside-combat"]
# What a move costs, in thirds of a turn.
MOVE_ACTION, STANDARD, FULL_ROUND = 1, 2, 3
# As a move's `provokes`: it does, but that is said only where a foe is known to be in melee with its maker.
IF_THREATENED = "If threatened"
# A move's `action` begins so if it takes none, and then no condition rules it out.
NO_ACTION = "None"


class Value(Schema, frozen=True):
    """An option's number. Its modifier counts once for `every` so many past the `free` ones."""

    least: int = 0
    most: int = 100_000
    default: int | None = None
    required: bool = False
    # A number that is typed alone is this option's, as in `jump 15`.
    bare: bool = False
    free: int = 0
    every: int = 1
    kind: Literal["number", "dice", "condition"] = "number"


class Wield(Schema, frozen=True):
    """How an option multiplies a weapon's damage."""

    dice: int = 1
    adders: int = 1
    # Added to the critical multiplier, in place of the two above.
    multiplier: int = 0


class Changes(Schema, frozen=True):
    """The keys of its move that an option replaces."""

    name: str | None = None
    does: str | None = None
    action: str | None = None
    cost: int | None = None
    traits: Names | None = None
    kin: Names | None = None
    roll: Sum | None = None
    against: Sum | None = None
    target: Literal["required", "optional", "none", "holder"] | None = None
    reach: Literal["melee", "ranged", ""] | None = None
    naturals: Naturals | None = None
    take10: Taking | None = None
    take20: Taking | None = None
    any_time: bool | None = None
    once_a_round: str | None = None
    provokes_unless: str | None = None
    max_larger: int | None = None
    damage: Blow | None = None
    adds: str | None = None
    outcomes: tuple[Outcome, ...] | None = None
    provokes: str | None = None
    backfires: bool | None = None
    secret: bool | None = None
    unopposed: bool | None = None


class Modifier(Schema, frozen=True):
    text: str = ""
    aliases: Names = NO_NAMES
    roll: Sum = NOTHING
    dc: Sum = NOTHING
    type: str = "untyped"
    # Each sets the DC, so a check takes only one.
    base: int | None = None
    difficulty: str = ""
    # Of one group only the worst counts; of one choice only one may be typed.
    group: str = ""
    choice: str = ""
    value: Value | None = None
    # Another option, which must be typed beside it.
    needs: str = ""
    # It applies by itself: always, when a test holds, or on one face of the die.
    always: bool = False
    when: Test | None = None
    natural: int | None = None
    # What it is worth where another option is typed too.
    beside: dict[str, int] = {}
    miss_chance: int = 0
    condition: str = ""
    # The actor gains it before the roll, until its next turn.
    gains: str = ""
    # The target counts as having it, for this roll.
    assumes: str = ""
    wield: Wield | None = None
    changes: Changes | None = None
    offers: tuple[FollowUp, ...] = ()
    # Where one of these holds it does not count, and the reply says why.
    voided: dict[str, Forbids] = {}
    # The ability whose option it is.
    ability: str = ""
    # It counts only at this reach, and is meant for one attack or for a full attack.
    reach: Literal["melee", "ranged", ""] = ""
    attacks: Literal["one", "full", ""] = ""
    # In a fight it stays on until the actor's next turn.
    keeps: bool = False
    # Added to a weapon's damage and, if `by-hands`, scaled as Strength is.
    damage: Sum = NOTHING
    by_hands: bool = False
    # The settings in which it adds no damage.
    no_damage_on: Names = NO_NAMES
    # On the first strike, more sets of the weapon's dice, or of all its damage. No critical multiplies them.
    more_dice: Sum = NOTHING
    more_damage: Sum = NOTHING
    # More attacks at the best bonus, and further foes that a hit carries on to.
    more_attacks: Sum = NOTHING
    more_foes: Sum = NOTHING
    # An attack line whose weapon has this word holds the option already, and is used in its place.
    line: str = ""
    # It counts only on a roll of this stat, and only within so many feet.
    rolls: str = ""
    within: int = 0
    # It is chosen before the turn's first attack.
    declared: bool = False
    # On a success the target gains it too, until the actor's next turn.
    gives: str = ""
    # The keys of the move's `forbids` that do not hold beside it.
    lifts: Names = NO_NAMES
    # A save for half takes half on a failure, and none on a success.
    evades: bool = False
    # Damage past what an item can take goes to its wielder.
    spills: bool = False
    # The die is rolled twice, and the better or the worse for the actor counts.
    twice: Literal["", "best", "worst"] = ""
    # A move that the actor then makes at once. With `natural`, only on that face.
    then: str = ""
    # It can be typed, but look-ups and menus leave it out.
    unlisted: bool = False

    @property
    def typed(self) -> bool:
        return not self.always and self.natural is None


class Move(Action, frozen=True, kw_only=True):
    """An action with one check of its own."""

    name: str
    outcomes: tuple[Outcome, ...]
    aliases: Names = NO_NAMES
    text: str = ""
    # The headlines of a success and of a failure.
    does: str = ""
    fails: str = ""
    skill: str = ""
    action: str = ""
    # In thirds of a turn: a move action is 1, a standard action 2, a full round 3.
    cost: int = 0
    # maneuver and weapon (an attack with the sheet's weapons) are read by the rules; others by mechanisms.
    traits: Names = NO_NAMES
    target: Literal["required", "optional", "none", "holder"] = "none"
    reach: Literal["melee", "ranged", ""] = ""

    roller: Literal["actor", "target"] = "actor"
    roll: Sum = NOTHING
    against: Sum = NOTHING
    at_least: int | None = None
    difficulty: str = ""
    # Whose level the named DC is for.
    difficulty_for: Who = "actor"
    # The DC is that of whatever gave the target this condition.
    dc_of: str = ""
    # The total is all that matters, as for initiative.
    unopposed: bool = False
    # Rolled by a sheet that has this stat, and lacks the move's skill or what its attack bonus rests on.
    fallback: str = ""
    # The names under which a sheet lists totals and immunities for this move.
    kin: Names = NO_NAMES
    # Effects on these tags change the roll; on `penalties`, only for the worse.
    tags: Names = NO_NAMES
    penalties: Names = NO_NAMES
    naturals: Naturals = "none"
    # A target with one of these conditions counts as a natural 20.
    automatic: Names = NO_NAMES
    take10: Taking = "no"
    take20: Taking = "no"
    assists: int = 0
    # The highest DC that may be tried without training in the skill.
    untrained: int | None = None
    # Its result is for the GM, and not for whoever rolls.
    secret: bool = False
    modifiers: dict[str, Modifier] = {}

    max_larger: int | None = None
    min_larger: int | None = None
    forbids: dict[str, Forbids] = {}
    any_time: bool = False
    # Moves that name the same thing here share one use a round.
    once_a_round: str = ""
    # Keeps `tries` and `failures` for sums and tests, until the encounter ends or for an hour or a day.
    counted: bool | Literal["hour", "day"] = False
    # Offered after a melee hit in place of its damage, or to the target of a miss, which then hits.
    follows: Literal["hit", "miss", ""] = ""
    # The feat without which the target gets an attack of opportunity.
    provokes_unless: str = ""

    damage: Blow = "none"
    # The stat that a weapon's damage adds.
    adds: str = "melee-damage"
    # Whether a threat is rolled again, or is a critical hit at once. Empty, the move makes no threats.
    confirms: bool | Literal[""] = ""

    provokes: str = ""
    retry: str = ""
    notes: tuple[str, ...] = ()
    tables: Names = NO_NAMES
    ruling: str = ""
    example: str = ""
    # With several targets named, it is rolled once against the highest of their defenses.
    against_highest: bool = False
    # With several targets named, its one roll is judged against each.
    against_each: bool = False
    # Without it, a failure does nothing to the actor, and no outcome provokes.
    backfires: bool = True
    # Other bots answer to its name too, so a slip from it or a line that does not fit it gets silence.
    unsuggested: bool = False
    # A turn's menus leave it out.
    unlisted: bool = False

    @property
    def is_attack(self) -> bool:
        return "attack" in self.tags or "attack" in self.penalties

    @property
    def options(self) -> dict[str, str]:
        """The modifiers that are offered for typing, each as it is typed."""
        offered = (
            (key, found)
            for key, found in self.modifiers.items()
            if found.typed and not (found.when or found.ability or found.unlisted)
        )
        return {key: f"{key}=" if found.value else key for key, found in offered}
