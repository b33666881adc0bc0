"""`SPELL [TARGET…] [CHOICE] [OPTION…] [as NAME] [force]`, bound to a play."""

from collections.abc import Collection

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.options import bind_options, take_option
from bot.binding.summons import SUMMON, spell_meant, take_creature
from bot.context.context import Context
from grammar.errors import Refusal
from rules.book.bestiary import shipped_names
from rules.book.book import Book
from rules.book.schema.abilities import Power
from rules.book.schema.spells import Spell, power_of
from rules.book.shapes import shapes_by_spell
from rules.creatures.spell_lists import known_spells
from rules.names import listed, nearest, slug, squash
from rules.resolve.casting import AGAIN, CAST, key_of, spell_named
from rules.state.play import Options, Play
from rules.state.power import Invoked

EXAMPLE = "cast fireball goblins"
_INSTEAD = dict.fromkeys(("insteadof", "inplaceof", "replacing", "givingup"), "instead")


def no_such_spell(book: Book, words: list[str]) -> Refusal:
    """Returns the refusal for words that begin no spell's name, with the nearest names."""
    if not words:
        return Refusal(f"Which spell? It looks like `!{EXAMPLE}`.")
    names = [key.replace("-", " ") for key in book.spells]
    starts = [" ".join(words[:count]) for count in range(min(len(words), 4), 0, -1)]
    near = [name for typed in starts for name in nearest(typed, names)]
    near += [name for name in names if name.startswith(f"{words[0].lower()} ")]
    hint = f" Did you mean {listed(list(dict.fromkeys(near))[:3])}?" if near else ""
    return Refusal(f"There is no spell `{' '.join(words)[:40]}`.{hint}")


def names_a_spell(book: Book, binder: Binder) -> bool:
    """Tells whether the first words, after any metamagic, are a spell's name."""
    starts = (at for at, item in binder.left() if squash(item.text) not in book.tables["metamagic"].steps)
    return bool(binder.match(next(starts, 0), book.spells.names)[1])


def take_choice(
    book: Book, spell: Spell, binder: Binder, typed: str = "", again: bool = False, here: Collection[str] = ()
) -> str:
    """Takes the word that picks among a spell's forms. The name that it was typed by may hold that."""
    words = {name: key for name, key in book.stat_names.items() if key in spell.choices}
    words |= {squash(word): word for word in spell.choices}
    # A spell that is directed anew keeps the form that it was cast in.
    usual = "" if again else spell.usual
    shape = take_shape(spell.does, binder, here)
    return shape or ((binder.name(words) or words.get(squash(typed), usual)) if words else "")


def take_shape(power: Power | None, binder: Binder, here: Collection[str] = ()) -> str:
    """Takes the name of a creature of the bestiary, or of another shape, for a power that gives one.

    Of two such names, one that is `here` at the table is left to be the target.
    """
    if not (power and power.has("shapes")):
        return ""
    shapes = (each for spell in shapes_by_spell().values() for each in spell.shapes.items())
    words = {squash(word): word for key, shape in shapes for word in (key, *shape.aliases)}
    known = shipped_names() | words
    return slug(
        binder.name({name: key for name, key in known.items() if name not in here}) or binder.name(known)
    )


def _begun(book: Book, words: list[str]) -> tuple[str, int]:
    """Returns the only spell whose name begins with two or more of these words, and how many those are."""
    for count in range(min(len(words), 4), 1, -1):
        start = f"{slug(' '.join(words[:count]))}-"
        if len(keys := [key for key in book.spells if key.startswith(start)]) == 1:
            return keys[0], count
    return "", 0


def _take_given_up(book: Book, binder: Binder, names: dict[str, str]) -> str:
    """Takes `instead of SPELL`."""
    for at, _ in binder.left("word"):
        if start := binder.match(at, _INSTEAD)[1]:
            key, count = binder.match(at + start, names)
            if not key:
                raise no_such_spell(book, binder.run(at + start))
            binder.take(at, start + count)
            return key
    return ""


def bind_cast(context: Context, binder: Binder) -> list[Play]:
    """Binds a spell's name, its targets and how it is cast."""
    book = context.book
    id = combatants.actor(context, binder).id
    caster = context.preview.creature(id)
    names = {squash(known.listed.name): key_of(book, known) for known in known_spells(caster)}
    names = names | book.spells.names if names else book.spells.names
    options: Options = {}
    instead_of = _take_given_up(book, binder, names)
    for at, _ in binder.left("word", "quoted"):
        key, count = binder.match(at, names)
        key, count = (key, count) if count else _begun(book, binder.run(at))
        if count:
            break
        if not (taken := take_option(context, CAST, binder, at)):
            raise no_such_spell(book, binder.run(at))
        options |= taken
    else:
        raise no_such_spell(book, [])
    typed = " ".join(binder.run(at)[:count])
    binder.take(at, count)
    key = spell_meant(caster, binder) if key == SUMMON else key
    spell = spell_named(book, key)
    again = any(squash(item.text) == AGAIN for _, item in binder.left("word"))
    here = combatants.present(context)
    choice = take_choice(book, spell, binder, typed, again or AGAIN in options, here)
    choice = choice or take_creature(caster, key, binder)
    options |= bind_options(context, CAST, binder)
    vs, force, bonus = binder.number("vs"), binder.flag("force"), binder.bonus()
    binder.flag(*(word for word in ("on", "at", "the", "from", "a", "with") if word not in here))
    if "door" not in here and power_of(spell).works_a_door:
        binder.flag("on", "the", "door")
    if spell.summons:
        choice = choice or binder.phrase().lower()[:60]
        binder.finish("cast summon monster iii wolves at=C3")
    ids = combatants.last_targets(context, binder, EXAMPLE)
    if vs is not None:
        options |= {"dc": vs}
    power = Invoked(spell.in_a_sentence, spell=key, choice=choice, instead_of=instead_of)
    target, others = next(iter(ids), None), tuple(ids[1:])
    return [Play(CAST, caster.id, target, bonus, options, force=force, others=others, power=power)]
