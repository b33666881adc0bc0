"""What a ruleset's TOML may say about abilities and feats, and about what they and spells do."""

from functools import cached_property
from typing import Literal

from rules.book.schema.actions import Action, Forbids, Steps
from rules.book.schema.moves import Modifier
from rules.book.schema.zones import ZoneKeys
from rules.rule_kinds import NO_RULES, AnyRule, RuleList, traits_in
from rules.rule_kinds.bonus import Bonus
from rules.values.amounts import Amount, number_of
from rules.values.records import NO_NAMES, Names, Schema, Test
from rules.values.sums import NOTHING, Sum

Moment = Literal[
    "always",
    "use",
    "turn-start",
    "turn-end",
    "hit",
    "hits",
    "critical",
    "grapple",
    "charge",
    "struck",
    "struck-in-melee",
    "attacked",
    "targeted",
    "stanched",
    "hurt",
    "felled",
    "slain",
    "sneak-attack",
    "alongside",
    "success",
]
Refill = Literal["day", "fight", "round", "bout", "never"]
# Read like the user's stats in a power's sums.
FIGURES = ("dc", "number", "second", "uses", "cl", "casting-bonus", "dealt", "picked", "enhancement")
# Read like the target's stats in a power's tests.
COMPARISONS = (
    "hd-over-user",
    "hd-over-cl",
    "larger",
    "choice",
    "held",
    "ally",
    "is-user",
    "drawn",
    "has-it",
    "shares-it",
    "same-type",
    "in-a-fight",
    "caster-level",
    "targets",
    "nth",
    "times-left",
    "dealt",
)
# In place of a save: there is none.
NO_SAVE = "none"


class Edge(Schema, frozen=True):
    """How a power's gates differ for a target of which the test holds."""

    when: Test
    attack: int = 0
    dc: int = 0
    # Another save, or `none`.
    save: str = ""
    harmless: bool = False


class Power(Action, frozen=True):
    """The action of an ability or a spell. Its checks are the gates that stand before each target."""

    targets: Literal["self", "one", "several", "allies", "foes", "everyone"] = "one"
    # An attack roll or a combat maneuver comes first.
    attack: Literal["", "touch", "ray", "weapon", "maneuver"] = ""
    # The save, unless the sheet's words name another, and what a made one does to the damage.
    save: str = ""
    on_a_save: Literal["negates", "half"] = "negates"
    # Words that immunities and bonuses go by, such as `fear`.
    descriptors: Names = NO_NAMES
    # A target of which one holds is passed over.
    spares: dict[str, Forbids] = {}
    # Its energy heals those whom that energy cannot harm.
    cures: bool = False
    # A made save wards the target against this user's power for a day. With `always`, so does a failed one.
    once_a_day: bool | Literal["always"] = False
    # Its attack's own bonus, in place of the user's.
    attack_bonus: Sum = NOTHING
    # Without it, the save is only for throwing the power off later.
    first_save: bool = True
    # Each time that it acts again, it allows the save again.
    saves_each_time: bool = False
    # Added to the DC for each target after the first.
    later_dc: int = 0
    # It has no gates, and spell resistance is one of them.
    harmless: bool = False
    resisted: bool = False
    # The creature types that it works on, where `living` is any but undead and constructs.
    affects: Names = NO_NAMES
    # The Hit Dice that one target may have, and that all may have together, the weakest first.
    most_hd: Sum = NOTHING
    hd_pool: Amount | None = None
    most_targets: Sum = NOTHING
    # What `most-targets` stops rising at.
    target_cap: int | None = None
    # Missiles or rays, shared among the targets.
    shots: Amount | None = None
    # The sides of a die that is rolled for each target, and that a test reads as `drawn`.
    draws: int = 0
    edges: tuple[Edge, ...] = ()
    # A spell's DC, unless its caster's sheet prints one.
    fixed_dc: int = 0
    # Steps that are taken once, after its targets, even if it has none.
    once: Steps = Steps()

    @property
    def teleports(self) -> bool:
        return any("teleports" in step.facts() for step in self.once)

    @property
    def works_a_door(self) -> bool:
        return any("door" in step.facts() for step in self.once)

    @property
    def zones(self) -> list[ZoneKeys]:
        """The zones that it makes: those where it is aimed, and then those round a target."""
        return [step for step in (*self.once, *self.row_steps) if isinstance(step, ZoneKeys)]


