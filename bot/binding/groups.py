"""A skill use or a hazard for several at once: each one rolls, or each one is tended."""

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.moves import bind
from bot.binding.options import option_names
from bot.binding.phrasing import SMALL, is_small
from bot.context.context import Context
from rules.book.schema.moves import Move
from rules.names import squash
from rules.resolve.weighing import weigh
from rules.scene.hidden_facts import HiddenFact
from rules.state.encounter import PARTY, Combatant
from rules.state.play import Play

_NOT_NAMES = frozenset({"vs", "dc", "force", "take", *SMALL})
_BEFORE_A_ROLLER = ("for", "the", "and")


def bind_for_each(context: Context, key: str, binder: Binder, actor: Combatant | None = None) -> list[Play]:
    """Binds a move for its actor or, where the line names a group, for each of them."""
    move = context.book.moves[key]
    named = actor or combatants.named_actor(context, binder)
    if not _is_for_groups(move):
        return [bind(context, key, binder, named)]
    if "tends" in move.traits and not move.against_each:
        healer = named or combatants.actor(context, binder)
        if len(patients := _take_names(context, key, binder, at_least=2)) > 1:
            play = bind(context, key, binder, healer, target=patients[0])
            return _those_who_can(context, [replace(play, target=each.id) for each in patients])
        return [bind(context, key, binder, healer, target=next(iter(patients), None))]
    if "tends" in move.traits:
        return [_without_the_actor(bind(context, key, binder, named))]
    rollers = [] if named else _take_rollers(context, key, binder)
    if not rollers:
        return [bind(context, key, binder, named)]
    for each in rollers:
        context.require_control(each)
    play = bind(context, key, binder, rollers[0])
    aimed_at = (play.target, *play.others)
    return _those_who_can(
        context, [replace(play, actor=c.id) for c in rollers if c.id not in aimed_at] or [play]
    )


def _without_the_actor(play: Play) -> Play:
    """Takes the actor off the list of targets if it has others, as each further target raises the DC."""
    if play.target is None:
        return play
    first, *others = sorted((play.target, *play.others), key=lambda id: id == play.actor)
    return replace(play, target=first, others=tuple(id for id in others if id != play.actor))


def _is_for_groups(move: Move) -> bool:
    return bool(move.skill or move.unlisted) and {"maneuver", "weapon", "aids"}.isdisjoint(move.traits)


def _take_rollers(context: Context, key: str, binder: Binder) -> list[Combatant]:
    """Takes `party` or, for a move with no target, several names. One name will do for a hazard."""
    move = context.book.moves[key]
    if move.target == "none":
        return _take_names(context, key, binder, at_least=2 if move.skill else 1)
    at = next((at for at, item in binder.left("word") if item.text.lower() == PARTY), None)
    # On a monster's turn the party is whom it acts against.
    if at is None or combatants.is_a_monsters_turn(context):
        return []
    return combatants.several(context, binder, at)


def _take_names(context: Context, key: str, binder: Binder, at_least: int) -> list[Combatant]:
    """Takes everyone whom the line names, if that is the party or at least so many.

    Nobody is taken after a word such as `over`, as in `jump over the ogre`.
    """
    before, team = list(binder.items), False
    found: dict[int, Combatant] = {}
    options, here = option_names(context, key), combatants.present(context)
    for at, item in binder.left("word", "quoted"):
        word, as_option = squash(item.text), binder.match(at, options)[1]
        if word in _BEFORE_A_ROLLER and at + 1 < len(binder.items):
            binder.take(at)
        elif is_small(binder, at):
            break
        elif as_option <= binder.match(at, here)[1] and word not in _NOT_NAMES:
            team |= word == PARTY
            if word in here or not as_option:
                found |= {each.id: each for each in combatants.several(context, binder, at)}
    if team or len(found) >= at_least:
        return list(found.values())
    binder.items[:] = before
    return []


def _those_who_can(context: Context, plays: list[Play]) -> list[Play]:
    """Leaves out the plays that would be refused and says why, unless that is all of them."""
    weighed = [weigh(context.preview, play) for play in plays]
    refused = [each for each in weighed if not each.check and not isinstance(each.bar, HiddenFact)]
    if len(refused) == len(plays):
        return plays
    context.footnotes += (each.bar for each in refused)
    return [each.play for each in weighed if each not in refused]
