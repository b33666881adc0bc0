"""What a spell is cast with: its level, caster level and DC, and the slot or use that it takes."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from rules.book.book import Book
from rules.book.item_figures import makers_class
from rules.book.own_abilities import as_noted, spell_notes
from rules.book.schema.spells import Spell, power_of
from rules.creatures.carried_rules import Carried
from rules.creatures.casters import spell_key
from rules.creatures.counters import counters
from rules.creatures.creature import Creature
from rules.creatures.granted_spells import as_granted, granted_spells
from rules.creatures.modifiers import Occasion, bonus_worth, changed_abilities, effect_terms
from rules.creatures.spell_lists import Known, known_spells
from rules.creatures.stacking import stacked
from rules.resolve.casting_costs import casting_cost
from rules.resolve.spontaneous import has_left, has_slot, improvising, spontaneous_class
from rules.rule_kinds.attacks import Directs
from rules.rule_kinds.bonus import Bonus
from rules.state.base import State
from rules.state.encounter import Combatant, Effect
from rules.state.memory import MemoryKey
from rules.state.play import Play
from rules.state.power import Invoked
from rules.values.amounts import Duration
from rules.values.terms import Term, total

CAST = "cast-spell"
# Options of that move: it comes from a wand or a scroll, or it is directed anew.
ITEM, AGAIN = "item", "again"
# And: it is drunk, or its touch is kept for later. In `spent`: that touch is still free this round.
POTION, HELD, FREE_TOUCH = "potion", "held", "free touch"
# And: it is read from a scroll.
READ = "read"
CONCENTRATING, SUSTAIN = "concentrating", "sustain-spell"
# A setting for a bonus to the DC: metamagic has raised the spell's slot.
RAISED = "raised"
_HIGHEST = 100
_SELF_ONLY = "self only"
_LASTS = re.compile(r"(?:for up to|up to|for|lasts|duration) (\d{1,3} (?:round|minute|hour|day)s?)")
_USUAL_CLASSES = ("wizard", "cleric")
# Whose version a spell-like ability is, where those lack the spell.
_INNATE_CLASSES = ("druid", "bard", "paladin", "ranger")


class Unfinished(State, frozen=True):
    """A casting that has been begun, with the rounds until it lands."""

    play: Play
    rounds: int


# On its caster's concentration.
UNFINISHED = MemoryKey("casting", Unfinished)


def unfinished(caster: Combatant) -> Effect | None:
    """Returns the concentration with which a combatant is in the middle of casting, if it is."""
    return next((e for e in caster.effects if UNFINISHED.name in e.memory and e.power), None)


class Casting(NamedTuple):
    """One casting, worked out."""

    spell: Spell
    invoked: Invoked
    # With its metamagic.
    level: int
    counter: str
    # What a concentration check adds.
    concentration: tuple[Term, ...]
    # The figures that nothing gave, and that are taken to be the least that cast the spell.
    assumed: tuple[str, ...]
    # Why it cannot be cast without `force`.
    refusal: str
    # It is a spell-like ability, which has no components.
    innate: bool = False
    # The rounds until it lands, and whether an earlier play began it.
    waits: int = 0
    begun: bool = False
    # The words that the sheet has in brackets after it.
    note: str = ""

    @property
    def self_only(self) -> bool:
        return _SELF_ONLY in self.note.split(", ")

    @property
    def lasts(self) -> Duration | None:
        """The duration that the sheet gives it, or else the spell's own."""
        found = _LASTS.search(self.note)
        return replace(self.spell, duration=found[1]).lasts if found else self.spell.lasts

    @property
    def unheeded(self) -> str:
        """What else the sheet says of it, which only the GM can apply."""
        clauses = self.note.split(", ")
        played = (_SELF_ONLY, *spell_notes())
        return ", ".join(each for each in clauses if each not in played and not _LASTS.fullmatch(each))


