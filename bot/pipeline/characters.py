"""What a command did to the seats at its table goes to their characters on the server."""

from msgspec.structs import replace

from bot.binding.refusals import Ambiguous
from bot.commands.creatures.seating import save_as_character
from bot.context.context import Context
from bot.context.followers import seat_followers
from bot.replies.buttons import bring_here_button
from bot.replies.fight import fight_elsewhere
from bot.store.changes import CharacterChange
from grammar.errors import Refusal
from rules.creatures.companions import has_lost_its_bond, kept_in_step
from rules.fight.character_changes import difference
from rules.fight.seats import follow, is_away, is_fighting, with_counters, with_figures
from rules.scene.events import Checked
from rules.state.belongings import BELONGINGS, belongings_in
from rules.state.character import Character
from rules.state.encounter import Combatant
from rules.state.sheet import ADDED_TO, XP


def keep_characters(context: Context) -> None:
    """Saves each character whose seat has changed, and notes how, for `!undo`."""
    _settle_followers(context)
    seated = {seat.character for seat in context.encounter.combatants}
    for seat in context.before.combatants:
        left = None if seat.character in seated else context.store.characters.get(seat.character)
        if left and left.fight == context.place.channel:
            _save(context, seat, left, replace(left, fight=""))
    unkept, before = [], {}
    for seat in context.encounter.combatants:
        if seat.character and (character := context.store.characters.get(seat.character)):
            before[seat.character] = character
            if not _keep(context, seat, character):
                unkept.append((seat, character))
        elif seat.is_a_character and not (seat.character or seat.apart):
            _save_stand_in(context, seat)
    for seat, character in unkept:
        _say_unkept(context, seat, character)
    _grow_followers(context, before)


def _settle_followers(context: Context) -> None:
    """Seats each character's followers, except any that was removed. A copy's followers become copies."""
    scene, here = context.scene, {seat.character for seat in context.encounter.combatants}
    for was in context.before.combatants:
        if was.character and was.character not in here and (master := scene.encounter.find(was.master)):
            scene.edit(master.id, left_behind=(*master.left_behind, was.character))
    for seat in context.encounter.combatants:
        master = scene.encounter.find(seat.master)
        if master and seat.character and not master.character:
            scene.edit(seat.id, character=0, apart=True, local={})
        elif seat.character and not master:
            seat_followers(scene, context.store.characters, seat.id, context.place.channel)


def _grow_followers(context: Context, before: dict[int, Character]) -> None:
    """Works out a companion's or familiar's stats again after an edit to its sheet, or to its master's."""
    characters = context.store.characters
    seats = {seat.character: seat for seat in context.encounter.combatants}
    # One that this command has made fits its master already.
    new = {each.id for each in context.keep.changes if isinstance(each, CharacterChange) and not each.before}
    for master_id, was in before.items():
        if not was.followers or not (master := characters.get(master_id)):
            continue
        for id, follower in characters.followers(master):
            own = before.get(id, follower).stats
            if id in new or (was.stats == master.stats and own == follower.stats):
                continue
            now = replace(
                follower, stats=kept_in_step(context.book, own, follower.stats, was.stats, master.stats)
            )
            _save(context, replace(seats[master_id], id=0, character=id), follower, now)
            if id in seats:
                follow(context.scene, seats[id].id, now, context.place.channel)
            if (dice := now.stats.get("hd")) != follower.stats.get("hd"):
                context.say(f"{now.name} now has {dice} Hit Dice and {now.stats.get('hp')} hp.")
            if has_lost_its_bond(context.book, now.stats, was.stats, master.stats):
                context.say(f"{master.name}'s classes no longer give it {now.name}. `!dismiss` lets it go.")


def _keep(context: Context, seat: Combatant, character: Character) -> bool:
    """Saves one character. Returns False if a change here is lost, as it is in a fight elsewhere."""
    channel, was = context.place.channel, _as_it_was(context, seat, character)
    joins = is_fighting(seat) and not is_fighting(was)
    now = _with_edits(context, was, seat, character)
    if character.fight == channel or not (character.fight or is_fighting(was)):
        now = replace(with_figures(context.scene, seat, now), fight=channel if is_fighting(seat) else "")
        _save(context, seat, character, now)
        return True
    now = with_counters(seat, now)
    _save(context, seat, character, now)
    follow(context.scene, seat.id, now, channel)
    # What is said of a master goes for its followers.
    if joins and not seat.master:
        context.say(f"{fight_elsewhere(now)} Wounds, effects and uses in this one stay in it.")
        context.reply.buttons.append(bring_here_button(seat))
    elif is_fighting(was) and not (is_fighting(seat) or seat.master):
        context.say(f"{seat.name} was in two fights at once, and has the other's wounds, effects and uses.")
    return is_fighting(was) or not is_away(now, channel) or _alike(seat, context.scene.combatant(seat.id))


