"""The one mechanism: `margin = roll - against`, then the first outcome whose margin is reached."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.schema.actions import Outcome
from rules.book.schema.moves import Modifier, Move
from rules.budget import spend
from rules.creatures.creature import Creature
from rules.creatures.weapons import Strike
from rules.grid.paths import Path
from rules.scene.sum_reader import SumReader
from rules.state.play import Play
from rules.values.terms import Term, total

# The setting of every check whose actor has a square. It is for mechanisms, and no rule can select it.
ON_A_MAP = "on-a-map"
# The setting of every check that rolls a skill.
SKILL_CHECK = "skill-check"


class Forbidden(Refusal):
    """The rules forbid it, and `force` goes ahead."""


class AgainstItsTerms(Forbidden):
    """The move's own terms forbid it, such as a limit of size or one of its `forbids`."""


class Side(Struct, frozen=True):
    label: str = ""
    # Whose numbers these are, if anyone's.
    owner: int | None = None
    die: int = 0
    # None while it is not known.
    base: tuple[Term, ...] | None = ()
    # The least that the die and the base come to, before modifiers.
    floor: int | None = None
    modifiers: tuple[Term, ...] = ()
    # Those besides its owner whose stats its base adds, where players may not know them.
    reads: tuple[int, ...] = ()

    def total(self, face: int | None) -> int | None:
        if self.base is None:
            return None
        base = (face or 0) + total(self.base)
        if self.floor is not None:
            base = max(base, self.floor)
        return base + total(self.modifiers, face) if self.modifiers else base

    def plus(self, *terms: Term) -> "Side":
        return replace(self, modifiers=self.modifiers + terms)


class Check(Struct, frozen=True):
    """A play, prepared: every number looked up, and no die rolled."""

    play: Play
    # With what its options change.
    move: Move
    actor: Creature
    target: Creature | None
    reader: SumReader
    # The modifiers that apply, typed or not.
    modifiers: dict[str, Modifier]
    settings: frozenset[str]
    roll: Side
    against: Side
    strike: Strike | None = None
    # Which strike of a full attack this is, from 0.
    number: int = 0
    # A face that is not rolled, and why.
    taken: tuple[int, str] | None = None
    miss_chance: int = 0
    # The defense that the target's sheet lacks.
    lacking: str = ""
    warnings: tuple[str, ...] = ()
    # A mechanism has it provoke an attack of opportunity from its target.
    provokes: bool = False
    # Added to the roll that confirms a critical hit.
    confirms: tuple[Term, ...] = ()
    # The carried rule by which a threat needs no confirming.
    confirmed: str = ""
    # A miss chance must be failed on this many rolls.
    miss_rolls: int = 1
    # Added to the weapon's damage, and multiplied with it.
    damage: tuple[Term, ...] = ()
    # Dice that a hit adds, each with its damage type.
    extra_dice: tuple[tuple[str, str], ...] = ()
    critical_dice: tuple[tuple[str, str], ...] = ()
    # A sneak attack's dice on a power's attack, which has no strike to carry them.
    precision: str = ""
    # The carried rules that have the die rolled twice: 1 where that suits the actor, and else -1.
    twice: tuple[Term, ...] = ()
    # Doubles of the target, any of which a hit is as likely to find.
    decoys: int = 0
    # The way that it takes its actor across the map.
    path: Path | None = None
    # Further multiples of the weapon's damage, from a critical hit that has exploded.
    explosions: int = 0
    # Why it will have no effect, where the actor cannot know that and so is not refused.
    futile: str = ""
    # The unrevealed creature that stands where the actor meant to stop, so that `path` ends short of it.
    blocked_by: int | None = None
    # Its checks against each further target, which are judged on the same roll.
    further: tuple["Check", ...] = ()
    # Checks that the defense makes after a hit. One undoes it by succeeding or, if unopposed, by beating it.
    foils: tuple["Check", ...] = ()
    # The carried rule by which it fails, whatever its total.
    fails: str = ""
    # It is the roll that confirms a critical hit.
    confirmation: bool = False

    @property
    def sure_face(self) -> int:
        """The lowest face that succeeds by itself, where the move's `naturals` let any."""
        widened = self.actor.book.criticals.threats_hit and self.move.confirms != "" and not self.confirmation
        return self.strike.weapon.threat if widened and self.strike else 20

    @property
    def slot(self) -> int:
        """The number under which this check's faces and hero points are kept."""
        return self.play.slot + self.number

    @property
    def overruled(self) -> frozenset[str]:
        """What second thoughts have decided of this strike, whatever its dice say."""
        play = self.play
        if not (play.traded or play.landed):
            return frozenset(play.overruled)
        own = {"no-damage": self.number in play.traded, "hits": self.number in play.landed}
        return frozenset((*play.overruled, *(name for name, holds in own.items() if holds)))

    @property
    def roller(self) -> Creature:
        return self.target if self.move.roller == "target" and self.target else self.actor

    def plus(self, *terms: Term) -> "Check":
        """Returns the check with these added to its roll."""
        return replace(self, roll=self.roll.plus(*terms)) if terms else self

    def with_terms(self, terms: Iterable[Term]) -> "Check":
        """Returns the check with these in place of its roll's modifiers."""
        return replace(self, roll=replace(self.roll, modifiers=tuple(terms)))

    def warned(self, *warnings: str) -> "Check":
        return replace(self, warnings=self.warnings + warnings) if warnings else self

    def excused(self, *kinds: type[str]) -> "Check":
        """Returns the check without its warnings of these kinds."""
        return replace(self, warnings=tuple(each for each in self.warnings if not isinstance(each, kinds)))


