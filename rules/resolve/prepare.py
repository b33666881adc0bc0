"""The first step of a play: look up stats, stack modifiers, and refuse what the rules forbid."""

from collections.abc import Hashable, Iterator

from msgspec.json import Encoder
from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.schema.moves import Modifier, Move
from rules.budget import spend
from rules.creatures.creature import Creature, assuming
from rules.creatures.pair_results import between
from rules.creatures.routine import maneuver_strike, strikes_of
from rules.creatures.special_attacks import is_charge
from rules.creatures.weapons import Strike
from rules.hints import Hint, hinted
from rules.names import counted
from rules.resolve.attack_options import by_themselves, with_stances
from rules.resolve.battle_map.collisions import IN_THE_WAY, stopped_short
from rules.resolve.battle_map.map_context import is_a_charge, set_on_map
from rules.resolve.battle_map.strikes_in_reach import is_in_reach
from rules.resolve.looking_up import looked_up, with_rules
from rules.resolve.options import TAKING, applying, varied
from rules.resolve.power_areas import on_the_map, with_area
from rules.resolve.powers import is_a_power, prepare_power, with_its_form, with_its_time
from rules.scene import Scene
from rules.scene.check import ON_A_MAP, AgainstItsTerms, Check, in_vain
from rules.scene.events import filled
from rules.scene.hidden_facts import first_reason, refuse_if_known, resting_on
from rules.scene.sum_reader import ATTACK_BONUSES, SumReader
from rules.state.play import Play

# Each may leave an effect on the actor, who can hold only so many.
_MOST_TARGETS = 20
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
        play = with_its_time(actor, with_its_form(scene, play))
    play = with_stances(actor, play)
    if play.options and any(o.ability.strikes == "thrown" and o.key in play.options for o in actor.abilities):
        play = play.with_options("splash")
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
    reader, modifiers, key = _reader(scene, play, strike)
    for mechanism in scene.book.hooked["selects"]:
        if selected := mechanism.selects(reader, modifiers):
            return prepare(scene, selected, strike, number)
    play, path = reader.play, None
    if scene.encounter.grid:
        play, path = set_on_map(scene, play, reader.move, strike, number)
        if play is not reader.play:
            reader, modifiers, key = _reader(scene, play, strike)
    move, actor, target = reader.move, reader.actor, reader.target
    if move.target in ("required", "holder") and target is None:
        raise Refusal(hinted(f"{move.name} needs a target.", Hint.NAME_A_TARGET, play.move))
    futile = "" if play.force or number else first_reason(_forbidding(scene, reader))
    refuse_if_known(actor, futile, AgainstItsTerms)

    others = [scene.creature(id) for id in play.others] if move.against_highest else []
    given = (play, move, reader.line, modifiers, strike, number, others)
    if others:
        check = looked_up(actor, target, *given)
    else:
        check = between(actor, target, (key, number, *modifiers, *reader.line.values()), looked_up, *given)
    # No number rests on this setting, so a menu that weighs a play off the map and on it looks it up once.
    settings = check.settings | {ON_A_MAP} if actor.combatant.square else check.settings
    check = replace(check, actor=actor, target=target, reader=reader, settings=settings)
    if path:
        check = stopped_short(scene, replace(check, path=path))
    if play.power:
        check = prepare_power(scene, check) if is_a_power(play) else check
        check = with_rules(on_the_map(scene, check))
    for mechanism in scene.book.hooked_for(check.settings)["prepare"]:
        check = mechanism.prepare(scene, check)
    if check.blocked_by is not None and is_a_charge(scene.book, play):
        futile = futile or IN_THE_WAY
    return in_vain(check, futile) if futile else check


def _against_each(scene: Scene, play: Play) -> Check:
    """Returns the check against the first target, holding the rest. Each has those before it as `others`."""
    if len(play.others) >= _MOST_TARGETS:
        raise Refusal(f"{scene.book.moves[play.move].name} takes at most {_MOST_TARGETS} targets at once.")
    ids = (play.target or 0, *play.others)
    first, *further = (
        prepare(scene, replace(play, target=id, others=ids[:at]), None, at) for at, id in enumerate(ids)
    )
    return replace(first, further=tuple(further))


def _reader(
    scene: Scene, play: Play, strike: Strike | None
) -> tuple[SumReader, dict[str, Modifier], Hashable]:
    """Returns what reads the play's sums, the modifiers that apply, and a key for the play and strike."""
    actor = scene.creature(play.actor)
    target = None if play.target is None else scene.creature(play.target)
    key = _encode(play), strike
    if strike:
        play, move, modifiers = between(actor, target, key, _with_its_options, play, strike)
    else:
        # This is quicker to work out than to keep.
        play, move, modifiers = _with_its_options(actor, target, play, None)
    for modifier in modifiers.values():
        if modifier.gains:
            actor = assuming(actor, [modifier.gains])
        if target and modifier.assumes:
            target = assuming(target, [modifier.assumes])
    if strike is None and move.fallback and "weapon" not in actor.stats and "attack" in actor.stats:
        rolls_an_attack = any(part.name in ATTACK_BONUSES for part in move.roll.parts)
        strike = maneuver_strike(actor, play) if rolls_an_attack else None
    # An attack line's bonus is a number on the sheet, and wins over the formula.
    bonus = strike.bonus if strike else None
    line = {} if bonus is None else {part.name: bonus for part in move.roll.parts[:1]}
    return SumReader(play, move, actor, target, line=line), modifiers, key


def _with_its_options(
    actor: Creature, target: Creature | None, play: Play, strike: Strike | None
) -> tuple[Play, Move, dict[str, Modifier]]:
    """Returns the play with the options that its weapon implies, its move as they vary it, and them all."""
    move = actor.book.moves[play.move]
    if strike and (implied := strike.options(move, play.options, actor.able("passes-armor"))):
        play = replace(play, options=dict.fromkeys(implied, 1) | play.options)
    if met := by_themselves(actor, play, strike):
        play = replace(play, options=dict.fromkeys(met, 1) | play.options)
    modifiers = applying(SumReader(play, move, actor, target))
    return play, varied(move, modifiers), modifiers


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
