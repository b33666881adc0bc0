"""The first step of a play: look up stats, stack modifiers, and refuse what the rules forbid."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from msgspec.json import Encoder
from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.schema.moves import Modifier, Move
from rules.budget import spend
from rules.creatures.abilities import SAVES, descriptors_of
from rules.creatures.carried_rules import Carried
from rules.creatures.creature import Creature, assuming, unaffected
from rules.creatures.modifiers import Occasion, effect_terms, in_force, seen, senses
from rules.creatures.pair_results import between
from rules.creatures.routine import maneuver_strike, strikes_of
from rules.creatures.special_attacks import is_charge
from rules.creatures.stacking import stacked
from rules.creatures.weapon_qualities import is_seeking
from rules.creatures.weapons import FEET, Strike
from rules.hints import Hint, hinted
from rules.names import counted, slug
from rules.resolve.attack_options import with_attack_options, with_stances
from rules.resolve.battle_map.collisions import IN_THE_WAY, stopped_short
from rules.resolve.battle_map.map_context import is_a_charge, set_on_map
from rules.resolve.battle_map.strikes_in_reach import is_in_reach
from rules.resolve.carried import with_carried_rules, without_its_own_enhancement
from rules.resolve.difficulties import dc_of, named_dc, with_named_rows
from rules.resolve.doubles import decoys
from rules.resolve.gates import DETACHED, SAME_ROLL
from rules.resolve.options import TAKING, applying, option_terms, varied, voiding
from rules.resolve.power_areas import on_the_map, with_area
from rules.resolve.powers import is_a_power, prepare_power, with_its_time
from rules.rule_kinds.defenses import Concealment
from rules.rule_kinds.hindrances import MissChance
from rules.scene import Scene
from rules.scene.check import ON_A_MAP, SKILL_CHECK, AgainstItsTerms, Check, Side, in_vain
from rules.scene.events import filled
from rules.scene.hidden_facts import first_reason, refuse_if_known, resting_on
from rules.scene.sum_reader import ATTACK_BONUSES, SumReader
from rules.state.play import Play
from rules.state.sheet import ABILITIES, skill_of_field
from rules.values.sums import Sum
from rules.values.terms import Term

# Each may leave an effect on the actor, who can hold only so many.
_MOST_TARGETS = 20
# A rule may pick the rolls of one save, or the checks of one ability.
_ROLLED_BARE = frozenset((*SAVES.values(), *ABILITIES))
_encode = Encoder().encode


def strikes(scene: Scene, play: Play) -> tuple[Strike | None, ...]:
    """Returns each strike that the play makes, or one None for a move that uses no weapon."""
    actor = scene.creature(play.actor)
    if not actor.combatant.square or is_a_charge(scene.book, play):
        return strikes_of(actor, play)
    return strikes_of(actor, play, lambda strike: is_in_reach(scene, play, strike))


def prepare_all(scene: Scene, play: Play) -> list[Check]:
    """Returns one check, or one for each strike of a full attack that reaches."""
    play = as_made(scene, play)
    first, *later = strikes(scene, play)
    checks = [prepare(scene, play, first)]
    square = checks[0].path.squares[-1] if checks[0].path else None
    for at, strike in enumerate(later, 1):
        if is_in_reach(scene, play, strike, square):
            checks.append(prepare(scene, play, strike, at))
    return [*checks, *checks[0].further]


def as_made(scene: Scene, play: Play) -> Play:
    """Returns the play with whatever its actor always adds to it, such as a stance."""
    actor = scene.creature(play.actor)
    if play.power and is_a_power(play):
        play = with_its_time(actor, play)
    play = with_stances(actor, play)
    if play.options and any(o.ability.strikes == "thrown" and o.key in play.options for o in actor.abilities):
        play = replace(play, options=play.options | {"splash": 1})
    move = scene.book.moves[play.move]
    if "weapon" in move.traits and actor.able("pounces") and is_charge(move, play):
        play = replace(play, full=True)
    for mechanism in scene.book.hooked["amends"]:
        play = mechanism.amends(actor, play)
    if scene.encounter.grid:
        for mechanism in scene.book.hooked["aims"]:
            play = mechanism.aims(scene, play)
        play = with_area(scene, play)
    return play


def prepare(scene: Scene, play: Play, strike: Strike | None = None, number: int = 0) -> Check:
    if play.others and not number and scene.book.moves[play.move].against_each:
        return _against_each(scene, play)
    spend(150 + 3 * len(scene.book.moves[play.move].forbids))
    bodiless = bool(strike) and scene.creature(play.actor).able("passes-armor")
    if strike and (implied := strike.options(scene.book.moves[play.move], play.options, bodiless)):
        play = replace(play, options=dict.fromkeys(implied, 1) | play.options)
    reader, modifiers = _reader(scene, play, strike)
    for mechanism in scene.book.hooked["selects"]:
        if selected := mechanism.selects(reader, modifiers):
            return prepare(scene, selected, strike, number)
    path = None
    if scene.encounter.grid:
        play, path = set_on_map(scene, play, reader.move, strike, number)
        reader, modifiers = (reader, modifiers) if play is reader.play else _reader(scene, play, strike)
    move, actor, target = reader.move, reader.actor, reader.target
    if move.target in ("required", "holder") and target is None:
        raise Refusal(hinted(f"{move.name} needs a target.", Hint.NAME_A_TARGET, play.move))
    futile = "" if play.force or number else first_reason(_forbidding(scene, reader))
    refuse_if_known(actor, futile, AgainstItsTerms)

    check = _as_looked_up(scene, reader, modifiers, strike, number)
    if path:
        check = stopped_short(scene, replace(check, path=path))
    if play.power:
        check = prepare_power(scene, check) if is_a_power(play) else check
        check = _with_rules(on_the_map(scene, check))
    for mechanism in scene.book.hooked_for(check.settings)["prepare"]:
        check = mechanism.prepare(scene, check)
    if check.blocked_by is not None and is_a_charge(scene.book, play):
        futile = futile or IN_THE_WAY
    return in_vain(check, futile) if futile else check


def _as_looked_up(
    scene: Scene, reader: SumReader, modifiers: dict[str, Modifier], strike: Strike | None, number: int
) -> Check:
    """Returns the check as far as sheets and conditions settle it, which is kept until those change."""
    play, actor, target = reader.play, reader.actor, reader.target
    placed = bool(actor.combatant.square)
    others = [scene.creature(id) for id in play.others] if reader.move.against_highest else []
    given = (play, reader.move, modifiers, strike, number, placed, others)
    if others:
        check = _looked_up(actor, target, *given)
    else:
        key = (_encode(play), strike, number, placed, *modifiers)
        check = between(actor, target, key, _looked_up, *given)
    return replace(check, actor=actor, target=target, reader=reader)


def _looked_up(
    actor: Creature,
    target: Creature | None,
    play: Play,
    move: Move,
    modifiers: dict[str, Modifier],
    strike: Strike | None,
    number: int,
    placed: bool,
    others: list[Creature],
) -> Check:
    """Returns that check without its creatures, whose wounds and turn will have moved on."""
    reader = SumReader(play, move, actor, target)
    settings = _settings(reader, modifiers, strike, placed)
    against, lacking = _against(reader, modifiers, settings)
    for other in others:
        against = max(against, _against(replace(reader, target=other), modifiers, settings)[0], key=_height)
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
    return replace(check if play.power else _with_rules(check), actor=None, target=None, reader=None)


def _against_each(scene: Scene, play: Play) -> Check:
    """Returns the check against the first target, holding the rest. Each has those before it as `others`."""
    if len(play.others) >= _MOST_TARGETS:
        raise Refusal(f"{scene.book.moves[play.move].name} takes at most {_MOST_TARGETS} targets at once.")
    ids = (play.target or 0, *play.others)
    first, *further = (
        prepare(scene, replace(play, target=id, others=ids[:at]), None, at) for at, id in enumerate(ids)
    )
    return replace(first, further=tuple(further))


def _feet(play: Play) -> int:
    return int(play.options.get(FEET, 0))


def _height(defense: Side) -> float:
    """A defense that is not known may be the highest."""
    return inf if defense.base is None else defense.total(None) or 0


def _with_rules(check: Check) -> Check:
    """Returns the check with all that its options and the rules of both sides make of it."""
    check = without_its_own_enhancement(with_attack_options(with_carried_rules(check)))
    return replace(check, decoys=count) if (count := decoys(check)) else check


def _settings(
    reader: SumReader, modifiers: dict[str, Modifier], strike: Strike | None, placed: bool
) -> frozenset[str]:
    move = reader.move
    settings = {reader.play.move, *modifiers, *move.kin, *_of_a_move(move.reach, move.traits, move.tags)}
    if placed:
        settings.add(ON_A_MAP)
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


def _reader(scene: Scene, play: Play, strike: Strike | None) -> tuple[SumReader, dict[str, Modifier]]:
    actor = scene.creature(play.actor)
    target = None if play.target is None else scene.creature(play.target)
    move = scene.book.moves[play.move]
    modifiers = applying(SumReader(play, move, actor, target))
    move = varied(move, modifiers)
    if modifiers:
        actor = assuming(actor, [modifier.gains for modifier in modifiers.values()])
        target = target and assuming(target, [modifier.assumes for modifier in modifiers.values()])
    if strike is None and move.fallback and "weapon" not in actor.stats and "attack" in actor.stats:
        rolls_an_attack = any(part.name in ATTACK_BONUSES for part in move.roll.parts)
        strike = maneuver_strike(actor, play) if rolls_an_attack else None
    if strike and strike.bonus is not None:
        # An attack line's bonus is a number on the sheet, and wins over the formula.
        line = {part.name: strike.bonus for part in move.roll.parts[:1]}
        stats = actor.combatant.stats | line
        actor = Creature(actor.book, replace(actor.combatant, stats=stats), actor.in_fight)
    return SumReader(play, move, actor, target), modifiers


def _forbidding(scene: Scene, reader: SumReader) -> Iterator[str]:
    """Yields each reason that forbids the play. It names a rule and never a number, which may be hidden."""
    move, actor, target, options = reader.move, reader.actor, reader.target, reader.play.options
    if target:
        larger = target.size - actor.size
        if move.max_larger is not None and larger > move.max_larger:
            sizes = counted(move.max_larger, "size")
            yield f"{target.name} is too big: {move.name} works on a foe at most {sizes} larger."
        if move.min_larger is not None and larger < move.min_larger:
            sizes = counted(move.min_larger, "size")
            yield f"{target.name} is too small: {move.name} needs a foe at least {sizes} larger."
        if (immune := target.words("immune")) and any(name.replace("-", " ") in immune for name in move.kin):
            yield resting_on(scene, target, "immune", f"{target.name} is immune to {move.name}.")
    if not actor.cannot.isdisjoint(move.kin):
        reason = f"{actor.name} is not the kind of creature that can use {move.name}."
        yield resting_on(scene, actor, "type", reason)
    if move.forbids:
        yield from forbidden_by(scene, reader, move)
    if not options:
        return
    for option, allowed in (("take10", move.take10), ("take20", move.take20)):
        if option in options and (allowed == "no" or (allowed == "outside-combat" and scene.encounter.fight)):
            yield f"{move.name} allows no take {TAKING[option]}{(' in a fight' if allowed != 'no' else '')}."


def forbidden_by(scene: Scene, reader: SumReader, move: Move) -> Iterator[str]:
    """Yields the reason of each of a move's `forbids` that holds for the play."""
    for forbids in move.forbids.values():
        if reader.holds(forbids.when):
            creature, stat = reader.tested(forbids.when)
            reason = filled(forbids.text, reader.actor, reader.target)
            yield resting_on(scene, creature, stat, reason) if creature else reason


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
    effects = effect_terms(bearer, stats, Occasion(settings, foe, move.tags, move.penalties, _feet(play)))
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
    effects = effect_terms(owner, stats, Occasion(settings, foe, feet=_feet(play))) if owner and stats else []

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
    hidden = [veil.rule.percent for veil in veils if not _sees_past(actor, target, veil, _feet(reader.play))]
    return max((*typed, *blind, *hidden), default=0)


def _sees_past(actor: Creature, target: Creature, concealment: Carried[Concealment], feet: int) -> bool:
    if concealment.effect and concealment.effect.foe not in (None, actor.id):
        return True
    if concealment.rule.illusion:
        return bool(target.having("glowing") or senses(actor, "sees-truly", feet))
    effect = concealment.effect
    return bool(effect and "unseen" in target.condition(effect).traits and seen(target, actor, feet))