class Verdict(Struct, frozen=True):
    face: int | None = None
    opposing: int | None = None
    total: int = 0
    against: int | None = None
    # None while the defense is unknown.
    outcome: Outcome | None = None
    # Whether it went the actor's way.
    success: bool | None = None
    amount: int | None = None
    # Both sides roll again.
    again: bool = False
    critical: bool = False
    # What decided it, where the margin alone did not.
    remark: str = ""
    # The face that did not count, where the die was rolled twice.
    dropped: int | None = None
    # Fortification has made a plain hit of it.
    blunted: bool = False
    explosions: int = 0

    @property
    def margin(self) -> int | None:
        return None if self.against is None else self.total - self.against


def judge(check: Check, face: int | None, opposing: int | None = None) -> Verdict:
    """Returns the verdict on these faces. Rolls, odds and second thoughts all come through here."""
    spend(12 + len(check.move.outcomes) + len(check.roll.modifiers) // 4)
    rolled = check.roll.total(face) or 0
    if not check.roll.die or check.move.unopposed:
        return decided(check, Verdict(face, opposing, rolled), 0)
    verdict = Verdict(face, opposing, rolled, check.against.total(opposing))
    if check.futile:
        return decided(check, verdict, 0)
    if check.fails:
        return _by_naturals(check, replace(verdict, remark=check.fails), min(-1, verdict.margin or -1))
    if verdict.against is None:
        return verdict
    verdict = _by_naturals(check, verdict, rolled - verdict.against)
    for mechanism in check.actor.book.hooked_for(check.settings)["judge"]:
        verdict = mechanism.judge(check, verdict)
    return verdict


def decided(check: Check, verdict: Verdict, margin: int, remark: str = "") -> Verdict:
    """Returns the verdict as if the roll had this margin."""
    return _with_row(check, verdict, _row(check.move, margin), margin, remark)


def _row(move: Move, margin: int) -> int:
    for at, row in enumerate(move.outcomes):
        if row.margin is None or margin >= row.margin:
            return at
    raise AssertionError("The last row has no margin.")


def _with_row(check: Check, verdict: Verdict, at: int, margin: int, remark: str) -> Verdict:
    rows = check.move.outcomes
    row, amount = rows[at], None
    if row.amount:
        amount = reader_after(check, verdict).number(row.amount.base) + row.amount.step * (
            abs(margin) // row.amount.every
        )
        amount = amount if row.amount.most is None else min(amount, row.amount.most)
    reached = margin >= 0 if len(rows) == 1 else row.margin is not None and row.margin >= 0
    success = reached != (check.move.roller == "target") and not check.futile
    return replace(verdict, outcome=row, success=success, amount=amount, remark=remark or verdict.remark)


def reader_after(check: Check, verdict: Verdict) -> SumReader:
    """Returns what reads an outcome's sums, which may add the check's total."""
    return replace(check.reader, total=verdict.total, dc=verdict.against or 0)


def _by_naturals(check: Check, verdict: Verdict, margin: int) -> Verdict:
    move, face = check.move, verdict.face
    remark = f"natural {face}"
    for at, row in enumerate(move.outcomes):
        if row.natural == face:
            return _with_row(check, verdict, at, margin, remark)
    if move.naturals == "shift" and face in (1, 20):
        at = min(max(_row(move, margin) + (1 if face == 1 else -1), 0), len(move.outcomes) - 1)
        return _with_row(check, verdict, at, margin, remark)
    if move.naturals in ("decide", "twenty") and (face or 0) >= check.sure_face:
        successes = [row.margin for row in move.outcomes if row.margin is not None and row.margin >= 0]
        if margin < (lowest_success := min(successes, default=0)):
            return decided(check, verdict, lowest_success, remark)
    if move.naturals == "decide" and face == 1 and margin >= 0:
        return decided(check, verdict, -1, remark)
    return decided(check, verdict, margin)


def in_vain(check: Check, reason: str) -> Check:
    """Returns the check as one that is made and paid for, and has no effect whatever is rolled."""
    move = replace(check.move, outcomes=(Outcome(name="No effect"),), fails="")
    return replace(check, move=move, futile=check.futile or reason)


def confirming(check: Check) -> Check:
    """Returns the check that confirms a critical hit, which lacks what counted for one die only."""
    lasting = tuple(term for term in check.roll.modifiers if not term.once)
    roll = replace(check.roll, modifiers=lasting + check.confirms)
    return replace(check, roll=roll, confirmation=True)
