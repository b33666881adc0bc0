"""Help, drawn from the commands' own declarations."""

from collections.abc import Iterable

from bot.binding import other_bots_syntax
from bot.binding.checks import checkable
from bot.commands.declaration import FAMILIES, command
from bot.context.command import Command, Slot
from bot.context.context import Context
from bot.replies.buttons import book_choices, make_a_character_button
from bot.store.entries import StoredButton
from grammar.errors import Refusal
from rules.book.book import Book
from rules.names import squash, suggestion
from rules.rulesets import load

_ALSO = {"dice": "roll", "roll20": "roll", "avrae": "i", "fight": "begin", "feats": "use", "spells": "cast"}
TOPICS = ("commands", "moves", "stats", "conditions")
_ON_A_SHEET = {
    "Basics": "race class level xp size alignment type subtypes cr hd speed fly-speed swim-speed climb-speed",
    "Scores": "str dex con int wis cha",
    "Defense": "hp ac touch ff cmd md fort ref will dr sr resist immune vulnerable",
    "Parts of AC": "armor acp armor-bonus shield natural dodge deflection",
    "Offense": "init bab cmb weapon off-hand attack ranged reach",
    "Abilities": "feats special counters",
    "Magic": "spells slots cl casting concentration",
}


def by_family(commands: Iterable[Command]) -> dict[str, list[Command]]:
    families: dict[str, list[Command]] = {family: [] for family in FAMILIES.values()}
    for found in sorted(commands, key=lambda each: each.name):
        families[found.family].append(found)
    return {family: members for family, members in families.items() if members}


def who_and_where(found: Command) -> list[str]:
    """Returns what its usage does not show: that it is the GM's, or that its slash form is in a group."""
    notes = ["In a fight, the GM only."] if found.who == "gm" else []
    if found.group:
        notes.append(f"Its slash form is `{found.slash}`.")
    return notes


def _other_than_skills(book: Book) -> list[str]:
    return [key for key in book.stats if key.removesuffix("-ranks") not in book.skills]


def _stats(book: Book) -> list[str]:
    """Lists what a player would set: the usual stats, and those that this book adds and cannot work out."""
    rows = {row: [key for key in keys.split() if key in book.stats] for row, keys in _ON_A_SHEET.items()}
    listed = {*load("core").stats, *(key for keys in rows.values() for key in keys)}
    rows[book.name] = [
        key
        for key in _other_than_skills(book)
        if key not in listed
        and (stat := book.stats[key]).shown
        and (stat.defense or not (stat.formula or stat.best or stat.fallback))
    ]
    return [
        "`!set hp 44 ac 19` edits your character, and `!set goblin hp 12` another creature.",
        *(f"{row}: {', '.join(keys)}" for row, keys in rows.items() if keys),
        f"Skills, as a whole bonus (`might=9`) or ranks (`might-ranks=5`): {', '.join(book.skills)}",
        "`str=18` is a score and `str=+4` a modifier. `cmd-trip=18` is a total for one move.",
        '`weapon=1d8` has its bonus worked out; `attack="mace +5 (1d8+2)"` is finished.',
        "`!help stats all` adds the figures that the book works out.",
    ]


def _topic(book: Book, topic: str) -> list[str]:
    if topic == "conditions":
        return [", ".join(sorted(book.conditions)), "`!rule prone` shows one."]
    if topic == "stats":
        return _stats(book)
    if topic == "statsall":
        return [
            ", ".join(_other_than_skills(book)),
            "The book works out most of these.",
        ]
    rows: dict[str, list[str]] = {"Maneuvers": [], "Actions": []}
    for key, move in sorted(book.typed_moves.items(), key=lambda pair: (pair[1].skill, pair[0])):
        row = (
            "Maneuvers" if "maneuver" in move.traits else book.label(move.skill) if move.skill else "Actions"
        )
        rows.setdefault(row, []).append(key)
    return [*(f"{row}: {', '.join(sorted(keys))}" for row, keys in rows.items()), "`!rule trip` shows one."]


def _meant(context: Context, word: str) -> str:
    """Returns the command that another bot's word stands for, unless a move has that name."""
    line = ""
    if word not in context.book.move_names:
        line = other_bots_syntax.OPENINGS.get(word) or other_bots_syntax.LINES.get(word, "")
    return _ALSO.get(word) or line.partition(" ")[0]


def _first_steps(context: Context) -> None:
    """Offers what a newcomer does first. Anyone may press these, and each is checked as if it were typed."""
    context.reply.title = f"Legsweep · {context.book.name}"
    context.say(
        "Press a button, or say it in your own words:",
        "`!roll d20+5` · `!I attack the goblin` · `!how does flanking work?`",
        "Try `!trip goblin +3`: it needs no set-up.",
        "Then `!new Mira elf rogue 3`, and `!begin` for a fight.",
    )
    if context.fight:
        steps = {"Join the fight": "join", "What can I do?": "actions"}
    else:
        steps = {"Trip a goblin": "trip goblin +3", "Start a fight": "begin"}
    steps |= {"Roll a d20": "roll", "All commands": "help commands"}
    buttons = context.reply.buttons
    buttons += [make_a_character_button(), *(StoredButton(*step, presses="any") for step in steps.items())]
    if context.is_gm and not context.fight:
        buttons += [
            StoredButton(
                name, f"rules {key}", presses="any", menu="Choose this channel's book", description=text
            )
            for key, name, text in book_choices()
        ]


@command(
    "help",
    "[COMMAND|commands|moves|stats|conditions]",
    ("help", "help dmg"),
    slots=(Slot("topic", "A command, or commands, moves, stats or conditions", choices="command"),),
    private=True,
)
def help(context: Context) -> None:
    """Shows how to begin, or explains a command. `!help commands` lists them all."""
    dispatcher, book = context.dispatcher, context.book
    typed = context.text.removeprefix(context.config.prefix)
    if not typed:
        _first_steps(context)
    elif squash(typed) == "commands":
        context.reply.title = f"Commands · {book.name}"
        offered = [
            found for found in dispatcher.commands.values() if found.mechanism in ("", *book.mechanisms)
        ]
        for family, members in by_family(offered).items():
            context.say(f"{family}: {', '.join(c.name for c in members)}")
        context.say("`!help dmg` explains one. Also `!help moves`, `!help stats` and `!help conditions`.")
    elif squash(typed) in (*TOPICS, "statsall"):
        context.reply.title = f"{squash(typed).removesuffix('all').capitalize()} · {book.name}"
        context.say(*_topic(book, squash(typed)))
    elif found := dispatcher.commands.get(
        dispatcher.spellings.get(squash(typed)) or _meant(context, squash(typed))
    ):
        context.reply.title = found.name
        context.say(f"`!{f'{found.name} {found.usage}'.strip()}`", found.summary, found.detail)
        context.say(*who_and_where(found))
        if found.aliases:
            context.say("Also: " + ", ".join(f"`!{alias}`" for alias in found.aliases))
        context.say("Examples:", *(f"`!{example}`" for example in found.examples))
    elif squash(typed) in book.move_names or squash(typed) in checkable(book):
        dispatcher.run(context, dispatcher.commands["rule"], typed)
    elif grouped := [each for each in dispatcher.commands.values() if each.group and each.group == typed]:
        context.reply.title = f"/{typed}"
        context.say(*(f"`!{each.name}`: {each.summary}" for each in grouped))
    else:
        hint = suggestion(
            typed, [*(c.name for c in dispatcher.commands.values() if not c.unsuggested), *TOPICS]
        )
        raise Refusal(f"There is no command `{typed[:40]}`.{hint} `!help commands` lists them.")
