"""Adding monsters, and editing, showing and removing any creature."""

import re
from itertools import pairwise

from bot.binding import bestiary_names, combatants
from bot.binding.binder import Binder, whole_number
from bot.binding.combatants import is_a_stray_word
from bot.binding.refusals import no_character
from bot.binding.stat_pairs import with_equals
from bot.commands.battle_map.battle_map import hide_creatures
from bot.commands.battle_map.saved_maps import lay_saved_map
from bot.commands.creatures import editing
from bot.commands.creatures.editing import take_pairs
from bot.commands.creatures.portraits import PORTRAIT_SLOT, set_portrait, take_portrait
from bot.commands.declaration import TARGET, TARGETS, command
from bot.context.command import Slot
from bot.context.context import Context
from bot.context.turn_announcement import announce_turn
from bot.replies import creatures
from bot.replies.fight import name_list, order_line, round_title
from bot.store.bestiary import BestiaryEntry, SavedCreature
from grammar.errors import Refusal
from rules.creatures.identified import recalled
from rules.creatures.knowledge import is_listed
from rules.fight import initiative, roster
from rules.fight.turns import acting
from rules.names import listed, sentence, squash
from rules.resolve.battle_map.spaces import is_trap
from rules.scene.arrivals import add, free_names, named, tidy_name
from rules.scene.events import Note
from rules.state.encounter import COMBATANTS
from rules.state.sheet import Sheet

STATS_SLOT = Slot("stats", "Such as: hp=20 ac=15 might=6")
HP_SLOT = Slot("hp", "Its hit points", kind="number", written="hp={}", within=(1, 999_999))
AC_SLOT = Slot("ac", "Its armor class", kind="number", written="ac={}")
_NAMED = Slot("target", TARGET.help, True, "target")
# With one of these, a capitalized animal's name is a creature of one's own.
_OWN_FIGURES = ("hp", "ac", "bab", "size")


def capitalized(name: str) -> str:
    return " ".join(sentence(word) for word in name.split()) if name.islower() else name


def _count(binder: Binder) -> int:
    """Takes the count: `x3`, `x 3`, `3x`, or a number before the name."""
    if len(binder.items) < 2:
        return 1
    count = binder.number("x", "×")
    if count is None:
        for at, item in binder.left("word", "number"):
            if re.fullmatch(r"[0-9]+[x×]" if at else r"[0-9]+[x×]?", item.text.lower()):
                count = whole_number(item.text.rstrip("xX×"), "x")
                binder.take(at)
                break
    if count is None:
        return 1
    if not 1 <= count <= COMBATANTS:
        raise Refusal(f"Add from 1 to {COMBATANTS} at a time.")
    return count


def _entry(context: Context, name: str, like: str | None, count: int) -> tuple[BestiaryEntry | None, str]:
    """Returns the bestiary entry that gives the numbers, and the name to go by."""
    if like is not None:
        if not (saved := bestiary_names.entry_named(context, like)):
            bestiary_names.refuse_if_several(context, like)
            raise Refusal(f"The bestiary has no {like[:40]}. `!monster` looks one up.")
        return saved, capitalized(name)
    find = bestiary_names.entry_for_one_or_many if count > 1 else bestiary_names.entry_named
    if saved := find(context, name):
        return saved, saved.name
    numbered = re.fullmatch(r"(.+) [0-9]+", name)
    return bestiary_names.entry_named(context, numbered[1]) if numbered else None, capitalized(name)


def add_monsters(context: Context, sheets: list[SavedCreature], kind: str = "") -> list[int]:
    """Adds monsters under names that are free. They have no place in the order until `show_and_join`."""
    ids = []
    for each in sheets:
        name = each.sheet.name
        if named(context.encounter, name) or not name[-1].isdigit():
            name = free_names(context.encounter, re.sub(r" [0-9]+$", "", name), 1)[0]
        group = each.group and f"{each.group} {context.before.next_id}"
        ids.append(add(context.scene, Sheet(name, each.sheet.stats), kind=kind, group=group))
        if each.portrait:
            context.scene.edit(ids[-1], portrait=each.portrait)
    if sheets and sheets[0].grid:
        lay_saved_map(context, sheets[0].grid, dict(zip(ids, sheets, strict=True)))
    return ids


def show_and_join(context: Context, ids: list[int], at: int | None = None, bonus: int = 0) -> None:
    """Shows what came in, and in a fight rolls its initiative."""
    scene = context.scene
    first = scene.creature(ids[0])
    if is_listed(first.combatant) and all(scene.combatant(id).stats == first.stats for id in ids):
        context.say(*creatures.sheet_lines(context.book, first.stats), about=first.id)
    if context.fight:
        initiative.join_monsters(scene, ids, at, bonus)
        announce_turn(context, if_changed=True)
    context.reply.ephemeral |= context.hidden(first.id)