def spell_named(book: Book, key: str) -> Spell:
    """Returns the book's spell, or a bare one for a stat block's spell that the book lacks."""
    return book.spells.get(key) or Spell(key.replace("-", " ").capitalize(), "", {})


def key_of(book: Book, known: Known) -> str:
    """Returns the key of a listed spell."""
    return spell_key(book, known.listed.name)


def words_for(key: str, spell: Spell) -> tuple[str, ...]:
    """Returns the words that immunities, bonuses and saves know a spell by."""
    words = (spell.school, spell.subschool, *spell.descriptors, "spell", key)
    more = (
        *(spell.does.descriptors if spell.does else ()),
        "" if spell.instant or spell.firm else "dispellable",
    )
    aim = "" if "area" in more else "area" if spell.area else "targeted"
    return tuple(filter(None, (*words, *more, aim)))


def directed(user: Creature, key: str) -> Carried[Directs] | None:
    """Returns the rule by which the creature can direct this spell anew, if it has one."""
    held = user.given_rules.of(Directs)
    return next(
        (each for each in held if each.effect and each.effect.power and each.effect.power.spell == key), None
    )


def casting(user: Creature, play: Play) -> Casting:
    """Returns the figures of the spell that the play casts: as typed, else from the sheet, else the least."""
    # One play asks several times, and a menu again for each target.
    asked = (user.combatant, user.in_fight, play.power, play.options, play.vs, play.force)
    if not user.last_casting or user.last_casting[0] != asked:
        user.last_casting = asked, _casting(user, play)
    user.peek()
    found: Casting = user.last_casting[1]
    return found


def _casting(user: Creature, play: Play) -> Casting:
    assert play.power
    book, key, options = user.book, play.power.spell, play.options
    spell, raises = spell_named(book, key), book.tables["metamagic"].steps
    if AGAIN in options:
        return _in_hand(user, play, spell)
    typed = tuple(name for name in raises if name in options)
    known = None if ITEM in options else _best_listing(user, key, typed)
    if known and (play.power.instead_of or _another_class_can(user, key, known)):
        known = None
    granted = None if ITEM in options or typed or play.power.instead_of else granted_spells(user).get(key)
    if granted:
        spell, known = as_granted(spell, granted.ability), None
    own = known.listed.metamagic if known else ()
    caster, base = _class_and_level(user, play.power, spell, known)
    if ITEM in options and spell.levels:
        # An item is the same whoever uses it.
        base = spell.levels[caster := makers_class(book, spell)]
    metamagic = tuple(name for name in raises if name in (*typed, *own))
    innate = bool(granted) or bool(known and known.list.kind == "spell-like")
    level = base + sum(raises[name].constant or 0 for name in metamagic if not innate)

    cl, guessed = _caster_level(user, play, known, caster, base)
    ability = "" if ITEM in options else _ability(user, known, caster)
    changed = changed_abilities(user).get(ability)
    bonus = changed[0] if changed else user.number(ability) if ability else base // 2
    swing = bonus - user.number(ability) if ability else 0
    printed = known and known.listed.dc
    dc = int(options.get("dc", play.vs or (0 if printed else power_of(spell, play.power.choice).fixed_dc)))
    words = frozenset(words_for(key, spell))
    if not innate and any(raises[name].constant for name in typed if name not in own):
        words |= {RAISED}
    if printed and not dc:
        dc = printed + swing + changes_to(user, "spell-dc", words)
    assumed = [guessed] if guessed else []
    if not dc and not ability:
        assumed.append("casting score")
    dc = dc or 10 + base + bonus + (
        0 if ITEM in options else changes_to(user, "spell-dc", words) + _focus(user, spell, words)
    )

    written = known.list.concentration if known and "cl" not in options else None
    written = user.written("concentration") if written is None and "concentration" in user.stats else written
    parts = (Term("caster level", cl), Term(book.label(ability or "ability"), bonus))
    invoked = Invoked(
        spell.in_a_sentence,
        ability=granted.key if granted else "",
        user=user.id,
        dc=dc,
        choice=play.power.choice,
        descriptors=(*words_for(key, spell), f"spell-level-{base}", *([ITEM] if ITEM in options else [])),
        spell=key,
        caster=caster,
        cl=cl,
        casting_bonus=bonus,
        metamagic=metamagic,
    )
    free = ITEM in options or _is_paid_for(user, play)
    counter, refusal = (
        ("", "") if free else casting_cost(user, play, spell, known, caster, level, level - base)
    )
    if free and play.power.instead_of:
        refusal = "It spends no slot, so it takes no prepared spell's place."
    if granted:
        counter, refusal = granted.counter, ""
    refusal = refusal or _off_its_list(user, play, spell)
    concentration = parts if written is None else (Term("concentration", written + swing),)
    at_once = "quickened" in metamagic or POTION in options or "long-castings" not in book.mechanisms
    waits = spell.casting_rounds if user.in_fight and user.combatant.began and not at_once else 0
    note = known.listed.note.lower() if known else ""
    return Casting(
        as_noted(spell, note),
        invoked,
        level,
        counter,
        concentration,
        tuple(assumed),
        refusal,
        innate,
        waits,
        note=note,
    )


