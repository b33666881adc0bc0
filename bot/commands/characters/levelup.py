"""`!levelup`: one more level, and what it brings."""

import re

from bot.binding.refusals import Ambiguous
from bot.commands.characters.whose import whose_sheet
from bot.commands.creatures import editing
from bot.commands.declaration import ACTOR, command
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies import creatures
from bot.replies.choices import open_choices, topic_buttons
from bot.store.entries import StoredButton
from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.shelf import tabled_classes
from rules.characters.experience import next_level_at
from rules.characters.levels import a_level_higher, as_choices, known_levels, left_to_do, new_features
from rules.characters.picks import creature_of
from rules.characters.spells import SpellsOnSheet
from rules.creatures.build import has_half_level, is_built
from rules.names import listed, squash, suggestion
from rules.state.encounter import Combatant
from rules.state.sheet import XP, Stats, skill_of_field

_HALF = re.compile(r"(?i)\b(?:a )?half(?:[ -](?:a )?level)?\b")
_NUMBER = re.compile(r"(?i)(?:to )?(?:level )?([0-9]{1,3})$")
_MOVED = ("hp", "bab", "fort", "ref", "will", "intuition", "ac", "speed", "cl", "attack", "ranged")


@command(
    "levelup",
    "[CLASS] [half] [as NAME]",
    ("levelup", "levelup rogue"),
    aliases=("lvlup",),
    slots=(Slot("class", "The class of the new level, if not your own", choices="class"), ACTOR),
    group="character",
)
def level_up(context: Context) -> None:
    """Adds a level, in your class or in another, and offers what there is to choose.

    A sheet of finished totals gains the differences in the class's table. `half` is Aviona's half-level.
    """
    who, text = whose_sheet(context, "give it a level")
    book = context.book
    stats = _raised(book, who, text)
    editing.set_stats(context, who.id, stats)
    was, now = creature_of(book, who.stats), creature_of(book, stats)
    context.reply.title = f"{who.name} reaches level {now.stats['level']}: {now.stats['class']}"
    before, after = (creatures.as_printed(each) for each in (was, now))
    shown = (*_MOVED, *(name for name in after if name in book.skills or skill_of_field(name)))
    moved = (name for name in shown if name in after and before.get(name) != after[name])
    context.say(" · ".join(f"{book.label(name)} {before.get(name, 0)} → {after[name]}" for name in moved))
    gained = new_features(*(creature_of(book, as_choices(each)) for each in (who.stats, stats)))
    if names := [name for texts in gained.values() for name in texts]:
        context.say(f"New: {', '.join(names)}.")
    context.say(*creatures.not_played(book, now.stats, ("feats", "special"), before=was.stats))
    if XP in stats and (needed := next_level_at(was, context.xp_track)) and now.number(XP) < needed:
        context.say(f"By experience this level comes at {needed:,} XP. {who.name} has {now.number(XP):,}.")
    if "hp" in stats and "con" not in stats:
        context.say("It has no Constitution, so none was added to its hit points.")
    _offer_choices(context, who, context.scene.combatant(who.id))


def _raised(book: Book, who: Combatant, text: str) -> Stats:
    """Returns the sheet as the text raises it: `rogue`, `to 5`, `rogue 2` or `half`."""
    text, half = _HALF.subn("", text)
    if half and not book.stats["level"].halves:
        raise Refusal(f"{book.name} has no half-levels.")
    number = _NUMBER.search(text)
    name = _NUMBER.sub("", text).strip()
    if half and not has_half_level(who.stats):
        last = [*known_levels(book, who.stats)][-1:]
        if name and [_class_meant(book, who, name)] != last:
            raise Refusal("Name the class with the second half, which brings the class's level.")
        name = "".join(last)
    key = _class_meant(book, who, name)
    stats = a_level_higher(book, who.stats, key, bool(half))
    if number and int(number[1]) not in (stats["level"], known_levels(book, stats)[key]):
        raise Refusal(f"Levels come one at a time, and {who.name}'s next is {stats['level']}.")
    return stats


def _class_meant(book: Book, who: Combatant, text: str) -> str:
    """Returns the class that is named, or else the character's only one."""
    levels = known_levels(book, who.stats)
    if key := book.classes.names.get(squash(text)):
        return key
    if text or not levels:
        known = [name.replace("-", " ") for name in tabled_classes(book.classes)]
        advice = suggestion(text, known) or f" There are: {', '.join(known)}."
        raise Refusal((f"There is no class `{text[:40]}`." if text else "In which class?") + advice)
    if len(levels) > 1:
        buttons = (
            StoredButton(key.capitalize(), f"levelup {key}", by=who.id, group="class") for key in levels
        )
        raise Ambiguous(f"In which class: {listed(levels)}?", tuple(buttons))
    return next(iter(levels))


def _offer_choices(context: Context, was: Combatant, now: Combatant) -> None:
    book = context.book
    if is_built(now.stats):
        context.say(*open_choices(book, now.stats))
        context.reply.buttons += topic_buttons(book, now)
    else:
        context.say(f"To choose, and add with `!set`: {left_to_do(book, was.stats, now.stats)}.")
    sheet = SpellsOnSheet(book, now.stats, now.used)
    if any(sheet.free(each, n) > 0 for each in sheet.of_kind("prepared") for n in range(len(each.per_day))):
        context.reply.buttons.append(StoredButton("Prepare spells", "prepare", by=now.id, presses="any"))
