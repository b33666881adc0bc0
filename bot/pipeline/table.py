"""The one path: request, command, rules, save and log, Reply. It is also the one error boundary."""

import logging
import sqlite3
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.binding.bestiary_names import Ambiguous, Stranger
from bot.commands import DECLARED
from bot.context.command import Choices
from bot.context.context import Context
from bot.lookup.completion import complete
from bot.messages.reply import Reply
from bot.messages.request import Request
from bot.pipeline.buttons import on_a_spoiler, press, spent_keys, spoilered
from bot.pipeline.commit import commit
from bot.pipeline.dispatch import Dispatcher
from bot.pipeline.pictures import with_pictures
from bot.pipeline.plain_words.phrases import only_looks
from bot.pipeline.plain_words.readings import guesses, may_be_misread, offer, readings, with_guess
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


class _Tried(NamedTuple):
    """How one reading of a line came out. With no answer, it was not ours."""

    context: Context
    answer: Reply | Refusal | None

    @property
    def is_final(self) -> bool:
        """Whether the line was understood, though the rules may have refused it."""
        understood = isinstance(self.answer, Reply | Forbidden | Ambiguous) or self.context.dice.rolled
        return bool(understood) and not isinstance(self.answer, Stranger)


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
            if request.kind in ("slash", "button"):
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
        try:
            with budgeted():
                context, answer = self._understand(request, config, event, line, in_prose)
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

    def _understand(self, request: Request, config: Config, event: str, line: str, in_prose: bool) -> _Tried:
        """Plays the line as it stands or, where that fails, as plain words."""

        def attempt(meant: str) -> _Tried:
            context = Context(self.store, self._dice, request, config, DISPATCHER)
            context.footnotes += [f"Read as `!{meant}`."] if meant != line and not only_looks(meant) else []
            try:
                with self.store.savepoint():
                    reply = self._play(context, event, meant, in_prose and meant == line)
                    return _Tried(context, reply and _finished(context, reply))
            except Refusal as refusal:
                return _Tried(context, refusal)

        typed = request.kind in ("message", "mention")
        plain = None if typed and may_be_misread(line) else attempt(line)
        if plain and (plain.is_final or not typed):
            return plain
        context, failed = Context(self.store, self._dice, request, config, DISPATCHER), None
        for read in (readings, guesses):
            # A reading that was refused says more than any guess.
            for reading in () if failed else read(context, line, in_prose):
                if not reading.sure and failed:
                    break
                if not reading.sure:
                    self._admit(request, event)
                    return _Tried(context, offer(context, reading))
                if (tried := attempt(reading.lines[0])).is_final:
                    return tried
                failed = failed or (tried if tried.answer and not in_prose else None)
        last = failed or plain or attempt(line)
        if isinstance(last.answer, Refusal) and not (
            in_prose or isinstance(last.answer, Forbidden | Ambiguous)
        ):
            return last._replace(answer=with_guess(context, line, last.answer))
        return last

    def _play(self, context: Context, event: str, line: str, in_prose: bool) -> Reply | None:
        request = context.request
        if request.kind == "button":
            self._admit(request, event)
            pressed = press(context)
            if isinstance(pressed, Reply) or not pressed:
                return pressed or commit(context, event)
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
        return Reply(
            "",
            (text,),
            tone="refusal",
            buttons=buttons(id, entry),
            ephemeral=request.kind in ("slash", "button"),
        )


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
