"""Damage or a debuff calls for a save from whoever is concentrating."""

from msgspec.structs import replace

from rules.book.schema.moves import Modifier
from rules.creatures.creature import Creature
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.casting import CONCENTRATING, SUSTAIN
from rules.resolve.concentration import CONCENTRATION
from rules.resolve.effects.conditions import lose_named
from rules.scene import Scene
from rules.scene.check import Check
from rules.scene.sum_reader import SumReader
from rules.state.play import Options, Play

_SAVE = "concentrate"
CASTING = "casting"
# The bot cannot tell these from plain damage, so each gets a button.
KINDS = ("mental", "persistent")


def _at_stake(creature: Creature) -> set[str]:
    """Returns the conditions that a failed save would end."""
    rows = creature.book.moves[_SAVE].outcomes
    return {name for row in rows for name in row.ends("actor") if creature.has(name)}


def _call_for_save(scene: Scene, id: int, buttons: dict[str, Options]) -> None:
    creature = scene.creature(id)
    if not (at_stake := _at_stake(creature)):
        return
    if creature.has("helpless"):
        lose_named(scene, id, at_stake)
        scene.note(f"{creature.name} loses concentration.")
    elif buttons:
        scene.note(f"{creature.name} must save to keep concentrating.")
        group = f"{_SAVE} {id} {len(scene.events)}"
        for label, options in buttons.items():
            scene.offer(label, Play(_SAVE, id, options=options), "always", group)


class Concentration(Mechanism):
    needs = Needs(moves=(_SAVE,))

    def selects(self, reader: SumReader, modifiers: dict[str, Modifier]) -> Play | None:
        play, options = reader.play, reader.play.options
        if play.move == CONCENTRATION and "injured" in options:
            return replace(play, move=_SAVE, options={"damage": options["injured"]}, extra=())
        if play.move == CONCENTRATION and "continuous" in options:
            return replace(
                play, move=_SAVE, options={"damage": options["continuous"], "persistent": 1}, extra=()
            )
        spell = play.move == "sustain" and play.target is None and reader.actor.has(CONCENTRATING)
        return replace(play, move=SUSTAIN) if spell and SUSTAIN in reader.actor.book.moves else None

    def prepare(self, scene: Scene, check: Check) -> Check:
        if check.play.move != _SAVE or check.play.vs is not None:
            return check
        options = check.play.options
        # The DC tells what damage got through, which is one of a hidden monster's numbers.
        against = replace(check.against, owner=check.actor.id)
        if "dc" in options:
            against = replace(against, floor=int(options["dc"]))
        elif "damage" not in options:
            against = replace(against, base=None)
        return replace(check, against=against)

    def starts(self, scene: Scene, check: Check) -> bool:
        # The free attack of Spell Combat is part of the casting.
        if check.move.cost:
            lose_named(scene, check.actor.id, [CASTING])
        return True

    def turn_ends(self, scene: Scene, id: int) -> None:
        lose_named(scene, id, [CASTING])

    def hurt(self, scene: Scene, before: Creature, taken: int, types: frozenset[str]) -> None:
        if taken:
            plain: Options = {"damage": taken}
            others = {f"Concentrate ({kind})": plain | {kind: 1} for kind in KINDS}
            _call_for_save(scene, before.id, {"Concentrate": plain} | others)

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        known, effects = scene.book.conditions.get(condition), scene.combatant(id).effects
        buttons: dict[str, Options] = {}
        if known and known.descriptor:
            buttons = {"Concentrate": {known.descriptor: 1} if known.descriptor in KINDS else {}}
        elif any(value < 0 for e in effects if e.name == condition for value in e.changes.values()):
            buttons = {"Concentrate": {}, "Concentrate (mental)": {"mental": 1}}
        _call_for_save(scene, id, buttons)
