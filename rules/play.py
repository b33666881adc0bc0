"""A play from start to finish: prepare, roll, judge, apply. And the same again, on the same dice."""

from collections.abc import Mapping

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.apply import apply, provoke
from rules.check import Check, Play, Verdict, decided, judge
from rules.conditions import gain, lasting
from rules.encounter import Combatant, Effect, State
from rules.events import Checked, Hurt
from rules.faces import Faces, Kept
from rules.mechanisms import mechanisms
from rules.prepare import prepare
from rules.scene import Scene
from rules.terms import Term
from rules.weapons import strikes

_COUNTS = ("wounds", "nonlethal", "temp")
_HELD = ("stats", "sundered", "tally")


class Record(State, frozen=True):
    """All that it takes to judge a play again."""

    play: Play
    faces: Kept
    # The combatants that it changed.
    before: tuple[Combatant, ...] = ()
    after: tuple[Combatant, ...] = ()
    # It waits for `!vs`.
    pending: bool = False
    fixes: int = 0
    # For a play judged again, whatever its keeper knows the first judging by.
    origin: tuple[int, int] | None = None


def play(scene: Scene, asked: Play, kept: Mapping[str, list[int]] | None = None, warn: bool = True) -> Record:
    before, outer = scene.encounter, scene.faces
    faces = scene.faces = Faces(scene.dice, kept)
    pending = _resolve(scene, asked, warn)
    scene.faces = outer
    after = {c.id: c for c in scene.encounter.combatants if c is not before.find(c.id) and before.find(c.id)}
    was = {c.id: c for c in before.combatants if c.id in after}
    return Record(asked, faces.kept, tuple(was.values()), tuple(after[id] for id in was), pending)


def _resolve(scene: Scene, asked: Play, warn: bool) -> bool:
    """Whether a defense is still unknown."""
    each, pending = strikes(scene, asked), False
    warnings: tuple[str, ...] = ()
    for number, strike in enumerate(each):
        check = prepare(scene, asked, strike, number)
        if number and check.target and check.target.has("dying", "dead") and not check.target.is_object:
            scene.note(f"{check.target.name} is down, with {len(each) - number} more to strike elsewhere.")
            break
        if not number and not _start(scene, check):
            break
        scene.faces.strike = number
        warnings = warnings if number else check.warnings
        verdict = _roll(scene, check)
        if verdict.outcome is None:
            pending = True
        else:
            _settle(scene, check, verdict)
    for warning in warnings if warn else ():
        scene.note(f"Warning: {warning}")
    return pending


def _start(scene: Scene, check: Check) -> bool:
    if not all(mechanism.starts(scene, check) for mechanism in mechanisms(scene.book)):
        return False
    if check.lacking and check.target and check.play.vs is not None:
        scene.edit(
            check.target.id, stats=scene.combatant(check.target.id).stats | {check.lacking: check.play.vs}
        )
    for modifier in check.modifiers.values():
        if modifier.gains:
            gain(scene, check.actor.id, lasting(scene, Effect(modifier.gains), 1, check.actor.id))
    return True


def _roll(scene: Scene, check: Check) -> Verdict:
    while True:
        face = (
            check.taken[0] if check.taken else scene.face("roll", check.roll.die) if check.roll.die else None
        )
        opposing = scene.face("opposing", check.against.die) if check.roll.die and check.against.die else None
        verdict = judge(check, face, opposing)
        if not verdict.again:
            break
        scene.note("A tie, so both roll again.")
    if "hits" in check.play.overruled and verdict.outcome:
        verdict = decided(check, verdict, max(0, verdict.margin or 0), "it hits anyway")
    elif verdict.success and check.miss_chance and not check.taken:
        percent = scene.face("miss", 100)
        remark = f"d100 ({percent}) against a {check.miss_chance}% miss chance"
        missed = percent <= check.miss_chance
        verdict = decided(check, verdict, -1, remark) if missed else replace(verdict, remark=remark)
    at = len(scene.events)
    for mechanism in mechanisms(scene.book):
        verdict = mechanism.rolled(scene, check, verdict)
    if threatens(check, verdict):
        confirmation = judge(check, scene.face("confirm"))
        scene.events.append(Checked(check, confirmation, "Confirm"))
        verdict = replace(verdict, critical=bool(confirmation.success))
    scene.events.insert(at, Checked(check, verdict))
    return verdict


