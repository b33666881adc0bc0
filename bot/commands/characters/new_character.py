"""`!new`: a character that can play at once, from a race, a class and a level."""

import re
from typing import NoReturn

from bot.binding.bestiary_names import entry_for_one_or_many
from bot.binding.binder import Binder, whole_number, yes_or_no
from bot.binding.combatants import is_a_stray_word
from bot.binding.refusals import Ambiguous
from bot.binding.stat_pairs import with_equals
from bot.commands.creatures import editing
from bot.commands.creatures.creatures import capitalized
from bot.commands.creatures.portraits import PORTRAIT_SLOT, set_portrait, take_portrait
from bot.commands.creatures.seating import bring_character, dismiss_stand_ins, own_seat
from bot.commands.declaration import command
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies import creatures
from bot.replies.buttons import join_button, make_a_character_button
from bot.replies.choices import open_choices
from bot.store.entries import StoredButton
from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.companions import companion_rules
from rules.book.shelf import tabled_classes
from rules.characters.experience import xp_for_level
from rules.characters.kits import new_sheet
from rules.characters.levels import HIGHEST_IN_A_CLASS, check_levels
from rules.names import listed, slips, squash
from rules.scene.arrivals import tidy_name
from rules.state.sheet import XP, Stats

_EXAMPLE = "new Mira elf rogue 3"
_USUAL_RACE, _USUAL_CLASS = "human", "fighter"
_LEVEL = re.compile(r"(?:l|lv|lvl|level)?([0-9]{1,6})(?:st|nd|rd|th)?(?:-level)?", re.IGNORECASE)
_ALIGNMENTS = ("lg", "ng", "cg", "ln", "n", "cn", "le", "ne", "ce")
_FILLERS = ("level", "lvl", "the", "a", "an", "and", "male", "female")
# A class and its level, as in `rogue3`.
_RUN_TOGETHER = re.compile(r"(?<= )([A-Za-z]+)(?=[0-9]{1,2}(?: |$))")
# Outside quotes and other pairs, `race=elf` is `elf`, and `fighter 3/rogue 2` is four words.
_PLAINER = re.compile(
    r'(?i)(\b(?:(?:race|class|level) ?= ?|level (?=\d))(?:"([^"]*)"|(\S+)))|= ?(?:"[^"]*"|\S+)|"[^"]*"|(/)',
)


@command(
    "new",
    "NAME [RACE] [CLASS] [LEVEL] [STAT=VALUE…] [bare=yes]",
    (_EXAMPLE, "new Brak dwarf fighter 3 rogue 2 str=16", "new Ezra elf wizard 5 bare=yes"),
    slots=(
        Slot("name", "Its name", True, written='"{}"'),
        Slot("race", "Its race", choices="race"),
        Slot("class", "Its class", choices="class"),
        Slot("level", "Its level, 1 unless you say", kind="number", within=(1, HIGHEST_IN_A_CLASS)),
        Slot("stats", "Any scores of your own: str=16 dex=14"),
        Slot("bare", "Pick no gear, feats, ranks or spells", kind="switch", written="bare={}"),
        PORTRAIT_SLOT,
    ),
    unsuggested=True,
)
def new_character(context: Context) -> None:
    """Makes a character from the tables, ready to play.

    Its totals are worked out, so they follow its gear and levels. A score that you type is final. It has the
    feats, ranks and spells that suit its class, and `!choose` changes them. `bare=yes` picks none.
    """
    book = context.book
    if not context.text.strip():
        context.reply.title = "Make a character"
        context.say(f"It looks like `!{_EXAMPLE}`.", *_what_there_is(book))
        context.reply.buttons.append(make_a_character_button())
        return
    text = _PLAINER.sub(_plainer, context.text)
    text = _RUN_TOGETHER.sub(lambda m: f"{m[1]} " if squash(m[1]) in book.classes.names else m[0], text)
    binder = Binder(with_equals(book, text, text.split()[:1]))
    bare = yes_or_no(binder.value("bare") or "no", "bare")
    portrait, pairs = take_portrait(context, binder), binder.pairs(book.stat_names)
    name = _take_name(context, binder)
    if alignment := next((word for word in _ALIGNMENTS if binder.flag(word)), ""):
        pairs.append(("alignment", alignment))
    asked = [item.text for _, item in binder.left("word") if squash(item.text) in book.classes.names]
    race, levels = _race_and_levels(book, binder)
    binder.finish(_EXAMPLE)
    given = {_USUAL_RACE: race, _USUAL_CLASS: any(levels)}
    levels = {key or _USUAL_CLASS: level for key, level in (levels or {"": 1}).items()}
    check_levels(book, levels)
    if (race or _USUAL_RACE) not in book.races:
        raise Refusal(f"Which race? {_what_there_is(book)[0]}")

    id = bring_character(context, name).id
    dismiss_stand_ins(context, context.speaker.id)
    editing.edit(context, id, pairs)
    stats = new_sheet(book, race or _USUAL_RACE, levels, context.scene.combatant(id).stats, bare, asked)
    xp = None if bare else xp_for_level(book, context.xp_track, sum(levels.values()))
    earned: Stats = {XP: xp} if xp and XP not in stats else {}
    editing.set_stats(context, id, stats | earned)
    set_portrait(context, [id], portrait)
    _introduce(context, id, [word for word in given if not given[word]])