def _as_it_was(context: Context, seat: Combatant, character: Character) -> Combatant:
    """Returns the seat as it was before the command. A character that has just sat down gets a fresh one."""
    was = context.before.find(seat.id)
    if was and was.character == seat.character:
        return was
    name = seat.name if seat.master else character.name
    return Combatant(seat.id, name, character.stats, portrait=character.portrait)


def _with_edits(context: Context, was: Combatant, seat: Combatant, character: Character) -> Character:
    """Returns the character with the edits to its seat. Those that the speaker may not save stay local."""
    if was.name != seat.name:
        character = replace(character, name=seat.name)
    if was.portrait != seat.portrait:
        character = replace(character, portrait=seat.portrait)
    if was.stats == seat.stats:
        return character
    edited = [key for key in {**was.stats, **seat.stats} if was.stats.get(key) != seat.stats.get(key)]
    local = {key: value for key, value in seat.local.items() if key not in edited}
    if not (context.keeps_sheet_of(seat.owner) or (edited == [XP] and _is_awarded(context, was, seat))):
        takes = belongings_in(seat.stats).plus(belongings_in(was.stats), -1).lacks
        if takes and not context.handles_gear_of(seat.owner):
            raise Refusal(f"That would take from {seat.name}, who is another player's.")
        # Gear and money are the same at every table, whoever changes them.
        unsaved = [key for key in edited if key not in BELONGINGS]
        local |= {k: character.stats.get(k) for k in unsaved if character.stats.get(k) != seat.stats.get(k)}
        edited = [key for key in edited if key in BELONGINGS]
    context.scene.edit(seat.id, local=local)
    stats = {key: value for key, value in character.stats.items() if key in seat.stats or key not in edited}
    outright = (key for key in ADDED_TO if key in edited and (seat.id, key) not in context.keep.added)
    return replace(
        character,
        stats=stats | {key: seat.stats[key] for key in edited if key in seat.stats},
        times_set=character.times_set | {key: character.times_set.get(key, 0) + 1 for key in outright},
    )


def _is_awarded(context: Context, was: Combatant, seat: Combatant) -> bool:
    """Experience is saved whoever gives it, as the GM of a fight may not be one who keeps sheets."""
    return (seat.id, XP) in context.keep.added and int(seat.stats[XP]) > int(was.stats.get(XP, 0))


def _save(context: Context, seat: Combatant, was: Character, now: Character) -> None:
    if now != was:
        context.store.characters.update(seat.character, now)
        added = [key for id, key in context.keep.added if id == seat.id]
        context.keep.changes.append(CharacterChange(seat.owner, seat.character, *difference(was, now, added)))


def _save_stand_in(context: Context, seat: Combatant) -> None:
    """Makes a character of a blank stand-in that has just been given stats."""
    was, characters = context.before.find(seat.id), context.store.characters
    given = seat.stats and not (was and was.stats) and not context.keep.replaces_table
    if (
        given
        and context.keeps_sheet_of(seat.owner)
        and not characters.named(context.server, seat.owner, seat.name)
    ):
        save_as_character(context, seat.id)


def _alike(one: Combatant, other: Combatant) -> bool:
    """Tells whether two states of a seat differ in nothing but the time that its effects have left."""
    names = [sorted(effect.name for effect in seat.effects) for seat in (one, other)]
    return names[0] == names[1] and replace(one, effects=(), local={}) == replace(other, effects=(), local={})


def _say_unkept(context: Context, seat: Combatant, character: Character) -> None:
    """Says that a change is not kept. A command that did nothing else, and rolled no check, is refused."""
    why = f"{fight_elsewhere(character)} Its wounds, effects and uses change only there."
    leader = context.encounter.find(seat.master) or seat
    rolled = any(isinstance(event, Checked) for event in context.scene.events)
    unchanged = replace(context.encounter, healings=context.before.healings) == context.before
    if unchanged and not (rolled or context.keep.changes):
        copy = f"`!char {leader.name} apart=yes` seats a copy."
        raise Ambiguous(f"{why} {copy}", (bring_here_button(leader),))
    context.say(f"{why} So that is not kept for {seat.name}.")
    context.reply.buttons.append(bring_here_button(leader))
