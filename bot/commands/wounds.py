"""Damage and healing."""

import re

from bot import casting
from bot.binder import Binder
from bot.commands.declaration import TARGETS, Slot, command
from bot.commands.moves import saves
from bot.context import Context
from bot.replies.creatures import state
from bot.replies.fight import together
from grammar.dice import parse_expression
from grammar.errors import Refusal
from rules import faces, health
from rules.check import Harm, Play
from rules.dice import Rolled, roll
from rules.encounter import Combatant
from rules.names import listed, squash, suggestion
from rules.play import play
from rules.stats import LARGEST

FAMILY = "Creatures"
_AMOUNT = Slot("amount", "A number or dice, such as 2d6+3", required=True)
_KINDS = ("number", "dice", "signed")


def _targets_and_amount(context: Context, binder: Binder, example: str) -> tuple[list[Combatant], str]:
    """The targets come first, or straight after the amount."""
    first = binder.at(0)
    amount = (
        _amount(binder, 0)
        if first and first.kind in _KINDS and not binder.match(0, casting.present(context))[1]
        else ""
    )
    targets = casting.targets(context, binder, example, stop_at=_other_words(context) if amount else ())
    amount = amount or next((_amount(binder, at) for at, _ in binder.left(*_KINDS)), "")
    if not amount:
        name, _, number = targets[-1].name.rpartition(" ")
        twin = (
            f' For {number} to {name} alone, quote the name: `"{name}" {number}`.'
            if number.isdigit() and squash(name) in casting.present(context)
            else ""
        )
        raise Refusal(f"How much, for {together(targets)}? It looks like `!{example}`.{twin}")
    if amount[0] == "-":
        raise Refusal("The amount cannot be negative. `!dmg` hurts and `!heal` heals.")
    parse_expression(amount)
    return targets, amount


def _amount(binder: Binder, at: int) -> str:
    """`2d6 + 3` is three words to the grammar, and one amount."""
    parts: list[str] = []
    while (item := binder.at(at)) and item.kind in _KINDS and (not parts or item.text[0] in "+-"):
        parts.append(item.text)
        binder.take(at)
        at += 1
    return "".join(parts).removeprefix("+")


def _other_words(context: Context) -> set[str]:
    return {
        *map(squash, context.book.damage_types),
        *saves(context.book),
        "nonlethal",
        health.UNSTOPPABLE,
        "damage",
    }


def _labelled(amount: str, types: dict[str, str]) -> list[str]:
    """`2d6[fire]` is fire. Resistance meets each type by itself, so one amount cannot mix them."""
    labels = [types[label] for label in map(squash, re.findall(r"\[(.*?)\]", amount)) if label in types]
    if len(set(labels)) > 1 or (labels and len(re.findall(r"d[0-9%]", amount.lower())) > len(labels)):
        raise Refusal("Deal one type at a time: `[[dmg goblin 1d8 slashing]] [[dmg goblin 2d6 fire]]`.")
    return labels


def _rolled(context: Context, amount: str) -> Rolled:
    rolled = roll(parse_expression(amount), context.dice)
    if rolled.total > LARGEST:
        raise Refusal(f"An amount stops at {LARGEST:,}.")
    if rolled.rolled:
        context.say(f"{rolled.text} = {rolled.total}")
    return rolled


def _save(context: Context, binder: Binder) -> tuple[str, int] | None:
    for at, _ in binder.left("word"):
        kind, count = binder.match(at, saves(context.book))
        if count:
            binder.take(at, count)
            binder.flag("save", "for")
            dc, after = binder.number("dc", "vs"), binder.at(at + count)
            if dc is None and after and after.kind == "number":
                dc = int(after.text)
                binder.take(at + count)
            if dc is None:
                raise Refusal("A save needs its DC, as in `!dmg party 6d6 fire ref 15 half`.")
            return kind, dc
    return None


@command(
    "dmg",
    FAMILY,
    "TARGET… AMOUNT [TYPE] [nonlethal] [SAVE DC half]",
    ("dmg goblin 1d6+2", "dmg goblin 3 nonlethal", "dmg party 3d6 fire ref 15 half"),
    aliases=("damage",),
    slots=(TARGETS, _AMOUNT, Slot("details", "Such as: fire ref 15 half")),
)
def damage(context: Context) -> None:
    """Deals damage, through DR and resistance, with a save for each target if you give one.

    A save halves it, or with `negates` avoids it. `direct` is damage that nothing reduces.
    """
    binder, scene, example = Binder(context.text), context.scene, "dmg goblin 2d6 fire ref 15 half"
    targets, amount = _targets_and_amount(context, binder, example)
    save = _save(context, binder)
    known = {squash(name): name for name in (*context.book.damage_types, health.UNSTOPPABLE)}
    spellings = known | {"lightning": "electricity"}
    types = tuple(dict.fromkeys((*_labelled(amount, spellings), *binder.names(spellings))))
    nonlethal = binder.flag("nonlethal", "subdual")
    negates, halves = binder.flag("negates", "none", "negate"), binder.flag("half")
    binder.flag("damage")
    if (negates or halves) and not save:
        raise Refusal(f"Against which save? It looks like `!{example}`.")
    for _, item in binder.left("word"):
        hint = suggestion(item.text, known.values()) or f" There are: {listed(known.values(), 'and')}."
        raise Refusal(f"There is no damage type `{item.text[:40]}`.{hint}")
    binder.finish(example)

    d20s = context.dice.roll(len(targets), 20) if save else []
    total = max(0, _rolled(context, amount).total)
    context.out.title = f"{' '.join((str(total), *types))} damage to {together(targets)}"
    context.out.comment = binder.comment
    for at, target in enumerate(targets):
        if save:
            harm = Harm(total, types, nonlethal, "none" if negates else "half")
            asked = Play("save", target.id, vs=save[1], chosen=save[0], harm=harm)
            context.out.records.append(play(scene, asked, {faces.key("roll", 20): [d20s[at]]}))
        else:
            health.hurt(scene, target.id, total, types, nonlethal)


@command(
    "heal", FAMILY, "TARGET… AMOUNT|full", ("heal goblin 1d8+1", "heal party full"), slots=(TARGETS, _AMOUNT)
)
def heal(context: Context) -> None:
    """Heals, up to the maximum, and removes as much nonlethal damage."""
    binder, scene = Binder(context.text), context.scene
    force, full, example = binder.flag("force"), binder.flag("full"), "heal Mira 1d8+1"
    targets, amount = (
        (casting.targets(context, binder, example), "0")
        if full
        else _targets_and_amount(context, binder, example)
    )
    binder.finish(example)
    total = max(0, _rolled(context, amount).total)
    context.out.title = f"{'Full' if full else total} healing for {together(targets)}"
    context.out.comment = binder.comment
    for target in targets:
        if scene.creature(target.id).has("dead"):
            if not force:
                context.say(f"{target.name} is dead, and past healing. `force` heals it all the same.")
                continue
            context.say(f"{target.name} was dead (forced).")
        health.heal(scene, target.id, max(target.wounds, target.nonlethal) if full else total)
        shown, veiled = (
            state(scene.creature(target.id), context.encounter, hidden) for hidden in (False, True)
        )
        scene.note(f"{target.name}: {shown or 'unhurt'}", target.id, f"{target.name}: {veiled}")
