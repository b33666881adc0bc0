"""Animal companions, familiars and other followers, which are part of their character."""

from msgspec.structs import replace

from bot.binding import bestiary_names, combatants
from bot.binding.binder import Binder, yes_or_no
from bot.commands.creatures import editing
from bot.commands.creatures.creatures import STATS_SLOT, capitalized
from bot.commands.creatures.seating import delete_character, save_as_character, update_character
from bot.commands.declaration import ACTOR, command
from bot.context.command import Slot
from bot.context.context import Context
from bot.context.followers import follower_name, seat_followers
from bot.context.turn_announcement import announce_turn
from bot.replies import creatures
from bot.replies.fight import name_list
from grammar.command import quoted
from grammar.errors import Refusal
from rules.book.bestiary import shipped_names
from rules.book.companions import animal_named, companion_rules
from rules.creatures.abilities import written_in
from rules.creatures.companions import (
    BARE,
    COMPANION,
    FAMILIAR,
    bond_level,
    bond_passed_over,
    kept_in_step,
    new_companion,
    recipe,
)
from rules.creatures.creature import Creature
from rules.fight import roster
from rules.names import squash, suggestion
from rules.resolve.dismissing import dismiss_spell
from rules.resolve.summons import is_summoned
from rules.scene import arrivals
from rules.scene.arrivals import add_follower, followers_of, take_into_service
from rules.state.character import Character
from rules.state.encounter import Combatant
from rules.state.sheet import Sheet, Stats

_EXAMPLE = "companion wolf"
_BONDED = {True: "a familiar", False: "an animal companion"}
_SLOTS = (
    Slot("name", "An animal, or the follower's own name"),
    Slot("like", "The animal or bestiary entry that it is", choices="monster", written='like="{}"'),
    STATS_SLOT,
    ACTOR,
)


@command(
    "companion",
    "[ANIMAL or NAME] [like=CREATURE] [STAT=VALUE…] [bare=yes] [as NAME]",
    (_EXAMPLE, "companion Pip like=raven"),
    aliases=("follower", "animal companion"),
    slots=_SLOTS,
    group="follower",
)
def companion(context: Context) -> None:
    """Gives your character an animal companion, a familiar or any other follower. Alone, it lists them.

    Your class decides which it is, and `plain=yes` keeps the bestiary's numbers. `bare=yes` picks no feats or
    skills. The name of a creature that is here makes that one yours, and so does `!import companion`.
    """
    _follower(context, familiar=False)


@command(
    "familiar",
    "[ANIMAL or NAME] [like=CREATURE] [as NAME]",
    ("familiar cat",),
    slots=_SLOTS,
    unsuggested=True,
    group="follower",
)
def familiar(context: Context) -> None:
    """Gives your character a familiar, which may be any creature of the bestiary."""
    _follower(context, familiar=True)


def master_of(context: Context, binder: Binder) -> Combatant:
    """Returns the combatant that `as NAME` names, or else the speaker's character."""
    master = combatants.named_actor(context, binder) or combatants.own_character(context)
    if not master:
        raise Refusal("A follower needs a character. `!char Fern class=druid level=5` makes one.")
    context.seat_arrivals()
    master = context.scene.combatant(master.master or master.id)
    editing.require_sheet_owner(context, master, "change its followers")
    return master


def _follower(context: Context, familiar: bool) -> None:
    binder = Binder(context.text)
    master = master_of(context, binder)
    like, called = binder.value("like", "from"), binder.value("name")
    bare, plain = (yes_or_no(binder.value(key) or "no", key) for key in (BARE, "plain"))
    pairs, typed = editing.take_pairs(context, binder), binder.phrase()
    binder.finish("companion Pip like=raven")
    if not (typed or like):
        return _list(context, master, bool(pairs or bare or plain or called))
    name = arrivals.tidy_name(capitalized(called or typed or like or ""))
    if not (like or called or pairs or familiar) and _take_along(context, master, name):
        return None
    require_new_name(context, master, name)
    words = "" if plain else _recipe(context, master, like or typed, familiar, named=bool(like or pairs))
    if bare and (not words or FAMILIAR in words):
        raise Refusal("`bare` is for an animal companion.")
    if words:
        # A toad adds to the hit points that its own are half of.
        _share_gift(context, master, recipe({COMPANION: words}), given=True)
        master = context.scene.combatant(master.id)
        stats = new_companion(context.book, master.stats, f"{words}, {BARE}" if bare else words)
    else:
        stats = _from_the_bestiary(context, like or typed, needed=bool(like or not pairs))
    id = add_follower(context.scene, Sheet(follower_name(context.encounter, master, name), stats), master.id)
    editing.edit(context, id, pairs)
    edited = context.scene.combatant(id).stats
    context.scene.edit(id, stats=kept_in_step(context.book, stats, edited, master.stats, master.stats))
    return keep_follower(context, id, name)


