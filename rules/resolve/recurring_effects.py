"""Effects that act again and again: poisons, diseases, burning and bleeding."""

from msgspec.structs import replace

from grammar.special import Figures, Quantity
from rules.book.own_abilities import written_power
from rules.book.schema.moves import FULL_ROUND
from rules.creatures.abilities import descriptors_of
from rules.creatures.counters import is_affliction
from rules.creatures.creature import Creature
from rules.creatures.figures import PowerSums
from rules.resolve.effects.conditions import alter, end_power, gain, lose
from rules.resolve.effects.damage_reduction import UNSTOPPABLE
from rules.resolve.effects.health import SaveResult
from rules.resolve.gates import SAVE, affliction_in, save_terms
from rules.resolve.offers import afflict, offer_way_out
from rules.resolve.play import call_for
from rules.resolve.rows import apply_row, draw, rows
from rules.resolve.use import Use, use_of
from rules.scene import Scene
from rules.scene.events import Affected
from rules.state.encounter import EFFECTS, Effect
from rules.state.play import Play
from rules.state.power import Course, Invoked

_AFFLICTIONS = {"disease": "diseased", "curse": "cursed", "poison": "poisoned", "wasting": "wasting"}
COURSE = "run-course"


def contract(use: Use, id: int) -> None:
    """Gives an affliction whose first save was failed. With no onset it takes its toll at once."""
    scene, figures, invoked = use.scene, use.figures, use.invoked
    kinds = descriptors_of(scene.book, invoked)
    usual = "poisoned" if figures.times else "diseased"
    name = next((name for word, name in _AFFLICTIONS.items() if word in kinds), usual)
    had = affliction_in(scene.combatant(id), invoked)
    if had and had.course:
        if "poison" in kinds:
            # Each further dose adds half of the duration, and 2 to the DC.
            left = had.course.left and had.course.left + figures.times // 2
            _update(scene, id, had, replace(had.course, left=left, doses=had.course.doses + 1))
            scene.note(f"{scene.combatant(id).name} has another dose of {invoked.name}.")
    else:
        period = figures.period or 1
        onset = figures.onset and max(1, use.roll(figures.onset.amount, "onset").total) * figures.onset.unit
        course = Course(
            onset or period, period, figures.times or (None if figures.period else 1), figures.cure
        )
        if not (given := gain(scene, id, Effect(name, invoked.user, power=invoked, course=course))):
            return
        scene.events.append(Affected(scene.creature(id), given))
        offer_way_out(scene, id, given)
        if {"curse", "disease"} <= kinds:
            afflict(scene, id, Effect("cursed", invoked.user, power=invoked), 0)
    if not figures.onset and (not had or "poison" in kinds):
        _toll(use, id, first=not had)


def _toll(use: Use, id: int, saved: bool = False, first: bool = False) -> None:
    """Applies what a course does each time: the power's outcomes for that, or else what its words give.

    A power with outcomes for each time may have others for the `first`.
    """
    bearer = use.scene.creature(id)
    met = replace(use, target=bearer, save_result=SaveResult(use.save, saved, use.halves))
    if any(row.on == "again" for row in use.power.outcomes):
        drawn = draw(use, bearer)
        initial = list(rows(use, ("failed",), bearer, drawn)) if first else []
        found = initial or rows(use, ("again",), bearer, drawn)
    else:
        met.power, found = written_power(), [(0, written_power().outcomes[0])]
    for at, row in found:
        apply_row(met, at, row)


def run_courses(scene: Scene, id: int, rounds: int = 1, caster: int | None = None) -> None:
    """Lets so many rounds pass for each of the combatant's courses, which act as they fall due.

    Those that go by a caster's turn run only when that `caster` is given, and then no others do.
    """
    for effect in scene.combatant(id).effects:
        if (course := effect.course) and _timed_by(scene, effect) == caster:
            due = _update(scene, id, effect, replace(course, wait=max(0, course.wait - rounds)))
            if (
                rounds >= course.wait
                and due in scene.combatant(id).effects
                and not (due.waits_for and scene.creature(id).has(due.waits_for))
                and not scene.creature(id).has("dead")
            ):
                call_for(scene, Play(COURSE, id, power=effect.power, force=True))


