"""A creature's spells and abilities, as choices."""

from collections.abc import Iterator

from rules.book.schema.spells import Spell
from rules.creatures.abilities import OF_AN_ITEM
from rules.creatures.counters import counters
from rules.creatures.creature import Creature
from rules.creatures.granted_spells import granted_spells
from rules.creatures.spell_lists import known_spells
from rules.creatures.worn_items import carried_pieces
from rules.names import sentence
from rules.resolve.abilities import is_a_reaction, is_used, use_play
from rules.resolve.casting import AGAIN, CAST, UNFINISHED, key_of, spell_named
from rules.resolve.counters import why_unusable
from rules.resolve.item_plays import is_usable, item_play, spells_in, why_not_at_hand
from rules.resolve.repertoire.choices import Choice
from rules.resolve.spontaneous import given_up, has_slot, spontaneous_class
from rules.rule_kinds.attacks import Directs
from rules.rule_kinds.base import of_kind
from rules.state.play import Options, Play
from rules.state.power import Invoked

_HIGHEST = 9


def spells(caster: Creature) -> Iterator[Choice]:
    """Yields the spells that can be directed anew, and then those that there is a slot or a use for."""
    if CAST not in caster.book.moves:
        return
    for effect in caster.combatant.effects:
        if effect.power and (of_kind(effect.rules, Directs) or UNFINISHED.read(effect)):
            spell = spell_named(caster.book, effect.power.spell)
            again = Play(CAST, caster.id, options={AGAIN: 1}, power=effect.power)
            yield Choice(f"{spell.name} again", again, spell.text)
    for key in granted_spells(caster):
        yield _cast(caster, key, spell_named(caster.book, key))
    if "spells" not in caster.stats and not caster.built:
        yield from _of_its_class(caster)
        return
    listed = list(_listed(caster))
    names = {choice.name for choice in listed}
    yield from listed
    yield from (choice for choice in _unlisted(caster) if choice.name not in names)


def _cast(
    caster: Creature, key: str, spell: Spell, metamagic: tuple[str, ...] = (), section: str = ""
) -> Choice:
    options: Options = dict.fromkeys(metamagic, 1)
    play = Play(CAST, caster.id, options=options, power=Invoked(spell.in_a_sentence, spell=key))
    text = spell.text or ", ".join(filter(None, (spell.school, spell.target or spell.area or spell.effect)))
    name = " ".join((*metamagic, spell.in_a_sentence))
    return Choice(sentence(name), play, text, section)


def _listed(caster: Creature) -> Iterator[Choice]:
    book, left, seen = caster.book, counters(caster), set()
    for known in known_spells(caster):
        key = key_of(book, known)
        metamagic = tuple(name for name in known.listed.metamagic if name in book.tables["metamagic"].steps)
        spent = known.counter in left and not left[known.counter].left
        if not spent and (key, metamagic) not in seen:
            seen.add((key, metamagic))
            yield _cast(caster, key, spell_named(book, key), metamagic)


def _unlisted(caster: Creature) -> Iterator[Choice]:
    """Yields the spells that can take a prepared one's place, and then those that an open slot can hold."""
    book = caster.book
    castings = (book.classes[name].casting for name in caster.words("class") if name in book.classes)
    words = [word for casting in castings if casting for word in casting.spontaneous]
    offered = set()
    for key in (key for word in words for key in book.spells if word in key):
        spell, of_class = spell_named(book, key), spontaneous_class(caster, key)
        if of_class and given_up(caster, of_class, spell.levels.get(of_class, 1)):
            offered.add(key)
            yield _cast(caster, key, spell)
    for own in caster.built.casters if caster.built else ():
        for level in reversed(range(len(own.per_day))):
            if own.room(level) > 0 and has_slot(caster, own.name, level):
                for key in own.spells_of_level(level):
                    if key not in offered and own.can_improvise(key):
                        offered.add(key)
                        yield _cast(caster, key, spell_named(book, key), section=f"Level {level}")


def _of_its_class(caster: Creature) -> Iterator[Choice]:
    """Yields the class's spells by level, highest first, and in each those that the bot plays first."""
    book, words = caster.book, caster.words("class")
    classes = [name for name in words if name in book.tables["casting-ability"].steps]
    if not classes and "slots" not in caster.stats:
        return
    for level in _levels(caster, classes):
        found = [
            (key, spell)
            for key in book.spells
            if (spell := book.spells.get(key)) and _level_of(spell, classes) == level
        ]
        for key, spell in sorted(found, key=lambda pair: not pair[1].does):
            yield _cast(caster, key, spell, section=f"Level {level}")


def _level_of(spell: Spell, classes: list[str]) -> int | None:
    return next(
        (spell.levels[name] for name in classes or ("wizard", "cleric") if name in spell.levels), None
    )


def _levels(caster: Creature, classes: list[str]) -> Iterator[int]:
    """Yields each level that the caster has a slot left of or, uncounted, the caster level for."""
    table = caster.book.tables["least-caster-level"]
    for level in range(_HIGHEST, -1, -1):
        if "slots" in caster.stats:
            can = has_slot(caster, "", level)
        else:
            parts = table.steps.get(classes[0], table.otherwise).parts
            least = sum(part.scaled(level if part.name else part.number) for part in parts)
            can = least <= max(1, caster.number("cl") or caster.number("level"))
        if can:
            yield level


def abilities(user: Creature) -> Iterator[Choice]:
    """Yields the abilities that are actions and are not spent, and those that are an attack's option."""
    yield from _own_abilities(user)
    yield from _items(user)


def _items(user: Creature) -> Iterator[Choice]:
    """Yields each use of an item that is at hand: of a staff, one for each spell."""
    for piece, _ in carried_pieces(user.book, user.combatant.stats):
        for spell in (spells_in(piece) or [""]) if is_usable(piece) else ():
            play = item_play(user, piece, spell)
            if play.move in user.book.moves and not why_not_at_hand(user, piece, play):
                name = f"{piece.name}: {spell.replace('-', ' ')}" if piece.item.spells else piece.name
                text = spell_named(user.book, spell).text if spell else piece.item.text
                yield Choice(name, play, text, "Items")


def _own_abilities(user: Creature) -> Iterator[Choice]:
    for owned in user.abilities:
        if owned.text.endswith(OF_AN_ITEM) or owned.ability.rerolls:
            continue
        if not is_used(owned) or is_a_reaction(owned) or why_unusable(user, owned):
            continue
        play = use_play(user, owned, [])
        move = user.book.moves.get(play.move)
        if move and play.options.keys() <= move.modifiers.keys():
            yield Choice(owned.name, play, owned.ability.text or owned.ability.left or owned.text)
