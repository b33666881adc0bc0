"""Stat blocks, sheets and exports, brought to the table."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from bot.binding.binder import Binder, yes_or_no
from bot.commands.creatures import editing
from bot.commands.creatures.creatures import add_monsters, capitalized, show_and_join
from bot.commands.creatures.followers import (
    has_follower,
    keep_follower,
    master_of,
    require_new_name,
    save_follower,
)
from bot.commands.creatures.seating import (
    bring_character,
    dismiss_stand_ins,
    invite_to_join,
    refuse_lookalike,
)
from bot.commands.declaration import command
from bot.commands.sheets_and_files import archive
from bot.commands.sheets_and_files.restoring import restore_encounter
from bot.context.attached_pictures import keep_exported
from bot.context.command import Slot
from bot.context.context import Context
from bot.context.followers import follower_name
from bot.messages.request import Attachment
from bot.replies.creatures import as_printed, sheet_lines
from bot.replies.fight import name_list
from bot.replies.hints import with_hint
from bot.replies.import_remarks import remarks
from bot.store.bestiary import SavedCreature
from grammar.errors import Refusal
from rules.creatures.build import is_built
from rules.creatures.companions import COMPANION, new_companion
from rules.creatures.creature import Creature
from rules.creatures.stats import STATS
from rules.offload import in_side_process
from rules.resolve.effects.conditions import lasting
from rules.resolve.summons import SUMMONED
from rules.scene.arrivals import add_follower, named, tidy_name
from rules.sheets import SheetReading, read_file, read_text, validated
from rules.sheets.common.builder import renamed
from rules.sheets.common.gear import with_own_belongings
from rules.sheets.exports import checked_export
from rules.sheets.limits import CREATURES, check_count
from rules.sheets.text import cited
from rules.state.belongings import GEAR
from rules.state.encounter import VERSION, Combatant, Encounter
from rules.state.sheet import Sheet, Stats

PASTE_CHARACTERS = 100_000
# Past this many, each creature gets one line.
_IN_FULL = 3
_IN_BRIEF = ("cr", "level", "hp", "ac")
_MONSTERS = "import monsters. `!import mine` reads your own character"
_COMPANION = re.compile(r"\s*(?:companion|follower)(?:=(\w+))?(?![\w-])[\s:,]*", re.IGNORECASE)
_MINE = re.compile(r"\s*mine(?:=(\w+))?(?![\w-])[\s:,]*", re.IGNORECASE)
_AS = re.compile(r'\s*as +(?:"([^"\n]+)"|(\S[^\n]*))')


class _Imported(NamedTuple):
    reading: SheetReading
    # An export also has its wounds and conditions.
    exported: Combatant | None = None
    followers: tuple["_Imported", ...] = ()


@command(
    "import",
    "[mine] [as NAME] [a stat block], or attach files",
    ("import Innkeeper AC 12, touch 10 hp 9", "import mine Mira AC 15 hp 24 Fort +3, Ref +5, Will +1"),
    slots=(
        Slot("file", "A stat block, sheet, spreadsheet or export. Leave it out to paste", kind="file"),
        Slot("mine", "yes, to make it your character", written="mine={}"),
        Slot("text", "Paste a stat block", kind="form"),
    ),
)
def import_creatures(context: Context) -> None:
    """Reads a stat block or a sheet as a monster, with `mine` as your character, or as its `companion`.

    Paste it, or attach text, a Markdown or YAML note, Pathbuilder's page, Hero Lab XML or .por, PCGen XML,
    Myth-Weavers JSON, CSV or a file from `!export`. `as NAME`, on the first line, gives it another name.
    Importing your character again updates it and keeps its wounds. `/import` keeps numbers private.
    """
    follows = _COMPANION.match(context.text)
    flag = follows or _MINE.match(context.text)
    mine = flag is not None and yes_or_no(flag[1] or "yes", "mine")
    called, text = _new_name(context.text[flag.end() :] if flag else context.text)
    sources = _sources(context, text)
    exposed = bool(context.fight and context.fight.hidden and not mine and context.request.kind != "slash")
    try:
        _import(context, sources, mine, called, bool(mine and follows))
    except Refusal as refusal:
        why = with_hint(refusal)
        veiled = re.sub(r"`[^`]*`", lambda code: "`…`" if re.search(r"\d", code[0]) else code[0], why)
        if exposed and veiled != why:
            raise Refusal(f"{veiled} `/import` shows you the numbers in private.") from None
        raise


def _new_name(text: str) -> tuple[str, str]:
    """Returns the name that follows `as`, if there is one, and the rest of the text."""
    if text.strip() == "as":
        raise Refusal("`as` needs a name, as in `!import mine as Halgrim`.")
    if not (found := _AS.match(text)):
        return "", text
    if found[2] and re.search(r"(?i)\b(?:cr|ac|hp|init|str):? ?[+-]?\d", found[2]):
        # The figures follow on the same line, so the name is the stat block's own.
        return "", text[found.start(2) :]
    return capitalized(tidy_name(found[1] or found[2].partition(" #")[0])), text[found.end() :]


def _sources(context: Context, text: str) -> list[Attachment]:
    """Returns the files to read. A paste counts as a file with no name."""
    if files := context.request.attachments:
        if text.partition("#")[0].strip():
            raise Refusal("Paste or attach, but not both. With a file it is `!import` or `!import mine`.")
        return list(files)
    if not text.strip():
        raise Refusal("Paste a stat block after `!import`, or attach a file. `!help import` lists the kinds.")
    if len(text) > PASTE_CHARACTERS:
        raise Refusal(f"A paste takes at most {PASTE_CHARACTERS:,} characters. Attach it as a file.")
    # Every backtick has become an apostrophe on the way here.
    fenced = re.sub(r"\A'(?!'')(.*)'\Z", r"\1", text.strip(), flags=re.DOTALL).replace("'''", "```")
    return [Attachment("", fenced.encode())]


def _import(context: Context, sources: list[Attachment], mine: bool, called: str, follows: bool) -> None:
    arrivals: list[_Imported] = []
    for source in sources:
        name, data = source.name, source.read(cited(source.name))
        try:
            export = archive.decode(data)
            keep_exported(context, export.pictures if export else ())
            if export and export.encounter:
                if mine or called or len(sources) > 1:
                    raise Refusal("That is a whole encounter. Import it alone, and without `mine` or `as`.")
                return restore_encounter(context, export, export.encounter)
            if export and export.creature:
                followers = tuple(_exported(context, each) for each in export.followers)
                arrivals.append(_exported(context, export.creature)._replace(followers=followers))
                continue
            if not mine:
                context.require_gm(_MONSTERS)
            readings = (
                in_side_process(read_file, name, data) if name else in_side_process(read_text, data.decode())
            )
            arrivals += [_Imported(validated(context.book, reading)) for reading in readings]
        except Refusal as refusal:
            why = with_hint(refusal)
            raise Refusal(f"In {cited(name)}: {why}" if len(sources) > 1 else why) from None
        check_count(len(arrivals), CREATURES)
    if called:
        if len(arrivals) > 1:
            raise Refusal(
                f"`as` names one creature, and this holds {len(arrivals)}. `!rename` them afterwards."
            )
        arrivals = [arrivals[0]._replace(reading=renamed(arrivals[0].reading, called))]
    if follows:
        return _as_followers(context, arrivals)
    own = all(arrival.exported and arrival.exported.owner == context.speaker.id for arrival in arrivals)
    return (_as_characters if mine or own else _as_monsters)(context, arrivals)


def _exported(context: Context, creature: Combatant) -> _Imported:
    effects = tuple(
        replace(e, source=None, foe=None, expiry=None, power=e.power and replace(e.power, user=None))
        for e in creature.effects
        if e.name != SUMMONED
    )
    alone = Encounter(VERSION, combatants=(replace(creature, id=1, master=None, effects=effects),), next_id=2)
    encounter, readings = checked_export(context.book, alone)
    combatant = encounter.combatants[0]
    return _Imported(replace(readings[0], sheet=Sheet(combatant.name, combatant.stats)), combatant)


def _carry_over(context: Context, id: int, was: Combatant | None) -> None:
    if was:
        effects = tuple(lasting(context.scene, replace(e, rounds=0), e.rounds, None) for e in was.effects)
        counts = {name: getattr(was, name) for name in archive.CARRIED_FIELDS}
        portrait = was.portrait or context.scene.combatant(id).portrait
        context.scene.edit(id, effects=effects, portrait=portrait, **counts)


def _as_monsters(context: Context, arrivals: list[_Imported]) -> None:
    context.require_gm(_MONSTERS)
    ids = add_monsters(context, [SavedCreature(arrival.reading.sheet) for arrival in arrivals])
    for id, arrival in zip(ids, arrivals, strict=True):
        _carry_over(context, id, arrival.exported)
        for follower in arrival.followers:
            _add_follower(context, follower, id)
    monsters = [context.scene.combatant(id) for id in ids]
    context.reply.title, context.reply.confide = f"Imported {name_list(monsters)}", True
    # Where all are alike, `show_and_join` shows their numbers.
    if any(monster.stats != monsters[0].stats for monster in monsters):
        for monster in monsters:
            _show(context, monster, len(monsters))
    show_and_join(context, ids)
    context.say(*remarks([arrival.reading for arrival in arrivals], context.book), about=ids[0])
    if context.hidden(ids[0]) and context.request.kind != "slash":
        context.say("Players can read what is pasted or attached here. `/import` keeps it private.")


def _show(context: Context, combatant: Combatant, among: int) -> None:
    stats = as_printed(Creature(context.book, combatant)) if is_built(combatant.stats) else combatant.stats
    if among > _IN_FULL:
        brief = sheet_lines(context.book, {key: stats[key] for key in _IN_BRIEF if key in stats})
        lines = [f"{combatant.name}: {' · '.join([*brief, f'{len(stats)} stats in all'])}"]
    else:
        lines = [f"{combatant.name}:" if among > 1 else "", *sheet_lines(context.book, stats)]
    context.say(*lines, about=combatant.id)


def _add_follower(context: Context, arrival: _Imported, master: int) -> int:
    sheet = arrival.reading.sheet
    name = follower_name(context.encounter, context.scene.combatant(master), sheet.name)
    id = add_follower(context.scene, Sheet(name, sheet.stats), master)
    _carry_over(context, id, arrival.exported)
    return id


def _as_followers(context: Context, arrivals: list[_Imported]) -> None:
    master = master_of(context, Binder(""))
    for arrival in (each for leader in arrivals for each in (leader, *leader.followers)):
        require_new_name(context, master, arrival.reading.sheet.name)
        id, sheet = _add_follower(context, arrival, master.id), arrival.reading.sheet
        stats = new_companion(context.book, master.stats, str(sheet.stats.get(COMPANION, "")))
        if stats.get("hd") not in (None, sheet.stats.get("hd")):
            context.scene.edit(id, stats=context.scene.combatant(id).stats | stats)
            context.say(f"{sheet.name}'s numbers are worked out anew for {master.name}'s level.")
        keep_follower(context, id, sheet.name)
    context.say(*remarks([arrival.reading for arrival in arrivals], context.book))


def _as_characters(context: Context, arrivals: list[_Imported]) -> None:
    """Makes each arrival the speaker's character, and the first the active one."""
    me = context.speaker
    ids = [_as_character(context, arrival, len(arrivals)) for arrival in arrivals]
    context.scene.change(active=context.encounter.active | {me.id: ids[0]})
    dismiss_stand_ins(context, me.id)
    characters = [c for c in context.encounter.combatants if c.id in ids]
    context.reply.title = f"{me.name} plays {name_list(characters)}"
    context.say(*remarks([arrival.reading for arrival in arrivals], context.book))
    invite_to_join(context, context.scene.combatant(ids[0]))


