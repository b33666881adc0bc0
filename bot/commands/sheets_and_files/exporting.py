"""A creature, or a channel's encounter, as a file."""

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.commands.declaration import command
from bot.commands.sheets_and_files import archive
from bot.commands.sheets_and_files.archive import FORMAT, Archive
from bot.context.arrivals import Arrival
from bot.context.command import Slot
from bot.context.context import Context
from bot.context.followers import seat_followers
from bot.messages.reply import File
from bot.replies.fight import name_list
from bot.store.characters import SavedCharacter
from bot.store.scrubbing import without
from grammar.errors import Refusal
from rules.creatures.knowledge import is_listed, without_secret_zones
from rules.creatures.riding import MOUNTED
from rules.fight.seats import rounds_left
from rules.names import counted, slug
from rules.resolve.summons import is_summoned
from rules.scene import Scene
from rules.scene.arrivals import followers_of, named
from rules.state.belongings import belongings_in
from rules.state.encounter import EMPTY, Combatant, Effect, Encounter

_TRAVELS = ("stats", "owner", "portrait", *archive.CARRIED_FIELDS)


@command(
    "export",
    "[NAME]",
    ("export", "export Mira"),
    slots=(Slot("name", "A character or creature. Leave it out for the encounter", choices="target"),),
    private=True,
)
def export(context: Context) -> None:
    """Gives a character, a creature or the whole encounter as a file that `!import` reads back.

    With no name it holds this channel's table, rules and log. Hidden monsters go to the GM alone.
    """
    binder = Binder(context.text)
    name = binder.phrase()
    binder.finish("export Mira")
    if name.lower() in ("", "encounter"):
        _encounter(context)
    else:
        _creature(context, _named(context, name))


def _named(context: Context, name: str) -> Combatant:
    if found := named(context.encounter, name):
        return found
    if saved := context.own_character(name):
        return _as_saved(context, saved)[0]
    if found := combatants.briefly(context, Binder(f'"{name}"'), 0):
        return found
    raise combatants.nobody(context, name)


def _as_saved(context: Context, saved: SavedCharacter) -> list[Combatant]:
    """Returns a character and its followers as they would come to an empty table, each with the id 0."""
    alone = Scene(context.book, EMPTY, context.dice)
    id = Arrival(saved.character.sheet, context.speaker.id, saved=saved).seat(alone, context.place.channel)
    seat_followers(alone, context.store.characters, id, context.place.channel)
    return [replace(each, id=0) for each in alone.encounter.combatants]


def _followers(context: Context, master: Combatant) -> list[Combatant]:
    """Returns the followers that are part of a character: as they are here or, if left behind, as saved."""
    here = [each for each in followers_of(context.encounter, master.id) if not is_summoned(each)]
    if not (character := context.store.characters.get(master.character)):
        return here if master.owner else []
    seats = {each.character: each for each in here}
    saved = _as_saved(context, SavedCharacter(master.character, character))[1:]
    return [seats.get(each.character, each) for each in saved]


def _veiled(context: Context, effect: Effect) -> Effect:
    """Returns an effect without the DC and dice of the hidden monster that gave it, unless the GM asks."""
    user = effect.power.user if effect.power else None
    gone = user is not None and not context.encounter.find(user) and context.fight and context.fight.hidden
    secret = (context.hidden(user) or gone) and not context.is_gm
    return replace(effect, power=None, course=None) if secret else effect


def _alone(context: Context, c: Combatant) -> Combatant:
    """Returns a creature as a file holds it. A duration becomes the rounds left, and its holds are let go."""
    others = [other.id for other in context.encounter.combatants if other.id != c.id]
    effects = tuple(
        replace(_veiled(context, e), source=None, expiry=None, rounds=rounds_left(context.scene, e))
        for e in (without(context.book, context.encounter, others, context.dice).find(c.id) or c).effects
        if e.foe is None and e.name != MOUNTED
    )
    return replace(Combatant(1, c.name), effects=effects, **{name: getattr(c, name) for name in _TRAVELS})


