"""The terminal table: standard input in place of Discord, through the same path."""

import re
import sqlite3
import sys
import uuid
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path

from bot.context.context import Context
from bot.context.randomness import QueuedDice, SystemDice
from bot.messages.reply import Reply
from bot.messages.request import Attachment, Place, Request, RequestKind, Speaker, most_bytes
from bot.pipeline.table import Table
from bot.store import Store
from bot.store.entries import Row
from bot.terminal.printing import as_json, print_replies
from grammar.errors import Refusal
from rules.names import squash

MANAGER = "you"
_HELP = (
    "`:as NAME` speaks as that user · `:in [SERVER/]CHANNEL` moves · `:dice 12 3` queues faces · "
    "`:attach FILE` · `:click LABEL` presses or picks · `:quit`"
)


class Terminal:
    def __init__(self, store: Store) -> None:
        self.dice = QueuedDice(SystemDice())
        self.table = Table(store, self.dice)
        self.speaker = Speaker(MANAGER, MANAGER, manager=True)
        self.place = Place("home", "home/table")
        self._attachments: tuple[Attachment, ...] = ()

    def enter(self, line: str) -> list[Reply]:
        try:
            return self._stand_in(*line[1:].partition(" ")[::2]) if line.startswith(":") else self._type(line)
        except Refusal as refusal:
            return [Reply(pages=(str(refusal),), tone="refusal")]
        except sqlite3.Error as error:
            return [
                Reply(pages=(f"The database failed ({error}), and nothing was changed.",), tone="refusal")
            ]

    def view(self) -> Context:
        """Returns a context on the channel as it stands."""
        return self.table.context(self._request("message", ""))

    def _request(self, kind: RequestKind, text: str) -> Request:
        mentions = {name.lower(): name for name in re.findall(r"@([^\s<>]+)", text)}
        return Request(uuid.uuid4().hex, self.place, self.speaker, kind, text, self._attachments, mentions)

    def _type(self, line: str) -> list[Reply]:
        if mention := re.match(r"@(bot|legsweep)\b", line, re.IGNORECASE):
            return self._send("mention", line[mention.end() :])
        return self._send("slash", line[1:]) if line.startswith("/") else self._send("message", line)

    def _send(self, kind: RequestKind, text: str) -> list[Reply]:
        request, self._attachments, queued = self._request(kind, text), (), list(self.dice.queue)
        with self.table.store.transaction():
            replies = self.table.answer(request)
        if not any(reply.ok for reply in replies):
            self.dice.queue = queued
        self._tidy()
        return replies

    def _tidy(self) -> None:
        """Finishes the work that a command began. It stands if this fails, and the next one tries again."""
        store, more = self.table.store, True
        with suppress(sqlite3.Error):
            while more:
                with store.transaction():
                    # With no time given: only the bot can know that a server has not invited it back.
                    more = store.tidy()

    def _stand_in(self, word: str, rest: str) -> list[Reply]:
        rest = rest.strip()
        match word.lower():
            case "as" if rest:
                self.speaker = Speaker(rest.lower(), rest, manager=rest.lower() == MANAGER)
            case "in" if rest:
                self._move(rest.lower())
            case "dice" if re.fullmatch(r"([\s,]*\b[0-9]{1,9}\b)*[\s,]*", rest):
                self.dice.queue = [int(face) for face in re.findall(r"[0-9]+", rest)]
            case "attach" if rest:
                self._attach(Path(rest.strip("\"'")).expanduser())
            case "click" if rest:
                return self._click(rest)
            case "help":
                return [Reply(pages=(_HELP,))]
            case _:
                raise Refusal(_HELP)
        return []

    def _move(self, where: str) -> None:
        """Moves to a channel. A third part names a thread, as in `:in home/table/side-quest`."""
        server, *path = where.split("/") if "/" in where else (self.place.server, where)
        parent = f"{server}/{path[0]}" if len(path) > 1 else ""
        self.place = Place(server, "/".join((server, *path)), parent)

    def _attach(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                data = file.read(most_bytes(path.name) + 1)
        except (OSError, ValueError) as error:
            raise Refusal(f"Cannot read that file: {getattr(error, 'strerror', error)}.") from None
        self._attachments += (Attachment(path.name, data if len(data) <= most_bytes(path.name) else None),)

    def _click(self, label: str) -> list[Reply]:
        """Presses the latest such button. Someone else's private one is tried last, and so refused."""
        unseen = ""
        with closing(self._keys(label)) as found:
            for row, keys in found:
                if not row.entry.ephemeral or row.user == self.speaker.id:
                    break
                unseen = unseen or keys
            else:
                keys = unseen
        if not keys:
            raise Refusal(f"No reply here has a button called {label}.")
        return self._send("button", keys)

    def _keys(self, label: str) -> Generator[tuple[Row, str], None, None]:
        """Yields each row with a button of this label, or with a choice for each part between commas."""
        for row in self.table.store.log.latest(self.place.channel):
            for labels in ([label], label.split(",")):
                keys = [_key(row, each) for each in labels]
                if all(keys):
                    yield row, " ".join(keys)
                    break


def _key(row: Row, label: str) -> str:
    keys = (
        f"{row.id}.{at}"
        for at, action in enumerate(row.entry.actions)
        if squash(label) in (squash(action.label), squash(action.label.partition(":")[0]))
        and not action.tracker
    )
    return next(keys, "")


def _typed(terminal: Terminal, interactive: bool) -> Iterator[str]:
    if not interactive:
        for line in sys.stdin.buffer:
            yield line.decode("utf-8-sig", errors="replace")
        return
    with suppress(ImportError):
        import readline  # noqa: F401  (importing it gives `input` history and editing)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input(f"{terminal.speaker.name} in {terminal.place.channel}> ")


def run_terminal(database: Path, json: bool) -> None:
    interactive = sys.stdin.isatty() and not json
    with closing(Store(database)) as store:
        terminal = Terminal(store)
        if interactive:
            print_replies([Reply("Legsweep", (f"Try `!trip goblin +3` or `!help`.\n{_HELP}",))])
        for line in filter(None, map(str.strip, _typed(terminal, interactive))):
            if json:
                replies = terminal.enter(line)
                sys.stdout.buffer.write(as_json(replies, terminal.view()) + b"\n")
                sys.stdout.buffer.flush()
            elif line.lower() in (":quit", ":q", ":exit"):
                return
            else:
                replies = terminal.enter(line)
                print_replies(replies, hint=interactive and not replies and not line.startswith(":"))
