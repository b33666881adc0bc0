"""The commands in a chat message."""

import re

COMMANDS = 10
_CODE = re.compile(r"```.*?```|`[^`\n]+`", re.DOTALL)
_INLINE = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]")


def prefixed(text: str, prefix: str) -> list[str]:
    """One command, or one a line where every line has the prefix."""
    if text.lstrip()[: len(prefix)].casefold() != prefix.casefold():
        return []
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not all(line.casefold().startswith(prefix.casefold()) for line in lines):
        lines = [text.strip()]
    # "! what" is an exclamation, but a prefix that is a word needs its space.
    return [
        line[len(prefix) :].lstrip()
        for line in lines
        if prefix[-1].isalnum() or line[len(prefix) :][:1].strip()
    ]


def inline(text: str) -> list[str]:
    return [found.strip() for found in _INLINE.findall(_CODE.sub(" ", text))] if "[[" in text else []
