"""`!prepare`: the spells that a caster has ready for the day."""

import re
from collections import Counter
from collections.abc import Iterator

from bot.commands.characters.whose import whose_sheet
from bot.commands.creatures import editing
from bot.commands.declaration import ACTOR, command
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies.choices import GIVE_UP, menu_entry, spell_menu
from bot.store.entries import StoredButton
from grammar.errors import Refusal
from grammar.spell_list import Listed
from rules.characters.spells import SpellsOnSheet
from rules.creatures.build import is_built
from rules.fight.seats import is_fighting
from rules.names import listed, longest, sentence, squash, suggestion, with_numerals
from rules.state.encounter import Combatant

_MOST_AT_ONCE = 100
_COUNT = re.compile(r"[x×]?([0-9]{1,2})[x×]?")
_LEVEL = re.compile(r"(?:level )?([0-9])")
_BETWEEN = re.compile(r"[,;](?! ?(?:mass|greater|lesser) ?(?:[,;]|$))")
_GOING = re.compile(r"(?:^| )(?:instead of|in place of|drop) ")
_NONE = ("none", "clear", "nothing", "reset")
# A spell's key, its metamagic, and the class that was named for it.
_Named = tuple[str, tuple[str, ...], str]


@command(
    "prepare",
    "[SPELL [xN], …] [instead of SPELL] [drop SPELL] [none] [as NAME]",
    ("prepare",),
    aliases=("memorize", "prep"),
    slots=(Slot("spells", "Such as: haste, web x2, or fly instead of fireball", choices="spell"), ACTOR),
    unsuggested=True,
    group="character",
)
def prepare_spells(context: Context) -> None:
    """Fills your slots for the day, as in `!prepare haste, web x2`. Alone, it shows them and opens menus.

    A spell takes an open slot, or else the place of one that is not yet cast. The list stays from day to
    day, and `none` empties it. An open slot casts any spell of your class.
    """
    who, text = whose_sheet(context, "prepare its spells")
    book, sheet = context.book, SpellsOnSheet(context.book, who.stats, who.used)
    if not sheet.of_kind("prepared"):
        knows = " It casts those that it knows, which `!choose spells` picks." if sheet.casters else ""
        typed = "" if is_built(who.stats) else ' A typed sheet needs its `class` and its `slots="4 2"`.'
        raise Refusal(f"{who.name} has no slots to prepare spells in.{knows}{typed}")
    level = _LEVEL.fullmatch(text.lower())
    if text and not level:
        if is_fighting(who) and context.fight and context.fight.round:
            raise Refusal("Preparing spells takes a quarter of an hour, so it waits for the fight's end.")
        _change(context, sheet, text)
        editing.set_stats(context, who.id, sheet.stats())
        sheet = SpellsOnSheet(book, sheet.stats(), who.used)
    context.reply.title = f"{who.name}'s spells for the day"
    context.reply.ephemeral = context.reply.step = True
    context.say(*_lines(sheet))
    context.reply.buttons += _level_menus(sheet, who, int(level[1])) if level else _levels(sheet, who)


def _change(context: Context, sheet: SpellsOnSheet, text: str) -> None:
    if squash(text) in _NONE:
        sheet.empty()
        return
    wanted: list[_Named] = []
    more: list[_Named] = []
    for item in _BETWEEN.split(text.lower()):
        new, old, *_ = (*_GOING.split(item.strip(), maxsplit=1), "")
        for each in _spells(sheet, old):
            sheet.take_off("prepared", *each)
        named = _spells(sheet, new.removeprefix("another "))
        (more if new.startswith("another ") else wanted).extend(named)
    if len(wanted) + len(more) > _MOST_AT_ONCE:
        raise Refusal(f"Prepare at most {_MOST_AT_ONCE} spells at once.")
    placed = [sheet.place("prepared", *each) for each in wanted]
    for caster, spell in (sheet.place("prepared", *each) for each in more):
        placed += [(caster, spell)] * (1 + sheet.ready(caster, spell))
    if replaced := Counter(map(_name, sheet.prepare(placed))):
        names = (name + (f" ({count})" if count > 1 else "") for name, count in replaced.items())
        context.say(f"In place of {listed(names, 'and')}.")


