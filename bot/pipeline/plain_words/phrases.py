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


class Meaning(NamedTuple):
    """What a sentence may mean. A sure one has one line, which is played. The rest are only offered."""

    lines: tuple[str, ...]
    sure: bool = True
    # The lines are steps, and no alternatives.
    steps: bool = False
    # No phrase gave it: it is the sentence's own words.
    verbatim: bool = False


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


def matches(context: Context, table: str, text: str, subject: str = "me") -> Iterator[Meaning]:
    """Yields the reading of each phrase of the table that the whole text fits."""
    for phrase, meant in written()[table].items():
        if not (found := pattern(phrase).fullmatch(text)):
            continue
        typed = {slot: words for slot, words in found.groupdict().items() if words}
        filled = {slot: _filled(context, slot, words) for slot, words in typed.items()}
        # `!hit me` is a card game's.
        on_itself = table == "deeds" and filled.get("who") == subject
        if all(filled.values()) and not on_itself:
            yield _reading(meant, found.groupdict("") | filled, subject)


def cued(context: Context, table: str, text: str, subject: str) -> Iterator[Meaning]:
    """Yields the reading of each row of the table whose parts are all somewhere in the text."""
    words = [word.strip(',.:;!?()"').removesuffix("'s") for word in text.split()]
    runs = [words[at : at + count] for count in (5, 4, 3, 2, 1) for at in range(len(words) - count + 1)]
    names = [" ".join((form, *rest)) for first, *rest in runs for form in plain_forms(first)]

    @cache
    def spotted(slot: str) -> str:
        return next(filter(None, (_filled(context, slot, name) for name in names)), "")

    for row, meant in written()[table].items():
        slots: dict[str, str] = {}
        for part in row.split(" & "):
            if part[1:-1] in SLOTS and spotted(part[1:-1]):
                slots[part[1:-1]] = spotted(part[1:-1])
            elif part[1:-1] not in SLOTS and (found := pattern(rf"\b(?:{part})\b").search(text)):
                slots |= found.groupdict("")
            else:
                break
        else:
            yield _reading(meant, slots, subject)


def _filled(context: Context, slot: str, words: str) -> str:
    check = SLOTS.get(slot.rstrip("0123456789"))
    return check(context, words) if check else words


def _reading(meant: str | list[str] | dict[str, list[str]], slots: dict[str, str], subject: str) -> Meaning:
    templates = meant["steps"] if isinstance(meant, dict) else [meant] if isinstance(meant, str) else meant
    lines = []
    for template in templates:
        line = " ".join(template.format(self=subject, nobody="", **slots).split())
        as_it_is = "{self}" in template or "{nobody}" in template or only_looks(line)
        lines.append(line if as_it_is else done_by(line, subject))
    return Meaning(tuple(lines), sure=isinstance(meant, str), steps=isinstance(meant, dict))


def only_looks(line: str) -> bool:
    return bool(kind("looking").fullmatch(line))


def plain_forms(verb: str) -> list[str]:
    """Returns the verb, and what it may be a form of, as `stabbing` is of `stab`."""
    if plain := written()["verbs"].get(verb.lower()):
        return [plain]
    if not (found := re.fullmatch(r"(\w{2,}?)(?:ing|ed|es|s)", verb)):
        return [verb]
    return list(dict.fromkeys((verb, found[1], f"{found[1]}e", re.sub(r"(\w)\1$", r"\1", found[1]))))


def done_by(line: str, subject: str) -> str:
    command, hash, comment = line.partition(" #")
    return line if subject == "me" else f"{command} as {subject}{hash}{comment}"
