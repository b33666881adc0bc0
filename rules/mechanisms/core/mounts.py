"""A rider and its mount: getting on and off, sharing a space and a move, and falling."""

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.schema.moves import MOVE_ACTION
from rules.creatures.creature import Creature
from rules.creatures.knowledge import is_hidden
from rules.creatures.modifiers import current
from rules.creatures.riding import MOUNTED, mount_of, partner_of
from rules.grid.squares import distance, square_name
from rules.mechanisms.hooks import Mechanism, Needs, Phase
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.map_context import rule_for
from rules.resolve.battle_map.placing import put_near
from rules.resolve.effects.conditions import gain, lose_named
from rules.resolve.effects.health import hurt
from rules.resolve.play import call_for
from rules.scene import Scene
from rules.scene.arrivals import take_into_service
from rules.scene.check import Check, Forbidden, Verdict
from rules.state.encounter import Effect
from rules.state.play import Play

MOUNT, DISMOUNT = "mount-up", "dismount"
_STAY, _SOFT_FALL, _CONTROL = "stay-in-saddle", "soft-fall", "control-mount"
# In the tally of an unconscious rider who has stayed on.
_SLUMPED = "slumped"
_STAYS_ON = 50


class Mounts(Mechanism):
    concerns = (MOUNT, DISMOUNT)
    # A walk must be the mount's before any other rule aims it.
    phase = Phase.POWERS
    needs = Needs(moves=(MOUNT, DISMOUNT, _STAY, _SOFT_FALL, _CONTROL), conditions=(MOUNTED,))

    def aims(self, scene: Scene, play: Play) -> Play:
        mount, rule = mount_of(scene.encounter, scene.combatant(play.actor)), rule_for(scene.book, play)
        walks = rule.way in ("go", "walk", "step") and play.aim.way
        return replace(play, actor=mount.id) if mount and walks else play

    def prepare(self, scene: Scene, check: Check) -> Check:
        rider, mount = check.actor, check.target
        if check.play.move == MOUNT and mount:
            _require_a_mount(scene, rider, mount, check.play.force)
        mount = mount or _mount(scene, rider.id)
        if "fast" in check.modifiers and mount and mount.size > rider.size + 1 and not check.play.force:
            raise Forbidden(f"{mount.name} is too tall to get on or off fast.")
        return check

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        id, mount = check.actor.id, check.target
        if "fast" in check.modifiers and not verdict.success:
            scene.spend(id, "actions", MOVE_ACTION)
        if check.play.move == MOUNT and mount:
            if not (mount.combatant.owner or mount.combatant.master):
                take_into_service(scene, mount.id, id)
            gain(scene, id, Effect(MOUNTED, mount.id, table_only=True))
            square = mount.combatant.square or check.actor.combatant.square
            scene.edit(id, square=square)
            scene.edit(mount.id, square=square)

    def settles(self, scene: Scene) -> None:
        for rider in scene.encounter.combatants:
            if rider.effects and any(effect.name == MOUNTED and effect.source for effect in rider.effects):
                _keep_together(scene, scene.creature(rider.id))

    def lost(self, scene: Scene, id: int, effect: Effect) -> None:
        mount, rider = scene.encounter.find(effect.source), scene.combatant(id)
        if effect.name != MOUNTED or not (mount and mount.square and rider.square):
            return
        field = Field(scene)
        if not distance(field.placed(rider), field.placed(mount)):
            square = put_near(scene, id, mount.square)
            if square and not rider.unrevealed:
                scene.note(f"{rider.name} comes down on {square_name(square)}.")

    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        if not (taken and before.has(MOUNTED)):
            return
        rider, dc = scene.creature(before.id), scene.book.moves[_STAY].against.constant or 0
        # A check that cannot fail is not rolled.
        if not rider.has("helpless", "dead") and 1 + (current(rider, "ride") or 0) < dc:
            call_for(scene, Play(_STAY, rider.id, force=True))

    def turn_starts(self, scene: Scene, id: int) -> None:
        mount = _mount(scene, id)
        if mount and mount.number("shies-in-battle") and not mount.able("war-trained"):
            scene.note(
                f"{mount.name} has no training for war, so it takes a Ride check to control.", mount.id
            )
            # The button would tell players as much.
            if not is_hidden(scene.encounter, mount.combatant):
                scene.offer("Control mount", Play(_CONTROL, id))


def _mount(scene: Scene, id: int) -> Creature | None:
    mount = mount_of(scene.encounter, scene.combatant(id))
    return scene.creature(mount.id) if mount else None


def _require_a_mount(scene: Scene, rider: Creature, mount: Creature, force: bool) -> None:
    own, theirs = rider.combatant, mount.combatant
    for each in (own, theirs):
        if partner := partner_of(scene.encounter, each):
            riding = "rides" if mount_of(scene.encounter, each) else "carries"
            raise Refusal(f"{each.name} {riding} {partner.name} already.")
    serves = theirs.master == (own.master or own.id) or (theirs.owner and theirs.team == own.team)
    # In a fight, to take one that is nobody's would show its numbers.
    free = not (scene.encounter.fight or theirs.owner or theirs.master or theirs.id == own.master)
    if own is theirs or not (serves or free):
        raise Refusal(f"{mount.name} does not serve {rider.name}.")
    if mount.has("dead", "helpless", "prone"):
        raise Refusal(f"{mount.name} is down, and can carry nobody.")
    if mount.size <= rider.size and not force:
        raise Forbidden(f"{mount.name} is too small to carry {rider.name}.")


def _keep_together(scene: Scene, rider: Creature) -> None:
    """Has whichever of the two has moved bring the other, unless the rider has come off."""
    mount, square = _mount(scene, rider.id), rider.combatant.square
    trail = scene.encounter.grid.trail if scene.encounter.grid else None
    if not mount:
        lose_named(scene, rider.id, (MOUNTED,))
        return
    apart = mount.combatant.square != square
    own_way = trail if apart and trail and trail.mover == rider.id and square in trail.squares else None
    tripped = any(effect.name == "prone" for effect in rider.combatant.effects)
    if mount.has("dead", "helpless", "prone") or tripped or (own_way and own_way.pusher):
        _fall(scene, rider)
    elif own_way:
        scene.edit(mount.id, square=square)
    elif apart:
        scene.edit(rider.id, square=mount.combatant.square)
    elif bool(rider.has("helpless", "dead")) != (_SLUMPED in rider.combatant.tally):
        _slump(scene, rider)


def _slump(scene: Scene, rider: Creature) -> None:
    down = rider.has("helpless", "dead")
    scene.count(rider.id, _SLUMPED, int(down))
    if down:
        face = scene.face(f"saddle {rider.id}", 100)
        stays = "stays in the saddle" if face <= _STAYS_ON else "slides off"
        scene.note(f"{rider.name} {stays}: d100 ({face}) against {_STAYS_ON}%.")
        if face > _STAYS_ON:
            scene.count(rider.id, _SLUMPED, 0)
            _fall(scene, rider)


def _fall(scene: Scene, rider: Creature) -> None:
    scene.note(f"{rider.name} is out of the saddle.")
    lose_named(scene, rider.id, (MOUNTED,))
    if not rider.has("helpless", "dead"):
        call_for(scene, Play(_SOFT_FALL, rider.id, force=True))
    elif not rider.has("dead"):
        rolled = scene.roll("1d6", f"fall {rider.id}")
        hurt(scene, rider.id, rolled.total, arithmetic=rolled.text)
