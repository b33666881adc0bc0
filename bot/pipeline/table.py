"""The one path: request, command, rules, save and log, Reply. It is also the one error boundary."""

import logging
import sqlite3
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.binding.refusals import Ambiguous
from bot.commands import DECLARED
from bot.context.command import Choices
from bot.context.context import Context
from bot.lookup.completion import complete
from bot.messages.reply import Reply
from bot.messages.request import Request
from bot.pipeline.buttons import on_a_spoiler, press, spent_keys, spoilered
from bot.pipeline.commit import commit
from bot.pipeline.dispatch import Dispatcher
from bot.pipeline.logged_names import READ_AS
from bot.pipeline.pictures import with_pictures
from bot.pipeline.plain_words.phrases import only_looks
from bot.pipeline.plain_words.understanding import Tried, understand
from bot.pipeline.request_lines import as_meant, lines_in, long_paste
from bot.pipeline.slash_forms import with_slash_forms
from bot.pipeline.throttle import Throttle
from bot.replies.buttons import PICK, buttons
from bot.replies.hints import with_hint
from bot.replies.pages import with_prefix
from bot.store import Store
from bot.store.entries import LogEntry, StoredButton
from bot.store.involved_users import offered_names
from bot.store.servers import Config
from grammar.command import Unreadable
from grammar.errors import Refusal
from grammar.message import MOST_COMMANDS, Line
from grammar.typography import plain
from rules.budget import Overspent, budgeted
from rules.dice import Dice
from rules.scene.check import Forbidden

log = logging.getLogger(__name__)

DISPATCHER = Dispatcher(DECLARED)
BROKE = "Something went wrong on the bot's side, and nothing was changed. The host's log has the details."
_TOO_MANY = f"A message holds at most {MOST_COMMANDS} commands. The rest were not run."


class Progress(NamedTuple):
    """A request's commands, how many of them are played, and their replies."""

    request: Request
    config: Config
    lines: Sequence[Line] = ()
    played: int = 0
    replies: tuple[Reply, ...] = ()

    @property
    def done(self) -> bool:
        return self.played >= len(self.lines)


