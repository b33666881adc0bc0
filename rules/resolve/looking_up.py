"""A check as far as two sheets and their conditions settle it: its roll, its defense and its miss chance."""

from functools import lru_cache
from math import inf

from msgspec.structs import replace

from rules.book.schema.moves import Modifier, Move
from rules.creatures.abilities import SAVES, descriptors_of
from rules.creatures.carried_rules import Carried
from rules.creatures.creature import Creature, unaffected
from rules.creatures.modifiers import Occasion, effect_terms, in_force
from rules.creatures.sight import seen, senses
from rules.creatures.stacking import stacked
from rules.creatures.weapon_qualities import is_seeking
from rules.creatures.weapons import Strike
from rules.names import slug
from rules.resolve.attack_options import with_attack_options
from rules.resolve.carried import with_carried_rules, without_its_own_enhancement
from rules.resolve.difficulties import dc_of, named_dc, with_named_rows
from rules.resolve.doubles import decoys
from rules.resolve.gates import DETACHED, SAME_ROLL
from rules.resolve.options import TAKING, feet_of, option_terms, voiding
from rules.rule_kinds.defenses import Concealment
from rules.rule_kinds.hindrances import MissChance
from rules.scene.check import SKILL_CHECK, Check, Side
from rules.scene.sum_reader import SumReader
from rules.state.play import Play
from rules.state.sheet import ABILITIES, skill_of_field
from rules.values.sums import Sum
from rules.values.terms import Term

# A rule may pick the rolls of one save, or the checks of one ability.
_ROLLED_BARE = frozenset((*SAVES.values(), *ABILITIES))


def looked_up(
    actor: Creature,
    target: Creature | None,
    play: Play,
    move: Move,
    line: dict[str, int],
    modifiers: dict[str, Modifier],
    strike: Strike | None,
    number: int,
    others: list[Creature],
) -> Check:
    """Returns the check without its creatures, so that it can be kept as their wounds and turns move on."""
    reader = SumReader(play, move, actor, target, line=line)
    settings = _settings(reader, modifiers, strike)
    against, lacking = _against(reader, modifiers, settings)
    for other in others:
        against = max(against, _against(replace(reader, target=other), modifiers, settings)[0], key=_to_beat)
    rolls = not (strike and strike.automatic)
    roll = _roll(reader, modifiers, settings, strike) if rolls else Side()
    check = Check(
        *(play, move, actor, target, reader, modifiers, settings, roll, against, strike, number),
        taken=_taken(reader),
        miss_chance=_miss_chance(reader, modifiers, settings, strike) if rolls else 0,
        lacking=lacking,
    )
    check = with_named_rows(check)
    # A power's own rules come first, and read the table.
    return replace(check if play.power else with_rules(check), actor=None, target=None, reader=None)


def _to_beat(defense: Side) -> float:
    """Returns a defense's total for ranking. One that is not known counts as the highest."""
    return inf if defense.base is None else defense.total(None) or 0


def with_rules(check: Check) -> Check:
    """Returns the check with all that its options and the rules of both sides make of it."""
    check = without_its_own_enhancement(with_attack_options(with_carried_rules(check)))
    return replace(check, decoys=count) if (count := decoys(check)) else check


def _settings(reader: SumReader, modifiers: dict[str, Modifier], strike: Strike | None) -> frozenset[str]:
    move = reader.move
    settings = {reader.play.move, *modifiers, *move.kin, *_of_a_move(move.reach, move.traits, move.tags)}
    if (move.skill or not move.is_attack) and (skill := reader.skill(move.roll)):
        settings |= {SKILL_CHECK, f"{skill_of_field(skill) or skill}-check"}
    rolled = (reader.play.chosen if part.name == "chosen" else part.name for part in move.roll.parts[:1])
    settings |= {key for key in rolled if key in _ROLLED_BARE}
    if power := reader.play.power:
        settings |= descriptors_of(reader.actor.book, power)
    if strike and strike.type.name:
        # A trip weapon's attack is no Trip, and how many hands hold a melee weapon is an option.
        shot = {"crossbow", "two-handed"} if move.reach == "ranged" else set()
        settings |= {slug(strike.type.name), *({"natural", "light", "reach", *shot} & {*strike.type.traits})}
    return frozenset(settings)


