"""A maneuver that slips past foes offers an attack of opportunity to each that it does not avoid."""

from rules.mechanisms.hooks import Mechanism
from rules.resolve.offers import provoke, takes_openings
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.state.play import Play

# More buttons than this crowd a phone. Any other foe types its attack.
_FOES_OFFERED = 6


class PassingFoes(Mechanism):
    concerns = traits = ("passes-foes",)

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        actor, play = check.actor, check.play
        if "passes-foes" not in check.move.traits or check.path:
            return
        if check.move.against_highest or play.others:
            # The outcome itself decides for the first foe named, and may count it among those avoided.
            for id in play.others[max(0, (verdict.amount or 0) - check.move.against_highest) :]:
                provoke(scene, actor, scene.creature(id))
        elif not verdict.success:
            # Nobody has said who is along the way, so any foe may take the attack.
            others = (each for each in scene.creatures() if each.combatant.team != actor.combatant.team)
            foes = [foe for foe in others if foe.id != play.target and takes_openings(foe)]
            for foe in foes[:_FOES_OFFERED]:
                scene.offer("Take attack", Play("attack", foe.id, actor.id, options={"opportunity": 1}))
