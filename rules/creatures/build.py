"""A sheet of choices: its levels in each class, what it has picked, and all that those give it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rules.book.book import Book
from rules.book.schema.characters import Benefits, CharacterChoice, Option
from rules.creatures.abilities import written_in
from rules.creatures.class_levels import classes_text
from rules.names import slug, squash
from rules.state.sheet import NO_SCORE, Stats

# The choice whose picks a sheet keeps under `feats`. It keeps all others under `choices`.
FEAT = "feat"
# More than any character makes. A house file's options may give choices in a circle.
_MOST_PICKS = 200
_PICK = re.compile(r"(?:([^:]*):)?([^(]*)(?:\((.*)\))?")


class Pick(NamedTuple):
    choice: str
    key: str
    # The weapon, skill or school that it is for.
    subject: str = ""


class Source(NamedTuple):
    """A race, a class or a picked option, with the level that it goes by and the class that it is from."""

    gives: Benefits
    level: int
    of_class: str = ""
    pick: Pick | None = None


def is_built(stats: Stats) -> bool:
    """Tells a sheet of choices from one that stays as it was typed."""
    return stats.get("built") == "yes"


def has_half_level(stats: Stats) -> bool:
    return str(stats.get("level")).endswith(".5")


def ability_score(stats: Stats, ability: str) -> int:
    """Returns a score as the sheet has it, before any effect. One that it lacks counts as 10."""
    written = stats.get(ability, NO_SCORE)
    return written if isinstance(written, int) else 10 if written == NO_SCORE else 10 + 2 * int(written)


def ability_modifier(stats: Stats, ability: str) -> int:
    return ability_score(stats, ability) // 2 - 5


def written_classes(book: Book, stats: Stats) -> dict[str, int]:
    """Returns each class that the sheet names, with the level beside it or else 0."""
    found: Counter[str] = Counter()
    for name, level in re.findall(r"([^\W\d][^\d,/]*)(\d{0,3})", classes_text(stats)):
        found[book.classes.names.get(squash(name), slug(name))] += int(level or 0)
    return dict(found)


def levels_by_class(book: Book, stats: Stats) -> dict[str, int]:
    """Returns its level in each class. The last class has whatever the others leave of the sheet's level."""
    written, levels = written_classes(book, stats), {}
    left = int(float(stats.get("level", sum(written.values()) or 1)))
    for at, (key, level) in enumerate(written.items(), 1):
        levels[key] = left if at == len(written) else min(level or 1, left)
        left -= levels[key]
    return {key: level for key, level in levels.items() if level}


def options_of(book: Book, key: str) -> dict[str, Option]:
    """Returns a choice's options, with those that it takes from another."""
    return book.remembered(key, _options, key)


def _options(book: Book, key: str) -> dict[str, Option]:
    choice = book.choices[key]
    others = book.choices[choice.among].options if choice.among in book.choices else {}
    tags = {*choice.tags}
    return {
        name: each for name, each in others.items() if not tags or tags & {name, *each.tags}
    } | choice.options


def key_for(name: str) -> str:
    """Returns a feat's or an option's name as its key is spelt."""
    return slug(name.replace("'", ""))


def entries_of(text: str) -> list[str]:
    """Returns the entries of a list, in which a comma in brackets divides nothing."""
    return [entry.strip() for entry in re.findall(r"(?:\([^()]*\)|[^,])+", text) if entry.strip()]


def stored_picks(stats: Stats) -> Iterator[tuple[Pick, str]]:
    """Yields each pick that a sheet keeps, with its text, whether or not anything lets it have them."""
    for stat in ("feats", "choices"):
        for entry in entries_of(str(stats.get(stat, ""))):
            if (found := _PICK.match(entry)) and found[2].strip():
                yield Pick(key_for(found[1] or FEAT), key_for(found[2]), found[3] or ""), entry