@lru_cache(1024)
def _of_a_move(reach: str, traits: tuple[str, ...], tags: tuple[str, ...]) -> tuple[str, ...]:
    rolled = ["attack-roll"] if "attack" in tags else []
    return (reach, *traits, *(f"{trait}-{reach}" for trait in traits), *rolled)


def _roll(
    reader: SumReader, modifiers: dict[str, Modifier], settings: frozenset[str], strike: Strike | None
) -> Side:
    play, move = reader.play, reader.move
    if not move.roll:
        return Side()
    roller, foe = (reader.actor, reader.target)
    if move.roller == "target" and foe:
        roller, foe = foe, roller
    stats = reader.stats(move.roll, roller)
    # What strikes by itself has its user's sheet, but none of its effects.
    bearer = unaffected(roller) if DETACHED in modifiers else roller
    effects = effect_terms(bearer, stats, Occasion(settings, foe, move.tags, move.penalties, feet_of(play)))
    terms = [
        Term("", play.bonus if roller is reader.actor else 0),
        *(_weapon_terms(strike) if strike else ()),
        *option_terms(reader, modifiers, "roll"),
        *effects,
        *play.extra,
        *(Term("", bonus) for id, bonus in play.helps if play.slot and id == roller.id),
    ]
    label, base = roller.book.label(stats[0]) if stats else "", reader.terms(move.roll) or ()
    if strike and strike.bonus is not None and strike.weapon.name:
        base = tuple(
            replace(term, label=strike.weapon.name) if term.label == label else term for term in base
        )
        label = strike.weapon.name
    reads = _others_read(reader, move.roll, roller)
    for key, modifier in reader.move.modifiers.items() if reader.target and move.skill else ():
        # Which skill is rolled would tell what the test found.
        if modifier.when and modifier.changes and modifier.changes.roll and key not in play.options:
            reads += reader.sheets_tested(modifier.when)
    # A typed part of the bonus, such as a feat's, stacks no better than a modifier of its type.
    stack = stacked(roller.book, (*(term for term in base if term.type != "untyped"), *terms))
    base = tuple(term for term in base if term.type == "untyped")
    return Side(label, roller.id, move.roll.die, base, None, stack, reads)


def _others_read(reader: SumReader, written: Sum, owner: Creature | None) -> tuple[int, ...]:
    """Returns the creatures besides a side's owner whose hidden stats its sum may add."""
    other = "target" if owner is reader.actor else "actor"
    for part in written.parts:
        if part.whose == other:
            return reader.sheets_read(written)
    return ()


def _weapon_terms(strike: Strike) -> list[Term]:
    terms = [Term("iterative", strike.penalty), Term("two weapons", strike.two_weapon)]
    if strike.bonus is None:
        terms.append(Term("weapon", strike.to_hit, "enhancement"))
    return terms