def _plainer(found: re.Match[str]) -> str:
    return f" {(found[2] or found[3] or '').replace('/', ' ')} " if found[1] or found[4] else found[0]


def _what_there_is(book: Book) -> list[str]:
    classes = (book.classes[key].name.lower() for key in tabled_classes(book.classes))
    return [f"Races: {', '.join(book.races)}.", f"Classes: {', '.join(classes)}."]


def _take_name(context: Context, binder: Binder) -> str:
    """Takes a name in quotes, or else the first word and the capitalized ones that are nothing else."""
    book, first = context.book, binder.at(0)
    known = book.races.names | {n: key for n, key in book.classes.names.items() if book.classes[key].hit_die}
    nameless = (
        not first or first.kind != "word" or binder.match(0, known)[1] or is_a_stray_word(context, first.text)
    )
    if not first or (first.kind != "quoted" and nameless):
        raise Refusal(f"Its name comes first, as in `!{_EXAMPLE}`. One like a race or a class takes quotes.")
    has_a_race = any(squash(word) in book.races.names for word in context.text.split())
    plain_word = first.kind != "quoted" and first.text.islower()
    if plain_word and not has_a_race and entry_for_one_or_many(context, first.text):
        _ask_which(context, first.text)
    words, unbuilt = [first.text], book.tables.get("other-races")
    joining: list[str] = []
    for at, word in enumerate(binder.run(0)[1:], 1):
        if word in ("the", "of", "von", "van", "de"):
            joining.append(word)
            continue
        meant = binder.match(at, book.races.names | book.classes.names)[1] or slips(word, known)
        other = squash(word) in (*(unbuilt.steps if unbuilt else ()), *_FILLERS)
        other = other or (word.isupper() and word.lower() in _ALIGNMENTS)
        if meant or other or not word[0].isupper() or _LEVEL.fullmatch(word):
            break
        words, joining = [*words, *joining, word], []
    binder.take(0, len(words))
    name = tidy_name(capitalized(" ".join(words)))
    seat, saved = own_seat(context, name), context.own_character(name)
    if (seat and seat.stats) or (saved and saved.character.stats):
        raise Refusal(f"You have a character called {name}. Choose another name, or `!rename` that one.")
    return name


def _ask_which(context: Context, word: str) -> NoReturn:
    """Refuses a monster's name, as in `!new goblin`, which may mean the monster."""
    named = context.text.replace(word, f'"{capitalized(word)}"', 1)
    lines = {"A monster": f"add {word}", f"A character called {capitalized(word)}": f"new {named}"}
    raise Ambiguous(
        f"Did you mean {listed(f'`!{line}`' for line in lines.values())}?",
        tuple(StoredButton(*each, user=context.speaker.id, group="which") for each in lines.items()),
    )


def _race_and_levels(book: Book, binder: Binder) -> tuple[str, dict[str, int]]:
    """Takes a race, and each class with its level. A level with no class is under an empty key."""
    races: list[str] = []
    classes: list[str] = []
    levels: list[int] = []
    for at, item in binder.left("word", "quoted", "number"):
        race, of_race = binder.match(at, book.races.names)
        key, of_class = binder.match(at, book.classes.names)
        if of_race > of_class:
            races.append(race)
        elif key:
            classes.append(key)
        elif level := _LEVEL.fullmatch(item.text):
            levels.append(whole_number(level[1], "level"))
        elif item.text.endswith(".5") and book.stats["level"].halves:
            raise Refusal("Make it at the whole level below, and then `!levelup half`.")
        elif item.text.lower() not in _FILLERS:
            near = slips(item.text, [*book.races, *book.classes])
            advice = f"Did you mean {listed(near)}?" if near else " ".join(_what_there_is(book))
            quotes = "" if near else " A name of several words takes quotes."
            raise Refusal(f"`{item.text[:40]}` is no race or class of this book's. {advice}{quotes}")
        binder.take(at, max(1, of_race, of_class))
    if len(races) > 1 or len(set(classes)) < len(classes):
        raise Refusal(f"Give one race, and each class once. It looks like `!{_EXAMPLE}`.")
    if len(levels) not in (0, len(classes) or 1):
        raise Refusal("Give each class one level, as in `!new Brak dwarf fighter 3 rogue 2`.")
    keys = classes or [""] * len(levels)
    return "".join(races), dict(zip(keys, levels or [1] * len(keys), strict=True))


def _introduce(context: Context, id: int, assumed: list[str]) -> None:
    book, creature = context.book, context.scene.creature(id)
    context.reply.title = f"{context.speaker.name} plays {creature.name}"
    context.say(*creatures.sheet_lines(book, creatures.as_printed(creature)))
    context.say(*creatures.not_played(book, creature.stats, creature.stats))
    bonds = (each for each in creature.abilities if each.key in companion_rules().options)
    context.say(*(f"{each.ability.name}: {each.ability.text}" for each in bonds))
    if assumed:
        context.say(f"Assumed: {' '.join(assumed)}.")
    if "character-creation" in book.mechanisms:
        context.say("Hit points and saves are this book's, and the other tables core's. `!create` has more.")
    elif context.rules.name != "core":
        context.say("The tables for races and classes are core's.")
    context.say(*open_choices(book, creature.combatant.stats))
    attack = StoredButton("Attack a goblin", "attack goblin", user=context.speaker.id, primary=True)
    choices = StoredButton("Choices", "choose", by=id, presses="any")
    context.reply.buttons += [join_button() if context.fight else attack, choices]
