"""Damage and healing."""

import re
from itertools import product

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.checks import saves
from bot.binding.options import bind_options
from bot.commands.declaration import TARGETS, command
from bot.context import history
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies.creatures import state
from bot.replies.fight import name_list
from grammar.dice_notation import parse_expression
from grammar.errors import Refusal
from rules.names import listed, squash, suggestion
from rules.resolve.effects import health
from rules.resolve.effects.ability_damage import DRAIN, mend_ability
from rules.resolve.effects.damage_reduction import UNSTOPPABLE
from rules.resolve.typed_damage import Save, amount_record, deal_damage, roll_amount
from rules.state.encounter import Combatant
from rules.state.sheet import ABILITIES

_AMOUNT = Slot("amount", "A number or dice, such as 2d6+3", required=True)
_KINDS = ("number", "dice", "signed")


def _targets_and_amount(context: Context, binder: Binder, example: str) -> tuple[list[Combatant], str]:
    """Takes the targets and the amount, in either order."""
    first = binder.at(0)
    leads = first and first.kind in _KINDS and not binder.match(0, combatants.present(context))[1]
    amount = _amount(binder, 0) if leads else ""
    targets = combatants.targets(context, binder, example, stop_at=_other_words(context) if amount else ())
    amount = amount or next((_amount(binder, at) for at, _ in binder.left(*_KINDS)), "")
    if not amount:
        name, _, number = targets[-1].name.rpartition(" ")
        twin = (
            f' For {number} to {name} alone, quote the name: `"{name}" {number}`.'
            if number.isdigit() and squash(name) in combatants.present(context)
            else ""
        )
        raise Refusal(f"How much, for {name_list(targets)}? It looks like `!{example}`.{twin}")
    if amount[0] == "-":
        raise Refusal("The amount cannot be negative. `!dmg` hurts and `!heal` heals.")
    parse_expression(amount)
    return targets, amount


def _amount(binder: Binder, at: int) -> str:
    """Takes one amount, joining the three words that the grammar makes of `2d6 + 3`."""
    parts: list[str] = []
    while (item := binder.at(at)) and item.kind in _KINDS and (not parts or item.text[0] in "+-"):
        parts.append(item.text)
        binder.take(at)
        at += 1
    return "".join(parts).removeprefix("+")


def _abilities(context: Context) -> dict[str, str]:
    return {name: key for name, key in context.book.stat_names.items() if key in ABILITIES} | {DRAIN: DRAIN}


def _other_words(context: Context) -> set[str]:
    return {*context.book.damage_type_names, *saves(context.book), "nonlethal", UNSTOPPABLE, "damage"}


