"""Picking a feat or another option, with its prerequisites checked, and giving one up."""

from collections.abc import Iterator
from functools import cached_property

from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.companions import companion_rules
from rules.book.schema.characters import Option
from rules.creatures.abilities import own, written_in
from rules.creatures.build import FEAT, Build, Pick, ability_score, key_for, options_of, stored_picks
from rules.creatures.creature import Creature
from rules.names import listed
from rules.state.encounter import Combatant
from rules.state.sheet import ABILITIES, Stats


def creature_of(book: Book, stats: Stats) -> Creature:
    """Returns a character with this sheet, and with no wounds or effects."""
    return Creature(book, Combatant(0, "", stats, owner="player"))


class Picker(Build):
    """A sheet of choices, and what it may pick next."""

    @cached_property
    def creature(self) -> Creature:
        return creature_of(self.book, self.stats)

    def options(self, choice: str) -> dict[str, Option]:
        return options_of(self.book, choice)

    def option(self, pick: Pick) -> Option:
        """Returns a pick's option, or a bare one for a feat that was typed and that the book lacks."""
        return self.options(pick.choice).get(pick.key) or Option(pick.key.replace("-", " ").capitalize())

    def name(self, pick: Pick) -> str:
        return self.option(pick).name + (f" ({pick.subject})" if pick.subject else "")

    @cached_property
    def _held(self) -> set[str]:
        """Every name by which a prerequisite may ask for something that it has."""
        texts = [*self.features(), *(self.name(pick) for pick in self.picks)]
        trained = (f"{word.removesuffix('s')} proficiency" for word in self.creature.words("proficient"))
        names = (*texts, *(text.partition("(")[0] for text in texts), *trained, *self.allowed)
        return {*map(key_for, names), *(owned.key for owned in self.creature.abilities)}

    def lacks(self, pick: Pick) -> list[str]:
        """Returns each prerequisite that it does not meet. With no subject yet, one for any will do."""
        option, others = self.option(pick), self.options(pick.choice)
        short = (key for key, least in option.needs.items() if self._figure(key, pick.choice) < least)
        found = [f"{self.book.label(key)} {option.needs[key]}" for key in short]
        for key in option.after:
            alike = pick.subject and key in others and others[key].of == option.of
            name = key.replace("-", " ") + (f" ({pick.subject})" if alike else "")
            if key_for(name) not in self._held:
                found.append(name)
        return found

    def _figure(self, key: str, choice: str) -> int:
        if key in ABILITIES:
            return self.creature.score(key) or 0
        if key == "level":
            return self.level_for.get(choice, self.level)
        return self.levels.get(key, 0) if key in self.book.classes else self.creature.number(key)

    def why_not(self, pick: Pick) -> str:
        """Returns why it cannot make this pick, whether or not it has room for one."""
        choice, option, name = self.book.choices[pick.choice], self.option(pick), self.name(pick)
        if lacking := self.lacks(pick):
            return f"{name} needs {listed(lacking, 'and')}."
        if choice.raises == "one":
            return "" if self._has(pick) else f"{name} has not been picked, so it cannot be raised."
        settled = pick.subject or not option.of
        return (
            f"{name} is on the sheet already." if settled and self._has(pick) and not option.repeats else ""
        )

    def _has(self, pick: Pick) -> bool:
        choices = self.book.choices
        if pick.key in choices[FEAT].options and self._is_a_feat(key_for(self.name(pick))):
            return True
        # A school is neither opposed twice, nor both favored and opposed.
        return any(
            (choices[other.choice].among or other.choice) == (choices[pick.choice].among or pick.choice)
            or {choices[other.choice].spells, choices[pick.choice].spells} == {"slot", "opposed"}
            for other in self.picks
            if other[1:] == pick[1:]
        )

    def _is_a_feat(self, key: str) -> bool:
        trained = key.endswith("-proficiency") and key in self._held
        return trained or key in map(key_for, self.creature.words("feats"))

    def is_played(self, pick: Pick) -> bool:
        """Tells whether the option does anything that the bot plays."""
        option, choice = self.option(pick), self.book.choices[pick.choice]
        if option.scores or option.spells or option.choices or option.skills or choice.step or choice.spells:
            return True
        texts = [text for each in option.features.values() for text in each] or [option.name.lower()]
        found = (own(self.book, written) for written in written_in(", ".join(texts)))
        return any(not each.shown_only or each.key in companion_rules().options for each in found)

    def offered(self, choice: str) -> Iterator[Pick]:
        """Yields each option that it could pick. One may still need its subject."""
        return (pick for key in self.options(choice) if not self.why_not(pick := Pick(choice, key)))

    def with_pick(self, pick: Pick) -> Stats:
        if why := self.why_not(pick):
            raise Refusal(why)
        if pick.choice not in self.open_picks():
            raise Refusal(f"There is no {self.book.choices[pick.choice].name.lower()} left to pick.")
        return self._written([*self.picks, pick], pick, 1)

    def without_pick(self, pick: Pick) -> Stats:
        """Returns the sheet without the pick, and without any further picks that it had given."""
        kept = list(self.picks)
        kept.remove(pick)
        after = Picker(self.book, self._written(kept, pick, -1))
        return after._written(after.picks, pick, 0)

    def check_change(self, stats: Stats) -> None:
        """Refuses a change that leaves a pick without a prerequisite which it had."""
        after = Picker(self.book, stats)
        for pick in after.picks:
            if lost := [each for each in after.lacks(pick) if pick not in self.picks or not self.lacks(pick)]:
                raise Refusal(f"{after.name(pick)} needs {listed(lost, 'and')}, so give that up first.")

    def _written(self, picks: list[Pick], changed: Pick, times: int) -> Stats:
        """Returns the sheet with these picks, and with one's scores added so many times."""
        typed = dict(stored_picks(self.stats))
        lists: dict[str, list[str]] = {"feats": [], "choices": []}
        for pick in picks:
            kind = "" if pick.choice == FEAT else f"{pick.choice.replace('-', ' ')}: "
            name = self.name(pick) if pick.choice == FEAT else pick.key.replace("-", " ")
            subject = f" ({pick.subject})" if pick.subject and kind else ""
            lists["choices" if kind else "feats"].append(typed.get(pick) or f"{kind}{name}{subject}".lower())
        scores = self.option(changed).scores.items()
        stats = self.stats | {key: ability_score(self.stats, key) + by * times for key, by in scores}
        stats |= {key: ", ".join(texts) for key, texts in lists.items()}
        return {key: value for key, value in stats.items() if value != ""}
