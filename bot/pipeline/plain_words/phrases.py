"""The tables of phrases.toml, which are compiled when they are first needed."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import tomli

from bot.context.context import Context
from bot.pipeline.plain_words.slots import SLOTS

_SLOT = re.compile(r"\{(([a-z]+)[0-9]?)\}")


class Reading(NamedTuple):
    """What a sentence may mean. A sure one has one line, which is played. The rest are only offered."""

    lines: tuple[str, ...]
    sure: bool = True
    # The lines are steps, and no alternatives.
    steps: bool = False


@cache
def written() -> dict[str, Any]:
    return tomli.loads((files(__package__) / "phrases.toml").read_text(encoding="utf-8"))


@cache
def pattern(phrase: str) -> re.Pattern[str]:
    """Returns a phrase with its `<parts>` written out, and a group for each `{slot}`."""
    parts = written()["parts"]
    phrase = re.sub(r"(?<!\?P)<([a-z]+)>", lambda part: f"(?:{parts[part[1]]})", phrase)
    return re.compile(
        _SLOT.sub(lambda slot: f"(?P<{slot[1]}>{parts.get(slot[2], '.+?')})", phrase), re.IGNORECASE
    )


def kind(name: str) -> re.Pattern[str]:
    return pattern(written()["kinds"][name])


def tidied(line: str) -> str:
    """Returns the line without its courtesies, and with one spelling for words that have several."""
    for phrase, plainer in written()["tidying"].items():
        line = pattern(phrase).sub(plainer, line)
    return " ".join(line.split())


def matches(context: Context, table: str, text: str, subject: str = "me") -> Iterator[Reading]:
    """Yields the reading of each phrase of the table that the whole text fits."""
    for phrase, meant in written()[table].items():
        if not (found := pattern(phrase).fullmatch(text)):
            continue
        typed = {slot: words for slot, words in found.groupdict().items() if words}
        checks = {slot: SLOTS.get(slot.rstrip("0123456789")) for slot in typed}
        filled = {
            slot: check(context, typed[slot]) if check else typed[slot] for slot, check in checks.items()
        }
        if not all(filled.values()):
            continue
        slots = dict.fromkeys(found.groupdict(), "") | filled | {"self": subject}
        steps = isinstance(meant, dict)
        templates = meant["steps"] if steps else [meant] if isinstance(meant, str) else meant
        lines = (
            template.format_map(slots)
            if "{self}" in template
            else done_by(template.format_map(slots), subject)
            for template in templates
        )
        yield Reading(tuple(" ".join(line.split()) for line in lines), isinstance(meant, str), steps)


def done_by(line: str, subject: str) -> str:
    command, hash, comment = line.partition(" #")
    return line if subject == "me" else f"{command} as {subject}{hash}{comment}"
