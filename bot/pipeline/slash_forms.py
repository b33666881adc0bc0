"""A reply's examples as slash commands, for where Discord does not let the bot read `!` lines."""

import re

from bot.context.command import Command, Slot
from bot.context.context import Context
from bot.messages.reply import Reply
from bot.replies.pages import reworded
from grammar.command import leading_words
from rules.names import longest, squash

_EXAMPLE = re.compile(r"`!([^`\n]+)`|`(\[\[[^`\n]+\]\])`")
_WORD = re.compile(r'(?:"[^"]*"|\S)+')
_VALUES = {"text": r'"[^"]*"|\S+', "number": "[0-9]+", "switch": "yes|no|on|off"}


def with_slash_forms(context: Context, reply: Reply) -> Reply:
    """Returns the reply with each `!` example written as the slash command that does the same."""

    def example(found: re.Match[str]) -> str:
        lines = [found[1]] if found[1] else re.findall(r"\[\[(.+?)\]\](?!\])", found[2])
        return " and ".join(f"`{slash_form(context, line)}`" for line in lines)

    return reworded(reply, lambda text: _EXAMPLE.sub(example, text))


def slash_form(context: Context, line: str) -> str:
    """Returns the line as a slash command or, where none has its name, as it is typed after a mention."""
    dispatcher, heading = context.dispatcher, leading_words(line)
    name, count = longest(heading.words, dispatcher.spellings)
    move, longer = longest(heading.words, context.book.move_names)
    if longer > count:
        name, rest = "move", f"{move} {line[heading.ends[longer - 1] :]}"
    elif count:
        rest = line[heading.ends[count - 1] :].strip()
    elif heading.words and squash(heading.words[0]) in context.book.ability_names:
        name, rest = "use", line
    else:
        return f"@bot {line}"
    command = dispatcher.commands[name]
    if rest and rest == command.usage:
        slots = (slot for slot in command.slots if slot.kind != "form")
        return " ".join((command.slash, *(f"{s.name}:" if s.required else f"[{s.name}:]" for s in slots)))
    values = _values(command, rest)
    if values is None:
        return f"@bot {line}"
    return " ".join(
        (command.slash, *(f"{s.name}:{values[s.name]}" for s in command.slots if s.name in values))
    )


def _values(command: Command, text: str) -> dict[str, str] | None:
    """Divides the text among the command's options, or returns None where they cannot hold it."""
    values: dict[str, str] = {}
    if any(slot.kind == "form" for slot in command.slots):
        return {"mine": "yes"} if text.startswith("mine") else {}
    for slot in command.slots:
        if (pattern := _pattern(slot)) and (found := re.search(rf"(?<!\S){pattern}(?!\S)", text)):
            said = found[1].removeprefix("+")
            values[slot.name] = str(said in ("yes", "on")) if slot.kind == "switch" else said
            text = text[: found.start()] + text[found.end() :]
    words = _WORD.findall(text)
    plain = [
        slot for slot in command.slots if slot.written.strip('"') == "{}" and slot.kind in ("text", "user")
    ]
    # Options are joined in order, so any division of the words plays the same.
    for slot, following in zip(plain, (*plain[1:], None), strict=False):
        count = len(words)
        if following and (following.required or slot.choices == "move" or "".join(words[:1]).isdecimal()):
            count = 1
        elif following and following.name == "stats":
            count = next((at for at, word in enumerate(words) if "=" in word), count)
        if words[:count]:
            values[slot.name] = " ".join(words[:count])
        words = words[count:]
    return None if words else values


def _pattern(slot: Slot) -> str:
    """Returns a pattern for the option as it is typed, if it can be told from the other words."""
    if slot.kind == "bonus":
        return "([+-][0-9]+)"
    if slot.kind == "choice" and slot.required:
        return f"({'|'.join(slot.among)})"
    before, braces, after = slot.written.partition("{}")
    if not (before.strip('"') and braces and slot.kind in _VALUES):
        return ""
    # `x3` is a count, and `xorn` is not.
    value = "[0-9]+" if before[-1].isalpha() else _VALUES[slot.kind]
    # In `or shaken rounds=3`, the pair belongs to the word before it.
    value = rf"(?:{value})(?: rounds=\S+)?" if before[-1] == " " else value
    return f"{re.escape(before)}({value}){re.escape(after)}"
