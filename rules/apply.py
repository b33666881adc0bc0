"""The last step of a play: an outcome changes the encounter."""

from rules.blow import blow
from rules.book.moves import Damage, Hurts, Offer, Outcome
from rules.check import Check, Verdict
from rules.conditions import gain, lasting, lose, lose_named
from rules.creature import Creature
from rules.encounter import Effect
from rules.events import Offered, quoted
from rules.health import UNSTOPPABLE, hurt
from rules.influence import Occasion, counts, current
from rules.options import written
from rules.reader import failures_key, tries_key
from rules.scene import Scene
from rules.siege import besiege


def chosen_condition(check: Check) -> str:
    """The condition that an option names, for a row that gives `chosen`."""
    for key, modifier in check.modifiers.items():
        if modifier.condition or (modifier.value and modifier.value.kind == "condition"):
            return modifier.condition or str(check.play.options.get(key, ""))
    return ""


def damage_kind(check: Check, verdict: Verdict) -> Damage:
    if verdict.critical:
        return "critical"
    if verdict.outcome and verdict.outcome.damage:
        plain = "no-critical" in check.play.overruled and verdict.outcome.damage in ("critical", "maximum")
        return "weapon" if plain else verdict.outcome.damage
    return check.move.damage if verdict.success else "none"


def apply(scene: Scene, check: Check, verdict: Verdict, outcome: Outcome) -> int:
    """The damage dealt to the target."""
    actor, target = check.actor, check.target
    _use_up(scene, check)
    for who, names in ((actor, outcome.actor_loses), (target, outcome.target_loses)):
        ending = {chosen_condition(check) if name == "chosen" else name for name in names}
        if who and ending:
            lose_named(scene, who.id, ending)
    for who, other, names in ((target, actor, outcome.target_gains), (actor, target, outcome.actor_gains)):
        for name in names if who else ():
            _give(scene, check, verdict, outcome, who or actor, other, name)
    dealt = _damage(scene, check, verdict, outcome)
    for key in outcome.shows:
        scene.note(f"{scene.book.label(key)}: {current(actor, key)}", actor.id)
    if check.move.counted:
        tally = scene.combatant(actor.id).tally
        scene.count(actor.id, tries_key(check.play), tally.get(tries_key(check.play), 0) + 1)
        scene.count(
            actor.id,
            failures_key(check.play),
            0 if verdict.success else tally.get(failures_key(check.play), 0) + 1,
        )
    if outcome.provokes:
        provoke(scene, actor, target)
    for offer in (*outcome.offers, *(o for modifier in check.modifiers.values() for o in modifier.offers)):
        _offer(scene, check, offer)
    if "weapon" in check.move.traits and check.move.reach == "melee" and not check.play.full:
        _offer_follow_ups(scene, check, verdict)
    return dealt


def _use_up(scene: Scene, check: Check) -> None:
    """Ends what was good for one roll, such as a feint."""
    for who, foe in ((check.actor, check.target), (check.target, check.actor)):
        if who and "attack" in (*check.move.tags, *check.move.penalties):
            occasion = Occasion(check.settings, foe)
            used = [e for e in who.given if (e.once or who.condition(e).once) and counts(who, e, occasion)]
            # A buff is for its bearer's own roll; a condition counts for the foe's.
            lose(scene, who.id, [e for e in used if e.once == (who is check.actor)].__contains__)


def _give(
    scene: Scene,
    check: Check,
    verdict: Verdict,
    outcome: Outcome,
    who: Creature,
    other: Creature | None,
    name: str,
) -> None:
    name = chosen_condition(check) if name == "chosen" else name
    if not name:
        picks = [key for key, modifier in check.move.modifiers.items() if modifier.condition]
        if picks:
            scene.note(f"Pick the condition: {', '.join(picks)}.")
        scene.events += [Offered(key.capitalize(), f"fix {key}", check.actor.id, "next") for key in picks]
        return
    condition = scene.book.conditions[name]
    effect = Effect(
        name,
        other.id if other else None,
        stage=outcome.stage,
        line=_line(check) if condition.when_hurt is not None else "",
    )
    rounds = (verdict.amount or 0) if outcome.rounds == "amount" else outcome.rounds
    if given := gain(
        scene, who.id, lasting(scene, effect, rounds, check.actor.id, outcome.until), outcome.lengthens
    ):
        if given.name != name:
            scene.note(f"{who.name} is now {scene.book.conditions[given.name].name.lower()}.")
        follow_up(scene, who.id, given, f"the {outcome.until} of {check.actor.name}'s next turn")


def follow_up(scene: Scene, id: int, effect: Effect, ends: str, remedies: bool = True) -> None:
    """On an open table nothing ends by itself, so the reply says when it would, with a way out."""
    if scene.encounter.fight:
        return
    creature = scene.creature(id)
    condition = creature.condition(effect)
    if effect.rounds:
        when = f"at {ends}" if effect.rounds == 1 else f"in {effect.rounds} rounds"
        scene.note(f"{condition.name} would end {when}.")
    if effect.rounds or effect.line:
        scene.events.append(
            Offered("Clear", f"clear {quoted(creature.name)} {quoted(effect.name)}", id, "always")
        )
    elif remedies:
        offer_remedies(scene, id, [effect])


