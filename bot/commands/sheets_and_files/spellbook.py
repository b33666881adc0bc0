"""A creature's spell lists."""

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.commands.declaration import TARGET, command
from bot.context.context import Context
from bot.replies.spell_lists import in_full, spell_lists
from rules.creatures.creature import Creature


@command("spellbook", "[NAME]", ("spellbook lich",), slots=(TARGET,), private=True, unsuggested=True)
def spellbook(context: Context) -> None:
    """Shows a creature's spells and spell-like abilities, with their levels, uses and DCs.

    They come with an import or from the bestiary, or are typed: `!set Mira spells="1st-shield (2), sleep"`.
    """
    binder = Binder(context.text)
    if any(binder.left()):
        who = combatants.one(context, binder, "spellbook lich", bring=True)
    else:
        who = combatants.actor(context, binder)
    binder.finish("spellbook lich")
    context.reply.title, context.reply.confide = f"{who.name}'s spells", True
    whose = who.id if context.encounter.find(who.id) else None
    lines = in_full(spell_lists(context.book, Creature(context.book, who).stats))
    context.say(*lines or ["The sheet lists none."], about=whose)
    context.scene.note("", whose, "Its numbers are hidden while it is in this fight.")
