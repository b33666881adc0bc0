"""The uses of a hero point that change a roll: each finds the die that is meant, and judges it again."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.commands.moves.recent_rolls import PlayedDice, RecentRolls, TypedAmount, meant_die, total_again
from bot.context import history
from bot.context.context import Context
from bot.replies.creatures import line
from bot.replies.fight import name_list
from grammar.errors import Refusal
from rules.creatures.creature import Creature
from rules.mechanisms.aviona import hero_amounts as amounts
from rules.mechanisms.aviona.hero_dice import (
    TEN,
    check_reroll,
    intercepted,
    roll_bonus,
    take_strike,
)
from rules.mechanisms.aviona.hero_points import HeroUse, with_point
from rules.mechanisms.rolled_dice import RolledDie, dice_of
from rules.state.play import Play
from rules.state.record import Record

# The words that pick a die, by what it was rolled for.
_PURPOSES = {
    "damage": ("damage", "dmg"),
    "confirm": ("confirm", "confirmation", "crit", "critical"),
    "miss": ("concealment", "miss"),
}


def _purpose(binder: Binder) -> str:
    """Takes the word for one kind of die, and returns its purpose or an empty string."""
    binder.flag("the", "to")
    purpose = next((purpose for purpose, words in _PURPOSES.items() if binder.flag(*words)), "")
    binder.flag("chance")
    binder.flag("roll", "initiative", "init", "save")
    return purpose


def _deal_again(recent: RecentRolls, typed: TypedAmount, asked: Play, amount: int) -> None:
    context, scene = recent.context, recent.context.scene
    context.keep.replayed = True
    context.reply.secret |= typed.row.entry.secret
    context.keep.records += amounts.deal_again(scene, recent.with_saves(typed.record), asked, amount)
    targets = [scene.creature(id) for id in amounts.amount_targets(asked)]
    what = " ".join((*asked.harm.types, "damage to")).replace("area ", "") if asked.harm else "healing for"
    context.reply.title = f"{amount} {what} {name_list([target.combatant for target in targets])}"
    if not asked.harm:
        for target in targets:
            scene.note(line(target, scene.encounter, False), target.id, line(target, scene.encounter, True))


def _add(context: Context, binder: Binder, hero: Creature, purpose: str = "") -> None:
    recent, purpose = RecentRolls(context, hero), purpose or _purpose(binder)
    use: HeroUse = "damage" if purpose == "damage" else "roll"

    def helps(die: RolledDie) -> bool:
        fits = die.sides == (0 if use == "damage" else 20) and purpose in ("", die.purpose)
        return fits and die.owner == hero.id

    def dealt(record: Record) -> bool:
        asked = record.play
        meant = use == "damage" or (not purpose and amounts.has_dice(asked))
        hurts_others = bool(asked.harm) and amounts.amount_targets(asked) != (hero.id,)
        return meant and hurts_others and recent.is_own(record)

    rolled = recent.dice(helps)
    typed = recent.amount(dealt, rolled)
    if purpose in ("", "damage") and (plain := recent.plain(typed or rolled)):
        binder.finish("hero add")
        amount, arithmetic = roll_bonus(context.scene, hero)
        if kept := plain.entry.plain:
            total_again(context, replace(kept, added=kept.added + amount))
        else:
            context.reply.title = f"add {amount} to “{plain.entry.title}”"
    elif typed and (harm := typed.record.play.harm):
        binder.finish("hero add damage")
        amount, arithmetic = roll_bonus(context.scene, hero)
        _deal_again(recent, typed, amounts.with_added(typed.record.play, amount), harm.amount + amount)
    elif rolled:
        die = meant_die(binder, rolled, hero)
        amount, arithmetic = roll_bonus(context.scene, hero)
        helped = with_point(die.record.play, use, die.slot, hero.id, amount)
        history.judge_again(context, rolled.row, die.record, helped)
    else:
        what = {"": "d20", "damage": "damage"}.get(purpose, "such")
        raise Refusal(f"{hero.name} has no {what} roll this turn to add to.")
    context.scene.note(f"Hero point: {arithmetic} = {amount}", hero.id)


def _ten(context: Context, binder: Binder, hero: Creature) -> None:
    recent, purpose = RecentRolls(context, hero), _purpose(binder)
    rolled = recent.own_d20s(purpose)
    plain = None if purpose else recent.plain(rolled)
    if plain and any(sides == 20 for sides, _ in (plain.entry.plain or plain.entry).dice):
        binder.finish("hero ten")
        if kept := plain.entry.plain:
            tens = tuple((sides, TEN if sides == 20 else face) for sides, face in kept.dice)
            total_again(context, replace(kept, dice=tens))
        else:
            context.reply.title = f"the d20 of “{plain.entry.title}” counts as {TEN}"
        return
    if not rolled:
        raise Refusal(f"{hero.name} has no {'such' if purpose else 'd20'} roll this turn to change.")
    die = meant_die(binder, rolled, hero)
    history.judge_again(context, rolled.row, die.record, die.record.play, die.kept(TEN))


def _reroll(context: Context, binder: Binder, hero: Creature) -> None:
    recent, purpose, own = RecentRolls(context, hero), _purpose(binder), binder.flag("mine", "me", "own")
    theirs = binder.flag("foe", "opponent", "enemy", "theirs", "them")
    named = any(binder.left("word", "quoted")) and combatants.one(context, binder, "hero reroll goblin").id
    own, theirs = own or named == hero.id, theirs or named not in (False, hero.id)

    def wanted(die: RolledDie) -> bool:
        if die.purpose != purpose and (purpose or not die.sides):
            return False
        if named or own:
            return die.owner == (named or hero.id)
        foe = die.check.roller.combatant.team != hero.combatant.team
        caused = foe and die.record.play.harm is not None and recent.is_own(die.record)
        sides = (die.record.play.actor, die.check.play.actor, die.check.play.target)
        return (caused or hero.id in sides) and not (theirs and die.owner == hero.id)

    def touches(record: Record) -> bool:
        suffered = record.play.harm is not None and hero.id in amounts.amount_targets(record.play)
        meant = purpose == "damage" or not (purpose or named)
        whose = (suffered and not own) or (recent.is_own(record) and not theirs)
        return meant and whose and amounts.has_dice(record.play)

    rolled = recent.dice(wanted)
    typed = recent.amount(touches, rolled)
    if not theirs and purpose in ("", "damage") and (plain := recent.plain(typed or rolled)):
        binder.finish("hero reroll")
        if kept := plain.entry.plain:
            total_again(context, replace(kept, dice=()))
        else:
            context.reply.title = f"“{plain.entry.title}” does not count, so roll it again"
    elif typed:
        binder.finish("hero reroll damage")
        _deal_again(recent, typed, typed.record.play, amounts.rolled_again(context.scene, typed.record.play))
    elif rolled:
        die = meant_die(binder, rolled, hero)
        if not context.is_gm:
            check_reroll(context.scene, die, hero)
        kept_faces = die.kept(context.dice.roll(1, die.sides)[0] if die.sides else None)
        history.judge_again(context, rolled.row, die.record, die.record.play, kept_faces)
    else:
        raise Refusal("There is no such roll this turn. For a foe's, name it: `!hero reroll goblin`.")


def _cancel(context: Context, binder: Binder, hero: Creature) -> None:
    binder.flag("crit", "critical", "hit")
    rolled = RecentRolls(context, hero).dice(lambda die: die.check.play.target == hero.id and die.critical)
    if not rolled:
        raise Refusal(f"{hero.name} has taken no recent critical hit.")
    die = meant_die(binder, rolled, hero)
    spared = with_point(die.record.play, "no-critical", die.check.slot, hero.id)
    history.judge_again(context, rolled.row, die.record, spared)


def _intercept(context: Context, binder: Binder, hero: Creature) -> None:
    """Puts the hero in an ally's place, on the same dice, if the last thing done was to attack or hurt it."""
    ally = any(binder.left("word", "quoted")) and combatants.one(context, binder, "hero intercept Bram").id
    recent = RecentRolls(context, hero)
    if not (recent.records and _intercept_last(binder, recent, ally or None)):
        binder.finish("hero intercept Bram")
        context.reply.title = f"{hero.name} gets in the way"
        context.say(f"Aim that attack or spell at {hero.name} instead.")


