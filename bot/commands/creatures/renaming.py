"""Giving a creature, or a player's saved sheet, another name."""

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.commands.creatures.creatures import capitalized
from bot.commands.creatures.followers import require_new_name
from bot.commands.creatures.seating import update_character
from bot.commands.declaration import command
from bot.context.command import Slot
from bot.context.context import Context
from bot.store.characters import SavedCharacter
from bot.store.entries import NameInLog
from grammar.errors import Refusal
from rules.names import squash
from rules.scene.arrivals import named, tidy_name
from rules.state.encounter import Combatant

_EXAMPLE = "rename goblin Grik"


@command(
    "rename",
    "OLD NEW",
    (_EXAMPLE,),
    slots=(
        Slot("target", "A combatant, or one of your characters", True, "target", written='"{}"'),
        Slot("name", "Its new name", True),
    ),
)
def rename(context: Context) -> None:
    """Gives a creature another name. It keeps its numbers, wounds and place in the order.

    Your character is renamed in every channel, even one that is not at this table.
    """
    binder = Binder(context.text)
    here, kept = _whom(context, binder)
    at = binder.first
    if binder.run(at)[:1] in (["to"], ["as"]) and binder.at(at + 1):
        binder.take(at)
    if not (typed := binder.phrase()):
        raise Refusal(f"Rename it to what? It looks like `!{_EXAMPLE}`.")
    binder.finish(_EXAMPLE)
    name, owner = tidy_name(capitalized(typed)), here.owner if here else context.speaker.id
    old = here.name if here else kept.character.name if kept else ""
    if (other := named(context.encounter, name)) and other != here:
        raise Refusal(f"{other.name} is here already. Choose another name.")
    taken = context.store.characters.named(context.server, owner, name)
    if here and here.master:
        require_new_name(context, context.scene.combatant(here.master), name, here.character)
    elif taken and taken != kept and (kept or squash(name) != squash(old)):
        raise Refusal(f"A saved sheet is called {name} already. Choose another name.")
    if here:
        context.scene.edit(here.id, name=name)
    elif kept:
        update_character(context, owner, kept.id, kept.character, replace(kept.character, name=name))
    if kept:
        context.named += [NameInLog(old, owner), NameInLog(name, owner)]
    context.reply.title = f"{old} is now {name}"


def _whom(context: Context, binder: Binder) -> tuple[Combatant | None, SavedCharacter | None]:
    """Takes the old name, and returns the combatant and the saved sheet that go by it."""
    me = context.speaker.id
    mine = {squash(each.name): each.name for _, each in context.own_characters()}
    saved, words = binder.match(0, mine)
    namesake = named(context.encounter, saved) if saved else None
    # The speaker's own sheet comes before another player's character of the same name.
    seated = namesake and namesake.owner == me
    if not seated and words >= max(binder.match(0, combatants.present(context))[1], 1):
        binder.take(0, words)
        return None, context.own_character(saved)
    here = combatants.one(context, binder, _EXAMPLE)
    context.seat_arrivals()
    context.require_control(here)
    if here.owner and not context.keeps_sheet_of(here.owner):
        raise Refusal(f"{here.name} is another player's, and only they or a manager may rename it.")
    character = context.store.characters.get(here.character)
    return here, SavedCharacter(here.character, character) if character else None
