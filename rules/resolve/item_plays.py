"""Using an item as a play: the spell that it casts, the power that it has, or the throw of a flask."""

from collections.abc import Iterator

from rules.book.item_figures import least_casting, makers_class
from rules.book.item_names import Piece, read_item
from rules.book.schema.spells import power_of
from rules.creatures.abilities import as_owned
from rules.creatures.counters import counters
from rules.creatures.creature import Creature
from rules.creatures.inventory import is_counted
from rules.creatures.outfit import weapon_name
from rules.creatures.stat_reader import AVERAGE_SCORE
from rules.creatures.worn_items import equipped_pieces
from rules.grid.squares import Space, distance
from rules.names import counted, slug
from rules.resolve.abilities import USE
from rules.resolve.casting import AGAIN, CAST, ITEM, POTION, READ, casting, spell_named
from rules.resolve.use import invoke
from rules.state.belongings import belongings_in
from rules.state.memory import MemoryKey
from rules.state.play import Options, Play
from rules.state.power import Invoked
from rules.values.terms import Term

EMULATE, READ_A_SCROLL = "emulate-an-ability-score", "read-a-scroll"
AT_A_SQUARE, _THROWN_INCREMENT = "throw-at-a-square", 20
# In a play: the name of the item that it uses.
USED_ITEM = MemoryKey("item", str)


def used_piece(user: Creature, play: Play) -> Piece | None:
    name = USED_ITEM.read(play)
    return read_item(user.book, name)._replace(name=name) if name else None


def spells_in(piece: Piece) -> list[str]:
    return [piece.spell] if piece.spell else list(piece.item.spells)


def is_usable(piece: Piece) -> bool:
    return bool(spells_in(piece) or piece.item.used_up or "use" in piece.item.when)


def item_play(user: Creature, piece: Piece, spell: str = "") -> Play:
    """Returns the play of using an item, with no target yet but for a potion's own drinker."""
    memory, item = USED_ITEM.entry(piece.name), piece.item
    if piece.slot == "weapon" and item.used_up:
        return Play("attack", user.id, weapon=weapon_name(piece))
    if not spell:
        return Play(USE, user.id, power=invoke(user, as_owned(piece.name, item, piece.number)), memory=memory)
    known = spell_named(user.book, spell)
    power = Invoked(known.in_a_sentence, spell=spell, choice=piece.choice or known.usual)
    level, least = least_casting(user.book, known)
    # Its DC is that of the least score which could cast it.
    options: Options = {ITEM: 1, "cl": piece.cl or item.cl or least, "dc": 10 + level + level // 2}
    if item.activation == "staff" and casts_it(user, spell):
        own = casting(user, Play(CAST, user.id, power=power)).invoked
        options |= {"cl": max(own.cl, item.cl), "dc": own.dc or 0}
    if dc := power_of(known, power.choice).fixed_dc or as_owned(piece.name, item).figures.dc:
        options["dc"] = dc
    if item.activation in ("drunk", "applied"):
        return Play(CAST, user.id, user.id, options=options | {POTION: 1}, power=power, memory=memory)
    read = {READ: 1} if item.activation == "completion" else {}
    return Play(CAST, user.id, options=options | read, power=power, memory=memory)


def casts_it(user: Creature, spell: str) -> bool:
    """Tells whether the spell is on the list of one of the user's classes."""
    return not spell_named(user.book, spell).levels.keys().isdisjoint(user.words("class"))


def charges_for(piece: Piece, play: Play) -> int:
    if not play.power:
        return 1
    return piece.item.spells.get(play.power.spell) or piece.item.costs.get(play.power.choice, 1)


def counter_for(piece: Piece, play: Play) -> str:
    """Returns the name of the counter that a use spends: the item's, or that of one of its spells."""
    spell = play.power.spell if play.power else ""
    return f"{slug(piece.name)}-{spell}" if spell in piece.item.spell_uses else slug(piece.name)


def why_not_at_hand(user: Creature, piece: Piece, play: Play) -> str:
    """Returns why a creature cannot use an item now, or an empty string."""
    sheet, held = user.combatant.stats, belongings_in(user.combatant.stats)
    if not is_counted(sheet):
        return ""
    if not held.counts.get(piece.name):
        return f"{user.name} has no {piece.name}."
    if piece.slot and all(each.identity != piece.identity for each in equipped_pieces(user.book, sheet)):
        return f"{user.name}'s {piece.name} works only while it is equipped."
    if piece.item.charges and (left := held.charges.get(piece.name, 0)) < charges_for(piece, play):
        return f"{user.name}'s {piece.name} has {counted(left, 'charge')} left."
    daily = counters(user).get(counter_for(piece, play))
    if not daily or daily.left:
        return ""
    what = f"has no {play.power.name} left" if play.power and piece.item.spell_uses else "is used up"
    until = {"day": " for today", "week": " for this week"}.get(daily.refills, "")
    return f"{user.name}'s {piece.name} {what}{until}."


def activation_checks(user: Creature, piece: Piece, play: Play) -> list[Play]:
    """Returns the checks that a wand, a staff or a scroll takes. A sheet with no class needs none."""
    how = piece.item.activation
    if how == "thrown" and not play.force and AT_A_SQUARE in user.book.moves:
        return [_throw(user, play)]
    if not (play.power and play.power.spell) or play.force or AGAIN in play.options:
        return []
    if how not in ("trigger", "staff", "completion") or not user.words("class"):
        return []
    if how == "completion":
        checks = list(_scroll_checks(user, play.power, int(play.options.get("cl", 1))))
    else:
        checks = [] if casts_it(user, play.power.spell) else [Play("activate-a-wand", user.id)]
    return [check for check in checks if check.move in user.book.moves]


def _throw(user: Creature, play: Play) -> Play:
    """Returns the attack on a square, which on a map is harder with distance."""
    start, end = user.combatant.square, play.aim.at
    feet = distance(Space(*start), Space(*end)) if start and end else 0
    penalty = max(0, (feet - 1) // _THROWN_INCREMENT) * user.number("range-step")
    return Play(AT_A_SQUARE, user.id, bonus=play.bonus, extra=(Term("range", -penalty),) if penalty else ())


def _scroll_checks(user: Creature, power: Invoked, cl: int) -> Iterator[Play]:
    book, spell = user.book, spell_named(user.book, power.spell)
    own = [name for name in user.words("class") if name in spell.levels]
    caster = min(own, key=spell.levels.__getitem__) if own else makers_class(book, spell)
    ability = book.tables["casting-ability"].steps.get(caster)
    score = user.score(ability.parts[0].name) if ability else None
    if score is not None and score < AVERAGE_SCORE + spell.levels[caster]:
        yield Play(EMULATE, user.id, options={"level": spell.levels[caster]})
    if not own:
        yield Play("activate-a-scroll", user.id, options={"cl": cl})
    elif (level := casting(user, Play(CAST, user.id, power=power)).invoked.cl) < cl:
        yield Play(READ_A_SCROLL, user.id, options={"cl": cl}, extra=(Term("caster level", level),))
