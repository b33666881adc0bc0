"""`!difficulty`: the monsters present, rated against the party."""

from bot.binding.binder import Binder
from bot.binding.refusals import no_character
from bot.commands.declaration import command
from bot.context.context import Context
from grammar.errors import Refusal
from rules.auto.appraisal import is_down
from rules.characters.difficulty import rate
from rules.characters.experience import xp_for_cr
from rules.creatures.creature import Creature
from rules.creatures.knowledge import is_listed
from rules.names import counted, listed
from rules.resolve.battle_map.spaces import is_armed_trap
from rules.state.encounter import PARTY, Combatant


def may_use_secrets(context: Context, combatant: Combatant) -> bool:
    """Tells whether an answer may rest on a combatant's secrets, as only one who knows them will read it."""
    alone = context.request.is_private or bool(context.fight and context.fight.hidden)
    return alone and context.is_gm and context.knowledge.sees(combatant)


def sides(context: Context) -> tuple[list[Creature], list[Creature]]:
    """Returns the party, and its foes that are still up. A secret trap counts only in a private answer."""
    if context.fight and context.fight.hidden:
        context.require_gm("weigh up hidden monsters")
    party, foes = [], []
    for each in context.scene.creatures():
        known = is_listed(each.combatant) or may_use_secrets(context, each.combatant)
        if each.combatant.team == PARTY:
            if not (each.is_object or each.has("dead")):
                party.append(each)
        elif known and (is_armed_trap(each.combatant) or not (is_down(each) or each.is_object)):
            foes.append(each)
    if not party:
        raise no_character("No characters are here.")
    if not foes:
        raise Refusal("The party has no foe here. `!add ogre` brings one.")
    return party, foes


def tell_who_may_know(context: Context, subject: str, result: str, lines: list[str]) -> None:
    """Answers with the result or, where it rests on hidden numbers, gives that to the GM alone."""
    hidden = next(filter(context.hidden, (each.id for each in context.encounter.combatants)), None)
    context.reply.title = result if hidden is None else subject
    if hidden is not None:
        context.reply.confide = True
        context.scene.note(result, hidden, "The answer is for the GM.")
    context.say(*filter(None, lines), about=hidden)


@command("difficulty", "", ("difficulty",), private=True, unsuggested=True, group="referee")
def difficulty(context: Context) -> None:
    """Rates the monsters present against the party, by their CRs and the characters' levels.

    Where monsters are hidden it tells the GM alone. `!simulate` fights it out.
    """
    Binder(context.text).finish("difficulty")
    party, foes = sides(context)
    party = [each for each in party if each.combatant.is_a_character]
    # What a creature summons is part of its own CR.
    foes = [each for each in foes if not each.has("summoned")]
    if not party:
        raise no_character("No characters are here.")
    if unlevelled := [each.name for each in party if not each.number("level")]:
        raise Refusal(f"That needs the level of {listed(unlevelled, 'and')}, as in `!set NAME level=3`.")
    crs = {each.name: _cr(each) for each in foes}
    rating = rate(context.book, [each.number("level") for each in party], list(crs.values()))
    if not rating.budgets:
        raise Refusal(f"{context.book.name} has no table of difficulties.")
    unrated = listed([name for name, cr in crs.items() if not xp_for_cr(context.book, cr)] or [""], "and")
    names, budgets = list(rating.budgets), list(rating.budgets.values())
    name = rating.name.title() or f"Beyond {names[-1].title()}"
    if xp_for_cr(context.book, rating.cr) < budgets[0]:
        name = f"Less than {name}"
    lines = [
        f"{rating.xp:,} XP of foes, against {counted(len(party), 'character')} of party level {rating.level}",
        " · ".join(f"{name.title()} {budget:,}" for name, budget in rating.budgets.items()),
        unrated and f"Not counted, for want of a CR: {unrated}. `!set NAME cr=3` gives one.",
    ]
    tell_who_may_know(context, "Difficulty", f"{name}: CR {rating.cr}" if rating.xp else "No rating", lines)


def _cr(foe: Creature) -> int | str:
    """Returns a foe's CR. A character on the other side counts as one less than its level."""
    if "cr" in foe.stats or not (foe.combatant.is_a_character and foe.number("level")):
        return foe.stats.get("cr", 0)
    return foe.number("level") - 1 or "1/2"
