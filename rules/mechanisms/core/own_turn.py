"""Warns of a move made out of turn, by one who cannot make it, or once too often in a round."""

from collections import defaultdict
from collections.abc import Iterator

from rules.book.schema.moves import FULL_ROUND, NO_ACTION, STANDARD
from rules.creatures.creature import Creature
from rules.creatures.routine import dropped
from rules.fight.turns import acting, takes_readied_action
from rules.mechanisms.hooks import Mechanism, Phase
from rules.names import listed
from rules.rule_kinds.hindrances import Bars
from rules.scene import Scene
from rules.scene.cautions import OutOfTurn, RuledOut, UsedUp
from rules.scene.check import Check

_SAID = {
    "movement": "moving",
    "casting": "casting",
    "charge": "charging",
    "ranged": "shooting or throwing",
    "two-handed": "using both hands",
    "off-hand": "using the off hand",
}


class OwnTurn(Mechanism):
    traits = ("out-of-combat", "own-turn", "declared")
    phase = Phase.ACTIONS

    def prepare(self, scene: Scene, check: Check) -> Check:
        return check.warned(*_warnings(scene, check))

    def starts(self, scene: Scene, check: Check) -> bool:
        if check.move.once_a_round:
            scene.spend(check.actor.id, check.move.once_a_round)
        if takes_readied_action(scene.encounter, check.actor.combatant, check.move):
            scene.edit(check.actor.id, waiting="")
        return True


def _doing(check: Check) -> dict[str, str]:
    """Returns each word that a condition may bar the check by, with how a warning says it."""
    move = check.move
    doing = {setting: f"`{setting}`" for setting in check.settings}
    doing[check.play.move] = move.name
    doing |= {word: said for word, said in _SAID.items() if word in doing}
    if "attack" in (*move.tags, *move.penalties) or not {"weapon", "maneuver"}.isdisjoint(move.traits):
        doing["attacks"] = "attacking"
    if move.cost or move.action.startswith(("Swift", "Immediate")) or "swift" in check.modifiers:
        doing["actions"] = move.name
    if move.cost >= STANDARD:
        doing["standard"] = move.name
    if check.play.full or move.cost >= FULL_ROUND:
        doing["full-round"] = "a full-round action"
    skill = check.actor.book.skills.get(check.play.chosen)
    if not move.action and (skill.ability if skill else check.play.chosen) in ("str", "dex"):
        doing["physical-checks"] = "that check"
    return doing


def _as_a_state(creature: Creature, condition: str) -> str:
    """Returns a condition's name as it follows "is": `pinned`, but `in total defense` or `under slow`."""
    name = condition.lower()
    if any(e.power and e.power.spell and e.power.name.lower() == name for e in creature.combatant.effects):
        return f"under {name}"
    return f"in {name}" if name.endswith(("ense", "ence", "ance", "ion")) else name


def _barred(check: Check) -> Iterator[str]:
    actor, target = check.actor, check.target
    causes: dict[str, list[str]] = defaultdict(list)
    for rule, source, effect, *_ in actor.rules.of(Bars):
        if not check.settings.isdisjoint(rule.allows):
            continue
        doing = _doing(check)
        if target and check.move.reach and effect and effect.source not in (None, target.id):
            doing["other-foes"] = "attacking anyone else"
        if barred := next(filter(None, map(doing.get, rule.settings)), ""):
            causes[barred].append(_as_a_state(actor, actor.condition(effect).name if effect else source))
    for barred, names in causes.items():
        yield f"{actor.name} is {listed(dict.fromkeys(names), 'and')}, which rules out {barred}."
    if check.strike and check.strike.held and check.strike.weapon.name in dropped(actor):
        yield f"{actor.name} is disarmed, and that weapon is not in hand."


def _declared_late(scene: Scene, check: Check) -> Iterator[str]:
    """Yields the name of each choice that is to be made before the turn's first attack, and was not."""
    actor = scene.creature(check.actor.id)
    spent = actor.combatant.spent
    if not spent.get("attacks") or check.move.any_time or actor.combatant.ended >= actor.combatant.began:
        return
    if "declared" in check.move.traits and not actor.has(*check.move.outcomes[0].gives("actor")):
        yield check.move.name
    for key, modifier in check.modifiers.items():
        if modifier.declared and not (
            actor.has(modifier.gains) or spent.get(key) or spent.get(f"keeps {key}")
        ):
            yield f"`{key}`"


def _up(scene: Scene) -> set[int]:
    return scene.latest(acting, scene.encounter, lambda: {each.id for each in acting(scene.encounter)})


def _warnings(scene: Scene, check: Check) -> Iterator[str]:
    move, actor = check.move, check.actor
    if move.action and not move.action.startswith(NO_ACTION) and (cause := actor.having("no-actions")):
        yield RuledOut(f"{actor.name} is {_as_a_state(actor, cause)}, and cannot act.")
    if "opportunity" in check.modifiers and (cause := actor.having("no-opportunity")):
        yield RuledOut(f"{actor.name} is {_as_a_state(actor, cause)}, and makes no attacks of opportunity.")
    elif actor.effects or actor.combatant.effects:
        yield from map(RuledOut, _barred(check))
    if scene.encounter.fight is None:
        return
    for name in _declared_late(scene, check):
        yield f"{name} is chosen before the turn's first attack, which also takes its penalty."
    if "out-of-combat" in move.traits and scene.encounter.fight.round:
        yield f"{move.name} is for use outside combat."
    readied = actor.combatant.waiting == "ready" and "own-turn" not in move.traits
    leads = actor.id == scene.encounter.fight.turn and actor.combatant.initiative is not None
    if not (move.any_time or readied or leads or actor.id in _up(scene)):
        yield OutOfTurn(f"it is not {actor.name}'s turn.")
    extra = int("action-point" in check.modifiers)
    if "opportunity" in check.modifiers:
        extra += max(0, actor.number("more-opportunities"))
    if move.once_a_round and actor.combatant.spent.get(move.once_a_round, 0) > extra:
        yield UsedUp(f"one {move.once_a_round} a round, and {actor.name} has made it.")
