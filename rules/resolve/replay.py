"""A play taken back, and judged again on the same dice."""

from typing import NamedTuple, cast

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.dice.roller import AllOnes
from rules.hints import with_hint_of
from rules.names import sentence
from rules.resolve.battle_map.doors import hang_doors
from rules.resolve.battle_map.placing import drop_stale_trail
from rules.resolve.later_healing import LaterHealing, take_back_healings
from rules.resolve.play import play
from rules.resolve.prepare import prepare_all
from rules.resolve.summons import has_vanished
from rules.scene import Scene
from rules.scene.arrivals import fall_in, named
from rules.scene.cautions import RuledOut
from rules.scene.check import Forbidden
from rules.scene.events import Event
from rules.state.belongings import without_the_change
from rules.state.encounter import Combatant, Effect
from rules.state.faces import Kept
from rules.state.grid import Square
from rules.state.play import Play
from rules.state.record import Record
from rules.state.sheet import Stats

_COUNTS = ("wounds", "nonlethal", "temp")
_HELD = ("stats", "tally")
_TALLIED = ("used", "damaged", "drained", "sundered")


def replay(scene: Scene, record: Record, asked: Play, kept: Kept | None = None) -> Record:
    """Takes back what the play did, leaves what has happened since, and judges `asked` on its dice."""
    if asked.move not in scene.book.moves:
        raise Refusal("The rules have changed since that roll.")
    moved = _moved_since(scene, record)
    since = rewind(scene, record)
    # It is judged where everyone stood, and whoever has moved since then stays where they went.
    for id in moved:
        scene.edit(id, square=record.stood.get(id))
    again = play_again(scene, record, asked, kept)
    for id, square in moved.items():
        scene.edit(id, square=square)
    drop_stale_trail(scene)
    for each in since.values():
        each.restore(scene)
        each.restore_spent(scene)
    return again


def _moved_since(scene: Scene, record: Record) -> dict[int, Square | None]:
    left = record.stood | {c.id: c.square for c in record.after}
    placed = scene.encounter.combatants if scene.encounter.grid else ()
    return {c.id: c.square for c in placed if c.square != left.get(c.id)}


def play_again(scene: Scene, record: Record, asked: Play, kept: Kept | None = None) -> Record:
    """Judges `asked` on the dice of a record that has been rewound, unless an interruption has stopped it."""
    actor, name = scene.creature(asked.actor), scene.book.moves[asked.move].name
    if "wasted" in asked.overruled or ("provoked" in asked.overruled and actor.has("helpless", "dead")):
        maneuver = "maneuver" in scene.book.moves[asked.move].traits
        down = f"{actor.name} is down, and never makes the {'maneuver' if maneuver else 'move'}."
        scene.note(f"{actor.name}'s {name} is wasted." if "wasted" in asked.overruled else down)
        return replace(record, play=asked, before=(), after=(), arrived=(), pending=False)
    if "provoked" in asked.overruled and (reason := _hindrance(scene, asked)):
        scene.note(with_hint_of(reason, f"{sentence(reason)} The {name} is never made."))
        return replace(record, play=asked, before=(), after=(), arrived=(), pending=False)
    healings = scene.encounter.healings
    again = play(scene, asked, record.faces if kept is None else kept, warn=False)
    # Its own healing is there from the first judging.
    scene.change(healings=healings)
    renewed = ("faces", "before", "after", "pending", "savers", "doors", "arrived")
    return replace(record, play=asked, **{name: getattr(again, name) for name in renewed})


def _hindrance(scene: Scene, asked: Play) -> str:
    """Returns why a play that was interrupted cannot go on, or an empty string. A forced one always can."""
    try:
        warnings = () if asked.force else prepare_all(scene, asked)[0].warnings
    except Forbidden as forbidden:
        return forbidden.reason
    return next((warning for warning in warnings if isinstance(warning, RuledOut)), "")


