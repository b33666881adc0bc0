"""Who is inside each zone, and what its power does to them there."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.grid.areas import spread
from rules.grid.squares import SIDE, feet_across
from rules.hints import Hint, hinted
from rules.names import listed, sentence
from rules.resolve.abilities import AUTOMATIC, IN_A_ZONE
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.placing import reveal
from rules.resolve.battle_map.shapes import written_feet
from rules.resolve.battle_map.zones import Lying, auras_of, zones_in
from rules.resolve.casting import spell_named
from rules.resolve.delivery import has_resisted
from rules.resolve.effects.conditions import alter, gain, lasting, lose
from rules.resolve.gates import spared
from rules.resolve.given_rules import given_rules
from rules.resolve.play import call_for
from rules.resolve.use import Use, use_of
from rules.rule_kinds import AnyRule, traits_in
from rules.rule_kinds.defenses import Concealment
from rules.rule_kinds.nature import Speed
from rules.scene import Scene
from rules.state.encounter import EFFECTS, Combatant, Effect
from rules.state.play import Play
from rules.state.power import Invoked
from rules.values.amounts import ROUNDS, duration

# What stands for a terrain without a map. One in a fog is taken to be next to whoever strikes at it.
_OFF_THE_MAP: dict[str, AnyRule] = {"obscures": Concealment(20), "thick": Speed(50)}


def _use_behind(scene: Scene, zone: Lying, on_a_mover: bool = False) -> Use:
    """Returns the zone's power, in the form that acts now."""
    user = scene.encounter.find(zone.power.user) or zone.holder
    form = zone.keys.form if on_a_mover or zone.keys.beside else ""
    invoked = replace(zone.power, choice=form or zone.power.choice)
    return use_of(scene, scene.creature(user.id), invoked)


def _comes_from(effect: Effect, power: Invoked) -> bool:
    """Tells whether this use of a power has given the effect, in whichever form and with whatever DC."""
    given = effect.power and not (effect.zone or effect.within)
    return bool(given and effect.power and replace(effect.power, choice=power.choice, dc=power.dc) == power)


def _is_marked(combatant: Combatant, zone: Lying) -> bool:
    return any(effect.within and effect.power == zone.power for effect in combatant.effects)


def inside(scene: Scene, zone: Lying) -> list[Combatant]:
    """Returns the living who stand in a zone or, off the map, have been named as in it."""
    standing = Field(scene).standing_on(zone.squares) if zone.squares and scene.encounter.grid else set()
    first = zone.patch and not zone.patch.number

    def is_named(other: Combatant) -> bool:
        mapped = zone.squares and other.square
        return bool(first and not mapped) and _is_marked(other, zone)

    found = (c for c in scene.encounter.combatants if c.id in standing or (c.effects and is_named(c)))
    return [c for c in found if zone.is_for(c) and not scene.creature(c.id).has("dead")]


def effects_inside(scene: Scene, zone: Lying, id: int) -> list[Effect]:
    """Returns the conditions and rules that a zone has for this combatant."""
    use, bearer, keys = _use_behind(scene, zone), scene.creature(id), zone.keys
    use.target = bearer
    rules, conditions = (
        ((), ()) if spared(use, bearer) else (given_rules(use, keys.rules, bearer), keys.conditions)
    )
    if not zone.squares:
        rules += tuple(_OFF_THE_MAP[kind] for kind in keys.terrain if kind in _OFF_THE_MAP)
    name = zone.power.name if rules and not zone.effect else f"in {zone.power.name}"
    own = Effect(name, zone.power.user, power=zone.power, table_only=True)
    return [replace(own, rules=rules), *(replace(own, name=each) for each in conditions)]


def put_inside(scene: Scene, zone: Lying, id: int) -> None:
    """Marks a combatant as inside a zone, with all that it has there."""
    had = scene.combatant(id).effects
    # Whoever is named for a wall or a patch of ground only crosses it.
    if zone.keys.squares and not zone.squares:
        return
    if len(had) >= EFFECTS - len(zone.keys.conditions) or _is_marked(scene.combatant(id), zone):
        return
    mark, *conditions = (replace(each, within=True) for each in effects_inside(scene, zone, id))
    scene.edit(id, effects=(*had, mark))
    for condition in conditions:
        if not any(effect.name == condition.name for effect in had):
            gain(scene, id, condition, lengthens=True)
    _hold_off(scene, zone, id)