def _labelled(amount: str, types: dict[str, str]) -> list[str]:
    """Returns the damage type that labels such as `2d6[fire]` give, and refuses a mix of them."""
    labels = [types[label] for label in map(squash, re.findall(r"\[(.*?)\]", amount)) if label in types]
    if len(set(labels)) > 1 or (labels and len(re.findall(r"d[0-9%]", amount.lower())) > len(labels)):
        raise Refusal("Deal one type at a time: `[[dmg goblin 1d8 slashing]] [[dmg goblin 2d6 fire]]`.")
    return labels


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
    "TARGET… AMOUNT [TYPE] [nonlethal] [SAVE DC half]",
    ("dmg goblin 1d6+2", "dmg goblin 3 nonlethal", "dmg party 3d6 fire ref 15 half"),
    aliases=("damage",),
    slots=(
        TARGETS,
        _AMOUNT,
        Slot("type", "The kind of damage, or an ability", choices="damage"),
        Slot("save", "The save that halves it", kind="choice", among=("fort", "ref", "will")),
        Slot("dc", "The save's DC", kind="number", written="dc={}", within=(1, 999)),
        Slot("negates", "A made save avoids all of it", kind="switch", written="negates"),
        Slot("nonlethal", "It only subdues", kind="switch", written="nonlethal"),
        Slot("details", "Such as: cover, direct or drain"),
    ),
)
def damage_creatures(context: Context) -> None:
    """Deals damage, through DR and resistance, with a save for each target if you give one.

    A save halves it, or with `negates` avoids it, and may have `cover`. `direct` is damage that nothing
    reduces. An ability for its type is ability damage, and with `drain` it is drain.
    """
    binder, scene, example = Binder(context.text), context.scene, "dmg goblin 2d6 fire ref 15 half"
    targets, amount = _targets_and_amount(context, binder, example)
    save = _save(context, binder)
    known = (*context.book.damage_types, UNSTOPPABLE)
    spellings = context.book.damage_type_names | {UNSTOPPABLE: UNSTOPPABLE} | _abilities(context)
    types = tuple(dict.fromkeys((*_labelled(amount, spellings), *binder.names(spellings))))
    to_abilities = sum(type in ABILITIES for type in types)
    if (to_abilities or DRAIN in types) and (to_abilities != 1 or len(types) > 1 + (DRAIN in types)):
        raise Refusal(
            "Ability damage names one ability, as in `!dmg Mira 1d4 str` or `!dmg Mira 2 con drain`."
        )
    nonlethal = binder.flag("nonlethal", "subdual")
    negates, halves = binder.flag("negates", "none", "negate"), binder.flag("half")
    binder.flag("damage")
    options = bind_options(context, "save", binder) if save else {}
    if (negates or halves) and not save:
        raise Refusal(f"Against which save? It looks like `!{example}`.")
    for _, item in binder.left("word"):
        hint = suggestion(item.text, known) or f" There are: {listed(known, 'and')}."
        raise Refusal(f"There is no damage type `{item.text[:40]}`.{hint}")
    binder.finish(example)

    context.seat_arrivals()
    allowed = Save(*save, "none" if negates else "half", options) if save else None
    total, records = deal_damage(scene, [target.id for target in targets], amount, types, nonlethal, allowed)
    context.keep.records += records
    history.keep_automatic(context)
    context.reply.title = f"{' '.join((str(total), *types))} damage to {name_list(targets)}"
    context.reply.comment = binder.comment


@command(
    "heal",
    "TARGET… AMOUNT|full [ABILITY]",
    ("heal goblin 1d8+1", "heal party full"),
    slots=(TARGETS, _AMOUNT),
)
def heal_creatures(context: Context) -> None:
    """Heals, up to the maximum, and removes as much nonlethal damage. With an ability, it mends that."""
    binder, scene = Binder(context.text), context.scene
    force, full, example = binder.flag("force"), binder.flag("full"), "heal Mira 1d8+1"
    known = _abilities(context)
    named = [
        known[squash(item.text)] for at, item in binder.left("word") if at and squash(item.text) in known
    ]
    if named:
        binder.flag(*known, "damage")
    if full:
        targets, amount = combatants.targets(context, binder, example), "0"
    else:
        targets, amount = _targets_and_amount(context, binder, example)
    binder.finish(example)
    context.seat_arrivals()
    if named:
        _mend(context, targets, named, None if full else roll_amount(scene, amount))
        return
    total, before = roll_amount(scene, amount), scene.encounter
    context.reply.title = f"{'Full' if full else total} healing for {name_list(targets)}"
    context.reply.comment = binder.comment
    for target in targets:
        if not health.heal_if_living(scene, target.id, None if full else total, force):
            context.say(f"{target.name} is dead, and past healing. `force` heals it all the same.")
            continue
        shown, veiled = (
            state(scene.creature(target.id), context.encounter, hidden) for hidden in (False, True)
        )
        said = shown.reworded(f"{target.name}: {shown or 'unhurt'}")
        scene.note(said, target.id, veiled.reworded(f"{target.name}: {veiled}"))
    if context.dice.rolled and (healed := [t.id for t in targets if scene.combatant(t.id) != t]):
        context.keep.records.append(amount_record(scene, before, healed, amount))


def _mend(context: Context, targets: list[Combatant], named: list[str], points: int | None) -> None:
    """Mends damage, or with `drain` drain, to each of the abilities named."""
    if not (abilities := [name for name in named if name != DRAIN]):
        raise Refusal("Which ability? It looks like `!heal Mira 2 con drain`.")
    context.reply.title = (
        f"{listed(map(context.book.label, abilities), 'and')} mended for {name_list(targets)}"
    )
    for target, ability in product(targets, abilities):
        mended = mend_ability(context.scene, target.id, ability, points, DRAIN in named)
        context.scene.note(f"{target.name} regains {mended} {context.book.label(ability)}.", target.id)