def _against(reader: SumReader, modifiers: dict[str, Modifier], settings: frozenset[str]) -> tuple[Side, str]:
    """Returns the number to beat, and the defense that the target's sheet lacks."""
    play, move, book = reader.play, reader.move, reader.actor.book
    saving = move.roller == "target"
    owner, foe = (reader.actor, reader.target) if saving else (reader.target, reader.actor)
    stats = reader.stats(move.against, owner)
    label = book.label(stats[0]) if stats and not saving and len(move.against.parts) == 1 else "DC"
    side = Side(label, owner.id if owner and stats else None, move.against.die, None, move.at_least)
    if saving and foe and any((part.whose, part.name) == ("option", "damage") for part in move.against.parts):
        # Such a DC tells what got past the roller's DR.
        side = replace(side, owner=foe.id)
    if reads := _others_read(reader, move.against, owner):
        side = replace(side, reads=reads)
    base = reader.terms(move.against) if move.against else None
    lacking = stats[0] if base is None and label != "DC" and not side.die else ""
    effects = (
        effect_terms(owner, stats, Occasion(settings, foe, feet=feet_of(play))) if owner and stats else []
    )

    setter = next((m for m in modifiers.values() if m.base is not None or m.difficulty), None)
    difficulty = setter.difficulty if setter else move.difficulty if base is None else ""
    named = f"{difficulty.title()} DC" if difficulty else side.label
    if play.vs is not None:
        # For a defense that was lacking this is the sheet's number; otherwise it is the last word.
        side, base = replace(side, label=named, die=0, floor=None, reads=()), (Term("", play.vs),)
        effects = effects if lacking else []
    elif setter and setter.base is not None:
        side, base, effects, lacking = Side("DC"), (Term("", setter.base),), [], ""
    elif difficulty:
        side = named_dc(reader, difficulty)
        base, effects, lacking = side.base, [], ""
    elif move.dc_of:
        side = dc_of(reader.target, move.dc_of)
        base = side.base
    elif base is None and owner is None and move.at_least is not None:
        side, base = Side("DC"), (Term("", move.at_least),)
    if play.power and play.vs is not None:
        side = replace(side, owner=play.power.user)
    # Against a poison that nobody delivers, a typed bonus is the victim's own.
    raises_the_dc = saving and not (play.power and play.power.user is None and play.target == play.actor)
    terms = [Term("", play.bonus if raises_the_dc else 0), *option_terms(reader, modifiers, "dc"), *effects]
    return replace(
        side, base=base, die=side.die if base is not None else 0, modifiers=stacked(book, terms)
    ), lacking


def _taken(reader: SumReader) -> tuple[int, str] | None:
    for name in reader.move.automatic:
        if reader.target and reader.target.has(name):
            return 20, f"{reader.actor.book.label(name).lower()} target"
    if SAME_ROLL in reader.play.options:
        return int(reader.play.options[SAME_ROLL]), "same roll"
    for key, face in TAKING.items():
        if key in reader.play.options:
            return face, f"take {face}"
    return None


def _miss_chance(
    reader: SumReader, modifiers: dict[str, Modifier], settings: frozenset[str], strike: Strike | None
) -> int:
    """Returns the highest miss chance that applies, as they do not add up."""
    actor, target, move = reader.actor, reader.target, reader.move
    if not modifiers and not actor.rules.of(MissChance) and not (target and target.rules.of(Concealment)):
        return 0
    typed = [
        m.miss_chance * int(reader.play.options.get(key, 1))
        for key, m in modifiers.items()
        if m.miss_chance and not voiding(reader, key)
    ]
    if target is None or not move.is_attack:
        return max(typed, default=0)
    if actor.having("ignores-concealment") or (strike and is_seeking(actor, strike)):
        return 0
    blind = [each.rule.percent for each in in_force(actor, MissChance, Occasion(settings, target))]
    veils = (veil for veil in target.rules.of(Concealment) if not veil.rule.ranged or move.reach == "ranged")
    hidden = [
        veil.rule.percent for veil in veils if not _sees_past(actor, target, veil, feet_of(reader.play))
    ]
    return max((*typed, *blind, *hidden), default=0)


def _sees_past(actor: Creature, target: Creature, concealment: Carried[Concealment], feet: int) -> bool:
    if concealment.effect and concealment.effect.foe not in (None, actor.id):
        return True
    if concealment.rule.illusion:
        return bool(target.having("glowing") or senses(actor, "sees-truly", feet))
    effect = concealment.effect
    return bool(effect and "unseen" in target.condition(effect).traits and seen(target, actor, feet))