def threatens(check: Check, verdict: Verdict) -> bool:
    if not (check.move.confirms and verdict.success and check.strike and check.target) or {
        *check.play.overruled
    } - {"provoked"}:
        return False
    return (verdict.face or 0) >= check.strike.weapon.threat and not check.target.number("no-anatomy")


def _settle(scene: Scene, check: Check, verdict: Verdict) -> None:
    assert verdict.outcome
    feat = check.move.provokes_unless
    if feat and feat not in check.actor.words("feats") and "provoked" not in check.play.overruled:
        provoke(scene, check.actor, check.target)
    dealt = apply(scene, check, verdict, verdict.outcome)
    for mechanism in mechanisms(scene.book):
        mechanism.applied(scene, check, verdict)
    if (then := verdict.outcome.then) and not (check.target and scene.creature(check.target.id).has("dead")):
        options = {"damage": dealt} if "damage" in scene.book.moves[then].modifiers else {}
        shared = {
            key: value for key, value in check.play.options.items() if key in scene.book.moves[then].modifiers
        }
        _resolve(
            scene, Play(then, check.actor.id, check.play.target, options=shared | options, force=True), False
        )


def replay(scene: Scene, record: Record, asked: Play, kept: Kept | None = None) -> Record:
    """Takes back what the play did, leaves what has happened since, and judges `asked` on its dice."""
    if asked.move not in scene.book.moves:
        raise Refusal("The rules have changed since that roll.")
    since = _rewind(scene, record)
    again = play(scene, asked, record.faces if kept is None else kept, warn=False)
    for id, spent in since.items():
        scene.edit(id, spent=spent)
    return replace(again, fixes=record.fixes, origin=record.origin)


def interrupt(scene: Scene, maneuver: Record, attack: Play) -> tuple[Record, Record]:
    """The attack that a maneuver provoked comes first, and its damage is a penalty on that maneuver."""
    _rewind(scene, maneuver)
    struck = play(scene, attack)
    taken = sum(event.taken for event in scene.events if isinstance(event, Hurt))
    spoiled = replace(
        maneuver.play, extra=(*maneuver.play.extra, Term("damage taken", -taken)), overruled=("provoked",)
    )
    if (actor := scene.creature(spoiled.actor)).has("helpless", "dead"):
        scene.note(f"{actor.name} is down, and never makes the maneuver.")
        return struck, replace(maneuver, play=spoiled, before=(), after=(), pending=False)
    again = play(scene, spoiled, maneuver.faces, warn=False)
    return struck, replace(again, fixes=maneuver.fixes, origin=maneuver.origin)


def _rewind(scene: Scene, record: Record) -> dict[int, dict[str, int]]:
    """Gives what each has spent, where that has changed since."""
    since: dict[int, dict[str, int]] = {}
    for was, became in zip(record.before, record.after, strict=True):
        now = scene.combatant(was.id)
        since |= {was.id: now.spent} if now.spent != became.spent else {}
        _take_back(scene, now, was, became)
    return since


def _take_back(scene: Scene, now: Combatant, was: Combatant, became: Combatant) -> None:
    fields = {
        name: max(0, getattr(now, name) - getattr(became, name) + getattr(was, name)) for name in _COUNTS
    }
    for name in _HELD:
        old, new, held = getattr(was, name), getattr(became, name), getattr(now, name)
        touched = {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}
        fields[name] = {k: v for k, v in held.items() if k not in touched} | {
            k: old[k] for k in touched & old.keys()
        }
    kept = [effect for effect in now.effects if effect in was.effects or effect not in became.effects]
    ended = [effect for effect in was.effects if effect not in became.effects and effect not in kept]
    scene.edit(now.id, effects=(*kept, *ended), spent=was.spent, **fields)
