"""Which die a hero point is meant for, and the play judged again with it."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from bot import casting, recall
from bot.binder import Binder
from bot.context import Context
from bot.plain_rolls import total_again
from bot.store.log import Row
from grammar.errors import Refusal
from rules import faces
from rules.apply import damage_kind
from rules.blow import blow
from rules.check import Check, Play, Verdict
from rules.creature import Creature
from rules.events import Checked
from rules.influence import current
from rules.mechanisms.hero_points import Use, with_point
from rules.play import Record, replay
from rules.scene import Scene

_TEN = 10


class Die(NamedTuple):
    """One roll within a recent play."""

    row: Row
    record: Record
    check: Check
    verdict: Verdict
    # What it was rolled for, as the record keeps its faces.
    purpose: str
    owner: int | None
    went_well: bool

    @property
    def critical(self) -> bool:
        return damage_kind(self.check, self.verdict) == "critical"

    @property
    def damage(self) -> int:
        """What its strike's damage dice show."""
        name = f"{self.check.number} damage d"
        return sum(sum(shown) for key, shown in self.record.faces.items() if key.startswith(name))

    def kept(self, face: int | None = None) -> faces.Kept:
        """The record's faces with this die changed, or left to be rolled again."""
        name = f"{self.check.number} {self.purpose} d"
        kept = {key: shown for key, shown in self.record.faces.items() if not key.startswith(name)}
        if self.check.against.die:
            # After a tie, only the last pair counts.
            pair = (faces.key(purpose, 20) for purpose in ("roll", "opposing"))
            kept |= {key: kept[key][-1:] for key in pair if key in kept}
        return kept | ({f"{name}20": [face]} if face else {})


class _Ones:
    def roll(self, count: int, sides: int) -> list[int]:
        return [1] * count


def _dice_of(context: Context, row: Row, record: Record) -> Iterator[Die]:
    """Read off a rehearsal of the play, which rolls and changes nothing."""
    rehearsal = Scene(context.book, context.encounter, _Ones())
    try:
        replay(rehearsal, record, record.play)
    except Refusal:
        return
    for event in rehearsal.events:
        if not isinstance(event, Checked):
            continue
        check, verdict = event.check, event.verdict
        won = bool(verdict.success) == (check.move.roller == "actor")
        if event.caption and "parries" in check.move.traits:
            yield Die(row, record, check, verdict, "parry", check.roll.owner, won)
        if event.caption or check.play.move != record.play.move:
            continue
        if check.roll.die == 20:
            purpose = "roll" if check.play.actor == record.play.actor else "opposing"
            yield Die(row, record, check, verdict, purpose, check.roll.owner, won)
        if check.against.die:
            yield Die(row, record, check, verdict, "opposing", check.against.owner, not won)
        if blow(check, damage_kind(check, verdict)):
            yield Die(row, record, check, verdict, "damage", check.actor.id, True)


def _latest(context: Context, wanted: Callable[[Die], bool]) -> list[Die]:
    """The wanted dice of the newest play that has any."""
    for row, record in recall.recent(context):
        if found := [die for die in _dice_of(context, row, record) if wanted(die)]:
            return found
    return []


def _one(binder: Binder, dice: list[Die], hero: Creature) -> Die:
    """The strike that was named; else the one that most needs it: the hero's miss, or a foe's best hit."""
    numbers = list(binder.left("number"))[:1]
    for at, item in numbers:
        binder.take(at)
        dice = [die for die in dice if str(die.check.number + 1) == item.text]
    binder.finish("hero add 2")
    if not dice:
        raise Refusal("That strike has no such roll.")
    return max(
        dice,
        key=lambda die: (
            die.owner == hero.id,
            die.went_well != (die.owner == hero.id),
            die.owner != hero.id and die.critical,
            -die.damage if die.owner == hero.id else die.damage,
        ),
    )


def _plain_roll(context: Context, dice: list[Die]) -> Row | None:
    """A newer roll of the speaker's that is no play, such as `!r` or `!dmg`."""
    fight = context.fight.number if context.fight else 0
    for row in islice(context.store.log.latest(context.place.channel), recall.REACH):
        entry = row.entry
        if (dice and row.id <= dice[0].row.id) or entry.fight != fight:
            break
        # A monster's initiative is rolled by the GM, and is not the GM's character's.
        monsters = entry.veiled and all(sides == 20 for sides, _ in entry.dice)
        played = any(not record.play.harm for record in entry.records)
        mine = row.user == context.speaker.id
        if (entry.dice or entry.plain) and mine and not (played or monsters or row.undone):
            context.out.secret |= entry.secret
            return row
    return None


def _judge(context: Context, die: Die, play: Play | None = None, kept: faces.Kept | None = None) -> None:
    recall.judge_again(context, die.row, die.record, play or die.record.play, kept)


