"""A move's sums and tests, read for one play."""

from functools import lru_cache

from msgspec import Struct

from rules.book.schema.moves import Move
from rules.budget import spend
from rules.creatures.creature import Creature
from rules.creatures.knowledge import party_knows
from rules.creatures.routine import dropped, in_hand
from rules.creatures.speeds import speed
from rules.creatures.words import among_words, within
from rules.names import slug
from rules.state.play import Play
from rules.state.sheet import OPEN_SKILLS, skill_of_field
from rules.values.records import Test
from rules.values.sums import Part, Sum
from rules.values.terms import Term, total

ATTACK_BONUSES = ("melee-attack", "ranged-attack")
_LAND_SPEED = "land-speed"


def tries_key(play: Play) -> str:
    return f"tries {play.move} {play.target}"


def failed_tries_key(play: Play) -> str:
    return f"failed-tries {play.move} {play.target}"


def failures_key(play: Play) -> str:
    return f"failures {play.move}"


_COUNTS = {"tries": tries_key, "failed-tries": failed_tries_key, "failures": failures_key}


@lru_cache(1024)
def _tested(stat: str) -> Part:
    whose, _, name = stat.rpartition(".")
    return Part(1, whose, name, 0, ())


class SumReader(Struct, frozen=True):
    play: Play
    move: Move
    actor: Creature
    target: Creature | None
    # Once the die is cast: the check's total, and the number that it had to reach.
    total: int = 0
    dc: int = 0
    # The stat that the move rolls, where an attack line gives its bonus finished, with that bonus.
    line: dict[str, int] = {}

    def whose(self, part: Part) -> Creature | None:
        return self.actor if part.whose == "actor" else self.target if part.whose == "target" else None

    def stat(self, part: Part) -> str:
        """Returns the stat that a part comes down to, for this creature."""
        creature, move = self.whose(part), self.move
        key = getattr(self.play, part.name) if part.name in ("chosen", "opposed") else part.name
        if key in OPEN_SKILLS and skill_of_field(self.play.chosen) == key:
            return self.play.chosen
        if creature is None or key in creature.stats or (key in self.line and creature is self.actor):
            return key
        if part.name in OPEN_SKILLS or skill_of_field(part.name):
            return creature.field(key)
        if move.fallback in creature.stats and (key == move.skill or key in ATTACK_BONUSES):
            rests_on = f"{key}-ranks" if key == move.skill else "bab"
            if rests_on not in creature.stats:
                return move.fallback
        return creature.best(key, move.kin)

    def stats(self, written: Sum, creature: Creature | None) -> list[str]:
        return [self.stat(part) for part in written.parts if creature and self.whose(part) is creature]

    def skill(self, written: Sum) -> str:
        """Returns the skill that a sum adds, or an empty string. The book need not list a chosen one."""
        book = self.actor.book
        for part in written.parts:
            key = self.stat(part)
            unlisted = key and part.name in ("chosen", "opposed") and key not in book.stats
            if unlisted or key in book.skills or skill_of_field(key):
                return key
        return ""

    def terms(self, written: Sum) -> tuple[Term, ...] | None:
        """Returns a sum's terms, or None where it rests on an unknown defense or an absent target."""
        terms: list[Term] = []
        spend(1 + 3 * len(written.parts))
        for part in written.parts:
            if part.whose not in ("actor", "target"):
                terms.append(Term(part.name, part.scaled(self._of_the_play(part))))
                continue
            creature, key = self.whose(part), self.stat(part)
            if creature is None or (found := self._parts(creature, key)) is None:
                return None
            plain = part.sign > 0 and not part.scales
            terms += found if plain else [Term(creature.book.label(key), part.scaled(total(found)))]
        return tuple(terms)

    def _parts(self, creature: Creature, key: str) -> list[Term] | None:
        """Returns a stat's parts. What rests on land speed goes by that speed as effects have made it."""
        if key in self.line and creature is self.actor:
            return [Term(creature.book.label(key), self.line[key])]
        table = creature.book.tables.get(key)
        if not table or _LAND_SPEED not in (key, table.by):
            return creature.parts(key, self.move.kin)
        feet = speed(creature, usual=creature.number(_LAND_SPEED))
        row = creature.step(table, feet)
        value = row.total(lambda part: feet if part.name == table.by else creature.number(part.name))
        return [Term(creature.book.label(key), value)]

    def number(self, written: Sum) -> int:
        return total(self.terms(written) or ())

    def sheets_read(self, *sums: Sum) -> tuple[int, ...]:
        """Returns the creatures of which these sums add a stat that players would not know of a monster."""
        read = ((self.whose(part), part.name) for written in sums for part in written.parts)
        return tuple(who.id for who, stat in read if who and not party_knows(who, stat))

    def tested(self, test: Test) -> tuple[Creature | None, str]:
        """Returns the creature whose sheet a test reads, if it reads one, and the stat."""
        part = _tested(test.stat)
        return self.whose(part), part.name

    def sheets_tested(self, test: Test) -> tuple[int, ...]:
        """Returns what `sheets_read` does, for a test."""
        who, stat = self.tested(test)
        return (who.id,) if who and not party_knows(who, stat) else ()

    def _of_the_play(self, part: Part) -> int:
        if part.whose == "option":
            modifier = self.move.modifiers.get(part.name)
            value = self.play.options.get(part.name, modifier and modifier.value and modifier.value.default)
            return value if isinstance(value, int) else int(value is not None)
        if part.name == "own-total":
            target, keys = self.target, self.stats(self.move.against, self.target)
            return int(any(target and target.source(k, self.move.kin) != target.source(k) for k in keys))
        if part.name == "larger":
            return self.target.size - self.actor.size if self.target else 0
        if key_of := _COUNTS.get(part.name):
            return self.actor.combatant.tally.get(key_of(self.play), 0)
        if not part.name:
            return part.number
        figures = {
            "others": len(self.play.others),
            "self": int(self.play.target == self.play.actor),
            "total": max(0, self.total),
            "total-times-dc": max(0, self.total * self.dc),
        }
        return figures.get(part.name, 0)

    def holds(self, test: Test) -> bool:
        """Tells whether a test holds. One of what the sheet does not say fails, but a missing bonus is 0."""
        part = _tested(test.stat)
        creature, name = self.whose(part), part.name
        if part.whose == "target" and creature is None:
            return False
        word = test.is_ or test.is_not
        if creature and name != "wields":
            return creature.passes(test, name if word else self.stat(part))
        if word is None:
            return within(test, self._of_the_play(part))
        return among_words(test, word, self._wields(creature) if creature else self._given())

    def _wields(self, creature: Creature) -> tuple[str, ...]:
        """Returns the key and traits of the weapon in hand, with `nothing` for empty hands."""
        strike = in_hand(creature, self.play.weapon if creature is self.actor else "")
        if strike.weapon.name in dropped(creature):
            return ("nothing",)
        words = (slug(strike.type.name), *strike.type.traits) if strike.type.name else ()
        return (*words, "nothing") if "unarmed" in words else words

    def _given(self) -> tuple[str, ...]:
        """Returns the conditions that the target has from the actor, which a test reads as `given`."""
        effects = self.target.combatant.effects if self.target else ()
        return ("nothing", *(effect.name for effect in effects if effect.source == self.actor.id))