def _saved_followers(context: Context, master: Combatant) -> dict[int, Character]:
    character = context.store.characters.get(master.character)
    return dict(context.store.characters.followers(character)) if character else {}


def _own_followers(context: Context, master: Combatant) -> list[Character | Combatant]:
    """Returns those that are saved with a character, and those that only sit with it at this table."""
    lasting = (each for each in followers_of(context.encounter, master.id) if not is_summoned(each))
    return [*_saved_followers(context, master).values(), *lasting]


def has_follower(context: Context, master: Combatant, name: str) -> bool:
    return any(squash(each.name) == squash(name) for each in _own_followers(context, master))


def require_new_name(context: Context, master: Combatant, name: str, but: int = 0) -> None:
    for id, follower in _saved_followers(context, master).items():
        if squash(follower.name) == squash(name) and id != but:
            raise Refusal(f"{master.name} has a follower called {follower.name}. Choose another name.")


def _recipe(context: Context, master: Combatant, kind: str, familiar: bool, named: bool) -> str:
    """Returns the follower's `companion` stat, such as `wolf` or `cat, familiar`. A plain one has none."""
    creature = context.scene.creature(master.id)
    own = _own_followers(context, master)
    had = {FAMILIAR in recipe(each.stats): each.name for each in own if recipe(each.stats)}
    usual = kind.lower() in companion_rules().familiars
    animal = animal_named(kind) and (bond_level(creature) or "class" not in master.stats)
    if familiar or (usual and bond_level(creature, True)):
        _require_the_bond(creature, True)
        if squash(kind) not in shipped_names():
            raise Refusal(f"The bestiary has no {kind[:40]}. It looks like `!familiar Pip like=raven`.")
        words, is_familiar = f"{shipped_names()[squash(kind)].lower()}, {FAMILIAR}", True
    elif animal:
        words, is_familiar = animal_named(kind), False
    else:
        if usual:
            _require_the_bond(creature, True)
        if animal_named(kind):
            _require_the_bond(creature, False)
        return ""
    if is_familiar in had and (familiar or not named):
        what, other = _BONDED[is_familiar], quoted(had[is_familiar])
        raise Refusal(
            f"{master.name} has {what}. `!dismiss {other}` lets it go, and `plain=yes` adds a follower."
        )
    return "" if is_familiar in had else words


def _require_the_bond(master: Creature, familiar: bool) -> None:
    if bond := bond_passed_over(master, familiar):
        choice, option = (key.replace("-", " ") for key in (bond.choice, bond.option))
        raise Refusal(
            f"{master.name}'s {choice} gives something else in place of {_BONDED[familiar]}. "
            f"`!choose {option}` changes that, and `plain=yes` adds an ordinary follower."
        )


def _from_the_bestiary(context: Context, kind: str, needed: bool) -> Stats:
    saved = bestiary_names.entry_named(context, kind)
    if saved and not saved.secret:
        return saved.creatures[0].sheet.stats
    if needed and animal_named(kind):
        raise Refusal(
            f"A {kind.lower()} comes only as an animal companion, which takes a class that has one."
        )
    if needed:
        near = suggestion(kind, companion_rules().animals) or bestiary_names.hint(context, kind)
        raise Refusal(
            f"There is no creature `{kind[:40]}`.{near} One of your own takes `like=` or its stats."
        )
    return {}


def _take_along(context: Context, master: Combatant, name: str) -> bool:
    """Brings back a follower that was left behind, or adopts a creature that is here and has its own name."""
    scene, here = context.scene, arrivals.named(context.encounter, name)
    saved = {squash(each.name): id for id, each in _saved_followers(context, master).items()}
    if saved.get(squash(name)) in master.left_behind:
        scene.edit(master.id, left_behind=tuple(id for id in master.left_behind if id != saved[squash(name)]))
        seat_followers(scene, context.store.characters, master.id, context.place.channel)
        context.reply.title = f"{name} is back with {master.name}"
        return True
    if not here or here.character or here.is_a_character or here.id == master.id or is_summoned(here):
        return False
    only_its_kind = here.kind and not here.master and squash(here.kind) == squash(name)
    if only_its_kind or here.master not in (None, master.id):
        return False
    context.require_control(here)
    require_new_name(context, master, name)
    take_into_service(scene, here.id, master.id)
    keep_follower(context, here.id, here.name)
    announce_turn(context, if_changed=True)
    return True


