"""Conditions and buffs."""

import re

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder, whole_number
from bot.binding.durations import roll_length, take_length
from bot.commands.creatures.spell_effects import give_spell
from bot.commands.declaration import TARGETS, command
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies.creatures import effect_text, is_secret
from bot.replies.fight import name_list
from bot.replies.labels import is_an_adjective
from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.wording import rules_text
from rules.creatures.immunities import damage_type_named
from rules.creatures.stats import stat_key, stat_value
from rules.names import listed, sentence, slips, slug, squash, suggestion
from rules.resolve.effects import clearing, conditions
from rules.resolve.offers import follow_up
from rules.resolve.typed_damage import roll_amount
from rules.rule_kinds import AnyRule
from rules.rule_kinds.attacks import ExtraDamage
from rules.rule_kinds.defenses import Concealment, DamageReduction, Resistance, TemporaryHitPoints
from rules.rule_kinds.nature import Size
from rules.scene.arrivals import tidy_name
from rules.scene.check import Forbidden
from rules.state.encounter import Combatant, Effect
from rules.values.amounts import bounded

STAGES = 100
_PREFIX = 4
_EXAMPLE = "effect party bless attack=+1 type=morale rounds=10"


def _changes(context: Context, pairs: list[tuple[str, str]]) -> dict[str, int]:
    book, changes = context.book, {}
    for typed, text in pairs:
        key = slug(typed) if slug(typed) in book.tags else stat_key(book, typed)
        stat = None if key in book.tags else book.stats.get(key)
        if stat and stat.kind not in ("number", "ability", "dr"):
            raise Refusal(f"An effect adds to numbers, and `{key}` is not one. `!set` changes it.")
        changes[key] = whole_number(text, key)
    return changes


def _bonus_type(context: Context, typed: str | None) -> str:
    types = context.book.bonus_types
    key = slug(typed or "untyped").removesuffix("-armor") if typed != "armor" else typed
    if key not in types:
        hint = suggestion(key, types) or f" There are: {listed(types, 'and')}."
        raise Refusal(f"There is no bonus type `{key[:40]}` here.{hint}")
    return key


def _rules(context: Context, binder: Binder) -> tuple[AnyRule, ...]:
    """Takes what a buff does that is no plain number: extra dice, DR, resistance, a miss chance, size."""
    book = context.book
    rules: list[AnyRule] = []
    for at, item in binder.left("pair"):
        key, text = squash(item.text), item.value.lower()
        if key in ("damage", "dmg") and (
            found := re.fullmatch(r"\+?([1-9]?[0-9]?d[1-9][0-9]?)[ \[-]*([a-z]*)\]?", text)
        ):
            after = binder.at(at + 1)
            kind = _damage_type(book, found[2]) if found[2] else ""
            if not kind and after and (kind := damage_type_named(book, after.text)):
                binder.take(at + 1)
            rules.append(ExtraDamage(dice=re.sub("^d", "1d", found[1]), type=kind))
        elif key == "dr" and "/" in text:
            each = re.findall(r"(\d+)/([^,]*)", str(stat_value(book, "dr", text)))
            rules += [DamageReduction(int(points), unless) for points, unless in each]
        elif key in ("resist", "resistance"):
            each = re.findall(r"([a-z]+) (\d+)", str(stat_value(book, "resist", text)))
            rules += [Resistance(_damage_type(book, energy), int(points)) for energy, points in each]
        elif key in ("miss", "misschance", "concealment"):
            rules.append(Concealment(bounded(whole_number(text.rstrip("%"), "miss"), 0, 100), illusion=True))
        elif key in ("temp", "thp"):
            rules.append(TemporaryHitPoints(roll_amount(context.scene, text)))
        elif key == "size":
            rules.append(Size(_steps(text)))
        else:
            continue
        binder.take(at)
    return tuple(rules)


def _damage_type(book: Book, typed: str) -> str:
    if not (key := damage_type_named(book, typed)):
        raise Refusal(f"There is no damage type `{typed[:40]}`.{suggestion(typed, book.damage_types)}")
    return key