def _timed_by(scene: Scene, effect: Effect) -> int | None:
    """Returns the caster on whose turn a course acts, so long as that one has turns."""
    if not (effect.course and effect.course.with_caster and effect.power and scene.encounter.fight):
        return None
    caster = scene.encounter.find(effect.power.user)
    return caster.id if caster and scene.creature(caster.id).in_fight else None


def run_once(scene: Scene, id: int, invoked: Invoked) -> None:
    """Plays one turn of a course: the save if it allows one, and then its toll."""
    bearer = scene.creature(id)
    due = (e for e in bearer.combatant.effects if e.course and not e.course.wait and e.power == invoked)
    if not (effect := next(due, None)) or not (course := effect.course):
        return
    source = scene.encounter.find(invoked.user)
    use = use_of(scene, scene.creature(source.id) if source else bearer, invoked)
    if course.dice:
        count, sides, plus = course.dice
        dice = f"{count}d{sides}{plus:+}".removesuffix("+0")
        owned = use.sums.owned._replace(figures=Figures(quantities=(Quantity(dice, (UNSTOPPABLE,)),)))
        use.sums = PowerSums(use.user, owned)
    stages = min(effect.stage, EFFECTS) if bearer.condition(effect).stages == "add" else 1
    made = 0
    if use.save and (is_affliction(use.sums.owned) or course.cure or use.power.saves_each_time):
        dc = (invoked.dc or 0) + 2 * course.doses
        save = Play(SAVE, use.user.id, id, vs=dc, chosen=use.save, power=invoked, force=True)
        save = replace(save, extra=save_terms(use, bearer))
        made = sum(bool((verdict := call_for(scene, save)) and not verdict.success) for _ in range(stages))
    left = course.left and course.left - 1
    course = replace(course, wait=course.period, left=left, made=course.made + 1 if made == stages else 0)
    use.sums.fixed["times-left"] = left or 0
    cured = 0 < course.cure <= course.made
    if course.idle and not cured:
        lessened = replace(effect, stage=effect.stage - made, course=None if left == 0 else course)
        alter(scene, id, effect, lessened)
        return
    effect = _update(scene, id, effect, course)
    if not course.idle and (not made or (use.power.saves_each_time and use.halves)):
        _toll(use, id, bool(made))
    if cured or left == 0:
        lose(scene, id, effect.__eq__)
        # A condition that is thrown off leaves the rest of its spell in force.
        end_power(scene, id, invoked if invoked.spell and effect.name == invoked.name else None)
        lose(scene, id, lambda e: not invoked.spell and e.power == invoked and _has_no_end(bearer, e))
        name = invoked.name if invoked.spell else f"the {invoked.name}"
        scene.note(
            f"{bearer.name} is rid of {name}."
            if cured
            else f"{name.capitalize()} on {bearer.name} has run its course."
        )
        if cured and course.costs and scene.encounter.fight:
            scene.spend(id, "actions", course.costs)
            scene.note(f"That save takes {'its whole turn' if course.costs >= FULL_ROUND else 'an action'}.")
    elif course.period == 1:
        dealt = scene.combatant(id).wounds - bearer.combatant.wounds
        _update(scene, id, effect, replace(course, dealt=max(0, dealt)))


def _has_no_end(bearer: Creature, effect: Effect) -> bool:
    """Tells whether a condition that an affliction brought would otherwise outlast it for good."""
    return not (effect.rounds or effect.expiry) and bearer.condition(effect).stages == "no"


def _update(scene: Scene, id: int, effect: Effect, course: Course) -> Effect:
    return alter(scene, id, effect, replace(effect, course=course))
