"""A grappled foe as cover against one attack, which strikes the foe if it misses."""

from msgspec.structs import replace

from rules.creatures.stacking import stacked
from rules.mechanisms.aviona.parrying import is_weapon_attack
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.apply import apply
from rules.resolve.effects.conditions import lose_named
from rules.resolve.play import confirmed, threatens
from rules.resolve.prepare import prepare
from rules.scene import Scene
from rules.scene.check import Check, Verdict, judge
from rules.scene.events import Checked
from rules.values.terms import Term

_SHIELDED = "shielded"


def _victim(check: Check) -> int | None:
    """Returns who is held in the way of this attack, if anyone."""
    if not is_weapon_attack(check) or not check.target or not check.target.has(_SHIELDED):
        return None
    sources = {
        name: {effect.source for effect in check.target.given if effect.name == name}
        for name in (_SHIELDED, "grappling", "grappled", "pinned")
    }
    if any(check.actor.id in ids for ids in sources.values()):
        return None
    return next(iter(sources[_SHIELDED] & sources["grappling"]), None)


class BodyShield(Mechanism):
    needs = Needs(conditions=(_SHIELDED,))

    def prepare(self, scene: Scene, check: Check) -> Check:
        cover = check.move.modifiers.get("cover")
        if not cover or _victim(check) is None:
            return check
        terms = (*check.against.modifiers, Term("body shield", check.reader.number(cover.dc), cover.type))
        against = replace(check.against, modifiers=stacked(scene.book, terms))
        return replace(check, against=against)

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if not check.target or (victim := _victim(check)) is None:
            return
        lose_named(scene, check.target.id, {_SHIELDED})
        if verdict.success or not verdict.face or not scene.encounter.find(victim):
            return
        options = {key: value for key, value in check.play.options.items() if key != "cover"}
        play = replace(check.play, target=victim, options=options, vs=None, force=True)
        stray = prepare(scene, play, check.strike, check.number)
        stray = replace(stray, play=replace(stray.play, force=False), roll=check.roll)
        landed, name = judge(stray, verdict.face), scene.combatant(victim).name
        if (outcome := landed.outcome) is None:
            scene.note(f"The same roll now goes against {name}, whose AC is not known.")
            return
        shown = replace(stray, taken=(verdict.face, "same roll"))
        scene.events.append(Checked(shown, landed, f"Hits {name} instead"))
        if threatens(stray, landed):
            landed = confirmed(scene, stray, landed)
        apply(scene, stray, landed, outcome)
