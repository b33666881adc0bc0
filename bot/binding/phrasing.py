"""Avrae's flags and a sentence's small words, taken out of a line so that it reads as one of ours."""

import re
from collections.abc import Collection, Mapping, Sequence

from bot.binding import other_bots_syntax
from bot.binding.binder import Binder
from grammar.command import Item, parse_arguments
from grammar.errors import Refusal
from rules.names import nearest, squash

# A word after one of these names something of the actor's, so it never brings in a new creature.
OWNING = frozenset({"with", "using", "my", "his", "her", "their", "its", "a", "an"})
SMALL = OWNING | {
    *("the", "that", "this", "at", "on", "onto", "to", "toward", "towards", "into", "from", "against"),
    *("past", "around", "over", "under", "through", "by", "behind", "away", "of", "off", "out", "in"),
    *("again", "up", "down", "across", "along"),
}
_FLAG = re.compile(r"-([a-z]+)", re.IGNORECASE)
_VALUED = ("b", "d", "dc", "ac", "phrase", "f")


def read_flags(binder: Binder) -> None:
    """Rewrites Avrae's `-t`, `-b`, `-d`, `-dc`, `-ac`, `-i` and `-phrase` as the words that mean the same."""
    damage = []
    _untie(binder)
    for at, item in binder.left("word"):
        if not (found := _FLAG.fullmatch(item.text)):
            continue
        flag, after = found[1].lower(), binder.at(at + 1)
        if flag in other_bots_syntax.FLAGS:
            raise Refusal(f"`{item.text}` is not taken here. {other_bots_syntax.FLAGS[flag]}")
        if flag in ("t", "i"):
            binder.items[at] = Item("word", "force") if flag == "i" else None
        elif flag in _VALUED:
            if after is None or after.kind == "pair":
                raise Refusal(f"`{item.text}` needs a value after it, as in `-b 2` or `-d 1d6`.")
            binder.take(at, 2)
            signed = after.text if after.text[:1] in ("+", "-") else f"+{after.text}"
            if flag == "d":
                damage.append(signed)
            elif flag == "b":
                binder.items += parse_arguments(signed).items
            elif flag in ("dc", "ac"):
                binder.items.append(Item("pair", "vs", after.text))
            else:
                binder.comment = f"{after.text} {binder.comment}".strip()
    if damage:
        binder.items.append(Item("pair", "damage", "".join(damage)))


def _untie(binder: Binder) -> None:
    """Splits Avrae's `ogre|adv`, which gives a word for one target, into two words."""
    for at, item in binder.left("word"):
        if tied := re.fullmatch(r"([^|]+)\|(adv|dis)", item.text):
            binder.items[at : at + 1] = [Item("word", word) for word in tied.groups()]


def is_small(binder: Binder, at: int) -> bool:
    """Tells whether the word only joins others. The last word of a line joins none, and may be a name."""
    item = binder.at(at)
    word = item.text.lower() if item and item.kind == "word" else ""
    return word == "again" or (word in SMALL and at + 1 < len(binder.items))


def drop_small_words(binder: Binder) -> set[int]:
    """Takes the small words, and returns the places of the words that `with`, `my` or `a` led up to."""
    small = [(at, item.text.lower()) for at, item in binder.left("word") if is_small(binder, at)]
    owned: set[int] = set()
    for at, word in small:
        binder.take(at)
        if word in OWNING or at in owned:
            owned.add(at + 1)
    return owned


def take_purpose(binder: Binder, names: Mapping[str, str]) -> None:
    """Makes a closing `to spot the ambush` or `against poison` the comment, if it is all plain words.

    After `for` or `against`, one of these names is a roller or an opponent, and stays.
    """
    start, named, end = None, False, len(binder.items)
    for at in reversed(range(end)):
        if not (item := binder.at(at)) or item.kind != "word":
            break
        word, named = item.text.lower(), named or bool(binder.match(at, names)[1])
        if at + 1 < end and (word in ("to", "past") or (word in ("for", "against") and not named)):
            start = at
    if start is not None:
        _remark(binder, binder.items[start:])
        binder.take(start, end - start)


def take_possessive(binder: Binder, names: Mapping[str, str], options: Mapping[str, str]) -> None:
    """Reads `ogre's club` as the ogre, and the word after it as an option or else a comment."""
    for at, item in binder.left("word"):
        owner = item.text.removesuffix("'s")
        if owner != item.text and squash(owner) in names and not binder.match(at, names)[1]:
            binder.items[at] = Item("word", owner)
            if (thing := binder.at(at + 1)) and thing.kind == "word" and not binder.match(at + 1, options)[1]:
                binder.take(at + 1)
                _remark(binder, (item, thing))


def take_description(
    binder: Binder, spoken: Sequence[Item | None], options: Collection[str], has_an_object: bool
) -> None:
    """Makes a closing `off the cliff` the comment, unless a word of it is nearly one of these options.

    `spoken` is the line as it stood before its small words were dropped. A move that is done to nothing takes
    no `my armor`: `take off my armor` is not the move that leaves the ground.
    """
    left = list(binder.left("word"))
    if not left or any(nearest(item.text, options) for _, item in left):
        return
    start = first = left[0][0]
    while start and (item := spoken[start - 1]) and item.text.lower() in SMALL:
        start -= 1
    if (
        not has_an_object
        and (item := spoken[start])
        and item.text.lower() in (*OWNING - {"with", "using"}, "the")
    ):
        return
    leads_in = start < first or left[0][1].text.lower() == "about"
    if leads_in and all(item and item.kind == "word" for item in spoken[start : left[-1][0] + 1]):
        binder.take(start, left[-1][0] + 1 - start)
        _remark(binder, spoken[start : left[-1][0] + 1])


def _remark(binder: Binder, words: Sequence[Item | None]) -> None:
    binder.comment = " ".join((*(word.text for word in words if word), binder.comment)).strip()