def came_inside(use: Use) -> str:
    """Returns the key, in a combatant's tally, of its having been inside this casting's zone."""
    return f"inside {use.invoked.name} {use.invoked.user} {use.invoked.serial}"


def _hold_off(scene: Scene, zone: Lying, id: int) -> None:
    """Has a zone's power hold off for a newcomer what it does for its target. Each has one try."""
    use = _use_behind(scene, zone)
    steps = [step for step in use.power.row_steps if "suspends" in step.facts()]
    if steps and not scene.combatant(id).tally.get(came_inside(use)):
        scene.count(id, came_inside(use), 1)
        use.target = scene.creature(id)
        for step in steps:
            step.apply(use)


def keep_track(scene: Scene) -> None:
    """Brings up to date who is marked as inside what. A mark would tell where an unrevealed creature is."""
    wanted: set[tuple[int, Invoked | None]] = set()
    for zone in zones_in(scene, lambda keys: keys.rules or keys.conditions):
        if not zone.keys.beside:
            for other in inside(scene, zone):
                if not other.unrevealed:
                    wanted.add((other.id, zone.power))
                    put_inside(scene, zone, other.id)
    for other in scene.encounter.combatants:
        if other.effects and (
            left := [e for e in other.effects if e.within and (other.id, e.power) not in wanted]
        ):
            lose(scene, other.id, left.__contains__)
            gone = {mark.name for mark in left} - {e.name for e in scene.combatant(other.id).effects}
            for effect in scene.combatant(other.id).effects:
                if effect.waits_for in gone:
                    alter(scene, other.id, effect, replace(effect, waits_for=""))
                    scene.note(f"{effect.name.capitalize()} takes hold of {other.name} again.")


def after_leaving(scene: Scene, id: int, power: Invoked) -> None:
    """Ends a zone's grip on whoever is out of it, and starts the clock of what outlasts it."""
    use, fight = use_of(scene, scene.creature(id), power), scene.encounter.fight
    lose(scene, id, lambda e: _comes_from(e, power) and "clings" in traits_in(e.rules), expired=True)
    after = next((keys.after for keys in use.power.zones if keys.after), None)
    if after and not after.is_given:
        lose(scene, id, lambda effect: _comes_from(effect, power), expired=True)
    for effect in scene.combatant(id).effects:
        if after and _comes_from(effect, power) and not (effect.rounds or effect.expiry):
            rounds, bearer = use.length(after), scene.creature(id)
            alter(scene, id, effect, lasting(scene, effect, rounds, fight.turn if fight else None))
            name = bearer.condition(effect).name.capitalize()
            scene.note(f"{name} ends for {bearer.name} in {duration(rounds)}.")


def is_spared(scene: Scene, zone: Lying, id: int) -> bool:
    """Tells whether the zone's power can do nothing to a mover, as a web to one that nothing can grapple."""
    return bool(spared(_use_behind(scene, zone, on_a_mover=True), scene.creature(id)))


def _is_open(use: Use, zone: Lying, target: Creature) -> bool:
    held = not use.power.has("harms") and any(_comes_from(e, zone.power) for e in target.given)
    return not (held or has_resisted(use, target.id) or spared(use, target) or target.is_object)


def recall_auras(scene: Scene, id: int) -> None:
    """Names each aura that could act in this turn, and cannot tell who is near for want of a map."""
    me, everyone, told = scene.combatant(id), scene.encounter.combatants, set()
    for holder in (c for c in everyone if not (c.unrevealed or (c.square and me.square))):
        moments = {"round", "round-end", "attacks"} if holder.id == id else {"turn", "turn-end"}
        for zone in auras_of(scene, holder, lambda keys: keys.acts):
            if zone.power.text in told or moments.isdisjoint(zone.keys.acts):
                continue
            use = _use_behind(scene, zone)
            near = (scene.creature(c.id) for c in (everyone if holder.id == id else [me]) if zone.is_for(c))
            if any(_is_open(use, zone, each) and not each.has("dead") for each in near):
                told.add(zone.power.text)
                whom = "whoever is" if holder.id == id else f"{me.name}, if"
                text = f"{holder.name}'s {zone.power.name} is due for {whom} in range."
                scene.note(hinted(text, Hint.PLAY_THE_AURA, zone.power.name), holder.id)