class LaterChanges(NamedTuple):
    """What has been done to a combatant since a play. Judging the play again must not cancel it."""

    id: int
    # Changes opposite to the play's own, such as healing after a hit, by field and by key within it.
    counts: dict[tuple[str, str], int] = {}
    gained: tuple[Effect, ...] = ()
    lost: frozenset[str] = frozenset()
    # None where it has not changed.
    spent: dict[str, int] | None = None
    healed: LaterHealing | None = None

    def restore_spent(self, scene: Scene) -> None:
        if self.spent is not None:
            scene.edit(self.id, spent=self.spent)

    def restore(self, scene: Scene) -> None:
        """Applies these later changes again, after the play has been judged again."""
        now = scene.combatant(self.id)
        counts = _counts(now)
        for key, change in self.counts.items():
            counts[key] = counts.get(key, 0) + change
        if self.healed:
            counts |= self.healed.again(scene, counts)
        effects = [effect for effect in now.effects if effect.name not in self.lost]
        effects += [effect for effect in self.gained if effect.name not in {each.name for each in effects}]
        scene.edit(self.id, effects=tuple(effects), **_fields(counts))
        if scene.combatant(self.id) != now:
            stands, creature = f"What was done to {now.name} since still stands", scene.creature(self.id)
            hp = "" if creature.hp is None else f": {creature.hp}/{creature.max_hp} hp"
            scene.note(f"{stands}{hp}.", self.id, f"{stands}.")


def rewind(scene: Scene, record: Record) -> dict[int, LaterChanges]:
    """Takes back a recorded play, and returns what to restore for each combatant once it is made again."""
    if record.doors and scene.encounter.grid:
        hang_doors(scene, record.doors)
    _take_back_arrivals(scene, record)
    healed = take_back_healings(scene, record)
    pairs = zip(record.before, record.after, strict=True)
    since = {was.id: _take_back(scene, scene.combatant(was.id), was, became) for was, became in pairs}
    return since | {id: since.get(id, LaterChanges(id))._replace(healed=healed[id]) for id in healed}


def _take_back_arrivals(scene: Scene, record: Record) -> None:
    """Removes those whom the play brought, and brings back the summoned that it sent away."""
    encounter = scene.encounter
    for brought in map(encounter.find, record.arrived):
        if not brought or brought.wounds or brought.spent or brought.used or len(brought.effects) > 1:
            raise Refusal("What that brought has been in play since, so it is too late to change it.")
    sent = [c for c in record.after if not encounter.find(c.id) and has_vanished(scene.book, c)]
    if record.arrived or sent:
        staying = (c for c in encounter.combatants if c.id not in record.arrived)
        scene.change(combatants=(*staying, *(c for c in sent if not named(encounter, c.name))))
        fall_in(scene)


def _counts(combatant: Combatant) -> dict[tuple[str, str], int]:
    tallied = {(name, key): count for name in _TALLIED for key, count in getattr(combatant, name).items()}
    return {(name, ""): getattr(combatant, name) for name in _COUNTS} | tallied


def _fields(counts: dict[tuple[str, str], int]) -> dict[str, object]:
    """Returns a combatant's fields for these counts. Only a purse, in `used`, goes below 0."""
    fields: dict[str, object] = {name: max(0, counts[name, ""]) for name in _COUNTS}
    for name in _TALLIED:
        own = ((key, count) for (field, key), count in counts.items() if field == name)
        fields[name] = {key: count for key, count in own if count > 0 or (count and name == "used")}
    return fields


def _take_back(scene: Scene, now: Combatant, was: Combatant, became: Combatant) -> LaterChanges:
    old, new, held = _counts(was), _counts(became), _counts(now)
    counts, opposed = {}, {}
    for key in {**held, **old, **new}:
        own, later = new.get(key, 0) - old.get(key, 0), held.get(key, 0) - new.get(key, 0)
        if own * later < 0:
            opposed[key], later = later, 0
        counts[key] = old.get(key, 0) + later
    fields = _fields(counts)
    for name in _HELD:
        before, after, present = getattr(was, name), getattr(became, name), getattr(now, name)
        touched = {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}
        fields[name] = {k: v for k, v in present.items() if k not in touched} | {
            k: before[k] for k in touched & before.keys()
        }
    fields["stats"] = without_the_change(
        cast(Stats, fields["stats"]), now.stats, was.stats, became.stats, now.name
    )
    if now.square == became.square != was.square:
        fields["square"] = was.square
    kept = [effect for effect in now.effects if effect in was.effects or effect not in became.effects]
    ended = [effect for effect in was.effects if effect not in became.effects and effect not in kept]
    scene.edit(now.id, effects=(*kept, *ended), spent=was.spent, **fields)
    had, has = ({effect.name for effect in each.effects} for each in (became, now))
    gained = tuple(effect for effect in now.effects if effect.name not in had)
    return LaterChanges(
        now.id, opposed, gained, frozenset(had - has), None if now.spent == became.spent else now.spent
    )


def rehearse(scene: Scene, record: Record) -> list[Event]:
    """Returns the events of a recorded play, without rolling or changing anything."""
    rehearsal = scene.copy(AllOnes())
    try:
        replay(rehearsal, record, record.play)
    except Refusal:
        return []
    return rehearsal.events
