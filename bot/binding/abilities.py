"""`ABILITY [TARGET…] [±N] [dc=N] [as NAME] [force]`, bound to a play."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.item_uses import bind_item, take_item
from bot.binding.moves import bind
from bot.binding.options import bind_options
from bot.binding.spells import bind_cast, take_shape
from bot.context.context import Context
from grammar.command import Item
from grammar.errors import Refusal
from rules.creatures.abilities import OF_AN_ITEM, Owned, from_text
from rules.creatures.creature import Creature
from rules.creatures.derived_stats import remembering
from rules.names import listed, longest, squash
from rules.resolve.abilities import DISTANCE, USE, is_used, use_play
from rules.resolve.counters import Lacking
from rules.state.belongings import GEAR
from rules.state.encounter import Combatant
from rules.state.play import Play


@remembering
def usable(creature: Creature) -> dict[str, Owned]:
    """Returns the creature's abilities by each spelling: whole, by an alias, or by the first or last word."""
    found: dict[str, Owned] = {}
    lists = {owned.ability.lists for owned in creature.abilities}
    for owned in sorted(creature.abilities, key=lambda owned: not is_used(owned)):
        words = owned.name.split() or [owned.name]
        short = [words[0], words[-1]] if is_used(owned) and not owned.ability.option else []
        short += [owned.name.removesuffix(word) for word in lists]
        found = (
            dict.fromkeys(map(squash, (*short, *owned.ability.aliases, owned.key or owned.name)), owned)
            | found
        )
    return found | {squash(owned.name): owned for owned in creature.abilities}


def owners(context: Context, words: Sequence[str], more_than: int = 0) -> list[Combatant]:
    """Returns those whom the speaker may play, and who have an ability that these words begin with.

    Its name has to take `more_than` so many of them.
    """
    found = []
    for creature in context.preview.creatures():
        if creature.abilities and context.controls(creature.combatant):
            name, count = longest(words, _spellings(creature))
            owned = usable(creature)[name] if count > more_than else None
            if owned and (is_used(owned) or _is_asked_about(owned, words[count:])):
                found.append(creature.combatant)
    return found


def ability_begun(context: Context, words: Sequence[str]) -> str:
    """Returns those of the first words that name an ability which one of the speaker's creatures can use."""
    for creature in (context.preview.creature(each.id) for each in owners(context, words)):
        name, count = longest(words, _spellings(creature))
        if is_used(usable(creature)[name]):
            return " ".join(words[:count])
    return ""


@remembering
def _spellings(creature: Creature) -> dict[str, str]:
    return {name: name for name in usable(creature)}


def _is_asked_about(owned: Owned, rest: Sequence[str]) -> bool:
    """Other bots have commands such as `!run`, so a feat's name is ours only where it is an action."""
    return not owned.ability.feat and (not rest or not owned.key or bool(owned.ability.classes))


def bind_use(context: Context, binder: Binder) -> list[Play]:
    """Binds an ability's name and its targets. Its user is the usual actor, or the only one who has it."""
    if not (first := binder.at(binder.first)):
        raise Refusal(
            "Use what? It looks like `!use breath party` or `!use rage`. `!status NAME` lists abilities."
        )
    words = binder.run(binder.first) or [first.text]
    named, able = combatants.named_actor(context, binder), owners(context, words)
    actor = named or _usual_actor(context)
    if not named and len(able) == 1 and actor not in able:
        actor = able[0]
    actor = actor or combatants.actor(context, binder)
    user = context.preview.creature(actor.id)
    start = binder.first
    own = {name: name for name, found in usable(user).items() if not found.text.endswith(OF_AN_ITEM)}
    least = 1 + max(binder.match(start, names)[1] for names in (own, context.book.ability_names))
    # Any sheet may borrow the book's ability, but an item that it carries comes first.
    if piece := take_item(
        context, binder, user, 1 + binder.match(start, own)[1] if GEAR in user.stats else least
    ):
        return [bind_item(context, binder, user, piece)]
    owned = _owned(context, binder, user)
    if "casting" in owned.ability.option_for:
        binder.items += [Item("word", owned.key), Item("word", "as"), Item("quoted", user.name)]
        return bind_cast(context, binder)
    if owned.ability.option or owned.ability.allows or owned.ability.strikes:
        return [_as_a_move(context, binder, user, owned)]
    words_of = {squash(word): word for word in owned.ability.choices}
    choice = take_shape(owned.ability.does, binder) or " ".join(dict.fromkeys(binder.names(words_of)))
    options = bind_options(context, USE, binder)
    dc, force, bonus = binder.number("dc", "vs"), binder.flag("force"), binder.bonus()
    binder.flag("on", "at")
    play = use_play(user, owned, combatants.last_targets(context, binder, f"use {owned.name} goblin"), dc)
    if choice and play.power:
        play = replace(play, power=replace(play.power, choice=choice))
    return [replace(play, options=options, bonus=bonus, force=force)]


def _usual_actor(context: Context) -> Combatant | None:
    """Returns who acts when nobody is named, if that creature is at the table already."""
    with suppress(Refusal):
        found = combatants.actor(context.in_book(context.book), Binder(""))
        return context.encounter.find(found.id)
    return None


def _owned(context: Context, binder: Binder, user: Creature) -> Owned:
    book, known = context.book, usable(user)
    if not binder.at(at := binder.first):
        raise Refusal("Which ability? It looks like `!use rage`.")
    spelling, count = binder.match(at, _spellings(user))
    key, longer = binder.match(at, book.ability_names)
    if count < longer:
        # The sheet lacks it, so it has only the book's figures.
        ability = book.abilities[key]
        if ability.feat and ability.within:
            ability = book.abilities[ability.within]
        lists_any = any(not each.text.endswith(OF_AN_ITEM) for each in user.abilities)
        if (
            not ability.option
            and (context.hidden(user.id) or lists_any)
            and not any(i.text.lower() == "force" for _, i in binder.left("word"))
        ):
            raise Lacking(f"{user.name}'s sheet has no {ability.name.lower()}.", user)
        owned, count = from_text(book, ability.name), longer
    elif count:
        owned = known[spelling]
    else:
        names = listed([o.name for o in user.abilities if is_used(o)] or ["none"], "and")
        has = "" if context.hidden(user.id) else f" It has: {names}."
        raise Refusal(f"{user.name} has no such ability or item to use.{has}")
    binder.take(at, count)
    if not is_used(owned) and not owned.ability.allows:
        if owned.ability.left and not context.hidden(user.id):
            raise Refusal(f"{owned.name.capitalize()} is no action. For the GM: {owned.ability.left}")
        how = (
            "is played by itself"
            if not owned.shown_only
            else "gives no save and DC to roll, so it is for the GM"
        )
        text = "" if context.hidden(user.id) else owned.ability.text
        raise Refusal(f"{owned.name.capitalize()} {how}. {text}".strip())
    return owned


def _as_a_move(context: Context, binder: Binder, user: Creature, owned: Owned) -> Play:
    """Binds an ability that is an attack's option, or a move of the book, with all that the move takes."""
    like = use_play(user, owned, [])
    if (
        like.move not in context.book.moves
        or not like.options.keys() <= context.book.moves[like.move].modifiers.keys()
    ):
        raise Refusal(f"{context.book.name} plays {owned.name} in its own way: see `!rule {owned.name}`.")
    binder.items += [Item("word", option) for option in like.options if option != DISTANCE]
    bound = bind(context, like.move, binder, user.combatant, like.full or bool(owned.ability.splashes))
    return replace(
        bound, full=like.full, weapon=like.weapon or bound.weapon, options=like.options | bound.options
    )