def _add(context: Context, binder: Binder, hero: Creature, use: Use = "roll") -> None:
    dice = _latest(
        context, lambda die: die.owner == hero.id and (die.purpose == "damage") == (use == "damage")
    )
    plain = _plain_roll(context, dice)
    if not dice and not plain:
        raise Refusal(f"{hero.name} has no recent {'d20' if use == 'roll' else use} roll to add to.")
    die = None if plain else _one(binder, dice, hero)
    binder.finish("hero add")
    charisma = current(hero, "cha") or 0
    rolled = context.scene.roll(
        f"{hero.number('hero-dice') or 1}d6{f'{charisma:+}' if charisma else ''}", "hero"
    )
    amount = max(0, rolled.total)
    if die:
        _judge(context, die, with_point(die.record.play, use, die.check.number, hero.id, amount))
    elif plain and (kept := plain.entry.plain):
        total_again(context, replace(kept, added=kept.added + amount))
    elif plain:
        context.out.title = f"add {amount} to “{plain.entry.title}”"
    context.scene.note(f"Hero point: {rolled.text} = {amount}", hero.id)


def _add_damage(context: Context, binder: Binder, hero: Creature) -> None:
    _add(context, binder, hero, "damage")


def _ten(context: Context, binder: Binder, hero: Creature) -> None:
    dice = _latest(context, lambda die: die.owner == hero.id and die.purpose != "damage")
    plain = _plain_roll(context, dice)
    if plain and any(sides == 20 for sides, _ in (plain.entry.plain or plain.entry).dice):
        binder.finish("hero ten")
        if kept := plain.entry.plain:
            tens = tuple((sides, _TEN if sides == 20 else face) for sides, face in kept.dice)
            total_again(context, replace(kept, dice=tens))
        else:
            context.out.title = f"the d20 of “{plain.entry.title}” counts as {_TEN}"
        return
    if not dice:
        raise Refusal(f"{hero.name} has no recent d20 roll to change.")
    die = _rolled(_one(binder, dice, hero))
    _judge(context, die, kept=die.kept(_TEN))


def _rolled(die: Die) -> Die:
    if die.purpose == "roll" and die.check.taken:
        raise Refusal("No die was rolled for that.")
    return die


def _reroll(context: Context, binder: Binder, hero: Creature) -> None:
    damage, own = binder.flag("damage", "dmg"), binder.flag("mine", "me", "own")
    theirs = binder.flag("foe", "opponent", "enemy", "theirs", "them")
    named = any(binder.left("word", "quoted")) and casting.one(context, binder, "hero reroll goblin").id

    def wanted(die: Die) -> bool:
        play = die.record.play
        if (die.purpose == "damage") != damage:
            return False
        if named or own:
            return die.owner == (named or hero.id)
        caused = bool(play.harm) and die.row.user == context.speaker.id
        return (caused or hero.id in (play.actor, play.target)) and not (theirs and die.owner == hero.id)

    dice = _latest(context, wanted)
    if not named and not theirs and (plain := _plain_roll(context, dice)):
        binder.finish("hero reroll")
        if kept := plain.entry.plain:
            total_again(context, replace(kept, dice=()))
        else:
            context.out.title = f"“{plain.entry.title}” does not count, so roll it again"
        return
    if not dice:
        raise Refusal("There is no such recent roll. For a foe's, name it: `!hero reroll goblin`.")
    die = _rolled(_one(binder, dice, hero))
    roller = context.encounter.find(die.owner)
    if (
        roller
        and roller.id != hero.id
        and roller.owner
        and not context.is_gm
        and die.check.play.target != hero.id
    ):
        raise Refusal(f"A hero point rerolls your own die or an opponent's, and {roller.name} is an ally.")
    _judge(context, die, kept=die.kept())


def _cancel(context: Context, binder: Binder, hero: Creature) -> None:
    binder.flag("crit", "critical", "hit")
    blows = _latest(context, lambda die: die.record.play.target == hero.id and die.critical)
    if not blows:
        raise Refusal(f"{hero.name} has taken no recent critical hit.")
    die = _one(binder, blows, hero)
    _judge(context, die, with_point(die.record.play, "no-critical", die.check.number, hero.id))


def _intercept(context: Context, binder: Binder, hero: Creature) -> None:
    """The same dice are tried on the hero, where the last play was one attack on an ally."""
    ally = any(binder.left("word", "quoted")) and casting.one(context, binder, "hero intercept Bram").id
    binder.finish("hero intercept Bram")
    for row, record in islice(recall.recent(context), 1):
        play = record.play
        aimed = play.target not in (None, hero.id) and play.actor != hero.id and ally in (False, play.target)
        if aimed and not play.full and play.move in context.book.moves and not play.chosen:
            recall.judge_again(context, row, record, replace(play, target=hero.id, vs=None))
            return
    context.out.title = f"{hero.name} gets in the way"
    context.say(f"Aim that attack or spell at {hero.name} instead.")


USES: dict[str, Callable[[Context, Binder, Creature], None]] = {
    "add": _add,
    "damage": _add_damage,
    "ten": _ten,
    "reroll": _reroll,
    "cancel": _cancel,
    "intercept": _intercept,
}
