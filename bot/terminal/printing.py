"""Replies, drawn for the terminal: for a person, or as JSON."""

import os
import re
from collections.abc import Iterator
from itertools import count, groupby
from pathlib import Path
from typing import Any

import click
import msgspec

from bot.context.context import Context
from bot.messages.reply import File, Reply
from bot.replies.battle_map import drawing
from bot.replies.chart import bars
from bot.replies.outcomes import for_you
from rules.creatures.counters import counters
from rules.grid.squares import square_name
from rules.state.belongings import belongings_in
from rules.state.sheet import XP

_COLOURS = {"plain": None, "success": "green", "failure": "yellow", "refusal": "red"}


def _saved(file: File | None) -> str:
    """Saves a file into the working folder, never over another, and says where."""
    if file is None:
        return ""
    wanted = Path(Path(file.name).name)
    names = (wanted if number == 1 else wanted.with_stem(f"{wanted.stem}-{number}") for number in count(1))
    path = next(name for name in names if not name.exists())
    try:
        path.write_bytes(file.data)
    except OSError as error:
        return f"Cannot write {path}: {error.strerror}."
    return f"Saved as {path}"


def _addressed(text: str) -> str:
    """Returns the text with the first speaker's name, `you`, worded as a pronoun: `You trip`, `your turn`."""

    def agreed(found: re.Match[str]) -> str:
        return f"{found[1]}{'you' if found[1][-2:-1].isalpha() else 'You'} {for_you(found[2])}"

    text = re.sub(r"(?m)(^|[.:·•\]] |\b(?:and|but|if|or|so|until|while) )you ([a-z]*[^s\W]s)\b", agreed, text)
    return re.sub(r"(?m)^your\b", "Your", text.replace("you's", "your"))


def _body(reply: Reply) -> str:
    # A turn's reply has the map only for Discord, where it is small. Here it would bury the fight.
    board = drawing(reply.board) if reply.board and not reply.new_turn else ""
    chart = bars(reply.chart) if reply.chart else ""
    return "\n".join(filter(None, (board, *reply.pages, chart, _saved(reply.file))))


def _private(reply: Reply) -> str:
    if not (private := reply.private):
        return ""
    board = drawing(private.board) if private.board else ""
    return "\n".join(filter(None, (private.text, board, _saved(private.file))))


def _menus(reply: Reply) -> Iterator[str]:
    for prompt, choices in groupby((b for b in reply.buttons if b.menu), key=lambda choice: choice.menu):
        yield prompt
        yield from (f"  [{choice.label}] {choice.description}".rstrip() for choice in choices)


def as_json(replies: list[Reply], view: Context) -> bytes:
    texts = [
        (reply.ephemeral, _addressed("\n".join(filter(None, (reply.title, _body(reply))))))
        for reply in replies
    ]
    private = [*(text for ephemeral, text in texts if ephemeral), *map(_private, replies)]
    chance = next((reply.chance for reply in replies if reply.chance is not None), None)
    fight = view.fight
    turn = fight and view.encounter.find(fight.turn)
    return msgspec.json.encode(
        {
            "ok": not replies or any(reply.ok for reply in replies),
            "text": "\n\n".join(text for ephemeral, text in texts if not ephemeral),
            "private": _addressed("\n\n".join(filter(None, private))),
            "total": next((reply.total for reply in replies if reply.total is not None), None),
            "checks": [check for reply in replies for check in reply.checks],
            "chance": None if chance is None else f"{chance.numerator}/{chance.denominator}",
            "choices": [button.label for reply in replies for button in reply.buttons],
            "round": (fight and fight.round) or None,
            "turn": turn.name if turn else None,
            "combatants": [
                {
                    "name": c.name,
                    "hp": c.hp,
                    "xp": c.number(XP),
                    "conditions": [effect.name.lower() for effect in c.effects],
                    "stats": c.stats | ({"hp": c.max_hp} if "hp" in c.stats else {}),
                    "counters": {name: counter.left for name, counter in counters(c).items()},
                    "gp": (held := belongings_in(c.stats)).copper / 100,
                    "items": {name.lower(): count for name, count in (held.counts | held.charges).items()},
                    "square": c.combatant.square and square_name(c.combatant.square),
                }
                for c in view.scene.creatures()
            ],
        }
    )


def _print(text: str, **style: Any) -> None:
    """Prints any text so that code stands out, without the control characters in it."""
    parts = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "", _addressed(text)).split("`")
    styled = (
        click.style(part, **(style | {"fg": "cyan"} if at % 2 else style)) for at, part in enumerate(parts)
    )
    if text:
        click.echo("".join(styled), color=False if os.environ.get("NO_COLOR") else None)


def print_replies(replies: list[Reply], hint: bool = False) -> None:
    if hint:
        _print("The bot stays silent, as it would in chat. `!help` lists the commands.", dim=True)
    for reply in replies:
        # Every page is printed, so nothing turns one.
        labels = [b.label for b in reply.buttons if not b.menu and not re.search(r"\.[pm]", b.key)]
        _print(reply.title, fg=_COLOURS[reply.tone], bold=reply.ok)
        _print(_body(reply), fg=None if reply.ok else _COLOURS[reply.tone])
        _print("(only you see this)" if reply.ephemeral else "", dim=True)
        _print(re.sub(r"(?m)^(?=.)", "(private) ", _private(reply)), fg="magenta")
        _print("\n".join(_menus(reply)))
        _print(" ".join(f"[{label}]" for label in labels), dim=True)
        click.echo()
