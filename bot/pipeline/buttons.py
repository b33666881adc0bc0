"""A click: the button is looked up in the log, and checked against its fight, turn and owner."""

import re

from msgspec.structs import astuple, replace

from bot.context.context import Context
from bot.context.history import in_this_turn
from bot.messages.menus import MENU_CHOICES, menu_pages
from bot.messages.reply import NEW_CHARACTER, Button, Marked, Reply
from bot.messages.request import Request
from bot.replies.buttons import buttons
from bot.store.entries import Row, StoredButton
from grammar.errors import Refusal

_SHOW = "show"
_TOO_OLD = "That button is too old to use."
# Ends the key of a button under a spoiler, so that its answer is put under a spoiler too.
_SPOILER = "~"
_KEY = re.compile(rf"([0-9]{{1,18}})\.(?:([pm]?)([0-9]{{1,4}})|{_SHOW}){_SPOILER}?")


def show_button(id: int) -> Button:
    """Returns a button with which the speaker posts the public reply in the log's row `id`."""
    return Button("Show everyone", f"{id}.{_SHOW}", primary=True)


def spoilered(reply: Reply) -> Reply:
    """Returns the reply under a spoiler, with buttons that answer under one too."""
    if reply.ephemeral:
        return reply

    def marked(button: Button) -> Button:
        return replace(button, key=button.key + _SPOILER)

    return replace(
        reply,
        spoiler=True,
        buttons=tuple(map(marked, reply.buttons)),
        discreet=reply.discreet and marked(reply.discreet),
    )


def on_a_spoiler(request: Request) -> bool:
    """Tells whether the request is the press of a button that `spoilered` marked."""
    return request.kind == "button" and request.text.endswith(_SPOILER)


def press(context: Context) -> Reply | str:
    """Returns a page or a secret to show, or else the command that the pressed button stands for."""
    if context.request.text.startswith(NEW_CHARACTER):
        # A front end with no forms is told what to type.
        return "new"
    key, row = _pressed(context)
    if not key or not row:
        raise Refusal(_TOO_OLD)
    if not key[3]:
        return _show(context, row)
    entry, at = row.entry, int(key[3])
    turned = {"p": entry.pages, "m": menu_pages(buttons(row.id, entry)), "": entry.actions}[key[2]]
    if at >= len(turned) or (entry.ephemeral and row.user != context.speaker.id):
        raise Refusal("That button is not yours.")
    if key[2]:
        return _turned(row, *((at, 0) if key[2] == "p" else (0, at)))

    if entry.actions[at].does == "reveal":
        return _revealed(context)
    button = _with_other_picks(context, row, entry.actions[at])
    _check_owner(context, row, button)
    if why := _why_stale(context, row, button):
        raise Refusal(why)
    mark = f"{at} {context.speaker.id}" if button.presses == "once each" else button.group or str(at)
    if mark in row.pressed:
        raise Refusal("That has been done already.")
    if button.presses != "any":
        context.store.log.mark_pressed(row, mark)
    context.pressed, context.button = row, button
    # The log keeps no chart or file, so a reply that had one is shared by running its line again.
    if button.does == "share" and not button.line:
        context.reply.title = entry.title
        marks = {str(mark): mark for mark in _marks(row)}
        # A fenced block must stay one line.
        lines = (line for page in entry.pages for line in ([page] if "```" in page else page.splitlines()))
        context.say(*(marks.get(line, line) for line in lines))
        return ""
    return button.line


def spent_keys(context: Context) -> tuple[str, ...]:
    """Returns the keys, on the reply whose button was pressed, that nobody can use any longer."""
    key, row = _pressed(context)
    if not key or not row:
        return ()
    mark = _SPOILER if on_a_spoiler(context.request) else ""
    return tuple(
        f"{row.id}.{at}{mark}"
        for at, button in enumerate(row.entry.actions)
        # The tracker is redrawn by itself.
        if not button.tracker
        and ((button.group or str(at)) in row.pressed or _why_stale(context, row, button))
    )


