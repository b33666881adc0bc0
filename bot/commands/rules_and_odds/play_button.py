"""A look-up's Play it button, which asks for the move's options by menu and then makes it."""

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.options import bind_options
from bot.commands.declaration import command
from bot.commands.turns.menu_messages import ask
from bot.context.context import Context
from bot.context.secrecy import known_scene
from bot.replies import moves
from bot.replies.labels import on_one_line
from bot.store.entries import StoredButton
from grammar.command import quoted
from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.schema.moves import Modifier, Move
from rules.names import sentence, unhyphenated
from rules.resolve.menus.questions import prompt_after
from rules.resolve.repertoire.aims import in_sight
from rules.state.play import Options, Play

# The numbers that a menu offers for an option, as far as they are in its range.
_COUNTS = (*range(21), 25, 30, 40, 50)
_FEET = (1, 2, 3, 4, 5, 10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100, 120, 150, 200, 300, 500)
# It ends a line whose options are all picked.
_GO = "!"


def _choice(label: str, line: str, menu: str = "", description: str = "") -> StoredButton:
    return StoredButton(sentence(label), f"play {line}", presses="any", menu=menu, description=description)


def _typed(move: Move, options: Options) -> str:
    return " ".join(f"{key}={given}" if move.modifiers[key].value else key for key, given in options.items())


def _values(book: Book, key: str, modifier: Modifier) -> list[int] | list[str]:
    assert modifier.value
    if modifier.value.kind == "condition":
        return sorted(name for name, found in book.conditions.items() if found.severity) or [*book.conditions]
    ladder = _FEET if key in moves.DISTANCES else _COUNTS
    return [number for number in ladder if modifier.value.least <= number <= modifier.value.most]


def _open_options(book: Book, move: Move, picked: Options) -> list[str]:
    """Returns the circumstances that can still be added. Dice have to be typed."""
    taken = {move.modifiers[key].choice for key in picked} - {""}
    return [
        key
        for key in moves.own_options(book, move)
        if key not in picked
        and (found := move.modifiers[key]).choice not in taken
        and found.needs in ("", *picked)
        and not (found.value and found.value.kind == "dice")
        and found.text != "as is assumed"
    ]


def _needed(move: Move, picked: Options) -> str:
    """Returns an option that the move cannot be played without, if one is yet to be given."""
    required = (key for key, found in move.modifiers.items() if found.value and found.value.required)
    return next((key for key in required if key not in picked), "")


@command("play", "", (), button_only=True)
def play_from_lookup(context: Context) -> None:
    """Plays the move of a look-up, after asking for its DC, its circumstances and its target.

    Its line is the move's key and the options so far. A last word such as `feet?` asks for that number.
    """
    book, (key, *words) = context.book, context.text.split()
    if not (move := book.moves.get(key)) or not context.button:
        raise Refusal(f"{book.name} has no such move.")
    ready = words[-1:] == [_GO]
    asked = words[-1][:-1] if words and words[-1].endswith("?") else ""
    picked = bind_options(context, key, Binder(" ".join(words[:-1] if ready or asked else words)))
    line = f"{key} {_typed(move, picked)}".strip()
    if (asked := asked or _needed(move, picked)) in move.modifiers:
        prompt = sentence(move.modifiers[asked].text.partition(". ")[0] or unhyphenated(asked))
        values = _values(book, asked, move.modifiers[asked])
        choices = [_choice(str(value), f"{line} {asked}={value}", prompt) for value in values]
        return _ask(context, move, picked, [*choices, _choice("Start again", key)])

    more = [
        _choice(
            unhyphenated(option),
            f"{line} {option}{'?' if move.modifiers[option].value else ''}",
            "Anything that changes it?",
            moves.option_meaning(book, option, move.modifiers[option]),
        )
        for option in _open_options(book, move, picked)
        if not ready
    ]
    dcs = [] if ready or picked.keys() & moves.difficulties(move) else moves.difficulties(move)
    last = [
        _choice(
            unhyphenated(option),
            # A DC such as "15 + the spell's level" goes on to ask for that.
            f"{line} {option} {f'{added}?' if (added := moves.added_to(move, option)) else _GO}",
            "How hard is it?",
            moves.option_meaning(book, option, move.modifiers[option]),
        )
        for option in dcs
    ]
    aimed = move.target in ("required", "optional") and not move.follows
    if aimed and not dcs and _has_choice(context, move):
        return _ask_whom(context, key, picked, more)
    if move.against or move.difficulty or not dcs:
        last.append(replace(_choice("Roll" if move.roll else "Do it", f"{line} {_GO}"), primary=True))
    if more or dcs:
        return _ask(context, move, picked, [*more, *last, *([_choice("Start again", key)] if picked else [])])
    # With nobody else at the table, the example brings a foe.
    if move.target == "required" and not context.fight and not move.follows:
        line = f"{line} goblin" if picked else moves.example(key, move)
    context.line = f"move {line}"
    return context.dispatcher.run(context, context.dispatcher.commands["move"], line)


def _has_choice(context: Context, move: Move) -> bool:
    """Tells whether there is anyone at the table for the move to be made on."""
    actor = combatants.actor(context, Binder(""))
    return "tends" in move.traits or any(other.id != actor.id for other in context.encounter.combatants)


def _ask(context: Context, move: Move, picked: Options, buttons: list[StoredButton]) -> None:
    reply = context.reply
    reply.title, reply.ephemeral, reply.step = move.name, True, True
    reply.buttons += buttons
    context.say(on_one_line({"So far": unhyphenated(_typed(move, picked).replace(" ", ", "))}))


def _ask_whom(context: Context, key: str, picked: Options, more: list[StoredButton]) -> None:
    """Asks for the target, under the circumstances that can still be added."""
    actor, move = combatants.actor(context, Binder("")), context.book.moves[key]
    context.seat_arrivals()
    known, play = known_scene(context, actor.id), Play(key, actor.id, options=picked)
    context.reply.buttons += more
    if move.unlisted and (move.target == "optional" or "tends" in move.traits):
        # Such a skill use may be for a friend or a foe, whom a turn's menus would tell apart.
        line = f"move {key} {_typed(move, picked)}"
        named = [
            StoredButton(other.name, f"{line} {quoted(other.name)}", group="pick", menu="At whom?")
            for other in in_sight(known, known.creature(actor.id))
            if other.id != actor.id or "tends" in move.traits
        ]
        alone = [StoredButton("Roll", line, group="pick", primary=True)] if move.target == "optional" else []
        return _ask(context, move, picked, [*named, *alone])
    step = prompt_after(known, play, "what")
    if step and len(step.choices) == 1:
        step = prompt_after(known, step.choices[0].play, step.asks)
    assert step
    ask(context, known, "maneuver", step, play)
    # The turn's own Back would open its maneuvers.
    context.reply.buttons[:] = [button for button in context.reply.buttons if button.line != "menu maneuver"]
    return None