def _off_its_list(user: Creature, play: Play, spell: Spell) -> str:
    """Returns the refusal of a spell that is cast by way of an ability for its own class's spells."""
    if not user.able("class-spells") or "quickened" in play.options:
        return ""
    in_use = {*play.options, *(effect.power.ability for effect in user.combatant.effects if effect.power)}
    for each in user.abilities:
        classes = each.ability.classes
        if each.key in in_use and "class-spells" in each.ability.traits and not spell.levels.keys() & classes:
            return (
                f"{each.name.capitalize()} takes a {classes[0]} spell, and {spell.name.lower()} is not one."
            )
    return ""


def _is_paid_for(user: Creature, play: Play) -> bool:
    """Tells whether the casting spends a use of an ability that is typed with it, in place of a slot."""
    return any(each.key in play.options and "uses" in each.ability.numbers for each in user.abilities)


def _in_hand(user: Creature, play: Play, spell: Spell) -> Casting:
    """Returns the figures of a spell that was begun or cast before. `force` finishes one early."""
    assert play.power
    key, effect = play.power.spell, unfinished(user.combatant)
    begun = UNFINISHED.read(effect) if effect and effect.power and effect.power.spell == key else None
    if not begun:
        found = directed(user, key)
        effect = found.effect if found else None
    if not (effect and effect.power):
        refusal = f"{user.name} has no {spell.name.lower()} in hand."
        return casting(user, _without(play, AGAIN))._replace(counter="", refusal=refusal, waits=0)
    typed = {name: int(play.options[name]) for name in ("cl", "dc") if name in play.options}
    anew = replace(effect.power, choice=play.power.choice or effect.power.choice, **typed)
    waits = begun.rounds if begun and user.in_fight and not play.force else 0
    return Casting(spell, anew, 0, "", (), (), "", waits=waits, begun=begun is not None)


def _without(play: Play, option: str) -> Play:
    return replace(play, options={key: value for key, value in play.options.items() if key != option})


def _best_listing(user: Creature, key: str, metamagic: tuple[str, ...]) -> Known | None:
    """Returns the sheet's listing of the spell: one with the metamagic asked for, and with a use left."""
    found = [known for known in known_spells(user) if key_of(user.book, known) == key]
    left = counters(user) if len(found) > 1 else {}

    def rank(known: Known) -> tuple[bool, ...]:
        spent = known.counter in left and not left[known.counter].left
        return (
            not {*metamagic} <= {*known.listed.metamagic},
            spent,
            len(known.listed.metamagic) > len(metamagic),
        )

    return min(found, key=rank, default=None)