class Build:
    """What a sheet's race, classes and picks come to. A class with no table in the book gives nothing."""

    def __init__(self, book: Book, stats: Stats) -> None:
        self.book, self.stats = book, stats
        self.levels = levels_by_class(book, stats)
        self.level = sum(self.levels.values())
        tabled = (key for key in self.levels if key in book.classes and book.classes[key].hit_die)
        self.classes = {key: book.classes[key] for key in tabled}
        # The class of each Hit Die. A half-level may bring the next one early.
        self.dice = [key for key in self.classes for _ in range(self.levels[key])]
        early = has_half_level(stats) and "half-levels" in book.mechanisms
        self.dice += self.dice[-1:] if early else []
        self.hit_dice = self.level + early
        self.race = book.races.get(book.races.names.get(squash(str(stats.get("race", ""))), ""))
        everyone = Benefits(
            "", choices={key: each.levels for key, each in book.choices.items() if each.levels}
        )
        self.sources = [
            *([Source(self.race, self.level)] if self.race else []),
            *(Source(each, self.levels[key], key) for key, each in self.classes.items()),
            Source(everyone, self.hit_dice),
        ]
        # For each choice: how many picks it allows, and the level that its options go by.
        self.allowed: Counter[str] = Counter()
        self.level_for: dict[str, int] = {}
        self.picks: list[Pick] = []
        self._take_picks()

    def _take_picks(self) -> None:
        """Takes the stored picks that each source allows. A picked option is a source in its turn."""
        waiting: dict[str, list[Pick]] = defaultdict(list)
        for pick, _ in stored_picks(self.stats):
            waiting[pick.choice].append(pick)
        for source in self.sources:
            for key, levels in source.gives.choices.items():
                count = sum(level <= source.level for level in levels)
                if not count or key not in self.book.choices or len(self.picks) > _MOST_PICKS:
                    continue
                self.allowed[key] += count
                self.level_for[key] = max(self.level_for.get(key, 0), source.level)
                options = options_of(self.book, key) if waiting[key] else {}
                taken, waiting[key] = waiting[key][:count], waiting[key][count:]
                self.picks += taken
                self.sources += [
                    Source(options[pick.key], source.level, source.of_class, pick)
                    for pick in taken
                    if pick.key in options
                ]
        # A feat that was typed counts, with or without room for it.
        self.picks += waiting[FEAT]

    def open_picks(self) -> dict[str, int]:
        """Returns how many picks are still to be made of each choice that has any."""
        return dict(self.allowed - Counter(pick.choice for pick in self.picks))

    def features(self) -> list[str]:
        """Returns its abilities and feats as a sheet writes them, but for those kept under `feats`."""
        found: list[str] = []
        within: dict[str, Counter[str]] = defaultdict(Counter)
        for source in self.sources:
            choice = self.book.choices[source.pick.choice] if source.pick else None
            if choice and choice.within:
                bonuses = within[choice.within]
                raised = [*bonuses] if choice.raises == "earlier" else []
                bonuses.update(dict.fromkeys((*raised, source.gives.name.lower()), choice.step))
            elif not source.pick or (choice and source.pick.choice != FEAT):
                found += _features_of(source, choice)
        for name, bonuses in within.items():
            clauses = (f"{each} {bonus:+}" if bonus else each for each, bonus in bonuses.items())
            found.append(f"{name} ({', '.join(clauses)})")
        return found

    def words(self, key: str) -> list[str]:
        """Returns all its class `skills`, or all that it is `proficient` with."""
        return list(dict.fromkeys(word for source in self.sources for word in getattr(source.gives, key)))


def _features_of(source: Source, choice: CharacterChoice | None) -> list[str]:
    gives, subject = source.gives, source.pick and source.pick.subject
    latest = {
        " ".join(each.name for each in written_in(text)): text
        for level in sorted(gives.features, key=int)
        for text in gives.features[level]
        if int(level) <= source.level
    }
    texts = list(latest.values())
    if choice and isinstance(gives, Option):
        own = gives.features or gives.choices or gives.skills or gives.scores or choice.spells
        texts = texts if own else [gives.name.lower()]
    return [f"{text} ({subject})" if subject else text for text in texts]