def _revealed(context: Context) -> Reply:
    """Returns the private text of each reply in the pressed message that the speaker may read."""
    rows, refusal = [], Refusal(_TOO_OLD)
    for text in context.request.text.split()[:MENU_CHOICES]:
        row = _pressed(context, text)[1]
        button = next((each for each in row.entry.actions if each.does == "reveal"), None) if row else None
        if row and button and (row.user == context.speaker.id or not row.entry.ephemeral):
            try:
                _check_owner(context, row, button)
                rows.append(row)
            except Refusal as not_theirs:
                refusal = not_theirs
    if not rows:
        raise refusal
    title, _, text = "\n\n".join(row.entry.private for row in rows).partition("\n")
    return Reply(title, (text,), marks=_marks(*rows), ephemeral=True)


def _marks(*rows: Row) -> tuple[Marked, ...]:
    return tuple(Marked(*astuple(mark)) for row in rows for mark in row.entry.marks)


def _pressed(context: Context, text: str = "") -> tuple[re.Match[str] | None, Row | None]:
    """Returns this key, or else the request's first, and the row of this channel that it points to."""
    key = _KEY.fullmatch(text or context.request.text.partition(" ")[0])
    row = context.store.log.row(int(key[1])) if key else None
    return key, row if row and row.channel == context.place.channel else None


def _turned(row: Row, page: int, menu_page: int) -> Reply:
    entry = row.entry
    return Reply(
        entry.title,
        entry.pages,
        page,
        marks=_marks(row),
        buttons=buttons(row.id, entry, page, len(entry.pages), menu_page=menu_page),
        ephemeral=entry.ephemeral,
        replaces=True,
        menu_page=menu_page,
    )


def _with_other_picks(context: Context, row: Row, first: StoredButton) -> StoredButton:
    """Returns the first pick of a menu, with any others added to its line, or their targets to its play."""
    keys = context.request.text.replace(_SPOILER, "").split()[1:MENU_CHOICES]
    if not keys:
        return first
    beside = {f"{row.id}.{at}": b for at, b in enumerate(row.entry.actions) if b.menu == first.menu}
    others = [beside[key] for key in keys if key in beside]
    if not first.several or len(others) < len(keys):
        raise Refusal("That menu takes one choice.")
    if not first.play:
        return replace(first, line=", ".join((first.line, *(each.line.partition(" ")[2] for each in others))))
    plays = [each.play for each in others if each.play]
    named = (id for play in (first.play, *plays) for id in (play.target, *play.others) if id is not None)
    ids = list(dict.fromkeys(named))
    return replace(first, play=replace(first.play, target=next(iter(ids), None), others=tuple(ids[1:])))


def _show(context: Context, row: Row) -> Reply:
    entry = row.entry
    if row.user != context.speaker.id or entry.ephemeral:
        raise Refusal("That button is not yours.")
    if row.undone or _SHOW in row.pressed:
        raise Refusal("That has been undone." if row.undone else "That has been done already.")
    context.store.log.mark_pressed(row, _SHOW)
    return Reply(entry.title, entry.pages, buttons=buttons(row.id, entry, 0, len(entry.pages)))


def _check_owner(context: Context, row: Row, button: StoredButton) -> None:
    me, fight = context.speaker.id, context.fight
    is_gm = context.trusted or (fight is not None and fight.gm == me and fight.number == row.entry.fight)
    is_gm |= row.entry.any_gm and context.is_gm and me != row.user
    if button.does == "reveal" and me not in row.entry.readers and not is_gm:
        shared = row.entry.secret and row.user in row.entry.readers
        raise Refusal(f"That is for the {'roller and the ' if shared else ''}GM alone.")
    if button.user not in ("", me):
        raise Refusal(f"That button is {row.entry.name}'s.")
    if button.by is not None:
        context.require_control(context.scene.combatant(button.by))


def _why_stale(context: Context, row: Row, button: StoredButton) -> str:
    entry, fight = row.entry, context.fight
    if row.undone and button.presses != "any":
        return "That has been undone."
    if button.lasts in ("fight", "turn") and entry.fight != (fight.number if fight else 0):
        return "That button is from before this fight." if fight else "That fight is over."
    if button.lasts == "turn" and not in_this_turn(context, row):
        return "That turn has passed."
    if button.lasts == "waiting" and not (button.by and context.scene.combatant(button.by).waiting):
        return "That turn has passed."
    if button.lasts == "next":
        latest = next(context.store.log.changes(row.channel), None)
        if latest and latest.id > row.id:
            return "Something else has happened since. `!undo` takes back the latest change."
    return ""
