"""Trying a typed line as it stands, and then each of its readings."""

from collections.abc import Callable
from typing import NamedTuple

from bot.binding.refusals import Ambiguous, Stranger
from bot.context.context import Context
from bot.messages.reply import Reply
from bot.pipeline.plain_words.phrases import kind
from bot.pipeline.plain_words.readings import (
    guesses,
    is_a_command,
    may_be_misread,
    offer,
    readings,
    with_guess,
)
from grammar.errors import Refusal
from rules.scene.check import Forbidden


class Tried(NamedTuple):
    """How one reading of a line came out. With no answer, it was not ours."""

    context: Context
    answer: Reply | Refusal | None

    @property
    def is_final(self) -> bool:
        """Whether the line was understood, though the rules may have refused it."""
        understood = isinstance(self.answer, Reply | Forbidden | Ambiguous) or self.context.dice.rolled
        return bool(understood) and not isinstance(self.answer, Stranger)


def understand(
    look: Callable[[], Context], attempt: Callable[[str, bool], Tried], line: str, in_prose: bool
) -> Tried:
    """Returns the first reading that is understood, or else the most helpful refusal.

    `attempt` plays a line, is told whether that was reworded, and changes nothing where it fails.
    """
    plain = None if may_be_misread(line) else attempt(line, False)
    if plain and plain.is_final:
        return plain
    context, failed = look(), None
    own = (
        plain.answer if plain and isinstance(plain.answer, Refusal) and is_a_command(context, line) else None
    )
    for read in (readings, guesses):
        # A reading that was refused says more than any guess, unless the line was a question.
        if failed and not kind("question").match(line):
            break
        for reading in read(context, line, in_prose):
            if not reading.sure and failed:
                break
            if not reading.sure:
                return Tried(context, offer(context, reading, own))
            if (tried := attempt(reading.lines[0], True)).is_final:
                return tried
            if tried.answer and not (failed or in_prose or own):
                failed = tried
    last = failed or plain or attempt(line, False)
    if in_prose or not isinstance(last.answer, Refusal) or isinstance(last.answer, Forbidden | Ambiguous):
        return last
    return last._replace(answer=with_guess(context, line, last.answer))