@command(
    "add",
    "NAME [xN] [STAT=VALUE…] [like=MONSTER] [at=N] [group]",
    ("add goblin x3 group", "add Thug hp=15 ac=14 cmd=13", "add Grik like=ogre hp=45"),
    slots=(
        Slot("name", "A bestiary name, or any other", True, "monster"),
        Slot("count", "How many", written="x{}"),
        HP_SLOT,
        AC_SLOT,
        Slot("stats", "Any other stats, such as: cmd=13 fort=4"),
        Slot("like", "The bestiary entry to take numbers from", choices="monster", written='like="{}"'),
        Slot("at", "A fixed place in the order", kind="number", written="at={}", within=(-99, 999)),
        Slot("group", "They share one initiative", kind="switch", written="group"),
        PORTRAIT_SLOT,
    ),
    who="gm",
)
def add_creatures(context: Context) -> None:
    """Adds a monster or an object. A bestiary name brings its numbers.

    `group` gives them one initiative, and `at=N` fixes it. `/add` keeps a hidden monster's numbers private.
    """
    binder = Binder(context.text)
    at, like = binder.number("at"), binder.value("like", "from")
    portrait, pairs = take_portrait(context, binder), take_pairs(context, binder)
    grouped, count, bonus = len(binder.items) > 1 and binder.flag("group"), _count(binder), binder.bonus()
    if not (typed := binder.phrase()):
        raise Refusal("Add what? It looks like `!add goblin x3` or `!add Thug hp=15 ac=14`.")
    binder.finish('add Thug x2 hp=15 attack="club +2 (1d6+1)"')
    saved, name = _entry(context, tidy_name(typed), like, count)
    if not saved and (laid := re.fullmatch(r"(.* trap)( hidden| (at |on )?[a-z]+[0-9]+)+", typed.lower())):
        raise Refusal(f"`!add {laid[1]}` keeps it hidden, and `!place {laid[1]} C3 hidden` lays it.")
    if not saved and any(f"{word}, {after}" in context.text for word, after in pairwise(typed.split())):
        raise Refusal("Add one kind at a time: `[[add orc]] [[add wolf]]`. A name with a comma takes quotes.")
    # `Raven hp=20` is somebody's name, and `raven hp=20` or `Raven team=party` the bird.
    ones_own = typed[0].isupper() and any(squash(key) in _OWN_FIGURES for key, _ in pairs)
    if saved and ones_own and like is None and bestiary_names.is_an_everyday_word(saved):
        context.say(f"It has only the numbers given. `like={saved.name.lower()}` starts from the bestiary's.")
        saved, name = None, capitalized(tidy_name(typed))
    if not saved and not pairs and is_a_stray_word(context, typed):
        raise Refusal(
            f"`!add` brings in a creature, and `{typed[:40]}` reads as something else. `!get` adds gear, "
            f'`!set` a number and `!choose` a feat or a spell. For a creature, type `!add "{typed[:40]}"`.'
        )
    if saved:
        bestiary_names.credit(context, saved)
    elif not pairs and " " in typed:
        bestiary_names.refuse_if_several(
            context, typed, "For one of your own, give it a stat such as `hp=30`."
        )
    if saved and (len(saved.creatures) > 1 or (saved.creatures[0].grid and count == 1 and like is None)):
        sheets = list(saved.creatures) * count
    else:
        model = saved.creatures[0] if saved else SavedCreature(Sheet(""))
        group = squash(name) if grouped else ""
        sheets = [
            SavedCreature(Sheet(each, model.sheet.stats), group, portrait=model.portrait)
            for each in free_names(context.encounter, name, count)
        ]
    ids = add_monsters(context, sheets, saved.name if saved else "")
    for id in ids:
        editing.edit(context, id, pairs)
    set_portrait(context, ids, portrait)
    # A trap is a secret from the start, unless it is then placed in the open.
    hide_creatures(context, [c for c in map(context.scene.combatant, ids) if is_trap(c) and not c.square])
    arrived = [*map(context.scene.combatant, ids)]
    added = [*filter(is_listed, arrived)] or arrived[:1]
    series = len(added) > 3 and not (saved and len(saved.creatures) > 1)
    context.reply.title = f"Added {f'{added[0].name} to {added[-1].name}' if series else name_list(added)}"
    if not saved and not pairs:
        context.say(f"It has no numbers yet.{bestiary_names.hint(context, typed)}")
    show_and_join(context, ids, at, bonus)
    editing.tell_unplayed(context, ids[0], pairs, whole=True)
    editing.point_to_slash(context, ids[0], "add" if pairs else "")


