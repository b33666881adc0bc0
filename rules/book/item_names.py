"""An item as players name it: `+1 keen flaming scimitar`, `ring of protection +2`, `wand of light (CL 3)`."""

import re
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple, TypeVar, cast

from msgspec.structs import replace

from rules.book.book import Book
from rules.book.catalog import name_words
from rules.book.schema.items import ARMS, ItemType, Quality
from rules.budget import spend
from rules.names import squash

T = TypeVar("T")
_UNKNOWN = ItemType("")
_WORDS_IN_A_NAME = 5
_MASTERWORK = ("mwk", "masterwork", "mw")
_CASTER_LEVEL = re.compile(r"[(, ]+(?:cl|caster level) ?=?([0-9]{1,2})(?:st|nd|rd|th)?\)?")
_RATING = re.compile(r"(?i)\+([0-9]) str\w*(?: bonus| rating)?(?=\))|str\w* \+([0-9])(?=\))")
# What a sheet notes in an item's brackets, and is no part of its name.
_ASIDE = re.compile(
    rf"(?i)(?:, )?(?:{_RATING.pattern.removeprefix('(?i)')}|[0-9]+/day|[0-9]+ @ [^)]*|empty(?=\)))"
)
_OF_A_POWER = ("spells", "cl", "when", "does", "figures", "cost")
_MOST_ENHANCEMENT = 10


class Make(NamedTuple):
    """What the words around the name of a weapon or of armor say of it."""

    enhancement: int = 0
    masterwork: bool = False
    qualities: tuple[str, ...] = ()
    # The kinds of foe that a quality such as bane is for.
    foes: tuple[str, ...] = ()
    unplayed: tuple[str, ...] = ()
    # The Strength bonus that a composite bow is built for.
    rating: int = 0


class Piece(NamedTuple):
    """One item, read from its name. One that the book lacks has no `key`."""

    name: str
    key: str = ""
    item: ItemType = _UNKNOWN
    # One of the item's `prices`.
    form: str = ""
    make: Make = Make()
    # The plain weapon or armor that it is a kind of.
    base: ItemType = _UNKNOWN
    base_key: str = ""
    # For a potion, a scroll or a wand.
    spell: str = ""
    choice: str = ""
    cl: int = 0

    @property
    def identity(self) -> Hashable:
        """The same for any two spellings of one item."""
        make = self.make._replace(qualities=tuple(sorted(self.make.qualities)))
        return (
            (self.key, self.form, make, self.spell, self.choice, self.cl) if self.key else squash(self.name)
        )

    @property
    def slot(self) -> str:
        return self.item.slot or self.base.slot

    @property
    def number(self) -> int:
        return int(found[0]) if (found := re.search("[0-9]+", self.form)) else 0


def _remembered(book: Book, read: Callable[[Book, str], T], name: str) -> T:
    return cast(T, book.remembered((read, name), _read_afresh, read, name))


def _read_afresh(book: Book, read: Callable[[Book, str], T], name: str) -> T:
    spend(20 + len(name))
    return read(book, name)


def read_item(book: Book, name: str) -> Piece:
    """Returns the item of this name. One of the book's is named in lower case, and any other as typed."""
    return _remembered(book, _read_item, name)


def _read_item(book: Book, name: str) -> Piece:
    piece = _read_text(book, _ASIDE.sub("", name).replace(" ()", "").replace("( ", "(").strip())
    if not piece.key and (noted := re.fullmatch(r"(.+?) (\([^()]*\))", name)):
        piece = (found := _read_text(book, noted[1]))._replace(name=f"{found.name} {noted[2].lower()}")
    if rated := piece.key and _RATING.search(name):
        piece = piece._replace(name=name.lower(), make=piece.make._replace(rating=int(rated[1] or rated[2])))
    if not piece.key:
        return Piece(name)
    # `2 daggers` are each a dagger, but boots stay boots.
    own = name_words(piece.item.name)
    singular = (
        next((each for each in own if word in (f"{each}s", f"{each}es")), word) for word in piece.name.split()
    )
    return piece._replace(name=" ".join(singular))


def _read_text(book: Book, name: str) -> Piece:
    text = name.lower()
    words = name_words(text)
    plain = [word for word in words if word[0] != "+"]
    forms = [word for word in words if word[0] == "+"]
    item = book.items.get(key := book.items.named(plain))
    if (
        item
        and item.prices
        and len(forms) < 2
        and (form := next(iter((*forms, *item.prices)))) in item.prices
    ):
        return Piece(text if forms else f"{text} {form}", key, item, form)
    if item and not forms and item.made_as:
        return _arms(book, item.made_as.lower())._replace(name=text, key=key, item=item)
    if item and item.made_as and "+" not in item.made_as:
        return _arms(book, f"{' '.join(forms)} {item.made_as.lower()}")._replace(name=text)
    if item and not (forms or item.holds or item.slot in ARMS):
        return Piece(text, key, item)
    if item and item.used_up and not forms and "of" in plain:
        return _arms(book, item.name.lower())
    found = _of_a_spell(book, text) or _arms(book, text)
    return found if found.key else Piece(name)