def _steps(text: str) -> int:
    if not re.fullmatch(r"[+-][1-4]", text):
        raise Refusal("An effect changes size by steps, as in `size=+1`. `!set` gives a size outright.")
    return int(text)


def _refuse_near_condition(book: Book, typed: str) -> None:
    """Refuses a name that is nearly a condition's, which would look given and change nothing."""
    words = [squash(word) for word in typed.split() if word.lower() != "and"]
    if len(words) > 1 and all(word in book.condition_names for word in words):
        raise Refusal("Give one condition at a time: `[[effect goblin prone]] [[effect goblin shaken]]`.")
    begun = [
        key for key in book.conditions if len(typed) >= _PREFIX and squash(key).startswith(squash(typed))
    ]
    if near := slips(typed, book.conditions) or begun:
        raise Refusal(
            f"There is no condition `{typed}`. Did you mean {listed(near)}? `force` makes a marker."
        )


def _effect(context: Context, binder: Binder, force: bool) -> Effect:
    book = context.book
    type = _bonus_type(context, binder.value("type"))
    # `bleed=3` and `slowed 2` both give a condition its number.
    pairs = binder.pairs(book.stat_names)
    conditions = book.condition_names
    named = [(k, v) for k, v in pairs if squash(k) in conditions and squash(k) not in book.stat_names]
    staged = [(conditions[squash(k)], v) for k, v in named]
    changes = _changes(context, [pair for pair in pairs if pair not in named])
    typed = binder.phrase()
    name, _, number = typed.rpartition(" ")
    if re.fullmatch(r"\d*d\d+", number) and squash(name) in book.condition_names:
        raise Refusal(f"A condition takes a number, not dice. Roll `!r {number}` first.")
    if number.isdecimal() and squash(name) in book.condition_names:
        staged, typed = [(book.condition_names[squash(name)], number)], ""
    if staged and not typed:
        key, stage = staged[0][0], whole_number(staged[0][1], staged[0][0])
        if book.conditions[key].stages == "no":
            raise Refusal(
                f"{book.conditions[key].name} takes no number. For how long it lasts, use `rounds={stage}`."
            )
        if not 1 <= stage <= STAGES:
            raise Refusal(f"A condition's number runs from 1 to {STAGES}.")
        return Effect(key, changes=changes, type=type, stage=stage)
    if not typed:
        raise Refusal(f"Which condition, or what is the buff called? It looks like `!{_EXAMPLE}`.")
    if not (changes or force or squash(typed) in book.condition_names):
        _refuse_near_condition(book, typed)
    return Effect(book.condition_names.get(squash(typed)) or tidy_name(typed), changes=changes, type=type)


