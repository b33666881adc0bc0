"""Finding a ruleset's entries: by name, with typos, or by what they say."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from bot.lookup.questions import Fit, Questions, Subject, gist, lower_words
from bot.replies import classes, entries, moves
from bot.replies.spells import spell_lines
from rules.book.book import Book, Named
from rules.book.shipped import everyday_words
from rules.names import nearest, squash
from rules.offload import in_thread

_TYPO = 78
# With more filler words than this, what is typed is a question and no misspelt name.
_AROUND_A_NAME = 3
_OFFERED = 25
# An answer is sure if its phrases account for over this share of the question, and it leads by this much.
_SURE_SHARE, _SURE_LEAD = 0.5, 0.15
# Where two entries account for as much, a lead below this is the hints' alone.
_TIE = 0.5
# It is also sure if a phrase puts it this far ahead.
_CLEAR_LEAD = 1.5
# From this score and this lead, it is opened as a guess.
_LIKELY, _LIKELY_LEAD = 1.6, 0.3
# Below this score, words that fill no whole phrase are not even offered.
_HINTED = 1.0
# A page with this share of a sure answer's score is offered beside it.
_RIVAL = 0.4
# Below this score a page is not worth offering.
_NEAR = 0.5
# Many spells are named for everyday words, so one counts for less unless a spell is asked for.
_SPELL = 0.7
# What a use gains where its skill is named, and the share of its score that the skill then keeps.
_OF_THE_SKILL, _SKILL = 0.5, 0.7
_NO_FIT = Fit(0, 0, 0)

PageKind = Literal[
    "move", "condition", "entry", "skill", "setting", "option", "weapon", "ability", "spell", "class", "race"
]
_KINDS = {kind: kind for kind in get_args(PageKind)} | {"feat": "ability", "maneuver": "move"}


class Page(NamedTuple):
    kind: PageKind
    key: str
    name: str
    aliases: tuple[str, ...] = ()


class Answer(NamedTuple):
    """The pages that may be meant, best first."""

    pages: list[Page]
    sure: bool
    # They all bear the name that was typed.
    exact: bool = False
    # The first is in doubt, but worth opening.
    likely: bool = False


class Index:
    def __init__(self, book: Book) -> None:
        self.book = book
        records: dict[PageKind, Mapping[str, Named]] = {
            "move": book.typed_moves,
            "condition": book.conditions,
            "entry": book.entries,
            "skill": book.skills,
            "ability": book.abilities,
        }
        self.pages: list[Page] = []
        self.spellings: dict[str, list[Page]] = {}
        for kind, section in records.items():
            for key, record in section.items():
                self._shelve(Page(kind, key, record.name, record.aliases))
        for key, weapon in book.weapons.items():
            if weapon.types or weapon.gives:
                self._shelve(Page("weapon", key, weapon.name))
        for key in book.settings:
            self._shelve(Page("setting", key, key.replace("-", " ").capitalize()))
        for key, found in book.moves["attack"].modifiers.items():
            worth = found.roll or found.dc or found.miss_chance
            if worth and found.typed and not (found.value or found.ability or squash(key) in self.spellings):
                self._shelve(Page("option", key, key.replace("-", " ").capitalize()))

    def _shelve(self, page: Page) -> None:
        self.pages.append(page)
        for spelling in dict.fromkeys(map(squash, (page.key, page.name, *page.aliases))):
            self.spellings.setdefault(spelling, []).append(page)

    def lines(self, page: Page) -> list[str]:
        book, key = self.book, page.key
        match page.kind:
            case "move":
                return moves.move_lines(book, key)
            case "condition":
                return entries.condition_lines(book, book.conditions[key])
            case "entry":
                return entries.entry_lines(book, book.entries[key])
            case "skill":
                return entries.skill_lines(book, key)
            case "ability":
                return entries.ability_lines(book, key)
            case "weapon":
                return entries.weapon_lines(book, book.weapons[key])
            case "spell":
                return spell_lines(book, spell) if (spell := book.spells.get(key)) else []
            case "class":
                return classes.class_lines(book, book.classes[key])
            case "race":
                return classes.race_lines(book, book.races[key])
            case "option":
                return moves.option_lines(book, key)
        return [
            book.settings[key].text,
            f"It is {'on' if key in book.mechanisms else 'off'} here: `!rules {key}=on`.",
        ]

    def summary(self, page: Page) -> str:
        """Returns a few words on what the page is about."""
        lines = self.lines(page)
        return entries.summary(next((line for line in lines if line.endswith(".")), lines[0]))

    def named(self, typed: str) -> list[Page]:
        """Returns the pages of exactly this name. A name outranks an alias, and either an ability."""
        wanted = squash(typed)
        pages = sorted(
            self.spellings.get(wanted, []),
            key=lambda page: (page.kind == "ability", wanted not in _own_names(page)),
        )
        book = self.book
        if key := book.races.names.get(wanted):
            pages.append(Page("race", key, book.races[key].name))
        if (key := book.classes.names.get(wanted)) and book.classes[key].hit_die:
            pages.append(Page("class", key, book.classes[key].name))
        spell = book.spells.names.get(wanted)
        return [*pages, self._spell(spell)] if spell else pages

    def _spell(self, key: str) -> Page:
        spell = self.book.spells.get(key)
        return Page("spell", key, spell.name if spell else key)

    def nearly(self, typed: str) -> list[Page]:
        """Returns names that begin so, shortest first, and then those with a typo."""
        wanted, known = squash(typed), [*self.spellings, *self.book.spells.names]
        if not wanted:
            return []
        begun = sorted((spelling for spelling in known if spelling.startswith(wanted)), key=len)
        begun.sort(key=lambda spelling: spelling not in self.spellings)
        close = nearest(wanted, known, 5, _TYPO)
        swapped = [each for each in known if len(wanted) == len(each) > 3 and sorted(each) == sorted(wanted)]
        spellings = (*begun[:_OFFERED], *swapped, *close)
        return list(dict.fromkeys(page for spelling in spellings for page in self.named(spelling)))

    @cached_property
    def _questions(self) -> Questions:
        return in_thread(self._indexed)

    def _indexed(self) -> Questions:
        everyday = dict(everyday_words())
        # Of a move and a skill or an ability with one key, the words are the first one's.
        subjects = [
            Subject(
                (page.name, *page.aliases), everyday.pop(page.key, ()), "\n".join(self.lines(page)), page.key
            )
            for page in self.pages
        ]
        return Questions([*subjects, *(Subject((key,), (), "") for key in self.book.spells)])

    def _weighed(self, typed: str) -> list[tuple[Page, Fit]]:
        """Returns the best page of each name for a question, best first."""
        spells = 1.0 if {"spell", "cast"} & set(lower_words(typed)) else _SPELL
        fits = (
            fit if fit.at < len(self.pages) else fit._replace(score=fit.score * spells)
            for fit in self._questions.fits(typed)
        )
        found: dict[str, tuple[Page, Fit]] = {}
        for fit in sorted(self._towards_uses(list(fits)), key=lambda fit: -fit.score)[:_OFFERED]:
            past = fit.at - len(self.pages)
            page = self.pages[fit.at] if past < 0 else self._spell(list(self.book.spells)[past])
            found.setdefault(squash(page.name), (page, fit))
        return list(found.values())

    def _towards_uses(self, fits: list[Fit]) -> Iterator[Fit]:
        """Yields the fits again. A question that names a skill, and says more, is for one of its uses."""
        pages = {fit.at: self.pages[fit.at] for fit in fits if fit.at < len(self.pages)}
        skills = {at: page.key for at, page in pages.items() if page.kind == "skill"}
        named = {skills[fit.at]: fit for fit in fits if fit.share and fit.at in skills}
        for fit in fits:
            page = pages.get(fit.at)
            if page and page.kind == "move" and (skill := named.get(self.book.moves[page.key].skill)):
                yield fit._replace(score=fit.score + _OF_THE_SKILL, share=max(fit.share, skill.share))
            elif page and page.kind == "skill" and fit.share < 1:
                yield fit._replace(score=fit.score * _SKILL)
            else:
                yield fit

    def described(self, typed: str) -> list[Page]:
        """Returns the pages that account for every word, best first."""
        return [page for page, fit in self._weighed(typed) if fit.share == 1]

    def answer(self, typed: str) -> Answer:
        """Returns the pages that a name or a question may mean, and whether the first is beyond doubt."""
        if pages := self._by_name(typed):
            return Answer(pages, sure=True, exact=True)
        # Avrae's `!feat` and `!condition` arrive as a first word.
        typed = re.sub("^(?:feat|condition) (?!of )", "", typed)
        weighed = [(page, fit) for page, fit in self._weighed(typed) if fit.score >= _NEAR]
        pages = [page for page, _ in weighed]
        best, second = (*(fit for _, fit in weighed), _NO_FIT, _NO_FIT)[:2]
        if best.share < 1 and (slip := self._by_slip(typed)).pages:
            return slip._replace(pages=list(dict.fromkeys((*slip.pages, *pages))))
        if not best.share and best.score < _HINTED:
            pages = []
        if not pages:
            pages = [self.pages[at] for at in self._questions.holding(typed)]
            return Answer(pages, len(pages) == 1)
        lead = best.score - second.score
        accounts = best.share > _SURE_SHARE and (best.share > second.share or lead >= _TIE)
        if best.share > 0 and lead >= (_SURE_LEAD if accounts else _CLEAR_LEAD):
            # Beside a sure answer, only a page that fits nearly as well is worth a button.
            close = (page for page, fit in weighed if fit.score >= best.score * _RIVAL)
            return Answer(list(close), sure=True)
        return Answer(pages, sure=False, likely=best.score >= _LIKELY and lead >= _LIKELY_LEAD)

    def _by_slip(self, typed: str) -> Answer:
        """Returns the pages whose name was cut short or misspelt."""
        words = [word for word in gist(typed) if word not in _KINDS]
        wanted = squash("".join(words))
        if len(lower_words(typed)) > len(words) + _AROUND_A_NAME:
            return Answer([], sure=False)
        # A slip seldom changes the first letter, and a word that the entries themselves use is none.
        near = [
            page
            for page in self.nearly(wanted)
            if any(squash(name)[:1] == wanted[0] for name in (page.key, page.name, *page.aliases))
        ]
        begun = {page.name for page in near if squash(page.name).startswith(wanted)}
        unknown = len(wanted) > 3 and not all(map(self._questions.knows, words))
        return Answer(near, len(begun) == 1 if begun else unknown)

    def _by_name(self, typed: str) -> list[Page]:
        """Returns the pages named, as in `prone`, `what is prone?` or, to say which kind, `fly spell`."""
        words = gist(typed)
        kind = next((word for word in (*words[-1:], *words[:1]) if word in _KINDS), "")
        # The words of "what spell is he casting" make a name only with its middle left out.
        if kind and " ".join(words) not in " ".join(lower_words(typed)):
            return self.named(typed)
        spellings = (typed, " ".join(words), " ".join(words).removesuffix("s"))
        if pages := next(filter(None, map(self.named, spellings)), []):
            return pages
        if not kind:
            return []
        for said in (lower_words(typed), words):
            pages = self.named(" ".join(word for word in said if word != kind))
            if pages:
                return sorted(pages, key=lambda page: page.kind != _KINDS[kind])
        return []

    def search(self, typed: str) -> list[Page]:
        """Returns every page that may be meant, best first."""
        described = (page for page, _ in self._weighed(typed))
        return list(dict.fromkeys((*self.named(typed), *self.nearly(typed), *described)))


def _own_names(page: Page) -> tuple[str, str]:
    return squash(page.key), squash(page.name)


def index_of(book: Book) -> Index:
    """Returns the book's index, which is kept with the book and so goes when that does."""
    index: Index = book.memo.get(Index) or book.memo.setdefault(Index, Index(book))
    return index
