"""Zones act as turns come round, and keep track of who is inside them."""

from rules.book.schema.zones import ZoneMoment
from rules.creatures.creature import Creature
from rules.mechanisms.hooks import Mechanism, Phase
from rules.names import sentence
from rules.resolve.battle_map.zones import Lying, zones_in
from rules.resolve.crossing import start_inside
from rules.resolve.effects.conditions import lose
from rules.resolve.sweeping import FIRE, catch_fire
from rules.resolve.zones import act_inside, after_leaving, keep_track, recall_auras, run_a_round
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.scene.events import Clear
from rules.state.encounter import Effect


def _runs_with(scene: Scene, zone: Lying, id: int) -> bool:
    """Tells whether a zone acts in this turn: its holder's or, if that has no turn, the round's first."""
    first = next(c.id for c in scene.encounter.combatants if c.initiative is not None)
    return id == (first if zone.holder.initiative is None else zone.holder.id)


def _acting(scene: Scene, moment: ZoneMoment) -> list[Lying]:
    """Returns the stored zones, and only the auras that act at this moment, as a crowd may have many."""
    return zones_in(scene, lambda keys: moment in keys.acts)


class Zones(Mechanism):
    # A spell that lands as its caster's turn nears must not act twice.
    phase = Phase.POWERS
    concerns = ("attack-roll",)

    def settles(self, scene: Scene) -> None:
        keep_track(scene)

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if check.actor.combatant.square and not (check.number or check.play.slot):
            own = (zone for zone in _acting(scene, "attacks") if zone.holder.id == check.actor.id)
            act_inside(scene, [zone for zone in own if "attacks" in zone.keys.acts])

    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        if FIRE in types:
            catch_fire(scene, before.id)

    def lost(self, scene: Scene, id: int, effect: Effect) -> None:
        if effect.within and effect.power:
            after_leaving(scene, id, effect.power)
        elif (
            effect.zone and effect.power and not effect.zone.number and (effect.zone.squares or effect.rules)
        ):
            scene.note(f"{sentence(effect.power.name)} ends.")

    def turn_nears(self, scene: Scene, id: int) -> None:
        assert scene.encounter.fight
        now = scene.encounter.fight.round

        def is_over(effect: Effect | None) -> bool:
            return bool(effect and effect.expiry and effect.expiry.turn == id and effect.expiry.round <= now)

        run_a_round(
            scene, [z for z in _acting(scene, "round") if _runs_with(scene, z, id) and not is_over(z.effect)]
        )

    def turn_starts(self, scene: Scene, id: int) -> None:
        keep_track(scene)
        zones = _acting(scene, "turn")
        start_inside(scene, zones, id)
        recall_auras(scene, id)
        me = scene.combatant(id)
        named = [zone.power for zone in zones if not (zone.squares and me.square)]
        for effect in me.effects:
            if effect.within and effect.power in named and effect.name not in scene.book.conditions:
                scene.offer_choice(f"Leave {effect.name.removeprefix('in ')}", Clear(effect.name), id)

    def turn_ends(self, scene: Scene, id: int) -> None:
        own = (zone for zone in _acting(scene, "round-end") if _runs_with(scene, zone, id))
        act_inside(scene, [zone for zone in own if "round-end" in zone.keys.acts])
        if zones := [zone for zone in _acting(scene, "turn-end") if "turn-end" in zone.keys.acts]:
            act_inside(scene, zones, but=[c.id for c in scene.encounter.combatants if c.id != id])

    def fight_ends(self, scene: Scene) -> None:
        for combatant in scene.encounter.combatants:
            if not combatant.square:
                lose(scene, combatant.id, lambda effect: effect.within)
        keep_track(scene)
