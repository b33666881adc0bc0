"""Matches a command's words to the longest names that it knows. Each method takes what it finds."""

import re
from collections.abc import Iterator, Mapping

from grammar.command import Item, parse_arguments
from grammar.errors import Refusal
from rules.names import longest, squash

_IN_A_NAME = ("word", "number", "dice")
# More than any name has, so that a long line is not read again from every word.
_WORDS = 30


def whole_number(text: str, what: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", text):
        raise Refusal(f"`{what}` takes a whole number of up to six digits, as in `{what}=2`.")
    return int(text)


def yes_or_no(text: str, what: str) -> bool:
    if text.lower() not in ("yes", "on", "true", "no", "off", "false"):
        raise Refusal(f"`{what}` is on or off, as in `{what}=on`.")
    return text.lower() in ("yes", "on", "true")


class Binder:
    def __init__(self, text: str) -> None:
        arguments = parse_arguments(text)
        self.comment = arguments.comment
        # What has been taken leaves a gap, so that no name is read across it.
        self.items: list[Item | None] = list(arguments.items)

    def left(self, *kinds: str) -> Iterator[tuple[int, Item]]:
        """Yields each item of these kinds, or of any, that has not been taken, with its place."""
        for at, item in enumerate(self.items):
            if item and (not kinds or item.kind in kinds):
                yield at, item

    def at(self, at: int) -> Item | None:
        return self.items[at] if 0 <= at < len(self.items) else None

    @property
    def first(self) -> int:
        """The place of the first item that is left, or 0."""
        return next((at for at, _ in self.left()), 0)

    def take(self, at: int, count: int = 1) -> None:
        self.items[at : at + count] = [None] * count

    def take_first(self, *kinds: str) -> Item | None:
        """Takes the first item of these kinds that is left, if there is one."""
        for at, item in self.left(*kinds):
            self.take(at)
            return item
        return None

    def take_all(self, *kinds: str) -> list[str]:
        """Takes every item of these kinds that is left, and returns their texts."""
        found = list(self.left(*kinds))
        for at, _ in found:
            self.take(at)
        return [item.text for _, item in found]

    def run(self, at: int) -> list[str]:
        """Returns the words from here that could make one name. A quoted name stands alone."""
        words: list[str] = []
        for item in self.items[at : at + _WORDS]:
            if item and item.kind == "quoted" and not words:
                return [item.text]
            if not item or item.kind not in _IN_A_NAME or item.text[0] == "+":
                break
            words.append(item.text)
        return words

    def match(self, at: int, known: Mapping[str, str]) -> tuple[str, int]:
        """Returns the longest known name that begins here and its count of items, and takes nothing."""
        return longest(self.run(at), known)

    def names(self, known: Mapping[str, str]) -> Iterator[str]:
        for at, _ in self.left():
            key, count = self.match(at, known)
            if count:
                self.take(at, count)
                yield key

    def name(self, known: Mapping[str, str]) -> str:
        return next(self.names(known), "")

    def flag(self, *spellings: str) -> bool:
        """Takes each of these words, and tells whether there was one."""
        found = [at for at, item in self.left("word") if item.text.lower() in spellings]
        for at in found:
            self.take(at)
        return bool(found)

    def value(self, *keys: str) -> str | None:
        """Takes `key=value` for one of these keys, and returns the value."""
        found = [(at, item) for at, item in self.left("pair") if squash(item.text) in map(squash, keys)]
        if len(found) > 1:
            raise Refusal(f"`{keys[0]}` is given twice. Give it once.")
        for at, _ in found:
            self.take(at)
        return found[0][1].value if found else None

    def number(self, *keys: str) -> int | None:
        """Takes `key=15`, `key 15` or `key15`, and returns the number."""
        found = [value] if (value := self.value(*keys)) is not None else []
        for at, item in self.left("word"):
            word, after = item.text.lower().rstrip("."), self.at(at + 1)
            if word in keys and after and after.text.lower() in keys:
                self.take(at)
            elif word in keys and after and after.kind in ("number", "signed"):
                found.append(after.text)
                self.take(at, 2)
            elif (joined := re.fullmatch(r"([^0-9]+)([0-9]+)", word)) and joined[1] in keys:
                found.append(joined[2])
                self.take(at)
        if len(found) > 1:
            raise Refusal(f"`{keys[0]}` is given twice. Give it once.")
        return whole_number(found[0], keys[0]) if found else None

    def bonus(self) -> int:
        return sum(map(int, self.take_all("signed")))

    def pairs(self, known: Mapping[str, str]) -> list[tuple[str, str]]:
        """Takes every `key=value`. A known key may be several words, as in `sleight of hand=9`."""
        found = []
        for at, item in self.left("pair"):
            starts = (start for start in range(max(0, at - 3), at) if len(self.run(start)) == at - start)
            keys = {"".join(map(squash, (*self.run(start), item.text))): start for start in starts}
            start = next((start for key, start in keys.items() if key in known), at)
            found.append((" ".join([*self.run(start), item.text]), item.value))
            self.take(start, at - start + 1)
        return found

    def phrase(self) -> str:
        """Takes the first run of words that is left, and returns it whole."""
        for at, _ in self.left("quoted", *_IN_A_NAME):
            if words := self.run(at):
                self.take(at, len(words))
                return " ".join(words)
        return ""

    def finish(self, example: str) -> None:
        """Refuses any word that is left, so that nothing typed is passed over in silence."""
        for _, item in self.left():
            typed = f"{item.text}=" if item.kind == "pair" else item.text
            raise Refusal(f"`{typed[:40]}` has no place here. It looks like `!{example}`.")
