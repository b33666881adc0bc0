"""This turn's rolls that a spent point can still change: a play's dice, a typed amount, or a plain roll."""

from collections.abc import Callable
from itertools import groupby, islice
from typing import NamedTuple

from msgspec.structs import replace

from bot.binding.binder import Binder
from bot.context import history
from bot.context.context import Context
from bot.context.randomness import QueuedDice, Recorder
from bot.store.entries import PlainRoll, Row
from grammar.dice import parse_roll
from grammar.errors import Refusal
from rules.creatures.creature import Creature
from rules.dice import roll
from rules.mechanisms.aviona.hero_amounts import is_amount
from rules.mechanisms.rolled_dice import RolledDie, dice_of, neediest, same_turn
from rules.state.record import Record


class PlayedDice(NamedTuple):
    """Some of the dice of one command's plays."""

    row: Row
    dice: list[RolledDie]


class TypedAmount(NamedTuple):
    """Damage or healing from `!dmg` or `!heal`."""

    row: Row
    record: Record


class RecentRolls:
    """The rolls that one hero may still spend a point on."""

    def __init__(self, context: Context, hero: Creature) -> None:
        self.context, self.hero = context, hero
        self.records = list(history.this_turn(context))
        # On an open table: the id of the newest row that is too old to count as this turn.
        self._past = 0
        if not context.fight:
            count = same_turn(context.book, (record.play for _, record in self.records), hero.id)
            self._past = max((row.id for row, _ in self.records[count:]), default=0)
            del self.records[count:]

    def dice(self, wanted: Callable[[RolledDie], bool]) -> PlayedDice | None:
        """Returns the wanted dice of the newest command that has any."""
        for _, found in groupby(self.records, lambda pair: pair[0].id):
            pairs = list(found)
            if dice := [die for _, r in pairs for die in dice_of(self.context.scene, r) if wanted(die)]:
                return PlayedDice(pairs[0][0], dice)
        return None

    def own_d20s(self, purpose: str) -> PlayedDice | None:
        """Returns the hero's newest d20s that were rolled for this purpose or, with none, for any."""
        return self.dice(lambda d: d.owner == self.hero.id and d.sides == 20 and purpose in ("", d.purpose))

    def amount(self, wanted: Callable[[Record], bool], after: PlayedDice | None) -> TypedAmount | None:
        """Returns the newest wanted amount, if it is newer than those dice."""
        newer = (TypedAmount(*pair) for pair in self.records if not after or pair[0].id > after.row.id)
        return next((found for found in newer if is_amount(found.record) and wanted(found.record)), None)

    def is_own(self, record: Record) -> bool:
        """Tells whether the speaker, or the hero's player, typed it."""
        row = history.first_row(self.context, record)
        return bool(row and row.user in (self.context.speaker.id, self.hero.combatant.owner))

    def with_saves(self, record: Record) -> list[Record]:
        """Returns an amount's record, followed by those of the saves that came with it."""
        row = record.origin and record.origin[0]
        found = (r for _, r in history.this_turn(self.context) if r.origin and r.origin[0] == row)
        return sorted(found, key=lambda each: each.origin or (0, 0))

    def plain(self, after: PlayedDice | TypedAmount | None) -> Row | None:
        """Returns a newer roll of the speaker's that has no record, such as `!r`."""
        context, past = self.context, max(self._past, after.row.id if after else 0)
        fight = context.fight.number if context.fight else 0
        for row in islice(context.store.log.latest(context.place.channel), history.REACH):
            entry = row.entry
            if row.id <= past or entry.fight != fight or not history.in_this_turn(context, row):
                break
            # What `!begin` rolls is the monsters', and not the GM's character's.
            monsters = row.kind == "change" and all(sides == 20 for sides, _ in entry.dice)
            rolled = entry.plain or (entry.dice and not monsters and not entry.records)
            if rolled and row.user == context.speaker.id and not row.undone:
                context.reply.secret |= entry.secret
                return row
        return None


def meant_die(binder: Binder, rolled: PlayedDice, hero: Creature, example: str = "hero add 2") -> RolledDie:
    """Returns the die of the strike whose number was typed, or else the one that a point helps most."""
    dice = rolled.dice
    if number := binder.take_first("number"):
        dice = [die for die in dice if str(die.check.number + 1) == number.text]
    binder.finish(example)
    if not dice:
        raise Refusal("That strike has no such roll.")
    return neediest(dice, hero.id)


def total_again(context: Context, plain: PlainRoll, label: str = "hero point") -> None:
    """Totals a plain roll again on the faces that it holds, and rolls any more that it needs."""
    queued = QueuedDice(context.dice)
    queued.queue = [face for _, face in plain.dice]
    dice = Recorder(queued)
    rolled = roll(parse_roll(plain.text).expression, dice)
    total = rolled.total + plain.added
    context.reply.title, context.reply.total = f"{context.speaker.name} rolls {total}", total
    context.keep.plain = replace(plain, dice=tuple(dice.rolled))
    context.say(f"{rolled.text}{f' + {plain.added} {label}' if plain.added else ''} = {total}")