def _intercept_last(binder: Binder, recent: RecentRolls, ally: int | None) -> bool:
    """Aims the last attack or damage at the hero, and tells whether it was one that can be."""
    context, hero, (row, record) = recent.context, recent.hero, recent.records[0]
    first = recent.with_saves(record)[0]
    if amounts.is_amount(first) and (harm := first.play.harm):
        binder.finish("hero intercept Bram")
        if first.play.others or first.play.actor == hero.id or ally not in (None, first.play.actor):
            return False
        _deal_again(recent, TypedAmount(row, first), replace(first.play, actor=hero.id), harm.amount)
        return True
    if not (aimed := intercepted(context.book, record.play, hero.id, ally)):
        return False
    if aimed.full:
        _intercept_strike(context, binder, hero, PlayedDice(row, [*dice_of(context.scene, record)]))
    else:
        binder.finish("hero intercept Bram")
        history.judge_again(context, row, record, aimed)
    return True


def _intercept_strike(context: Context, binder: Binder, hero: Creature, rolled: PlayedDice) -> None:
    hits = [die for die in rolled.dice if die.purpose == "damage" and die.check.play.target != hero.id]
    if not hits:
        raise Refusal("That full attack has no hit left to get in the way of.")
    die, scene = meant_die(binder, rolled._replace(dice=hits), hero), context.scene
    traded = replace(die.record.play, traded=(*die.record.play.traded, die.check.number))
    # The other strikes have been reported already.
    with scene.unreported():
        history.judge_again(context, rolled.row, die.record, traded)
    context.keep.records.append(take_strike(scene, die, hero.id))
    if ally := die.check.target and scene.creature(die.check.target.id):
        shown, veiled = (line(ally, scene.encounter, hidden) for hidden in (False, True))
        scene.note(f"Spared that strike: {shown}", ally.id, f"Spared that strike: {veiled}")


USES: dict[str, Callable[[Context, Binder, Creature], None]] = {
    "add": _add,
    "damage": partial(_add, purpose="damage"),
    "ten": _ten,
    "reroll": _reroll,
    "cancel": _cancel,
    "intercept": _intercept,
}