class Table:
    def __init__(self, store: Store, dice: Dice, commands_per_minute: int | None = None) -> None:
        self.store = store
        self._dice = dice
        self._throttle = Throttle(commands_per_minute) if commands_per_minute else None

    def addressed(self, request: Request) -> bool:
        """Tells whether the request holds a command, or a long paste that may. It only reads."""
        config = self.store.servers.config(request.place.server)
        return bool(lines_in(request, config) or long_paste(request, config))

    def context(self, request: Request) -> Context:
        return Context(
            self.store, self._dice, request, self.store.servers.config(request.place.server), DISPATCHER
        )

    def complete(self, request: Request, choices: Choices, values: Mapping[str, object]) -> list[str]:
        try:
            with budgeted():
                return complete(self.context(request), choices, plain(request.text), values)
        except Overspent:
            return []

    def answer(self, request: Request) -> list[Reply]:
        """Plays the request inside the store's transaction.

        One that is not ours, or is a repeat, gets no reply.
        """
        progress = self.begin(request)
        while not progress.done:
            progress = self.advance(progress)
        return list(progress.replies)

    def begin(self, request: Request) -> Progress:
        """Finds the request's commands, and plays none. It only reads."""
        config = self.store.servers.config(request.place.server)
        request = as_meant(request, config)
        lines = lines_in(request, config)
        if request.attachments and lines[1:]:
            request = replace(request, shares_files=True)
        return Progress(request, config, lines)

    def advance(self, progress: Progress) -> Progress:
        """Plays the next command inside the store's transaction."""
        request, config, lines, number, replies = progress
        event, line = f"{request.id}.{number}" if number else request.id, lines[number]
        if self.store.log.seen(event):
            reply = None
        elif number < MOST_COMMANDS:
            # A message may be from just before the bot was removed. These reach it with no bot user at all.
            if request.is_private:
                self.store.memberships.used(request.place.server)
            reply = self._guarded(request, config, event, plain(line.text), line.inline)
        else:
            reply = self._refuse(request, event, _TOO_MANY) if replies else None
        if reply:
            reply = with_prefix(reply, config.prefix)
            replies += (spoilered(reply) if line.spoiler or on_a_spoiler(request) else reply,)
        return Progress(request, config, lines, number + 1, replies)

    def _guarded(
        self, request: Request, config: Config, event: str, line: str, in_prose: bool
    ) -> Reply | None:
        attempt = partial(self._attempt, request, config, event, in_prose)
        try:
            with budgeted():
                if request.kind in ("slash", "button"):
                    context, answer = attempt(line, reworded=False)
                else:
                    context, answer = understand(partial(self.context, request), attempt, line, in_prose)
            if not isinstance(answer, Refusal):
                return answer
        except sqlite3.Error:
            raise
        except Refusal as refusal:
            return self._refuse(request, event, with_hint(refusal))
        except Overspent as overspent:
            return self._refuse(request, event, str(overspent))
        except Exception:
            log.exception("Command %s failed", event)
            return self._refuse(request, event, BROKE)
        if in_prose and isinstance(answer, Unreadable):
            return None
        force = _force_button(context) if isinstance(answer, Forbidden) else None
        choices = answer.buttons if isinstance(answer, Ambiguous) else ()
        refused = self._refuse(request, event, with_hint(answer), force, choices)
        context.scene.encounter = context.before
        # A private menu stays one message.
        refused = replace(refused, replaces=bool(context.button and context.button.group == PICK))
        return _finished(context, refused)

    def _attempt(
        self, request: Request, config: Config, event: str, in_prose: bool, line: str, reworded: bool
    ) -> Tried:
        context = Context(self.store, self._dice, request, config, DISPATCHER)
        if reworded and not only_looks(line):
            context.footnotes.append(f"{READ_AS} `!{line}`.")
        try:
            with self.store.savepoint():
                reply = self._play(context, event, line, in_prose and not reworded)
                return Tried(context, reply and _finished(context, reply))
        except Refusal as refusal:
            return Tried(context, refusal)

    def _play(self, context: Context, event: str, line: str, in_prose: bool) -> Reply | None:
        request = context.request
        if request.kind == "button":
            self._admit(request, event)
            pressed = press(context)
            if isinstance(pressed, Reply):
                return replace(pressed, book=context.book.name)
            if not pressed:
                return commit(context, event)
            line = pressed
        line = line.strip() or "help"
        if run := DISPATCHER.resolve(context, line, in_prose):
            if request.kind != "button":
                self._admit(request, event)
            run()
        elif in_prose:
            DISPATCHER.run_bare_dice(context, line)
            self._admit(request, event)
        elif refusal := DISPATCHER.unknown(context, line, insist=request.kind != "message"):
            raise refusal
        else:
            return None
        if context.button and context.button.does == "share":
            context.reply.ephemeral = False
        return commit(context, event)

    def _admit(self, request: Request, event: str) -> None:
        if request.unanswerable:
            raise Refusal(request.unanswerable)
        if self._throttle:
            self._throttle.admit(request.speaker.id, event)

    def _refuse(
        self,
        request: Request,
        event: str,
        why: str,
        force: StoredButton | None = None,
        choices: tuple[StoredButton, ...] = (),
    ) -> Reply:
        me = request.speaker
        actions = (force,) if force else choices
        named = offered_names(actions, self.store.encounter(request.place.channel)) if actions else ()
        entry = LogEntry(me.name, actions=actions, named=named)
        id = self.store.log.add(event, request.place, me.id, "other", entry)
        text = f"{why} Add `force` to go ahead." if force else why
        return Reply("", (text,), tone="refusal", buttons=buttons(id, entry), ephemeral=request.is_private)


def _finished(context: Context, reply: Reply) -> Reply:
    """Returns the reply with its pictures, the buttons that it uses up, and examples that work there."""
    reply = with_pictures(context, reply)
    reply = with_slash_forms(context, reply) if context.request.slash_only else reply
    return replace(reply, spent=spent_keys(context)) if context.request.kind == "button" else reply


def _force_button(context: Context) -> StoredButton:
    command, hash, comment = context.line.partition("#")
    play = context.button.play if context.button else None
    return StoredButton(
        "Force", f"{command} force {hash}{comment}", user=context.speaker.id, lasts="next", play=play
    )
