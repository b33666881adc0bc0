"""A server's own creatures and prepared encounters."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.binding import bestiary_names, combatants
from bot.binding.binder import Binder
from bot.commands.creatures.creatures import add_monsters, show_and_join
from bot.commands.creatures.seating import refuse_lookalike
from bot.commands.declaration import command
from bot.context.command import Slot
from bot.context.context import Context
from bot.context.secrecy import require_sight
from bot.replies.fight import name_list
from bot.store.bestiary import BestiaryEntry, SavedCreature
from bot.store.changes import BestiaryChange
from grammar.command import quoted
from grammar.errors import Refusal
from rules.creatures.knowledge import is_listed
from rules.names import squash, suggestion
from rules.scene import arrivals
from rules.state.encounter import Combatant
from rules.state.sheet import Sheet

_LISTED = 80


@command(
    "bestiary",
    "[WORDS], or save|load|delete NAME",
    ("bestiary", "bestiary red dragon", "bestiary save Bridge Ambush", "bestiary load Bridge Ambush"),
    slots=(
        Slot("action", "list, save, load or delete", among=("list", "save", "load", "delete")),
        Slot("name", "A creature, or a name for all the monsters here", choices="monster", written='"{}"'),
    ),
)
def bestiary(context: Context) -> None:
    """Finds creatures by name, or saves one or a prepared encounter for this server and brings it back.

    `save` takes the creature of that name, or else all the monsters present and the map. Whoever saved an
    entry, a manager or the GM role may replace or delete it. One with anything hidden is kept from players.
    """
    binder = Binder(context.text)
    first = binder.at(0)
    handlers = {"save": _save, "load": _load, "delete": _delete}
    verb = first.text.lower() if first else "list"
    if verb == "list" or verb in handlers:
        binder.take(0)
    name = binder.phrase()
    if verb not in handlers and (verb == "list" or _containing(name, bestiary_names.public_names(context))):
        verb = "list"
    elif verb not in handlers or not name:
        raise Refusal("It looks like `!bestiary list`, or `!bestiary save|load|delete NAME`.")
    binder.finish('bestiary save "Bridge Ambush"')
    if verb == "list":
        _list(context, name)
    else:
        handlers[verb](context, arrivals.tidy_name(name))


def _list(context: Context, words: str) -> None:
    shelf, known = context.store.bestiary.shelf(context.server), bestiary_names.visible_names(context)
    mine = [name for name, user in shelf.secret.items() if context.trusted or user == context.speaker.id]
    private = context.request.kind == "slash"
    names = [*shelf.public.values(), *(f"{name} (secret)" for name in mine if private)]
    names = _containing(words, names)
    others = (
        sorted(set(_containing(words, bestiary_names.public_names(context))) - set(names)) if words else []
    )
    context.reply.title, context.reply.ephemeral = "This server's bestiary", True
    if names or not others:
        context.say(
            ", ".join(names) or "Nothing is listed. `!bestiary save NAME` keeps a creature or an encounter."
        )
    if others:
        more = f" and {len(others) - _LISTED} more" if len(others) > _LISTED else ""
        context.say(f"With the bot: {', '.join(others[:_LISTED])}{more}.")
    if mine and not private:
        context.say("`/bestiary` also shows you the secret entries.")
    context.say(f"`!add` and `!monster` know {len(set(known.values())):,} names in all.")
    if not words:
        context.say("`!bestiary dragon` finds them by a word.")


def _containing(words: str, names: Iterable[str]) -> list[str]:
    names = list(names)
    return bestiary_names.with_every_word(words, names) or [
        name for name in names if words.casefold() in name.casefold()
    ]


def _require_keeper(context: Context, entry: BestiaryEntry, doing: str) -> None:
    if entry.user != context.speaker.id and not context.trusted:
        raise Refusal(f"Only whoever saved that entry, a manager or the GM role may {doing} it.")


def _creature(context: Context, name: str) -> Combatant | None:
    """Returns the creature of that name, or the first of several, as Goblin 1 is for `goblin`."""
    alike = (c for c in context.encounter.combatants if combatants.stem_and_number(c.name)[0] == squash(name))
    return arrivals.named(context.encounter, name) or next(alike, None)


def _chosen(context: Context, name: str, one: Combatant | None) -> list[Combatant]:
    if one and one.owner not in ("", context.speaker.id):
        raise Refusal(f"{one.name} is another player's character.")
    if not (one and one.owner):
        context.require_gm("save monsters")
    if not (chosen := [one] if one else [c for c in context.encounter.combatants if not c.owner]):
        raise Refusal(f"There is no {name} here, and no monster to save. `!add` or `!import` some first.")
    return chosen


def _save(context: Context, name: str) -> None:
    named, store = _creature(context, name), context.store.bestiary
    chosen = _chosen(context, name, named)
    if named:
        name = named.name if squash(named.name) == squash(name) else named.name.rstrip("0123456789 ")
    if old := store.own(context.server, name):
        _require_keeper(context, old, "replace")
        refuse_lookalike(name, old)
    else:
        store.require_room(context.server, context.speaker.id, context.trusted)
    shadows, secret = not old and bestiary_names.entry_named(context, name), context.hidden(chosen[0].id)
    # Groups are numbered afresh, as a group's name gets longer each time that it is added.
    labels = {group: group and f"#{at}" for at, group in enumerate(dict.fromkeys(c.group for c in chosen))}
    creatures = tuple(
        SavedCreature(Sheet(name if named else c.name, c.stats), labels[c.group], portrait=c.portrait)
        for c in chosen
    )
    if (grid := context.encounter.grid) and not named:
        require_sight(context, chosen, "save the map")
        pairs = zip(creatures, chosen, strict=True)
        first, *others = (replace(saved, square=c.square, unrevealed=c.unrevealed) for saved, c in pairs)
        creatures = (replace(first, grid=replace(grid, trail=None, area=(), idle=False)), *others)
        secret |= any(c.unrevealed for c in chosen)
    store.save(
        context.server, BestiaryEntry(name, creatures, context.speaker.id, secret, context.speaker.name)
    )
    _note_change(context, name, old, secret)
    context.reply.title, context.reply.ephemeral = f"{'Replaced' if old else 'Saved'} {name}", secret
    if not named:
        context.say(f"It holds {name_list(chosen)}{', and the map' if grid else ''}.")
    if shadows:
        context.say(f"On this server it takes the place of the usual one, which is now `usual {name}`.")
    if secret:
        context.say("It is secret: only you, managers and the GM role can see or load it.")
    context.say(f"`!bestiary load {quoted(name)}` brings it in, unhurt.")


def _note_change(context: Context, name: str, old: BestiaryEntry | None, secret: bool) -> None:
    now = context.store.bestiary.digest(context.server, name)
    context.keep.changes.append(BestiaryChange(old.user if old else context.speaker.id, name, old, now))
    if secret:
        context.keep.logged_as = "A change to the bestiary"


def _missing(context: Context, name: str) -> Refusal:
    """Returns the refusal for an unknown name. It may be public, so it suggests nothing secret."""
    return Refusal(f"The bestiary has no {name}.{suggestion(name, bestiary_names.public_names(context))}")


def _load(context: Context, name: str) -> None:
    context.require_gm("add monsters")
    if not (saved := bestiary_names.entry_named(context, name)):
        bestiary_names.refuse_if_several(context, name)
        raise _missing(context, name)
    bestiary_names.credit(context, saved)
    ids = add_monsters(context, list(saved.creatures), saved.name)
    shown = [c for c in map(context.scene.combatant, ids) if is_listed(c)]
    context.reply.title = f"Added {name_list(shown) if shown else saved.name}"
    show_and_join(context, ids)


def _delete(context: Context, name: str) -> None:
    if not (seen := bestiary_names.entry_named(context, name)):
        raise _missing(context, name)
    if not (entry := context.store.bestiary.own(context.server, name)):
        raise Refusal(f"{seen.name} comes with the bot, and is not this server's to delete.")
    _require_keeper(context, entry, "delete")
    context.store.bestiary.delete(context.server, name)
    _note_change(context, name, entry, entry.secret)
    context.reply.title, context.reply.ephemeral = f"Deleted {entry.name} from the bestiary", entry.secret
    context.say("`!undo` brings it back. Any that are at a table stay there.")
