"""The check that every name in a race, a class, a choice or a kit leads somewhere."""

from grammar.errors import Refusal
from grammar.special import parse_special
from rules.book.book import Book
from rules.book.schema.characters import Benefits, CharacterChoice, CharacterClass
from rules.book.shipped import shipped_section
from rules.book.validation.records import among, readable
from rules.state.sheet import CLASS_SAVES, skill_of_field
from rules.values.sums import Sum


def check_characters(book: Book, whole: bool = False) -> None:
    """Refuses a fault in what a house file has changed of these sections or, if `whole`, in any of it."""
    if book.choices.own and "feat" not in book.choices:
        raise Refusal("choices.feat: It cannot be removed. `levels = []` gives nobody a feat.")
    for shelf in (book.races, book.classes, book.choices, book.spell_tables, book.kits):
        if not (whole or shelf.own):
            continue
        for key in shelf:
            if whole or shelf.own.get(key) != shipped_section(shelf.section).get(key):
                _check(book, f"{shelf.section}.{key}", shelf[key])


def _check(book: Book, where: str, entry: object) -> None:
    skills = getattr(entry, "skills", ())
    among(f"{where}.skills", (key for key in skills if not skill_of_field(key)), book.skills, "skill")
    if isinstance(entry, Benefits):
        among(f"{where}.choices", entry.choices, book.choices, "choice")
        for texts in entry.features.values():
            parse_special(", ".join(texts))
    if isinstance(entry, CharacterClass) and entry.hit_die:
        _check_class(book, where, entry)
    if isinstance(entry, CharacterChoice):
        among(f"{where}.among", [entry.among], book.choices, "choice")
        _check_by_level(f"{where}.spells-at", entry.spells_at)
        for key, option in entry.options.items():
            among(
                f"{where}.options.{key}.needs",
                option.needs,
                {*readable(book), *book.classes},
                "stat or class",
            )
            _check(book, f"{where}.options.{key}", option)


def _check_class(book: Book, where: str, entry: CharacterClass) -> None:
    if not entry.bab:
        raise Refusal(f'{where}: It needs the key `bab`, as in `bab = "level*3/4"`.')
    _check_by_level(f"{where}.bab", entry.bab)
    among(f"{where}.good-saves", entry.good_saves, CLASS_SAVES, "save")
    if casting := entry.casting:
        if not casting.slots:
            raise Refusal(f'{where}.casting: It needs the key `slots`, as in `slots = "wizard"`.')
        among(f"{where}.casting", (casting.slots, casting.known), book.spell_tables, "spell table")
        among(f"{where}.casting.list", [casting.list], book.classes, "class")


def _check_by_level(where: str, written: Sum) -> None:
    if written.die or any(part.name not in ("", "level") for part in written.parts):
        raise Refusal(f"{where}: a sum here reads only `level`, as in `level*3/4`.")
