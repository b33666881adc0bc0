"""`!xp`, and the party at a glance."""

import re

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.refusals import no_character
from bot.commands.creatures import editing
from bot.commands.declaration import command
from bot.context.command import Slot
from bot.context.context import Context
from bot.messages.reply import Marked
from bot.replies import creatures
from bot.store.entries import StoredButton
from grammar.errors import Refusal
from rules.characters.experience import NO_TRACK, TRACKS, next_level_at
from rules.creatures.class_levels import classes_text
from rules.creatures.creature import Creature
from rules.creatures.defenses import as_it_stands
from rules.creatures.stats import stat_value
from rules.state.encounter import Combatant
from rules.state.sheet import XP

_AT_A_GLANCE = ("ac", "touch", "fort", "ref", "will", "perception")
_AMOUNT = re.compile(
    r"(?i)(?<!\S)([+-]?(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9}))(?: ?xp)?(?: each)?(?!\S)", re.ASCII
)


def _progress(context: Context, creature: Creature) -> str:
    xp, needed = creature.number(XP), next_level_at(creature, context.xp_track)
    level = max(1, creature.number("level")) + 1
    if needed is None:
        return f"{xp:,} XP"
    return f"{xp:,} XP, " + (f"enough for level {level}" if xp >= needed else f"level {level} at {needed:,}")


@command(
    "xp",
    "[TARGET…] [N] [split]",
    ("xp", "xp party 400", "xp party 1200 split"),
    aliases=("experience",),
    slots=(
        Slot("target", "Who gains it, if not your character", choices="targets"),
        Slot("amount", "How much each gains", kind="bonus"),
        Slot("split", "Share the amount among them", kind="switch", written="split"),
    ),
    unsuggested=True,
    group="character",
)
def experience(context: Context) -> None:
    """Shows experience, or gives so much to each. `split` shares it, rounded down.

    `!end` offers it for the defeated. The server's track is `!config xp=slow`, `medium`, `fast` or `none`.
    """
    if track := re.fullmatch(rf"(?:track[ =]*)?({'|'.join((*TRACKS, NO_TRACK))})", context.text.lower()):
        context.dispatcher.run(context, context.dispatcher.commands["config"], f"xp={track[1]}")
        return
    text, hash, comment = context.text.partition("#")
    found = next(reversed(list(_AMOUNT.finditer(text))), None)
    binder = Binder((text[: found.start()] + text[found.end() :] if found else text) + hash + comment)
    split, context.reply.comment = binder.flag("split", "shared"), binder.comment
    gaining = _gaining(context, binder)
    if split and not found:
        raise Refusal("Share how much? It looks like `!xp party 1200 split`.")
    context.seat_arrivals()
    context.reply.title = "Experience"
    if found:
        whole = int(found[1].replace(",", ""))
        amount = int(whole / len(gaining)) if split else whole
        for each in gaining:
            _award(context, each, amount)
        context.reply.title = f"{amount:+,} XP{' each' if len(gaining) > 1 else ''}"
    for creature in (context.scene.creature(each.id) for each in gaining):
        context.say(Marked(f"{creature.name}: {_progress(context, creature)}", strong=(creature.name,)))
        if (needed := next_level_at(creature, context.xp_track)) and creature.number(XP) >= needed:
            context.reply.buttons.append(StoredButton(f"Level up {creature.name}", "levelup", by=creature.id))
    if context.xp_track == NO_TRACK:
        context.say("Here levels do not go by experience: `!levelup` when the GM says so.")


def _gaining(context: Context, binder: Binder) -> list[Combatant]:
    binder.flag("to")
    if not any(binder.left()):
        if not (mine := combatants.own_character(context)):
            raise no_character("You have no character.")
        return [mine]
    named = combatants.targets(context, binder, "xp party 400", bring=False)
    binder.finish("xp party 400")
    if not (characters := [each for each in named if each.is_a_character]):
        raise Refusal("Only characters gain experience.")
    return characters


def _award(context: Context, who: Combatant, amount: int) -> None:
    """Whoever runs the table may give experience, but only those who keep a sheet may take it away."""
    if who.owner != context.speaker.id:
        context.require_gm("give experience to others")
    if amount < 0:
        editing.require_sheet_owner(context, who, "take its experience")
    context.keep.added.add((who.id, XP))
    held = (who.local[XP] if XP in who.local else who.stats.get(XP)) or 0
    context.scene.edit(
        who.id, stats=who.stats | {XP: stat_value(context.book, XP, max(0, int(held) + amount))}
    )


@command("party", "", ("party",), private=True, unsuggested=True, group="character")
def party(context: Context) -> None:
    """Shows every character here at a glance: health, defenses, Perception and experience."""
    Binder(context.text).finish("party")
    members = [each for each in context.scene.creatures() if each.combatant.is_a_character]
    if not members:
        raise no_character("No characters are here.")
    context.reply.title = "The party"
    for creature in members:
        context.bound.add(creature.id)
        name = ", ".join(filter(None, (creature.name, _race_and_class(creature))))
        context.say(creatures.line(creature, context.encounter, False, name))
        known = (key for key in _AT_A_GLANCE if key in (*creature.stats, "ac", "touch") or creature.built)
        figures = ((key, as_it_stands(creature, key)) for key in known if key in context.book.stats)
        cells = [creatures.stat_text(context.book, key, value) for key, value in figures if value is not None]
        cells += [_progress(context, creature)] if XP in creature.stats else []
        if figures_line := " · ".join(cells):
            context.say(Marked(figures_line, small=figures_line))


def _race_and_class(creature: Creature) -> str:
    """Returns its race, class and level, as in `elf rogue 3`."""
    stats = creature.stats | ({"class": classes_text(creature.stats)} if "class" in creature.stats else {})
    level = "" if re.search("[0-9]", str(stats.get("class"))) else stats.get("level", "")
    return " ".join(map(str, filter(None, (stats.get("race"), stats.get("class", level and "level"), level))))
