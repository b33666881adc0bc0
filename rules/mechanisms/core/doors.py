"""A move that works on a door finds the one in reach, takes its DC from it, and leaves it changed."""

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.grid.squares import SIDE, Space, square_name, within_feet
from rules.mechanisms.hooks import Mechanism
from rules.resolve.battle_map.doors import as_met, door_at, lift_seals, require_change, seals_on, set_door
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.map_context import rule_for
from rules.resolve.battle_map.spaces import natural_reach
from rules.resolve.effects.conditions import lose
from rules.scene import Scene
from rules.scene.check import ON_A_MAP, Check, Forbidden, Verdict
from rules.state.grid import Door
from rules.state.play import Play

# What a door is taken to have where its own words give a check no DC: an average lock, and good wood.
_USUAL = ("average", "good")
_WITH_A_KEY = "key"


def _in_reach(scene: Scene, play: Play, door: Door) -> bool:
    me = scene.combatant(play.actor)
    return within_feet(Field(scene).placed(me), Space(*door.square), max(SIDE, natural_reach(scene.book, me)))


def _with_its_words(scene: Scene, play: Play, door: Door) -> Play:
    """Returns the play with the options that the door gives it. A typed DC wins."""
    known = scene.book.moves[play.move].modifiers
    spells = [seal.power.spell for _, seal in seals_on(scene, door.square) if seal.power]
    words = [word for word in (*door.words, *spells, door.state, *_USUAL) if word in known]
    bases = [word for word in words if known[word].base is not None]
    typed = play.vs is not None or any(known[key].base is not None for key in play.options if key in known)
    chosen = {known[key].choice for key in play.options if key in known} - {""}
    others = [word for word in words if word not in bases and known[word].choice not in chosen]
    own = others if typed else [*bases[:1], *others]
    return replace(play, options=dict.fromkeys(own, 1) | play.options)


class Doors(Mechanism):
    concerns = (ON_A_MAP,)

    def aims(self, scene: Scene, play: Play) -> Play:
        grid, leaves = scene.encounter.grid, rule_for(scene.book, play).door
        if not (grid and leaves and scene.combatant(play.actor).square):
            return play
        if play.aim.at:
            return _with_its_words(scene, play, as_met(scene, door_at(scene, play.aim.at)))
        wanted = {"unlocked": ("locked",), "closed": ("open",)}.get(leaves, ("closed", "locked"))
        doors = (as_met(scene, door) for door in grid.doors)
        near = [door for door in doors if door.state in wanted and _in_reach(scene, play, door)]
        if len(near) > 1:
            raise Refusal(f"Which door? Add its square: {' or '.join(square_name(d.square) for d in near)}.")
        return self.aims(scene, replace(play, aim=replace(play.aim, at=near[0].square))) if near else play

    def prepare(self, scene: Scene, check: Check) -> Check:
        play, leaves = check.play, rule_for(scene.book, check.play).door
        if not leaves:
            return check
        if not play.aim.at:
            # A lock may be a chest's, and a door that is to be broken may not be drawn.
            if check.move.roll or play.force:
                return check
            raise Refusal(f"{check.actor.name} is next to no door for that.")
        door, name = door_at(scene, play.aim.at), square_name(play.aim.at)
        if not (play.force or _in_reach(scene, play, door)):
            raise Forbidden(f"The door on {name} is out of {check.actor.name}'s reach.")
        met = as_met(scene, door, play.actor if leaves == "open" else None)
        # No key undoes a spell, and nor does a check that only opens.
        sealed = as_met(scene, replace(door, state="closed"), play.actor).state == "locked"
        opens = (check.move.roll or _WITH_A_KEY in play.options) and not sealed
        require_change(scene, door if leaves == "locked" else met, leaves, bool(play.force or opens))
        return replace(check, move=replace(check.move, does=f"{check.move.does} on {name}"))

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        leaves = rule_for(scene.book, check.play).door
        if leaves and (square := check.play.aim.at) and verdict.success:
            set_door(scene, square, "closed" if leaves == "unlocked" else leaves)
            if leaves == "unlocked":
                lift_seals(scene, square)
            elif leaves == "broken":
                for holder, seal in seals_on(scene, square):
                    lose(scene, holder.id, seal.__eq__)