@command(
    "effect",
    "TARGET… NAME [rounds=N] [STAT=±N…] [type=TYPE]",
    ("effect goblin shaken rounds=2", _EXAMPLE, "effect goblin bleed 2"),
    slots=(
        TARGETS,
        Slot("name", "A condition, or any name for a buff", True, "condition"),
        Slot("rounds", "How long it lasts", written="rounds={}"),
        Slot(
            "minutes",
            "How long it lasts, if not in rounds",
            kind="number",
            written="minutes={}",
            within=(1, 999),
        ),
        Slot("changes", "Such as: attack=+1 type=morale"),
    ),
)
def effect(context: Context) -> None:
    """Gives a condition, or a buff of your own that changes later rolls.

    A spell's name alone gives its effect. A buff adds to any number on a sheet, or to `attack`,
    `damage`, `saves`, `skills` or `checks`.
    It may have `damage=1d6 fire`, `dr=10/silver`, `resist="fire 10"`, `miss=20`, `temp=1d8` or `size=+1`.
    `rounds`, `minutes` and `hours` take a number or dice. It ends at the start of the turn that gave it.
    """
    binder, scene = Binder(context.text), context.scene
    length, force = take_length(binder), binder.flag("force")
    targets = combatants.targets(
        context, binder, _EXAMPLE, stop_at=context.book.condition_names, leave_one=True
    )
    if give_spell(context, binder, targets, length):
        return
    rules = _rules(context, binder)
    asked = replace(_effect(context, binder, force or bool(rules)), rules=rules)
    binder.finish(_EXAMPLE)
    context.seat_arrivals()
    # A refusal would tell of a hidden monster's immunity, so only the GM gets it, and only in private.
    may_refuse = (context.is_gm and context.request.is_private) or not any(
        context.hidden(t.id) for t in targets
    )
    if may_refuse and not force and all(conditions.immune(scene.creature(t.id), asked.name) for t in targets):
        label = context.book.label(asked.name).lower()
        raise Forbidden(
            f"{name_list(targets)} cannot {'be' if is_an_adjective(label) else 'have'} {label}: immune."
        )
    name = scene.creature(targets[0].id).condition(asked).name
    context.reply.title = f"{sentence(name)} on {name_list(targets)}{' (forced)' if force else ''}"
    context.reply.comment = binder.comment
    timed = conditions.lasting(
        scene, asked, roll_length(context, length), context.fight.turn if context.fight else None
    )
    for target in targets:
        if given := conditions.gain(scene, target.id, timed, force=force):
            creature = scene.creature(target.id)
            # What a player typed is no secret, whoever it lands on.
            shown, veiled = (
                effect_text(creature, given, context.encounter, hidden) for hidden in (False, context.is_gm)
            )
            if rules:
                shown += f": {rules_text(context.book, rules)}"
            if shown.casefold() != creature.condition(given).name.casefold():
                scene.note(f"{target.name}: {shown}", target.id, f"{target.name}: {veiled}")
            follow_up(scene, target.id, given, "this point in the next round", remedies=len(targets) == 1)
    if asked.name not in context.book.conditions and not asked.changes and not rules:
        context.say("It is no condition of these rules, so it is only a marker.")


def _clear(context: Context, target: Combatant, typed: str) -> list[str]:
    scene, creature = context.scene, context.scene.creature(target.id)
    key = context.book.condition_words.get(squash(typed), typed)

    def named(effect: Effect) -> bool:
        names = (effect.name, *creature.condition(effect).implies)
        spellings = {*map(squash, names), squash(effect.power.name) if effect.power else ""}
        return typed.lower() == "all" or not spellings.isdisjoint((squash(key), squash(typed)))

    # To name a hidden monster's constant spell would tell a player whether it has one.
    its_own = typed.lower() != "all" and (context.is_gm or not context.hidden(target.id))
    exact = [*filter(named, (*target.effects, *(creature.constants if its_own else ())))]
    prefixed = [effect for effect in target.effects if squash(effect.name).startswith(squash(typed))]
    ending = exact or (prefixed if len({effect.name for effect in prefixed}) == 1 else [])
    return clearing.clear_effects(scene, target.id, ending, key)


@command(
    "clear",
    "TARGET… NAME|all",
    ("clear goblin all",),
    slots=(TARGETS, Slot("name", "A condition or buff, or all", True, "condition")),
    unsuggested=True,
)
def clear(context: Context) -> None:
    """Ends a condition or a buff."""
    binder, example, conditions = Binder(context.text), "clear goblin prone", context.book.condition_names
    targets = combatants.targets(context, binder, example, stop_at=conditions, leave_one=True, bring=False)
    typed = binder.phrase()
    binder.finish(example)
    context.seat_arrivals()
    cleared = {target.name: _clear(context, target, typed) for target in targets} if typed else {}
    if not any(cleared.values()) and typed.lower() != "all":
        creature = context.scene.creature(targets[0].id)
        shown = [e for e in creature.shown if not (context.hidden(creature.id) and is_secret(creature, e))]
        has = ", ".join(creature.condition(effect).name for effect in shown) or "nothing"
        raise Refusal(
            f"{f'There is no {typed[:40]} to clear' if typed else 'Clear what'}. {creature.name} has: {has}."
        )
    context.reply.title = f"Cleared for {name_list(targets)}"
    context.say(
        *(f"{name}: no longer {listed(lost, 'or').lower()}" for name, lost in cleared.items() if lost)
    )
