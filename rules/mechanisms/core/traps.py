"""Finding and disabling traps, and those that run for several rounds."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.book.schema.actions import Outcome
from rules.creatures.creature import Creature
from rules.fight.initiative import join
from rules.grid.lines import has_total_cover
from rules.grid.squares import SIDE, Space, distance, square_name
from rules.mechanisms.hooks import Mechanism
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.placing import reveal, set_unrevealed
from rules.resolve.battle_map.spaces import is_armed_trap, is_trap, natural_reach
from rules.resolve.battle_map.zones import expose, trigger_squares, zones_in
from rules.resolve.casting import spell_named
from rules.resolve.effects.conditions import gain, lose_named
from rules.resolve.traps import INERT, RUNNING, run_on, spring
from rules.scene import Scene
from rules.scene.check import Check, Forbidden, Side, Verdict
from rules.scene.hidden_facts import refused_or_in_vain, resting_on
from rules.state.encounter import Combatant, Effect
from rules.values.terms import Term

_SEARCHES, _DISABLES = "searches", "disables"
# A search is 1 harder for each so many feet. Disabling that fails by so much sets the trap off.
_FEET_A_POINT, _FUMBLE = 10, -5
# The DC to find a spell that is a trap, before its level.
_MAGIC_DC = 25


def _feet(scene: Scene, me: Combatant, trap: Combatant) -> int | None:
    """Returns how far off a trap is, 0 if either is on no map, or None if a wall hides it."""
    if not (me.square and trap.square):
        return 0
    field = Field(scene)
    own, theirs = field.placed(me), field.placed(trap)
    return None if has_total_cover(field.ground, own, theirs) else distance(own, theirs)


def _finds_magic_traps(creature: Creature) -> bool:
    """A typed sheet may give its class and none of its features."""
    return creature.able("finds-magic-traps") or "rogue" in creature.words("class")


def _search(scene: Scene, check: Check, total: int) -> list[int]:
    """Reveals each trap that the total finds, and returns their DCs."""
    me, found = check.actor.combatant, []
    for trap in scene.encounter.combatants:
        unknown = is_armed_trap(trap) and trap.unrevealed and (trap.square or not me.square)
        if not unknown or (feet := _feet(scene, scene.combatant(me.id), trap)) is None:
            continue
        if total >= (dc := scene.creature(trap.id).number("find-dc") + feet // _FEET_A_POINT):
            found.append(dc)
            set_unrevealed(scene, [trap.id], False)
            scene.note(
                f"{me.name} finds {trap.name}{f' on {square_name(trap.square)}' if trap.square else ''}."
            )
    return [*found, *_search_zones(scene, check.actor, total)]


def _search_zones(scene: Scene, searcher: Creature, total: int) -> Iterator[int]:
    """Shows each hidden zone that the total finds, and yields its DC. That takes trapfinding."""
    me = searcher.combatant
    if not (me.square and _finds_magic_traps(searcher)):
        return
    for zone in zones_in(scene):
        if zone.patch and zone.patch.known_to not in ("", me.team):
            field, levels = Field(scene), spell_named(scene.book, zone.power.spell).levels
            own, spaces = field.placed(me), (Space(*square) for square in zone.squares)
            seen = [distance(own, space) for space in spaces if not has_total_cover(field.ground, own, space)]
            level = levels.get(zone.power.caster, max(levels.values(), default=0))
            if seen and total >= (dc := _MAGIC_DC + level + min(seen) // _FEET_A_POINT):
                expose(scene, zone)
                scene.note(f"{me.name} finds {zone.power.name}.")
                yield dc


def _is_in_reach(scene: Scene, me: Combatant, trap: Combatant) -> bool:
    """A trap is worked on from beside any square that sets it off."""
    if not (me.square and trap.square):
        return True
    field, feet = Field(scene), max(SIDE, natural_reach(scene.book, me))
    return any(distance(field.placed(me), Space(*square)) <= feet for square in trigger_squares(field, trap))


class Traps(Mechanism):
    traits = concerns = (_SEARCHES, _DISABLES)

    def prepare(self, scene: Scene, check: Check) -> Check:
        me, target = check.actor.combatant, check.target
        if _SEARCHES in check.settings:
            # Whether there is a trap to find must not show in how the search is answered.
            could_find = me.square or any(map(is_trap, scene.encounter.combatants))
            if could_find and check.against.base is None:
                return replace(check, move=replace(check.move, unopposed=True, outcomes=(Outcome(),)))
            return check
        if not (target and is_trap(target.combatant)):
            return check
        if not (is_armed_trap(target.combatant) or target.has(RUNNING) or check.play.force):
            raise Forbidden(f"{target.name} is not armed.")
        if not (check.play.force or _is_in_reach(scene, me, target.combatant)):
            raise Forbidden(f"{target.name} is out of {me.name}'s reach.")
        if check.play.vs is None:
            dc = Side("DC", target.id, base=(Term("", target.number("disable-dc")),))
            check = replace(check, against=dc.plus(*check.against.modifiers))
        if "magic" in target.words("subtypes") and not (_finds_magic_traps(check.actor) or check.play.force):
            reason = "Only one with trapfinding can disable a magic trap."
            return refused_or_in_vain(check, resting_on(scene, target, "subtypes", reason))
        return check

    def rolled(self, scene: Scene, check: Check, verdict: Verdict) -> Verdict:
        if _SEARCHES not in check.settings:
            return verdict
        found = _search(scene, check, verdict.total)
        if not check.move.unopposed:
            return verdict
        if not found:
            scene.note("No trap is found.")
        return replace(verdict, success=bool(found), against=max(found, default=None))

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        trap = check.target
        if _DISABLES not in check.settings or not (trap and is_trap(trap.combatant)) or check.futile:
            return
        reveal(scene, trap.id)
        if verdict.success:
            lose_named(scene, trap.id, [RUNNING])
            gain(scene, trap.id, Effect(INERT), force=True)
        elif (verdict.margin or 0) <= _FUMBLE and is_armed_trap(trap.combatant):
            spring(scene, trap.id, [check.actor.id], check.actor.combatant.square)

    def settles(self, scene: Scene) -> None:
        """What a trap summons has no master's turn to act in, so it follows the turn that is under way."""
        fight = scene.encounter.fight
        for each in scene.encounter.combatants:
            if each.master and (master := scene.encounter.find(each.master)) and is_trap(master):
                scene.edit(each.id, master=None)
                if fight:
                    now = scene.encounter.find(fight.turn)
                    join(scene, [each.id], now.initiative if now else None)

    def turn_nears(self, scene: Scene, id: int) -> None:
        order = [c.id for c in scene.encounter.combatants if c.initiative is not None]
        for trap in scene.encounter.combatants:
            # It keeps the place in the order at which it was set off.
            sources = [effect.source for effect in trap.effects if effect.name == RUNNING]
            if sources and id == (sources[0] if sources[0] in order else order[0]):
                run_on(scene, trap.id)

    def time_passes(self, scene: Scene, id: int, rounds: int) -> None:
        left = max((e.stage for e in scene.combatant(id).effects if e.name == RUNNING), default=0)
        for _ in range(min(rounds, left)):
            run_on(scene, id)
