"""`ITEM [SPELL] [TARGET…] [OPTION…] [as NAME] [force]`, bound to a play."""

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.moves import bind
from bot.binding.options import bind_options
from bot.binding.spells import take_choice
from bot.binding.summons import take_creature
from bot.context.context import Context
from grammar.errors import Refusal
from rules.book.item_names import Piece, read_item
from rules.book.item_search import items_named, without_article
from rules.creatures.creature import Creature
from rules.creatures.inventory import is_counted
from rules.creatures.outfit import weapon_name
from rules.names import listed, slug, squash
from rules.resolve.casting import READ, spell_named
from rules.resolve.item_plays import is_usable, item_play, spells_in
from rules.state.belongings import belongings_in
from rules.state.play import Play

_WORDS_IN_A_NAME = 10


def take_item(
    context: Context, binder: Binder, user: Creature, least: int = 1, drunk: bool = False
) -> Piece | None:
    """Takes the longest name of an item, in `least` words or more: one that the user has, or the book's."""
    book, carried = context.book, list(belongings_in(user.combatant.stats).counts)
    start = binder.first
    words = []
    for item in binder.items[start : start + _WORDS_IN_A_NAME]:
        if not item or item.kind in ("pair", "mention"):
            break
        words.append(item.text)
    for count in range(len(words), least - 1, -1):
        typed = " ".join(words[:count])
        own, known = items_named(book, carried, typed), read_item(book, without_article(typed))
        if not known.key and squash(typed) in book.ability_names:
            # A phylactery of channeling is not what `channel` means.
            own = [name for name in own if is_usable(read_item(book, name))]
        spell = slug(" ".join(words[count - 1 : count + 1]))
        if count > least and words[count:] and any(spell in read_item(book, n).item.spells for n in own):
            # In `ring air walk`, the element is part of the spell's name.
            continue
        if drunk:
            own = [name for name in own if read_item(book, name).item.activation == "drunk"] or own
        if not own and known.key and not is_usable(known):
            # An item that comes in forms is meant in the one that is carried.
            own = [name for name in carried if read_item(book, name).key.startswith(f"{known.key}-")]
        if not own and known.choice:
            # A potion that is listed with no choice takes the one that is typed.
            plain = known._replace(choice="").identity
            if name := next((name for name in carried if read_item(book, name).identity == plain), ""):
                binder.take(start, count)
                return known._replace(name=name)
        if len(own) > 1 and context.controls(user.combatant) and not context.hidden(user.id):
            raise Refusal(f"Which one: {listed(own[:6])}?")
        if own or (known.key and not (known.make.unplayed or known.make.foes)):
            binder.take(start, count)
            return read_item(book, own[0])._replace(name=own[0]) if own else known
    return None


def bind_item(context: Context, binder: Binder, user: Creature, piece: Piece) -> Play:
    """Binds what follows an item's name."""
    sheet = user.combatant.stats
    if not piece.key:
        raise Refusal(f"The bot does not know what {piece.name} does. `!drop` removes it once it is used.")
    if piece.slot == "weapon" and not (piece.item.spells or "use" in piece.item.when):
        if is_counted(sheet) and piece.name not in belongings_in(sheet).counts:
            raise Refusal(f"{user.name} has no {piece.name}.")
        attack = bind(context, "attack", binder, user.combatant)
        return replace(attack, weapon=weapon_name(piece))
    if not is_usable(piece) and (piece.slot or piece.item.rules):
        raise Refusal(f"That works by itself, while it is {'equipped' if piece.slot else 'carried'}.")
    play = item_play(user, piece, _spell(binder, piece))
    assert play.power
    if play.move not in context.book.moves:
        raise Refusal(f"That is not part of {context.book.name}.")
    if play.power.spell and not piece.choice:
        choice = take_choice(context.book, spell_named(context.book, play.power.spell), binder)
        choice = choice or take_creature(user, play.power.spell, binder)
    else:
        choice = binder.name({squash(word): word for word in piece.item.choices}) or play.power.choice
    play = replace(play, power=replace(play.power, choice=choice))
    options = play.options | bind_options(context, play.move, binder)
    if "defensively" in options:
        options.pop(READ, None)
    force, bonus = binder.flag("force"), binder.bonus()
    binder.flag("on", "at", "to", "for")
    ids = combatants.last_targets(context, binder, f"use {piece.name} goblin")
    if play.target is not None and ids[1:]:
        raise Refusal("One dose is for one creature.")
    if piece.item.activation == "drunk" and piece.spell and ids not in ([], [user.id]):
        options["long"] = 1
    target = next(iter(ids), play.target)
    return replace(play, target=target, others=tuple(ids[1:]), options=options, force=force, bonus=bonus)


def _spell(binder: Binder, piece: Piece) -> str:
    """Takes the spell that is wanted of a staff, or returns the only one that the item has."""
    keys = spells_in(piece)
    named = binder.name({squash(key): key for key in keys}) if piece.item.spells else ""
    # The name of the eyes of doom says which spell.
    named = named or next((key for key in keys if piece.key.endswith(f"-of-{key}")), "")
    if len(keys) > 1 and not named:
        raise Refusal(f"Which spell: {listed(key.replace('-', ' ') for key in keys)}?")
    return named or next(iter(keys), "")