def _creature(context: Context, c: Combatant) -> None:
    hidden = context.hidden(c.id)
    context.bound.add(c.id)
    if hidden:
        context.require_gm(f"export {c.name}")
    everyone = [_alone(context, each) for each in (c, *_followers(context, c))]
    context.reply.title = f"Exported {name_list(everyone)}"
    whose = "" if not c.owner else " companion" if c.master else " mine"
    context.say(f"Attach it to `!import{whose}` to bring it back, on any server.")
    secret = any(e.power and context.hidden(e.power.user) for each in everyone for e in each.effects)
    pictures = _pictures(context, replace(EMPTY, combatants=tuple(everyone)))
    data, _ = archive.encode(Archive(FORMAT, everyone[0], tuple(everyone[1:]), pictures=pictures))
    _hand_over(context, c.name, data, hidden or secret)


def _encounter(context: Context) -> None:
    encounter, rules, log = context.encounter, context.rules, archive.exported_rows(context)
    if not (encounter.combatants or encounter.fight or log):
        raise Refusal("Nothing has happened here yet. `!export NAME` gives one of your characters.")
    hidden = [c.id for c in encounter.combatants if context.hidden(c.id)]
    if hidden and not context.is_gm:
        encounter = replace(without(context.book, encounter, hidden, context.dice), memory={})
        veiled = (
            replace(c, effects=tuple(_veiled(context, e) for e in c.effects)) for c in encounter.combatants
        )
        encounter = replace(encounter, combatants=tuple(veiled))
        context.say("The monsters are hidden, so they are left out. The GM's export has them.")
    # The CRs of monsters that were removed are hidden numbers too.
    fight = encounter.fight
    fallen = fight and fight.hidden and fight.defeated
    if fight and fallen and not context.is_gm:
        encounter = replace(encounter, fight=replace(fight, defeated=()))
    # Where an unrevealed creature stands is hidden at any table.
    known = (c for c in encounter.combatants if is_listed(c) or context.knowledge.sees(c))
    encounter = replace(encounter, combatants=tuple(_placed_if_seen(context, c) for c in known))
    private = bool((hidden or fallen) and context.is_gm) or any(c.unrevealed for c in encounter.combatants)
    veiled_zones = replace(encounter, combatants=tuple(map(without_secret_zones, encounter.combatants)))
    if context.knowledge.sees_secret_zones:
        private |= veiled_zones != encounter
    else:
        encounter = veiled_zones
    copies = (replace(c, character=0, local={}) for c in encounter.combatants)
    encounter = replace(encounter, combatants=tuple(copies), healings=())
    house = context.store.servers.house_text(context.server, rules.house)
    whole = Archive(FORMAT, encounter=replace(encounter, rules=replace(rules, house=0)), house=house, log=log)
    stash = belongings_in(context.store.stashes.get(context.server))
    data, entries = archive.encode(
        replace(whole, stash=stash.written, pictures=_pictures(context, encounter))
    )
    count, newest = len(encounter.combatants), "the newest " if entries < len(log) else ""
    context.reply.title = "Exported the encounter"
    context.say(
        f"{context.book.name}, {counted(count, 'combatant')} and "
        f"{newest}{entries:,} log entr{'y' if entries == 1 else 'ies'}.",
        "Attach it to `!import` to bring it back, on any server.",
    )
    _hand_over(context, "encounter", data, private)


def _pictures(context: Context, encounter: Encounter) -> tuple[bytes, ...]:
    return tuple(context.store.pictures.get(context.server, encounter.picture_keys).values())


def _placed_if_seen(context: Context, combatant: Combatant) -> Combatant:
    """Returns a combatant as a file holds it: with no word of who hid it, and off the map if it is unseen."""
    if context.knowledge.sees(combatant):
        return replace(combatant, hidden_by="")
    return replace(combatant, square=None, unrevealed=False, hidden_by="", portrait="")


def _hand_over(context: Context, name: str, data: bytes, private: bool) -> None:
    file = File(f"{slug(name)[:40] or 'creature'}.json", data)
    if private:
        context.reply.private_file = file
        context.say("It holds hidden numbers, so it goes to you alone.")
        if context.request.kind != "slash":
            context.say("If no direct message comes, use `/export`.")
    else:
        context.reply.file = file