def save_follower(context: Context, id: int, name: str) -> None:
    """Saves a new follower with its master's character, under its own name."""
    seat = context.scene.combatant(id)
    master = context.scene.combatant(seat.master or id)
    if was := context.store.characters.get(master.character):
        followers = (*was.followers, save_as_character(context, id, name, master.character))
        update_character(context, master.owner, master.character, was, replace(was, followers=followers))
    _share_gift(context, master, recipe(seat.stats), given=True)


def keep_follower(context: Context, id: int, name: str) -> None:
    """Saves a new follower, and shows it."""
    save_follower(context, id, name)
    scene, seat = context.scene, context.scene.combatant(id)
    master, words = scene.combatant(seat.master or id), recipe(seat.stats)
    what = "familiar" if FAMILIAR in words else "animal companion" if words else "follower"
    context.reply.title = f"{seat.name} is {master.name}'s {what}"
    scene.note(creatures.state(scene.creature(id), context.encounter, False), id)
    context.say(*creatures.sheet(scene.creature(id)), about=id)
    context.say(f"It acts in {master.name}'s turn: add `as {seat.name}` to a command.")


def _share_gift(context: Context, master: Combatant, words: tuple[str, ...], given: bool) -> None:
    """Puts what a familiar gives its master on the master's sheet, or takes it off."""
    gift = f"{words[0]} {FAMILIAR}" if FAMILIAR in words else ""
    if squash(gift) in context.book.ability_names:
        own = written_in(str(context.scene.combatant(master.id).stats.get("special", "")))
        texts = [each.text for each in own if each.name != gift]
        editing.edit(context, master.id, [("special", ", ".join([*texts, gift] if given else texts))])


def _list(context: Context, master: Combatant, edits: bool) -> None:
    if edits:
        raise Refusal(f"Which creature? It looks like `!{_EXAMPLE}`.")
    context.reply.title = f"{master.name}'s followers"
    here = followers_of(context.encounter, master.id)
    for each in here:
        context.scene.note(creatures.line(context.scene.creature(each.id), context.encounter, False), each.id)
    away = [each.name for id, each in _saved_followers(context, master).items() if id in master.left_behind]
    context.say(*(f"{name}: not here. `!companion {name}` brings it back." for name in away))
    if not (here or away):
        context.say(f"None yet. The animal companions are: {', '.join(companion_rules().animals)}.")


@command(
    "dismiss",
    "NAME…",
    ("dismiss wolf",),
    slots=(Slot("target", "One or more followers", True, "targets"),),
    unsuggested=True,
    group="follower",
)
def dismiss(context: Context) -> None:
    """Lets a follower go for good, or ends a summons or a spell. `!remove` only takes one off this table."""
    own = {each.id for each in context.encounter.combatants if context.controls(each)}
    binder = Binder(context.text)
    caster = combatants.named_actor(context, binder)
    name = " ".join(item.text for _, item in binder.left("word")) if caster else context.text
    if spell := dismiss_spell(context.scene, {caster.id} if caster else own, name):
        context.reply.title = f"Dismissed {spell}"
        return
    if caster:
        raise Refusal(f"{caster.name} has cast no such spell. A follower is dismissed without `as`.")
    leaving = combatants.targets(context, binder, "dismiss wolf", bring=False)
    binder.finish("dismiss wolf")
    context.seat_arrivals()
    for seat in leaving:
        context.require_control(seat)
        if not (master := context.encounter.find(seat.master)):
            raise Refusal(f"{seat.name} follows nobody. `!remove` takes it off the table.")
        editing.require_sheet_owner(context, seat, "dismiss it")
        saved, masters = (context.store.characters.get(each.character) for each in (seat, master))
        if saved and masters:
            left = replace(masters, followers=tuple(id for id in masters.followers if id != seat.character))
            update_character(context, master.owner, master.character, masters, left)
            delete_character(context, seat.owner, seat.character, saved)
        _share_gift(context, master, recipe(seat.stats), given=False)
        roster.remove(context.scene, seat.id)
    context.reply.title = f"Dismissed {name_list(leaving)}"
    announce_turn(context, if_changed=True)
