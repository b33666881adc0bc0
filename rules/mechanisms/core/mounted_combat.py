"""Fighting from the saddle: higher ground, what the mount's pace costs, a charge, and the mounted feats."""

from msgspec.structs import replace

from rules.book.schema.moves import FULL_ROUND
from rules.creatures.creature import Creature
from rules.creatures.riding import MOUNTED, mount_of, rider_of
from rules.creatures.routine import maneuver_strike
from rules.creatures.weapons import weapon_names
from rules.grid.squares import SIDE
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.map_context import is_a_charge
from rules.resolve.battle_map.spaces import speed_of
from rules.resolve.battle_map.travel import CHARGE_LINE, FEET_MOVED, LEFT, LEFT_AT
from rules.resolve.casting import AGAIN, CAST, casting
from rules.resolve.effects.conditions import gain
from rules.resolve.movement_provokes import spare_from
from rules.resolve.play import call_for
from rules.resolve.prepare import prepare
from rules.scene import Scene
from rules.scene.cautions import PastActions
from rules.scene.check import Check, Verdict, decided
from rules.scene.events import Checked
from rules.state.play import Play
from rules.values.terms import Term

_SHIELD = "shield-the-mount"
# The DCs of concentration, before the spell's level, at a double move and at a run.
_JOLTS = (0, 10, 15)


class MountedCombat(Mechanism):
    needs = Needs(moves=(_SHIELD,), conditions=(MOUNTED,), tables=("saddle-penalty",))

    def amends(self, creature: Creature, play: Play) -> Play:
        if not creature.has(MOUNTED) or "lance" not in creature.book.moves[play.move].modifiers:
            return play
        couched = (
            is_a_charge(creature.book, play) and "couched" in maneuver_strike(creature, play).type.traits
        )
        return play.with_options("lance") if couched else play

    def aims(self, scene: Scene, play: Play) -> Play:
        if play.move != CAST or not play.power or {AGAIN, "concentration"} & {*play.options}:
            return play
        if not (mount := mount_of(scene.encounter, scene.combatant(play.actor))):
            return play
        if not (pace := _pace(scene.creature(mount.id))):
            return play
        dc = _JOLTS[pace] + casting(scene.creature(play.actor), play).level
        return replace(play, options=play.options | {"concentration": dc})

    def prepare(self, scene: Scene, check: Check) -> Check:
        check = _shielded(scene, check)
        found = mount_of(scene.encounter, check.actor.combatant) if check.actor.combatant.effects else None
        if not (found and check.move.is_attack and check.target):
            return check
        mount, typed = scene.creature(found.id), check.modifiers
        if check.move.reach == "ranged":
            pace = 0 if any(each.choice == "gait" for each in typed.values()) else _pace(mount)
            jolt = Term("moving mount", -pace * check.actor.number("saddle-penalty"))
            return check.plus(jolt)
        above = check.target.size < mount.size and not check.target.has(MOUNTED)
        given = {"higher-ground", MOUNTED} & {*check.play.options}
        if above and "higher-ground" in check.move.modifiers and not given:
            check = check.plus(Term("higher ground", 1))
        further = check.play.full or check.actor.combatant.spent.get("attacks")
        if further and not check.move.any_time and found.spent.get(FEET_MOVED, 0) > SIDE:
            warning = PastActions(f"{mount.name} has moved, which leaves its rider one melee attack.")
            return check.warned(warning)
        return check

    def rolled(self, scene: Scene, check: Check, verdict: Verdict) -> Verdict:
        foil = next((each for each in check.foils if each.play.move == _SHIELD), None)
        if not (foil and verdict.success):
            return verdict
        scene.spend(foil.actor.id, _SHIELD)
        ride = call_for(scene, foil.play)
        negated = ride and ride.total > verdict.total
        return decided(check, verdict, -1, "negated by Ride") if negated else verdict

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        found = mount_of(scene.encounter, check.actor.combatant) if check.actor.combatant.effects else None
        if not (found and check.target) or check.number:
            return
        mount, target = scene.creature(found.id), scene.creature(check.target.id)
        if is_a_charge(scene.book, check.play):
            _charge_too(scene, check, mount)
            lance = check.strike and "couched" in check.strike.type.traits
            if verdict.success and lance and target.has(MOUNTED) and check.actor.able("unseats"):
                scene.note(
                    f"Unseat: a free bull rush knocks {target.name} off, and prone. That is for the GM."
                )
        knocked_down = check.play.move == "overrun" and target.has("prone") and not check.target.has("prone")
        hoof = next((name for name in weapon_names(mount).values() if name.startswith("hoo")), "")
        if knocked_down and hoof and check.actor.able("rides-down"):
            scene.offer("Trample", Play("attack", mount.id, target.id, weapon=hoof, force=True))


def _shielded(scene: Scene, check: Check) -> Check:
    """Returns an attack on a mount with its rider's Mounted Combat as a foil, while that can be used."""
    attacks = check.move.is_attack and "maneuver" not in check.move.traits
    found = rider_of(scene.encounter, check.target.id) if attacks and check.target else None
    if not found or found.spent.get(_SHIELD):
        return check
    # An open table counts no rounds, so there it is once for a command.
    if any(isinstance(each, Checked) and each.check.play.move == _SHIELD for each in scene.events):
        return check
    rider = scene.creature(found.id)
    if not rider.able("shields-mount") or rider.having("no-actions") or rider.has("flat-footed"):
        return check
    return replace(check, foils=(*check.foils, prepare(scene, Play(_SHIELD, rider.id, force=True), None)))


def _pace(mount: Creature) -> int:
    """Returns 1 for a mount that has made a double move this turn, 2 for one that has run, and else 0."""
    feet, speed = mount.combatant.spent.get(FEET_MOVED, 0), speed_of(mount)
    return (feet > speed) + (feet > 2 * speed)


def _charge_too(scene: Scene, check: Check, mount: Creature) -> None:
    """The mount has charged with its rider. With Ride-By Attack it has the rest of that run to go."""
    for effect in scene.combatant(check.actor.id).effects:
        if effect.name == "charging":
            gain(scene, mount.id, effect)
    if not (scene.encounter.fight and check.path and check.target):
        return
    spent = scene.combatant(mount.id).spent | {FEET_MOVED: check.path.feet}
    if check.actor.able("rides-on"):
        left = max(0, 2 * speed_of(mount) - check.path.feet)
        (x, y), (end_x, end_y) = check.path.squares[0], check.path.squares[-1]
        swerve = max(Field(scene).placed(each.combatant).side for each in (mount, check.target))
        spent |= dict(zip(CHARGE_LINE, (end_x - x, end_y - y, swerve), strict=True))
        scene.edit(mount.id, spent=spent | {"actions": FULL_ROUND, LEFT: left, LEFT_AT: FULL_ROUND})
        spare_from(scene, mount.id, check.target.id)
        scene.note(f"Ride-By Attack: {mount.name} may go on {left} feet along the line of the charge.")
    else:
        # What is left is the mount's own attack at the end of the charge.
        scene.edit(mount.id, spent=spent | {"actions": 1})