def _as_character(context: Context, arrival: _Imported, among: int) -> int:
    """Imports one character. Stats that the file lacks stay on the sheet, as many are set by hand."""
    me, sheet = context.speaker.id, arrival.reading.sheet
    here, saved = named(context.encounter, sheet.name), context.own_character(sheet.name)
    kept = saved and saved.character
    refuse_lookalike(sheet.name, here, kept)
    if here and here.owner != me:
        raise Refusal(
            f"{here.name} is here already, and is not yours. `!import mine as NAME` gives yours another name."
        )
    id = bring_character(context, sheet.name).id
    old = context.scene.combatant(id).stats
    if len(old | sheet.stats) > STATS:
        raise Refusal(f"A sheet holds at most {STATS} stats.")
    stats = with_own_belongings(context.book, old, sheet.stats)
    editing.set_stats(context, id, stats)
    if GEAR in old and GEAR in sheet.stats:
        context.say(f"{sheet.name} keeps the gear and money that it has on this server, not the file's.")
    if not (here or kept):
        _carry_over(context, id, arrival.exported)
    elif arrival.exported and not here:
        context.say(f"{sheet.name} keeps the wounds and counters that it has on this server, not the file's.")
    character = context.scene.combatant(id)
    if old:
        _show_update(context, character.name, old, {key: stats[key] for key in sheet.stats if key in stats})
    else:
        _show(context, character, among)
    for follower in arrival.followers:
        if has_follower(context, character, name := follower.reading.sheet.name):
            context.say(f"{name} stays as it is on this server.")
        else:
            save_follower(context, _add_follower(context, follower, id), name)
            context.say(f"{name} comes too.")
    return character.id


def _show_update(context: Context, name: str, old: Stats, new: Stats) -> None:
    label = context.book.label
    changes = [
        "its spells" if k == "spells" else f"{label(k)} {old.get(k, 'unset')} → {value}"
        for k, value in new.items()
        if old.get(k) != value
    ]
    context.say(f"{name} is updated, and keeps any wounds: {', '.join(changes) or 'no stat has changed'}.")
    if left := [key for key in old if key not in new]:
        context.say(f"Kept from the earlier sheet: {', '.join(left)}.")
