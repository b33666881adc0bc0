"""Rewriting a line that names no command as one that does: a sentence, or another bot's syntax."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.binding import other_bots_syntax
from bot.binding.checks import named_alone
from bot.binding.combatants import present, stem_and_number
from bot.commands.turns.avrae import OWN_WORDS
from bot.context.context import Context
from grammar.command import leading_words
from grammar.dice import parse_roll
from grammar.errors import Refusal
from rules.names import longest, squash

_INTENT = re.compile(
    r"(?:I(?:'ll|'d|'m)?|we)\s+(?:(?:will|would|am|like to|want to|going to|try to|attempt to|then|now)\s+)*",
    re.IGNORECASE,
)
_ROLLING = re.compile(r"(?:roll|make|check|use|attempt|try)\s+(?:(?:an?|for|my)\s+)?", re.IGNORECASE)
_DICE = re.compile(r"[(0-9+ ]*d([0-9%]|f\b)", re.IGNORECASE)
# In prose only these count. The rest are more likely wiki links, as `[[Character creation]]` is.
_IN_PROSE = ("i", "secret", "next", "join")


def begins_with_dice(line: str) -> bool:
    return bool(_DICE.match(line))


def is_a_roll(line: str) -> bool:
    """Tells whether the line is a whole roll with a number in it, as `d20` is and `d20srd` is not."""
    with suppress(Refusal):
        return bool(re.match(r"[(0-9+ ]*d[0-9]", line, re.IGNORECASE) and parse_roll(line))
    return False


def is_for_initiative(line: str) -> bool:
    """Tells whether a line that names `!i` is Avrae's form, and no sentence that begins with `I`."""
    first, second, *_ = (*line.lower().split(), "")
    return first != "i" or second in OWN_WORDS


def mentions_someone(context: Context, line: str) -> bool:
    """Tells whether the line holds a user's mention, or a word of the name of someone present."""
    names = [combatant.name for combatant in context.encounter.combatants]
    known = {*present(context), *(stem_and_number(word)[0] for name in names for word in name.split())}
    return "@" in line or not (known - {"", "the", "of"}).isdisjoint(map(squash, line.split()[1:]))


def whole_line(context: Context, line: str, in_prose: bool) -> str:
    """Returns our line for a set phrase such as `attack list`, or an empty string."""
    words = line.split()
    meant = other_bots_syntax.LINES.get(squash(line), "") if len(words) < 5 else ""
    if not meant or (in_prose and meant.split()[0] not in _IN_PROSE) or (in_prose and len(words) == 1):
        return ""
    last = words[-1]
    is_a_name = len(words) > 1 and (squash(last) in present(context) or context.own_character(last))
    return "" if is_a_name else meant


def opening(context: Context, line: str, in_prose: bool) -> str:
    """Returns the line with another bot's first words changed to ours, or an empty string."""
    heading = leading_words(line)
    meant, count = _whole_words(heading.words, other_bots_syntax.OPENINGS)
    if count and in_prose:
        amount = re.search(r"[0-9]", line)
        meant, count = (meant, count) if amount and meant.split()[0] in _IN_PROSE else ("", 0)
    if (
        not count
        and (verb := _whole_words(heading.words, other_bots_syntax.VERBS))[1]
        and mentions_someone(context, line)
    ):
        meant, count = verb
    return f"{meant} {line[heading.ends[count - 1] :]}" if count else ""


def _whole_words(words: Sequence[str], known: dict[str, str]) -> tuple[str, int]:
    """Returns what `longest` does, but does not join single letters, as in `m a`."""
    meant, count = longest(words, known)
    return ("", 0) if count > 1 and len(words[count - 1]) == 1 else (meant, count)


def action_in_sentence(context: Context, line: str) -> str:
    """Returns what a sentence such as `I try to trip the ogre` does, as a line, or an empty string."""
    if not (intent := _INTENT.match(line)):
        return ""
    rest = line[intent.end() :].rstrip(".! ")
    if rest.lower() in ("", "will", "know"):
        return ""
    verb = squash(rest.split()[0])
    aimed = verb in context.book.move_names and mentions_someone(context, rest)
    if not aimed and (skill := other_bots_syntax.CHECK_NAMES.get(verb)):
        return re.sub(r"^\S+", skill, rest)
    if rolling := _ROLLING.match(rest):
        what = rest[rolling.end() :]
        if begins_with_dice(what):
            return f"roll {what}"
        if command := named_alone(context, what, in_prose=False):
            return f"{command} {what}"
        # `I make a trip attack`, but not `I roll my eyes`.
        return rest if rest.lower().startswith(("use", "check")) else what
    return rest
