"""What the forms of `!create` share: the words typed, the speaker's sheet, and the closing `!char` line."""

import re
from collections.abc import Iterable, Mapping

from bot.binding.binder import Binder
from bot.context.context import Context
from bot.store.entries import StoredButton
from grammar.errors import Refusal
from rules.mechanisms.aviona.creation.levels import Level
from rules.names import squash
from rules.state.sheet import Sheet

_LEVEL = ("level", "lvl", "lv", "levels")


def by_spelling(names: Mapping[str, str]) -> dict[str, str]:
    """Returns each key by all its spellings, given its other names set apart by commas."""
    return {squash(name): key for key, others in names.items() for name in (key, *others.split(",")) if name}


def added(number: int) -> str:
    return f"{'-' if number < 0 else '+'} {abs(number)}"


def read_level(text: str) -> Level:
    found = re.fullmatch(r"([0-9]{1,2})(\.5|\.0)?", text)
    if not found or not int(found[1]):
        raise Refusal("A level is from 1 to 99, whole or ending in .5, as in `level=4`.")
    return Level(int(found[1]) * 2 + (found[2] == ".5"))


class Form(Binder):
    def __init__(self, context: Context, text: str) -> None:
        super().__init__(text)
        self.context, self.book = context, context.book
        self.example = "create"
        here = context.encounter.find(context.encounter.active.get(context.speaker.id))
        kept = (saved.character.sheet for saved in context.own_characters())
        # Only read: working out a figure seats nobody at the table.
        self.sheet = Sheet(here.name, here.stats) if here and here.stats else next(kept, None)
        self.stats = self.sheet.stats if self.sheet else {}

    def refusal(self, why: str) -> Refusal:
        return Refusal(f"{why} It looks like `!{self.example}`.")

    def done(self) -> None:
        self.finish(self.example)

    def one_of(self, known: Mapping[str, str]) -> str:
        found = list(dict.fromkeys(self.names(known)))
        if len(found) > 1:
            raise self.refusal(f"Give `{found[0]}` or `{found[1]}`, not both.")
        return found[0] if found else ""

    def values(self, *keys: str) -> list[str]:
        """Takes each value of a `key=value` that may be given several times."""
        found = [(at, item) for at, item in self.left("pair") if squash(item.text) in map(squash, keys)]
        for at, _ in found:
            self.take(at)
        return [item.value for _, item in found]

    def figure(self, *keys: str) -> str | None:
        """Takes `key=N` or `key N`, and returns N as it was typed, with any half or sign."""
        if (value := self.value(*keys)) is not None:
            return value
        for at, item in self.left("word"):
            after = self.at(at + 1)
            if item.text.lower() in keys and after and re.fullmatch(r"[+-]?[0-9./]+", after.text):
                self.take(at, 2)
                return after.text
        return None

    def level(self, *keys: str) -> Level | None:
        """Returns the level that is named, else the first bare number, else the sheet's."""
        if (typed := self.figure(*_LEVEL, *keys)) is not None:
            return read_level(typed)
        self.flag(*_LEVEL)
        for at, item in self.left("number", "word"):
            if re.fullmatch(r"[0-9.]+", item.text):
                self.take(at)
                return read_level(item.text)
        return read_level(str(self.stats["level"])) if self.stats.get("level") else None

    def answer(self, title: str, lines: Iterable[str]) -> None:
        self.context.reply.title = title
        self.context.say(*filter(None, lines))

    def for_the_sheet(self, stats: Mapping[str, object], new: bool = False) -> None:
        """Ends the reply with a `!char` line. A `new` character's is never offered to the one in play."""
        name = self.sheet.name if self.sheet and not new else ""
        written = name if name.isalpha() else f'"{name}"' if name else "NAME"
        line = " ".join(["char", written, *(f"{key}={value}" for key, value in stats.items())])
        self.context.say(f"`!{line}`")
        if name:
            self.context.reply.buttons.append(
                StoredButton("Put on sheet", line, user=self.context.speaker.id)
            )