def _another_class_can(user: Creature, key: str, known: Known) -> bool:
    """Tells whether the listing is spent, and another class can still cast the spell, at its own figures."""
    if not known.counter or has_left(user, known.counter):
        return False
    own = improvising(user, key)
    name = own.name if own and has_slot(user, own.name, own.level_of(key) or 0) else ""
    name = name or spontaneous_class(user, key)
    return bool(name) and (known.list.kind == "spell-like" or known.list.caster not in ("", name))


def _class_and_level(user: Creature, power: Invoked, spell: Spell, known: Known | None) -> tuple[str, int]:
    """Returns the class whose list the spell is taken from, and its level there without metamagic."""
    key = power.spell
    first = known.list.caster if known else spontaneous_class(user, key)
    own = None if known or power.instead_of else improvising(user, key)
    if own and (not first or has_slot(user, own.name, own.level_of(key) or 0)):
        return own.name, own.level_of(key) or 0
    classes = (first, *user.words("class"), *_USUAL_CLASSES)
    if known and known.list.kind == "spell-like":
        classes += _INNATE_CLASSES
    lowest = min(spell.levels, key=spell.levels.__getitem__, default="")
    caster = next((name for name in classes if name in spell.levels), lowest)
    if known and (noted := re.match(r"level (\d)\b", known.listed.note)):
        return caster, int(noted[1])
    if known and known.listed.level is not None and not (known.listed.metamagic and spell.levels):
        return caster, known.listed.level
    return caster, spell.levels.get(caster, 0)


def _caster_level(
    user: Creature, play: Play, known: Known | None, caster: str, level: int
) -> tuple[int, str]:
    """Returns the caster level and, where nothing gives one, what was assumed."""
    if "cl" in play.options:
        return min(max(1, int(play.options["cl"])), _HIGHEST), ""
    lists = (each.list.cl for each in known_spells(user) if each.list.caster == caster)
    built = (each.cl for each in (user.built.casters if user.built else ()) if each.name == caster)
    listed = (known.listed.cl or known.list.cl) if known else next(built, None) or next(lists, None)
    own = 0 if ITEM in play.options else listed or user.number("cl") or user.number("level")
    if own:
        return max(1, own - user.number("negative-level") + changes_to(user, "cl")), ""
    return least_caster_level(user.book, caster, level), "caster level"


def least_caster_level(book: Book, caster: str, level: int) -> int:
    """Returns the caster level at which a class first has spells of this level."""
    table = book.tables["least-caster-level"]
    return max(1, table.steps.get(caster, table.otherwise).total(lambda _: level))


def _ability(user: Creature, known: Known | None, caster: str) -> str:
    """Returns the casting ability, or an empty string where the sheet does not give its score."""
    for own in user.built.casters if user.built and "casting" not in user.stats else ():
        if own.name == (known.list.caster if known else caster):
            return own.casting.ability
    by_class = user.book.tables["casting-ability"].steps
    first = known.list.caster if known else caster if caster in user.words("class") else ""
    classes = (first, *user.words("class"))
    usual = next((by_class[name].parts[0].name for name in classes if name in by_class), "")
    innate = known and (known.list.kind == "spell-like" or (known.list.kind == "known" and not usual))
    ability = "cha" if innate else str(user.stats.get("casting", usual))
    return ability if ability in user.stats else ""


def changes_to(user: Creature, stat: str, settings: frozenset[str] = frozenset()) -> int:
    """Returns what the creature's effects add to a stat that has no number of its own."""
    return total(stacked(user.book, effect_terms(user, [stat], Occasion(settings))))


def _focus(user: Creature, spell: Spell, words: frozenset[str]) -> int:
    """Returns what a printed DC would hold already, such as Spell Focus."""
    return sum(
        bonus_worth(user, each)
        for each in user.rules.of(Bonus)
        if each.rule.in_totals and "spell-dc" in each.rule.to and each.rule.fits(words)
        if not each.rule.matches or (each.owned and spell.school in each.owned.figures.words)
    )


def components(cast: Casting) -> list[str]:
    """Returns the letters of the spell's components, such as V and S."""
    return re.findall(r"\b[A-Z]+\b", cast.spell.components)