class Spends(Schema, frozen=True):
    """So many `uses` of another `ability`, in place of its own, if the sheet has it and passes `when`."""

    ability: str
    uses: int = 1
    when: Test | None = None


class Casts(Schema, frozen=True):
    """The `spells` that an ability's uses cast, of which its `number` says how many are within its power."""

    spells: Names
    # In place of each spell's own.
    time: str = ""
    duration: str = ""


class Rerolls(Schema, frozen=True):
    """Its user's last d20 in one of these settings, or in any, is rolled again or is set to a `face`."""

    on: Names = NO_NAMES
    face: int = 0


class Ability(Schema, frozen=True, dict=True):
    """What a sheet can own by naming it under `special` or `feats`."""

    name: str
    text: str
    aliases: Names = NO_NAMES
    ruling: str = ""
    # What of it the bot does not play. The GM is told at each of its moments.
    left: str = ""
    feat: bool = False
    # It is found by the end of a name too, as a gaze is in `petrifying gaze`.
    by_ending: bool = False
    # It is listed within this ability's brackets, and spends that one's counter.
    within: str = ""
    # Its brackets list other abilities. Each is looked for first with this word after its name.
    lists: str = ""
    # Its `level` is its owner's in one of these classes.
    classes: Names = NO_NAMES
    # It works only while its owner has this condition, and each `bout` of that refills it.
    during: str = ""
    # The words that pick among its forms, and the one that is assumed. A use `picks` so many, and one
    # may count for as many as it `costs`.
    choices: Names = NO_NAMES
    usual: str = ""
    picks: Sum = Sum(1)
    costs: dict[str, int] = {}
    when: Names = Names(("always",))
    # For `success`: the moves that set it off. For `hurt`: the types of damage. For `alongside`:
    # the abilities that it comes with.
    on: Names = NO_NAMES
    # And who the target then provokes from: all its foes, or all but this ability's owner.
    opens: Literal["", "all", "allies"] = ""
    # It does nothing in these settings, nor with a weapon that has none of these names, traits or types.
    unless: Names = NO_NAMES
    weapons: Names = NO_NAMES
    # Figures for a sheet that gives none: as a stat block would write them, and as sums of its stats.
    figures: str = ""
    numbers: dict[str, Sum] = {}
    cost: Sum = Sum("2")
    # It is a swift or an immediate action, whatever its cost.
    swift: Literal["", "always", "on-self", "immediate"] = ""
    # It takes this weapon's place in a full attack.
    in_place_of: str = ""
    # When its uses come back, if it has any.
    refills: Refill | None = None
    spends: Spends | None = None
    casts: Casts | None = None
    # It spends a use each turn, and all that it gave ends when its user stops.
    kept_up: bool = False
    does: Power | None = None
    # What a thrown one does to those beside where it lands.
    splashes: Power | None = None
    rerolls: Rerolls | None = None
    # A move that it allows as a free action.
    allows: str = ""
    # Its figures are an attack line's: one of its own, or the damage of the weapon that they name. Or its
    # option makes `number` attacks in pairs, each pair at 5 less; or is a `thrown` flask; or has the
    # attack `worked-out` afresh, though the sheet has a line for it. Or its dice are those of its `fists`.
    strikes: Literal["", "own", "named", "pairs", "thrown", "worked-out", "fists"] = ""
    # An option of each move that `option-for` names, or has a trait of. Its `does` then needs that option.
    option: Modifier | None = None
    option_for: Names = Names(("weapon",))
    initials: Names = NO_NAMES
    rules: RuleList = NO_RULES
    # Short for Bonus rules that are `in-totals`: added to stats that are worked out, and not to the sheet's.
    adds: dict[str, Sum] = {}
    # Every creature has this feat, and whoever has it has those that it `includes`.
    everyone: bool = False
    includes: Names = NO_NAMES

    @property
    def is_named_affliction(self) -> bool:
        """Whether it is a poison, a disease or a curse with a DC of its own, such as arsenic."""
        kinds = self.does.descriptors if self.does else ()
        return "DC" in self.figures and not {"poison", "disease", "curse"}.isdisjoint(kinds)

    @cached_property
    def carried(self) -> tuple[AnyRule, ...]:
        """All the rules that its owner has."""
        added = (Bonus(to=(key,), by=number_of(by), in_totals=True) for key, by in self.adds.items())
        return (*added, *self.rules)

    @cached_property
    def traits(self) -> frozenset[str]:
        return traits_in(self.rules)