def offer_remedies(scene: Scene, id: int, effects: list[Effect]) -> None:
    creature = scene.creature(id)
    for remedy in dict.fromkeys(creature.condition(effect).remedy for effect in effects):
        if remedy:
            label = scene.book.moves[remedy].name.capitalize()
            scene.events.append(Offered(label, f"move {remedy} as {quoted(creature.name)}", id))


def _line(check: Check) -> str:
    play = check.play
    again = {name for c in check.actor.book.conditions.values() for name in c.when_hurt or ()}
    repeated = check.move.modifiers.keys() - again
    options = {key: value for key, value in play.options.items() if key in repeated}
    parts = [
        play.move,
        f"{play.bonus:+}" if play.bonus else "",
        written(options, check.move),
        "force" if play.force else "",
    ]
    return " ".join(filter(None, [*parts, "" if play.vs is None else f"vs {play.vs}"]))


def _damage(scene: Scene, check: Check, verdict: Verdict, outcome: Outcome) -> int:
    target, dealt = check.target, 0
    if harm := check.play.harm:
        amount = harm.amount if not verdict.success else harm.amount // 2 if harm.on_a_pass == "half" else 0
        hurt(scene, check.actor.id, amount, harm.types, harm.nonlethal)
    if target and outcome.siege:
        besiege(scene, check, target, verdict.amount or 0)
    if target and not (outcome.siege and target.is_object):
        dealt = _strike(scene, check, target, damage_kind(check, verdict))
    if outcome.hurts:
        dealt += _hurt_otherwise(scene, check, outcome.hurts)
    return dealt


def _strike(scene: Scene, check: Check, target: Creature, kind: Damage) -> int:
    actor = check.actor
    if (planned := blow(check, kind)) is None:
        unarmed = (
            not {"weapon", "attack", "ranged"} & actor.stats.keys() and "no-damage" not in check.play.options
        )
        if unarmed and kind not in ("none", "dice"):
            scene.note("No weapon on the sheet, so no damage. Give it `weapon=1d8`, or use `!dmg`.")
        return 0
    rolled = scene.roll(planned.expression, "damage")
    amount, nonlethal = planned.dealt(rolled.total, actor.number("least-damage"))
    arithmetic = f"{rolled.text}{(', half as much again' if planned.harder else '')}"
    if kind == "item" and not target.is_object:
        scene.note(
            f"The item takes {amount} damage ({arithmetic}), less its hardness.",
            actor.id,
            f"The item takes {amount} damage.",
        )
        return 0
    if planned.harder:
        scene.spend(target.id, "hit")
    if "kills" in check.move.traits:
        lose(scene, target.id, lambda effect: "stops-at-zero" in target.condition(effect).traits)
    dealt = hurt(scene, target.id, amount, planned.types, nonlethal, arithmetic, actor.id)
    for dice, type in planned.energy:
        rolled = scene.roll(dice, type)
        dealt += hurt(scene, target.id, rolled.total, [type], False, rolled.text, actor.id)
    if rider := check.strike and check.strike.weapon.rider:
        numbered = any(letter.isdigit() for letter in rider)
        scene.note(f"Plus {rider}.", actor.id if numbered else None, "The hit carries something more.")
    return dealt


def _hurt_otherwise(scene: Scene, check: Check, hurts: Hurts) -> int:
    who, plus = check.actor if hurts.who == "actor" else check.target, check.reader.number(hurts.plus)
    if who is None or not (hurts.dice or plus):
        return 0
    rolled = scene.roll(f"{hurts.dice}{plus:+}" if plus else hurts.dice, "harm") if hurts.dice else None
    amount, arithmetic = (rolled.total, rolled.text) if rolled else (plus, "")
    taken = hurt(
        scene, who.id, amount, [hurts.type or UNSTOPPABLE], hurts.nonlethal, arithmetic, check.actor.id
    )
    return taken if who is check.target else 0


def provoke(scene: Scene, actor: Creature, foe: Creature | None) -> None:
    if foe is None:
        scene.note(f"{actor.name} provokes attacks of opportunity.")
        return
    foe = scene.creature(foe.id)
    if foe.is_object or foe.having("no-opportunity") or foe.having("no-actions"):
        scene.note(f"{foe.name} can make no attack of opportunity.")
        return
    scene.note(f"{actor.name} provokes an attack of opportunity from {foe.name}.")
    line = f"attack {quoted(actor.name)} opportunity as {quoted(foe.name)}"
    scene.events.append(Offered("Take attack", line, foe.id, group=line))
    scene.events.append(Offered("Skip attack", f"skip {quoted(foe.name)}", foe.id, group=line))


def _offer(scene: Scene, check: Check, offer: Offer) -> None:
    by, other = (check.actor, check.target) if offer.by == "actor" else (check.target, check.actor)
    if by:
        aimed = [quoted(other.name)] if other and scene.book.moves[offer.move].target != "none" else []
        line = " ".join(("move", offer.move, *aimed, *offer.options, "as", quoted(by.name)))
        scene.events.append(Offered(offer.label, line, by.id))


def _offer_follow_ups(scene: Scene, check: Check, verdict: Verdict) -> None:
    by, other = (check.actor, check.target) if verdict.success else (check.target, check.actor)
    for key, move in scene.book.moves.items():
        if (
            by
            and other
            and not check.play.overruled
            and move.follows == ("hit" if verdict.success else "miss")
        ):
            line = f"instead {key} {quoted(other.name)} as {quoted(by.name)}"
            scene.events.append(Offered(move.name, line, by.id, "next"))
