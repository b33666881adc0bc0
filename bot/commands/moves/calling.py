"""The GM's call for a roll, which each player answers with one button."""

from contextlib import suppress

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.plays import bind_plays
from bot.commands.declaration import VERSUS, command
from bot.context.command import Match, Slot
from bot.context.context import Context
from bot.store.entries import StoredButton
from grammar.command import leading_words, quoted
from grammar.errors import Refusal
from rules.names import listed, longest
from rules.resolve.prepare import prepare_all
from rules.scene.check import Forbidden
from rules.state.encounter import PARTY, Combatant

_EXAMPLE = "call perception vs 15"
_SECRET = "secret"
_LEADING = ("for", "a", "an", "and", "the", PARTY, "everyone")
_MOST_NAMED = 20


def _read(context: Context, text: str) -> tuple[list[Combatant], bool, Match | None, str]:
    """Returns those who are named first, whether it is secret, and the roll with its line."""
    named, secret, here = [], False, combatants.present(context)
    while words := (heading := leading_words(text)).words:
        id, count = longest(words, here)
        if count:
            named.append(context.scene.combatant(int(id)))
        elif words[0].lower() not in (*_LEADING, _SECRET):
            break
        secret |= not count and words[0].lower() == _SECRET
        text = text[heading.ends[(count or 1) - 1] :].lstrip(" ,")
    found = context.dispatcher.match(context, text)
    return named, secret, found if found and found.command.name in ("check", "save", "move") else None, text


def _is_a_call(context: Context, text: str) -> bool:
    is_the_gms = bool(context.encounter.combatants) and text.lower().startswith("for ")
    return is_the_gms or _read(context, text)[2] is not None


@command(
    "call",
    "[NAME…] [secret] CHECK, SAVE or SKILL USE",
    (_EXAMPLE, "call for a will save vs 14", "call secret sense motive", "call climb brick-wall"),
    aliases=("ask",),
    slots=(
        Slot("secret", "Only you see the results", kind="switch", written=_SECRET),
        Slot("roll", "A skill, a save or a skill use, such as: perception", True, "check"),
        VERSUS,
    ),
    who="gm",
    unsuggested=True,
    claims=_is_a_call,
    group="referee",
)
def call(context: Context) -> None:
    """Calls for a roll, which each player answers with one button.

    With names first, it is for those alone. With `secret`, the results go to you and not to the players.
    """
    named, secret, found, line = _read(context, context.text)
    if not found:
        raise Refusal(f"Which roll? It looks like `!{_EXAMPLE}`.")
    if len(named) > _MOST_NAMED:
        raise Refusal(f"A call names at most {_MOST_NAMED}. With no names it is for everyone.")
    binder = Binder(found.text)
    context.reply.comment = binder.comment
    called = named or [c for c in context.encounter.combatants if c.is_a_character and c.team == PARTY]
    what = _checked(context, found, binder, called)
    whom = f" from {listed((each.name for each in named), 'and')}" if named else ""
    context.reply.title = f"{context.speaker.name} calls for {what}{whom}"
    if secret:
        context.say("The results are for the GM.")
    context.reply.pings += (each.owner for each in called if each.owner != context.speaker.id)
    answer = f"answer {_SECRET if secret else 'open'} {line.partition('#')[0].strip()}"
    context.reply.buttons += [
        StoredButton(each.name, f"{answer} as {quoted(each.name)}", by=each.id, primary=True)
        for each in named
    ] or [StoredButton("Roll", answer, presses="once each", primary=True)]


def _checked(context: Context, found: Match, binder: Binder, called: list[Combatant]) -> str:
    """Returns the name of the roll. What is wrong with its line is refused now, and not to each player."""
    if any(item.text.lower() in (PARTY, "as") for _, item in binder.left("word")):
        raise Refusal("Each player rolls for their own. Names come first, as in `!call Mira perception`.")
    trial = context.in_book(context.book)
    stands_in = f" as {quoted(called[0].name)}" if called else ""
    play, *others = bind_plays(
        trial, found.command.name, Binder(found.text.partition("#")[0] + stands_in), found.move
    )
    move = context.book.moves[play.move]
    if others or not {"weapon", "maneuver"}.isdisjoint(move.traits):
        raise Refusal(f"A call is for one check, save or skill use. It looks like `!{_EXAMPLE}`.")
    # What is forbidden to one may be open to the others.
    with suppress(Forbidden):
        prepare_all(trial.preview, play)
    if not play.chosen:
        return move.name
    return f"{context.book.label(play.chosen)}{' saves' if play.move == 'save' else ''}"


@command("answer", "", (), button_only=True)
def answer(context: Context) -> None:
    """Makes the roll that was called for. A secret result goes to whoever called for it."""
    how, _, line = context.text.strip().partition(" ")
    if not context.pressed or not (found := context.dispatcher.match(context, line)):
        raise Refusal("That button is too old to use.")
    # If the rules refuse it, the Force button is made from this line.
    if how != _SECRET:
        context.line = line
    context.dispatcher.run(context, *found)
    if how == _SECRET or any(
        context.book.moves[record.play.move].secret and "openly" not in record.play.options
        for record in context.keep.records
    ):
        context.reply.gm_alone = (context.pressed.user,)
