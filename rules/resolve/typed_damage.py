"""One amount of damage dealt to several creatures, each with its own save."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from grammar.dice_notation import parse_expression
from grammar.errors import Refusal
from rules.creatures.stats import LARGEST
from rules.dice import roll
from rules.resolve.effects.health import hurt
from rules.resolve.play import changed_since, play
from rules.scene import Scene
from rules.state import faces
from rules.state.encounter import Encounter
from rules.state.play import Harm, Options, Play
from rules.state.record import Record

# An amount is no move of the book's. Its record has this for a move, and its dice under this option.
NO_MOVE, AMOUNT = "", "amount"


class Save(NamedTuple):
    """The save that a target may make against damage."""

    stat: str
    dc: int
    on_a_pass: Literal["half", "none"] = "half"
    options: Options | None = None


def roll_amount(scene: Scene, expression: str) -> int:
    """Rolls an amount of damage or healing, and shows its dice."""
    rolled = roll(parse_expression(expression), scene.dice)
    if rolled.total > LARGEST:
        raise Refusal(f"An amount stops at {LARGEST:,}.")
    if rolled.rolled:
        scene.note(f"{rolled.text} = {rolled.total}")
    return max(0, rolled.total)


def amount_record(
    scene: Scene, before: Encounter, targets: Sequence[int], expression: str, harm: Harm | None = None
) -> Record:
    """Returns the record of what some damage, or with no `harm` some healing, has done since `before`."""
    was, now, _ = changed_since(before, scene.encounter)
    asked = Play(NO_MOVE, targets[0], options={AMOUNT: expression}, harm=harm, others=tuple(targets[1:]))
    return Record(
        asked, {}, was, now, met_a_secret=scene.met_a_secret, last_healing=scene.encounter.last_healing
    )


def deal_damage(
    scene: Scene,
    targets: Sequence[int],
    expression: str,
    types: tuple[str, ...] = (),
    nonlethal: bool = False,
    save: Save | None = None,
) -> tuple[int, list[Record]]:
    """Rolls each target's save and then the damage, once for all.

    Returns the damage, and its record followed by those of the saves.
    """
    before = scene.encounter
    if save is None:
        harm = Harm(roll_amount(scene, expression), types, nonlethal)
        for id in targets:
            hurt(scene, id, harm.amount, types, nonlethal)
        return harm.amount, [amount_record(scene, before, targets, expression, harm)]
    types = (*types, "area") if save.stat == "ref" else types
    d20s = scene.dice.roll(len(targets), 20)
    harm = Harm(roll_amount(scene, expression), types, nonlethal, save.on_a_pass)
    rolled = amount_record(scene, before, targets, expression, harm)
    options = save.options or {}
    saves = (Play("save", id, options=options, vs=save.dc, chosen=save.stat, harm=harm) for id in targets)
    kept = ({faces.key("roll", 20): [face]} for face in d20s)
    return harm.amount, [rolled, *(play(scene, asked, face) for asked, face in zip(saves, kept, strict=True))]


def save_or(scene: Scene, saves: Sequence[Play], condition: str, rounds: Callable[[], int]) -> list[Record]:
    """Rolls each save, and then one duration for the condition that those who fail gain."""
    d20s = scene.dice.roll(len(saves), 20)
    or_else = (condition, rounds())
    kept = ({faces.key("roll", 20): [face]} for face in d20s)
    return [
        play(scene, replace(asked, or_else=or_else), face) for asked, face in zip(saves, kept, strict=True)
    ]