def act_on(scene: Scene, zone: Lying, ids: Iterable[int], on_a_mover: bool = False) -> None:
    """Plays the zone's power on those to whom it could do anything new."""
    use = _use_behind(scene, zone, on_a_mover)
    targets = tuple(id for id in ids if _is_open(use, zone, scene.creature(id)))
    if not targets or AUTOMATIC not in scene.book.moves:
        return
    for id in targets:
        reveal(scene, id)
    if not on_a_mover:
        name = sentence(zone.power.name) if zone.effect else f"{zone.holder.name}'s {zone.power.name}"
        names = listed((scene.combatant(id).name for id in targets), "and")
        scene.note(f"{name} reaches {names}.")
    asked = Play(AUTOMATIC, use.user.id, others=targets, power=use.invoked, force=True)
    call_for(scene, asked.with_options(IN_A_ZONE))


def act_inside(scene: Scene, zones: Sequence[Lying], but: Iterable[int] = ()) -> None:
    """Has each zone act on all inside it. Of one power's zones, only the first that holds a creature does."""
    met = {(id, zone.power) for id in but for zone in zones}
    for zone in zones:
        ids = [c.id for c in inside(scene, zone) if (c.id, zone.power) not in met]
        met.update((id, zone.power) for id in ids)
        act_on(scene, zone, ids)


def run_a_round(scene: Scene, zones: Sequence[Lying], moments: Sequence[str] = ("round",)) -> None:
    """Lets these zones drift, and then act on those inside."""
    moved = [_drifted(scene, zone) for zone in zones]
    act_inside(scene, [zone for zone in moved if zone and not {*moments}.isdisjoint(zone.keys.acts)])


def _drifted(scene: Scene, zone: Lying) -> Lying | None:
    """Moves a cloud on until a wall stops it. One that leaves the map is gone, and gives None."""
    effect, patch = zone.effect, zone.effect and zone.effect.zone
    if not (effect and patch and patch.origin and patch.heading and zone.squares):
        return zone
    ground, (x, y), (dx, dy) = Field(scene).ground, patch.origin, patch.heading
    # Diagonals count 5 and 10 feet in turn, so the distance is kept as a whole.
    feet, steps = patch.drifted + zone.keys.drifts, 0
    while feet_across(abs(dx) * (steps + 1), abs(dy) * (steps + 1)) <= feet:
        if (x + dx * steps - (dx < 0), y + dy * steps - (dy < 0)) in ground.walls:
            break
        steps += 1
    x, y = x + dx * steps, y + dy * steps
    radius = written_feet(spell_named(scene.book, zone.power.spell).area)
    # Its centre may be off the map while its edge is still on it.
    near = min(max(0, x), ground.columns), min(max(0, y), ground.rows)
    radius -= feet_across(abs(x - near[0]), abs(y - near[1]))
    if radius < SIDE or not (squares := spread(ground, near, radius)):
        scene.note(f"{sentence(zone.power.name)} drifts off the map.")
        lose(scene, zone.holder.id, effect.__eq__)
        return None
    moved = replace(effect, zone=replace(patch, squares=tuple(sorted(squares)), drifted=feet))
    return zone._replace(squares=frozenset(squares), effect=alter(scene, zone.holder.id, effect, moved))


def run_for(scene: Scene, holders: Sequence[int], rounds: int) -> None:
    """Plays the zones of these holders as time passes outside a fight, for at most a minute of it."""
    if scene.encounter.grid and scene.encounter.grid.idle:
        return
    for passed in range(1, min(rounds, ROUNDS["minute"]) + 1):
        stored = (zone for zone in zones_in(scene) if zone.effect and zone.holder.id in holders)
        running = [zone for zone in stored if zone.effect and not 0 < zone.effect.rounds <= passed]
        run_a_round(scene, running, ("round", "round-end"))
