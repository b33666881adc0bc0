"""A play from start to finish: prepare, roll, judge, apply."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.book.schema.moves import Move
from rules.budget import spend
from rules.creatures.immunities import FORTITUDE_SAVES
from rules.resolve import advantage
from rules.resolve.apply import adds_hidden_target, apply, end_what_it_breaks
from rules.resolve.attack_options import keep_options_on, spend_options
from rules.resolve.battle_map.strikes_in_reach import aimed_within_reach
from rules.resolve.doubles import among_doubles
from rules.resolve.effects.conditions import gain, lasting, lose
from rules.resolve.explosions import exploded
from rules.resolve.fortification import blunted, fortified, without_precision
from rules.resolve.offers import offer_instead, offer_openings, offer_way_out
from rules.resolve.power_areas import show_area
from rules.resolve.prepare import as_made, prepare, strikes
from rules.resolve.triggers import struck_back, triggered
from rules.resolve.weapon_damage import has_anatomy
from rules.scene import Scene
from rules.scene.check import Check, Verdict, confirming, decided, judge
from rules.scene.events import Checked
from rules.scene.hidden_facts import HiddenFact, resting_on, tell_reason
from rules.state.encounter import Combatant, Effect, Encounter
from rules.state.faces import Faces
from rules.state.play import Play
from rules.state.record import Record


def play(scene: Scene, asked: Play, kept: Mapping[str, list[int]] | None = None, warn: bool = True) -> Record:
    """Makes a play, on the faces that are `kept` and then on new ones, and returns its record."""
    before, outer, said = scene.encounter, (scene.faces, scene.playing), len(scene.events)
    faces = Faces(scene.dice, kept)
    scene.faces, scene.playing = faces, asked
    try:
        pending, provokes = _resolve(scene, asked, warn)
        settle_table(scene)
    finally:
        scene.faces, scene.playing = outer
    judged = [event for event in scene.events[said:] if isinstance(event, Checked)]
    was, now, arrived = changed_since(before, scene.encounter)
    spend(40 + len(before.combatants) // 4)
    savers = {}
    for event in judged:
        check = event.check
        # A power waits for the defense that one of its gates lacks.
        pending |= bool(check.play.power and check.lacking and event.verdict.outcome is None)
        if check.play.slot and check.roll.die:
            savers[check.roller.id] = True
    if judged and (leaving := judged[0].check.play.aim.leaving):
        # The map keeps only the last move, and a fix may come after another.
        asked = replace(asked, aim=replace(asked.aim, leaving=leaving))
    doors, grid = before.grid.doors if before.grid else (), scene.encounter.grid
    return Record(
        asked,
        faces.kept,
        was,
        now,
        pending,
        provokes=provokes,
        savers=tuple(savers),
        stood={c.id: c.square for c in before.combatants if c.square},
        doors=tuple([door for door in doors if grid and door not in grid.doors]),
        met_a_secret=scene.met_a_secret,
        last_healing=scene.encounter.last_healing,
        arrived=arrived,
    )


def changed_since(
    before: Encounter, after: Encounter
) -> tuple[tuple[Combatant, ...], tuple[Combatant, ...], tuple[int, ...]]:
    """Returns the changed combatants as they were, the same as they are now, and the ids of new ones."""
    present, was, now = {c.id: c for c in after.combatants}, [], []
    for old in before.combatants:
        if (new := present.pop(old.id, old)) is not old:
            was.append(old)
            now.append(new)
    return tuple(was), tuple(now), tuple(present)


def settle_table(scene: Scene) -> None:
    """Has each mechanism bring up to date what follows from the table, such as who is in an aura."""
    for mechanism in scene.book.hooked["settles"]:
        mechanism.settles(scene)


def call_for(scene: Scene, asked: Play) -> Verdict | None:
    """Makes a play that the rules call for, such as a save, and returns its first verdict.

    Inside another play it shares that one's record, so that judging it again rolls nothing new.
    """
    said, outer = len(scene.events), scene.playing
    if outer is None:
        scene.automatic.append(play(scene, asked, warn=False))
    else:
        faces, strike = scene.faces, scene.faces.strike
        faces.strike = slot = faces.slot(f"{strike} {asked.move} {asked.actor} {asked.target}")
        _resolve(scene, replace(asked, slot=slot, memory=outer.memory, helps=outer.helps), False)
        faces.strike = strike
    return next((event.verdict for event in scene.events[said:] if isinstance(event, Checked)), None)


def _resolve(scene: Scene, asked: Play, warn: bool) -> tuple[bool, bool]:
    """Plays each strike, and tells whether a defense is still unknown and whether the play provoked."""
    asked = as_made(scene, asked)
    each, pending = strikes(scene, asked), False
    first = check = prepare(scene, asked, each[0])
    started, verdict = _start(scene, first), Verdict()
    provokes = started and offer_openings(scene, first)
    too_far: list[str] = []
    for number, strike in enumerate(each if started else ()):
        if number:
            if not (aimed := _aimed_on(scene, asked, check, verdict, len(each) - number)):
                break
            if not (near := aimed_within_reach(scene, aimed, strike)):
                too_far += [strike.weapon.name] if strike else []
                continue
            check = prepare(scene, asked := near, strike, number)
        scene.faces.strike = check.slot
        verdict = _roll(scene, check)
        if check.futile:
            _tell_futile(scene, check.futile)
            _settle(scene, check, verdict)
            break
        if verdict.outcome is None:
            pending = True
        else:
            _settle(scene, check, verdict)
    if started and verdict.face and first.further:
        pending |= _share_the_roll(scene, first.further, verdict.face)
    if too_far:
        scene.note(f"Out of reach: {', '.join(dict.fromkeys(too_far))}.", asked.actor)
    if warn:
        for warning in first.warnings:
            if isinstance(warning, HiddenFact):
                scene.note(f"Warning: {warning}", warning.about)
            else:
                scene.warn(warning)
    return pending, provokes


def _share_the_roll(scene: Scene, checks: tuple[Check, ...], face: int) -> bool:
    """Judges one roll against each further target, and tells whether a defense is still unknown."""
    pending = False
    for check in checks:
        scene.faces.strike = check.slot
        shared = replace(check, taken=check.taken or (face, "same roll"))
        verdict = _roll(scene, shared)
        if verdict.outcome is None:
            pending = True
        else:
            _settle(scene, shared, verdict)
    return pending


def _tell_futile(scene: Scene, reason: str) -> None:
    """Tells the GM why a play had no effect. Its headline has told the players that it had none."""
    scene.met_a_secret = True
    # An unrevealed creature in the way has been told of with the move.
    if isinstance(reason, HiddenFact):
        scene.note(reason, reason.about)


def _aimed_on(scene: Scene, asked: Play, last: Check, verdict: Verdict, left: int) -> Play | None:
    """Returns a full attack as it goes on: at the next target named if the last one fell, or else None."""
    if sweep := next((modifier for modifier in last.modifiers.values() if modifier.more_foes), None):
        goes_on = asked.others and (verdict.success or sweep.attacks != "one")
        return replace(asked.aimed_at(asked.others), vs=None) if goes_on else None
    if not last.target or last.target.is_object:
        return asked
    now = scene.creature(last.target.id)
    if not (now.has("dying", "dead") or (now.has("unconscious") and not last.target.has("unconscious"))):
        return asked
    if standing := [id for id in asked.others if not scene.creature(id).has("dying", "dead")]:
        return replace(asked.aimed_at(standing), vs=None)
    scene.note(f"{now.name} is down, with {left} more to strike elsewhere.")
    return None


def _start(scene: Scene, check: Check) -> bool:
    for mechanism in scene.book.hooked_for(check.settings)["starts"]:
        if not mechanism.starts(scene, check):
            return False
    keep_options_on(scene, check)
    if check.lacking and check.target and check.play.vs is not None:
        scene.edit(
            check.target.id, stats=scene.combatant(check.target.id).stats | {check.lacking: check.play.vs}
        )
    for modifier in check.modifiers.values():
        if modifier.gains and (scene.encounter.fight or not modifier.ability):
            _take_stance(scene, check, modifier.gains)
    return True


def _take_stance(scene: Scene, check: Check, name: str) -> None:
    """Gives the actor a condition until its next turn. An outcome that gives it too offers its own end."""
    id = check.actor.id
    given = gain(scene, id, lasting(scene, Effect(name), 1, id))
    if given and name not in (*check.move.gives("actor"), *check.move.ends("actor")):
        offer_way_out(scene, id, given)


def _roll(scene: Scene, check: Check) -> Verdict:
    while True:
        face, dropped = check.taken[0] if check.taken else None, None
        if check.roll.die and not check.taken:
            face, dropped = advantage.rolled(check, scene.faces, check.roll.die)
        opposing = scene.face("opposing", check.against.die) if check.roll.die and check.against.die else None
        verdict = judge(check, face, opposing)
        if not verdict.again:
            break
        scene.note("A tie, so both roll again.")
    if "misses" in check.overruled and verdict.outcome:
        verdict = decided(check, verdict, -1, "countered")
    elif "hits" in check.overruled and verdict.outcome:
        verdict = decided(check, verdict, max(0, verdict.margin or 0), "it hits anyway")
    elif verdict.success and check.miss_chance and not check.taken:
        percent = scene.face("miss", 100)
        for _ in range(check.miss_rolls - 1):
            percent = scene.face("miss", 100) if percent <= check.miss_chance else percent
        remark = f"d100 ({percent}) against a {check.miss_chance}% miss chance"
        missed = percent <= check.miss_chance
        verdict = decided(check, verdict, -1, remark) if missed else replace(verdict, remark=remark)
    # Further dice may overturn the verdict, and are told after it.
    said = len(scene.events)
    verdict = _after_further_dice(scene, check, verdict)
    verdict = verdict if dropped is None else replace(verdict, dropped=dropped)
    scene.events.insert(said, Checked(check, verdict))
    return verdict


def _after_further_dice(scene: Scene, check: Check, verdict: Verdict) -> Verdict:
    if check.roller.given and not check.move.is_attack:
        counted = {term.label for term in check.roll.modifiers}
        lose(scene, check.roller.id, lambda e: bool(e.once and e.rules and e.name in counted))
    if check.decoys:
        verdict = among_doubles(scene, check, verdict)
    if check.play.aim.area or check.play.power:
        show_area(scene, check)
    for mechanism in scene.book.hooked_for(check.settings)["rolled"]:
        verdict = mechanism.rolled(scene, check, verdict)
    if threatens(check, verdict):
        verdict = confirmed(scene, check, verdict)
    elif scene.book.criticals.explodes:
        verdict = exploded(scene, check, verdict)
    if check.target and (chance := fortified(check, verdict)):
        turned = (percent := scene.face("fortification", 100)) <= chance
        told = "Fortification makes it a plain hit." if turned else ""
        scene.note(f"d100 ({percent}) against {chance}% fortification. {told}".strip(), check.target.id, told)
        return blunted(verdict) if turned else verdict
    return verdict


def threatens(check: Check, verdict: Verdict) -> bool:
    """Tells whether a hit threatens a critical."""
    move, hits = check.move, verdict.success and (check.strike or check.play.power)
    if move.confirms == "" or not (hits and check.target):
        return False
    if (verdict.face or 0) < (check.strike.weapon.threat if check.strike else 20):
        return False
    # Such a move has its critical hits from its outcomes.
    if not move.confirms and any(row.damage in ("critical", "maximum") for row in move.outcomes):
        return False
    return not check.overruled - {"provoked"} and has_anatomy(check)


def confirmed(scene: Scene, check: Check, threat: Verdict) -> Verdict:
    """Rolls to confirm a threat, and returns its verdict as a critical hit or a plain one."""
    if check.confirmed or not (check.move.confirms and scene.book.criticals.confirm):
        return exploded(scene, check, replace(threat, critical=True))
    again = confirming(check)
    confirmation = judge(again, scene.face("confirm"))
    scene.events.append(Checked(again, confirmation, "Confirm"))
    return exploded(scene, check, replace(threat, critical=bool(confirmation.success)), confirmation)


def sequels(check: Check, verdict: Verdict) -> list[str]:
    """Returns the moves that a verdict's outcome and its check's modifiers have the actor make at once."""
    own = [verdict.outcome.then] if verdict.outcome and verdict.outcome.then else []
    return own + [m.then for m in check.modifiers.values() if m.then and m.natural in (None, verdict.face)]


def _needs_no_save(scene: Scene, id: int, move: Move) -> str:
    """Returns why the save that follows a blow is not rolled, or an empty string. It may be a HiddenFact."""
    if move.roller != "target" or all(part.name != "fort" for part in move.roll.parts):
        return ""
    target = scene.creature(id)
    if FORTITUDE_SAVES in target.words("immune"):
        reason = f"{target.name} is immune to whatever calls for a Fortitude save."
        return resting_on(scene, target, "immune", reason)
    if target.regenerating and any("dead" in row.gives("target") for row in move.outcomes):
        return resting_on(scene, target, "special", f"No blow kills {target.name} while it regenerates.")
    return ""


def _settle(scene: Scene, check: Check, verdict: Verdict) -> None:
    check = without_precision(check) if verdict.blunted else check
    amount = verdict.outcome and verdict.outcome.amount
    if amount and adds_hidden_target(scene, check, amount.base):
        # As rounds, feet or a bonus it would be there for all to read.
        verdict = replace(verdict, amount=None)
        scene.note("Its amount rests on a hidden number, and is left to the GM.")
    assert verdict.outcome
    dealt, stopped = apply(scene, check, verdict, verdict.outcome)
    spend_options(scene, check)
    for asked in triggered(scene, check, verdict, stopped):
        call_for(scene, asked)
    end_what_it_breaks(scene, check, verdict)
    for asked in struck_back(scene, check, verdict):
        call_for(scene, asked)
    offer_instead(scene, check, verdict)
    for mechanism in scene.book.hooked_for(check.settings)["applied"]:
        mechanism.applied(scene, check, verdict)
    for then in sequels(check, verdict):
        aimed = then == verdict.outcome.then or scene.book.moves[then].target != "none"
        if aimed and check.target and scene.creature(check.target.id).has("dead"):
            continue
        if check.target and (reason := _needs_no_save(scene, check.target.id, scene.book.moves[then])):
            tell_reason(scene, reason)
            continue
        play, known = check.play, scene.book.moves[then].modifiers
        options = {key: value for key, value in play.options.items() if key in known and not known[key].twice}
        options |= {
            key: value for key, value in (("damage", dealt), ("result", verdict.total)) if key in known
        }
        sequel = Play(then, check.actor.id, play.target if aimed else None, options=options, force=True)
        _resolve(scene, replace(sequel, slot=check.slot, memory=play.memory), False)