def _of_a_spell(book: Book, text: str) -> Piece | None:
    cl = _CASTER_LEVEL.search(text)
    vessel, _, rest = _CASTER_LEVEL.sub("", text).partition(" of ")
    # Plain oil is for lamps.
    keys = (book.items.named([*magic, *name_words(vessel)]) for magic in ((), ("magic",)))
    key = next((key for key in keys if (item := book.items.get(key)) and item.holds), "")
    if not (item := book.items.get(key)):
        return None
    words = name_words(rest)
    for count in range(len(words), 0, -1):
        spell = book.spells.get(spell_key := book.spells.names.get(squash("".join(words[:count])), ""))
        if spell and (choice := "-".join(words[count:])) in ("", *spell.choices):
            # The name that it was typed by may hold the choice, as `protection from evil` does.
            typed = "".join(words[:count])
            choice = choice or next((word for word in spell.choices if squash(word) == typed), "")
            notes = [note for note in (choice.replace("-", " "), cl and f"cl {cl[1]}") if note]
            name = f"{item.name.split()[-1]} of {spell.name}".lower() + "".join(
                f" ({note})" for note in notes
            )
            return Piece(name, key, item, spell=spell_key, choice=choice, cl=int(cl[1]) if cl else 0)
    return None


def _runs(words: list[str]) -> Iterator[tuple[list[str], list[str], list[str]]]:
    """Yields each run of words that may be a name, between those before and after it. The longest lead."""
    for count in range(min(len(words), _WORDS_IN_A_NAME), 0, -1):
        for start in range(len(words) - count, -1, -1):
            yield words[:start], words[start : start + count], words[start + count :]


def _arms(book: Book, text: str) -> Piece:
    """Reads the longest name of a weapon, of armor or of ammunition in the text, and the words around it."""
    for before, run, after in _runs(name_words(text)):
        key, item = _plain_arms(book, run)
        if not item:
            continue
        make = _make(book, before + after, item.slot)
        # Neither a dagger sheath nor a wand of daggers is a dagger.
        if "of" in before or (after and after[0] in make.unplayed and f"({after[0]}" not in text):
            break
        return Piece(text, key, _with_its_power(book, item, make), make=make, base=item, base_key=key)
    return Piece(text)


def _with_its_power(book: Book, item: ItemType, make: Make) -> ItemType:
    """Returns arms with the power of their first quality that is used, which `!use` then finds by name."""
    for each in qualities_of(book, make.qualities):
        if each.spells or "use" in each.when:
            return replace(item, **{key: getattr(each, key) for key in _OF_A_POWER})
    return item


def _plain_arms(book: Book, words: list[str]) -> tuple[str, ItemType | None]:
    if any(word[0] == "+" or word in ("of", "the") for word in words):
        return "", None
    item = book.items.get(key := book.items.named(words))
    if item and item.slot in ARMS and not item.made_as:
        return key, item
    spelling = squash("".join(words))
    key = book.weapon_type_names.get(spelling) or book.weapon_type_names.get(spelling.removesuffix("s"), "")
    if not key or "natural" in book.weapons[key].traits:
        return "", None
    return key, book.items.get(key) or ItemType(book.weapons[key].name, slot="weapon")


def _make(book: Book, words: list[str], slot: str) -> Make:
    pluses = [word for word in words if word[0] == "+" and len(word) < 4 and int(word) <= _MOST_ENHANCEMENT]
    left = [word for word in words if word not in (*pluses[:1], *_MASTERWORK, "of", "and")]
    keys, unplayed = [], []
    while left:
        runs = (left[:count] for count in range(min(len(left), _WORDS_IN_A_NAME), 0, -1))
        key, run = next(((key, run) for run in runs if (key := _quality(book, run, slot))), ("", left[:1]))
        if key:
            keys.append(key)
        else:
            unplayed += run
        left = left[len(run) :]
    foes: list[str] = []
    if any(
        getattr(rule, "matches", "") == "target" for each in qualities_of(book, keys) for rule in each.rules
    ):
        foes, unplayed = unplayed, [] if unplayed else ["bane with no foe"]
    masterwork = bool(pluses) or any(word in _MASTERWORK for word in words)
    enhancement = int(pluses[0]) if pluses else 0
    return Make(enhancement, masterwork, tuple(dict.fromkeys(keys)), tuple(foes), tuple(unplayed))


def _quality(book: Book, words: list[str], slot: str) -> str:
    """Returns the key of a quality for this slot. Where several have one name, keys end in their slot."""
    keys = (book.qualities.named(each) for each in (words, [*words, "armor"], [*words, slot]))
    return next((key for key in keys if (found := book.qualities.get(key)) and slot in found.goes_on), "")


def qualities_of(book: Book, keys: list[str] | tuple[str, ...]) -> list[Quality]:
    return [found for key in keys if (found := book.qualities.get(key))]


def weapon_make(book: Book, name: str) -> Make:
    """Returns what the name of a sheet's weapon, or of one in an attack line, says besides its kind."""
    return _remembered(book, _weapon_make, name)


def _weapon_make(book: Book, name: str) -> Make:
    words = name_words(name)
    for before, run, after in _runs(words):
        spelling = "" if run[0][0] == "+" or run[-1][0] == "+" else squash("".join(run))
        if {spelling, spelling.removesuffix("s")} & book.weapon_type_names.keys():
            return _make(book, before + after, "weapon")
    return _make(book, words[:-1], "weapon")