def _spells(sheet: SpellsOnSheet, text: str) -> list[_Named]:
    """Returns each spell that is named, as often as it is."""
    book, of_class = sheet.book, ""
    words, raises = re.findall(r"[^\s(),:\"]+", text), book.tables["metamagic"].steps
    found: list[_Named] = []
    metamagic: list[str] = []
    times = 1
    while words and len(found) <= _MOST_AT_ONCE:
        key, count = longest(words, book.spells.names)
        number = int(typed[1]) if (typed := _COUNT.fullmatch(words[0])) else 0
        if key:
            found += [(key, tuple(each for each in raises if each in metamagic), of_class)] * times
            times, metamagic = 1, []
        elif number and found:
            found += found[-1:] * (number - 1)
        elif number:
            times = number
        elif words[0] in raises:
            metamagic.append(words[0])
        elif sheet.of_kind("prepared", words[0]):
            of_class = words[0]
        elif words[0] != "and":
            rest = " ".join(words)[:40]
            near = suggestion(rest, (key.replace("-", " ") for key in book.spells))
            raise Refusal(f"There is no spell `{rest}`.{near}")
        del words[: count or 1]
    if metamagic or times > 1 or (of_class and not found):
        raise Refusal("Which spell? It looks like `!prepare web x2, empowered fireball`.")
    return found


def _name(spell: Listed) -> str:
    return with_numerals(" ".join((*spell.metamagic, spell.name)))


def _lines(sheet: SpellsOnSheet) -> Iterator[str]:
    casters = sheet.of_kind("prepared")
    for caster in casters:
        for level in reversed(range(len(caster.per_day))):
            names = [
                _with_count(each, sheet.uncast(caster, each)) for each in caster.spells if each.level == level
            ]
            names += [f"{free} open"] if (free := sheet.free(caster, level)) > 0 else []
            if names:
                whose = f"{caster.name.capitalize()} level" if len(casters) > 1 else "Level"
                yield f"{whose} {level}: {', '.join(names)}"


def _with_count(spell: Listed, uncast: int) -> str:
    count, left = spell.uses or 1, max(0, uncast)
    note = "cast" if not left else f"{left} of {count}" if left < count else str(count) if count > 1 else ""
    return _name(spell) + (f" ({note})" if note else "")


def _levels(sheet: SpellsOnSheet, who: Combatant) -> Iterator[StoredButton]:
    casters = sheet.of_kind("prepared")
    for level in reversed(range(max(len(each.per_day) for each in casters))):
        if having := [each for each in casters if any(each.per_day[level : level + 1])]:
            free = sum(max(0, sheet.free(each, level)) for each in having)
            yield menu_entry(who, f"Level {level}", f"prepare level {level}", "Prepare", f"{free} open")


def _level_menus(sheet: SpellsOnSheet, who: Combatant, level: int) -> Iterator[StoredButton]:
    casters = [each for each in sheet.of_kind("prepared") if level < len(each.per_day)]
    if not casters:
        raise Refusal(f"{who.name} has no slots of level {level}.")
    for caster in casters:
        for spell in caster.spells:
            if spell.level == level and sheet.uncast(caster, spell) > 0:
                name = f"{caster.name} {_name(spell)}"
                label = name if len(casters) > 1 else _name(spell)
                yield menu_entry(who, sentence(label), f"prepare drop {name}", GIVE_UP, several=True)
    for caster in casters:
        yield from spell_menu(who, caster, level, f"prepare another {caster.name}")
    yield StoredButton("Back", "prepare", by=who.id, presses="any")