@command(
    "set",
    "[NAME] STAT=VALUE…",
    ("set hp 44", "set goblin hp=3/6", "set Mira might=9 temp=5"),
    aliases=("portrait",),
    slots=(_NAMED, Slot("stats", STATS_SLOT.help), PORTRAIT_SLOT),
)
def edit_creature(context: Context) -> None:
    """Edits a creature's numbers or, with no name, your character's. The `=` may be left out.

    `hp=30` sets the maximum and keeps wounds, `hp=12/30` sets both, and `hp=+9` and `level=+1` add.
    `temp=5` gives temporary points, and `md=none` removes a stat.
    An attached picture becomes the portrait and token, and `portrait=none` removes it.
    """
    binder = Binder(with_equals(context.book, context.text, combatants.present(context)))
    at, portrait = binder.number("at"), take_portrait(context, binder)
    pairs = binder.pairs(context.book.stat_names)
    whose = None if any(binder.left()) else combatants.own_character(context)
    if not whose and not any(binder.left()):
        raise no_character("Whose stats? `!set goblin hp=12` names a creature, and you have no character.")
    whose = whose or combatants.one(context, binder, "set goblin hp=12", bring=True)
    binder.finish('set goblin hp=12 attack="club +2 (1d6)"')
    context.seat_arrivals()
    if not context.controls(whose):
        context.require_gm(f"edit {whose.name}")
    if not pairs and at is None and portrait is None:
        raise Refusal("Set what? It looks like `!set goblin hp=12`. For a portrait, attach a picture.")
    context.reply.title = f"{context.speaker.name} edits {whose.name}"
    context.scene.note(", ".join(editing.edit(context, whose.id, pairs)), whose.id)
    set_portrait(context, [whose.id], portrait)
    editing.tell_unplayed(context, whose.id, pairs)
    saved = (whose.character or not (whose.stats or whose.apart)) and context.keeps_sheet_of(whose.owner)
    if whose.is_a_character and not saved and context.scene.combatant(whose.id).stats != whose.stats:
        context.say("This stays in this channel. Its player's saved sheet is unchanged.")
    if at is not None:
        initiative.join(context.scene, [whose.id], at)
        context.scene.note(f"Initiative set to {at}.", whose.id)
    context.reply.ephemeral |= context.hidden(whose.id)
    editing.point_to_slash(context, whose.id, "set" if pairs or at is not None else "")


@command("remove", "NAME…", ("remove goblin",), slots=(TARGETS,), unsuggested=True)
def remove_creatures(context: Context) -> None:
    """Takes creatures off the table. A character is kept, with all that it has."""
    binder = Binder(context.text)
    leaving = combatants.targets(context, binder, "remove goblin")
    binder.finish("remove goblin")
    context.seat_arrivals()
    for combatant in leaving:
        context.require_control(combatant)
    # Whoever's turn it is goes last, so that the turn passes only once.
    for combatant in sorted(leaving, key=lambda c: bool(context.fight and context.fight.turn == c.id)):
        roster.remove(context.scene, combatant.id)
    context.reply.title = f"Removed {listed((combatant.name for combatant in leaving), 'and')}"[:200]
    announce_turn(context, if_changed=True)


@command("status", "[NAME]", ("status", "status goblin"), slots=(TARGET,), private=True)
def status(context: Context) -> None:
    """Shows everyone's health and conditions, or one creature's sheet."""
    binder, scene = Binder(context.text), context.scene
    context.reply.confide = True
    if not any(binder.left()):
        return show_everyone(context)
    id = combatants.one(context, binder, "status goblin").id
    creature = context.preview.creature(id)
    binder.finish("status goblin")
    context.reply.title, context.reply.subject = creature.name, id
    shown, veiled = (creatures.state(creature, context.encounter, hidden) for hidden in (False, True))
    scene.note(shown, creature.id, veiled)
    context.say(*creatures.sheet(creature), about=creature.id)
    scene.events += [Note("", creature.id, sentence(fact)) for fact in recalled(creature).values()]
    if not creature.stats:
        scene.note("It has no numbers yet.", creature.id)
    return None


def show_everyone(context: Context) -> None:
    context.reply.title = f"{round_title(context.encounter)} · {context.book.name}"
    show_order(context)
    if not context.encounter.combatants:
        context.say("Nobody is here. `!char Mira` or `!add goblin` brings someone in.")


def show_order(context: Context) -> None:
    up = acting(context.encounter)
    for each in filter(is_listed, context.encounter.combatants):
        creature = context.scene.creature(each.id)
        shown, veiled = (order_line(creature, context.encounter, veil, each in up) for veil in (False, True))
        context.scene.note(shown, each.id, veiled)
