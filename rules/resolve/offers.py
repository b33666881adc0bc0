"""What may follow a play: a way out of a condition, an attack of opportunity, or another move."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal

from msgspec.structs import replace

from rules.book.ability_options import FREE
from rules.book.option_words import with_words
from rules.book.schema.actions import FollowUp
from rules.book.schema.moves import IF_THREATENED, Move
from rules.creatures.creature import Creature
from rules.creatures.routine import OPPORTUNITY
from rules.creatures.sizes import growth
from rules.names import listed
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.map_context import striking_square
from rules.resolve.battle_map.reach import in_melee_with
from rules.resolve.effects.conditions import gain, lasting
from rules.resolve.options import chosen_condition
from rules.resolve.weighing import weigh
from rules.scene import Scene
from rules.scene.cautions import RuledOut, UsedUp
from rules.scene.check import Check, Verdict
from rules.scene.events import Affected, Amend, Clear, Decline, Offered
from rules.state.encounter import Effect
from rules.state.grid import Aim, Square
from rules.state.play import Options, Play
from rules.values.amounts import duration

# More buttons than this crowd a phone. Any other foe types its attack.
FOES_OFFERED = 6
# The end of an effect that lasts more rounds than this is left to the passing of time.
_SOON = 20


def follow_up(scene: Scene, id: int, effect: Effect, ends: str, remedies: bool = True) -> None:
    """On an open table, where nothing ends by itself, says when the effect would and offers a way out."""
    if scene.encounter.fight or effect.rounds > _SOON:
        return
    condition = scene.creature(id).condition(effect)
    if effect.rounds:
        when = f"at {ends}" if effect.rounds == 1 else f"in {duration(effect.rounds)}"
        scene.note(f"{condition.name} would end {when}.")
    if effect.rounds or effect.recheck:
        scene.offer_choice("Clear", Clear(effect.name), id, "always")
    elif remedies:
        offer_remedies(scene, id, [effect])


def offer_way_out(scene: Scene, id: int, effect: Effect) -> None:
    """On an open table, where nothing ends by itself, offers to end an effect that would."""
    if not scene.encounter.fight and (effect.rounds or effect.course):
        scene.offer_choice("Clear", Clear(effect.name), id, "always")


def offer_remedies(scene: Scene, id: int, effects: list[Effect]) -> None:
    """Offers the move that ends each of these effects, where its condition names one."""
    creature = scene.creature(id)
    for remedy in dict.fromkeys(creature.condition(effect).remedy for effect in effects):
        if remedy:
            scene.offer(scene.book.moves[remedy].name.capitalize(), Play(remedy, id))


def provokes_first(move: Move) -> bool:
    """Tells whether making the move provokes, as opposed to one of its outcomes."""
    return move.provokes.lower() == "yes" or all("provokes" in row.facts for row in move.outcomes)


def offer_openings(scene: Scene, check: Check) -> bool:
    """Offers the attacks of opportunity that making the play provokes, and tells whether it does."""
    move, feat, actor = check.move, check.move.provokes_unless, check.actor
    for each in actor.abilities:
        if "provokes-nothing" in each.ability.traits and {*check.settings, move.reach} & {*each.ability.on}:
            return False
    from_all, from_near = provokes_first(move), move.provokes == IF_THREATENED
    from_target = bool(feat and feat not in actor.words("feats")) or check.provokes
    offered_already = "provoked" in check.overruled
    if (from_all or from_target) and not offered_already:
        foe, path = None if from_all else check.target, check.path
        square = path and foe and striking_square(Field(scene), path, actor.combatant, foe.combatant)
        provoke(scene, actor, foe, "movement" in move.traits and from_all, square or None)
    elif from_near and actor.combatant.square and not offered_already:
        provoke(scene, actor, None)
    elif from_near and not offered_already:
        _offer_to_those_near(scene, actor)
    return from_all or from_target or from_near


def _offer_to_those_near(scene: Scene, actor: Creature) -> None:
    near = (
        foe
        for foe in scene.creatures()
        if in_melee_with(actor.id) in foe.combatant.spent or in_melee_with(foe.id) in actor.combatant.spent
    )
    if names := [foe.name for foe in _offer_to_each(scene, actor, near, {OPPORTUNITY: 1})]:
        scene.note(f"That provokes, if {listed(names)} is still in reach.")


def _offer_to_those_who_threaten(
    scene: Scene, actor: Creature, options: Options, but: int | None = None
) -> None:
    field = Field(scene)
    own = field.placed(actor.combatant)
    near = (
        scene.creature(foe.id)
        for foe, space in field.foes(actor.combatant)
        if foe.id != but and field.threatens(foe, space, own)
    )
    if names := [foe.name for foe in _offer_to_each(scene, actor, near, options)]:
        scene.note(f"{actor.name} provokes {listed(names, 'and')}.")


def provoke(
    scene: Scene,
    actor: Creature,
    foe: Creature | None,
    moving: bool = False,
    square: Square | None = None,
    but: int | None = None,
) -> None:
    """Offers the foe its attack of opportunity or, with no foe, offers one to each foe that could make it.

    `square` is where the actor will be by then, if it is on its way there. `but` is a foe that is left out.
    """
    options: Options = {OPPORTUNITY: 1, "moving": 1} if moving else {OPPORTUNITY: 1}
    if foe is None and actor.combatant.square:
        _offer_to_those_who_threaten(scene, actor, options, but)
        return
    if foe is None:
        others = [other for other in scene.creatures() if other.id != but and not other.has("dead")]
        if _offer_to_each(scene, actor, others, options):
            scene.note(f"{actor.name} provokes any foe in reach.")
        elif any(_is_only_unready(other, actor) for other in others):
            scene.note(f"{actor.name} provokes nobody: no foe is ready to strike.", minor=True)
        return
    attack = Play("attack", foe.id, actor.id, options=options, aim=Aim(leaving=square))
    if not is_open(scene, attack):
        scene.note(f"{foe.name} can make no attack of opportunity.")
        return
    scene.note(f"{actor.name} provokes an attack of opportunity from {foe.name}.")
    group = f"opportunity {foe.id} {actor.id}"
    scene.offer("Take attack", attack, group=group)
    scene.offer_choice("Skip attack", Decline(), foe.id, group=group)


def _is_only_unready(other: Creature, actor: Creature) -> bool:
    foe = other.combatant.team != actor.combatant.team and not other.combatant.unrevealed
    return foe and other.has("flat-footed") and not other.having("no-actions")


def _offer_to_each(
    scene: Scene, actor: Creature, others: Iterable[Creature], options: Options
) -> list[Creature]:
    """Offers an attack on the actor to its foes among these, and returns those who can make one."""
    present = (c for c in others if not scene.encounter.fight or c.combatant.initiative is not None)
    foes = (other for other in present if other.combatant.team != actor.combatant.team)
    aim = Aim(leaving=actor.combatant.square)
    attacks = (Play("attack", foe.id, actor.id, options=options, aim=aim) for foe in foes)
    offered = list(islice((attack for attack in attacks if is_open(scene, attack)), FOES_OFFERED))
    for attack in offered:
        scene.offer("Take attack", attack)
    return [scene.creature(attack.actor) for attack in offered]


def takes_openings(creature: Creature) -> bool:
    """Tells whether the creature is in a state to make any attack of opportunity."""
    return not (creature.is_object or creature.having("no-opportunity") or creature.having("no-actions"))


def is_open(scene: Scene, attack: Play) -> bool:
    """Tells whether an attack of opportunity can be made. An unrevealed creature threatens nobody."""
    foe = scene.creature(attack.actor)
    if foe.combatant.unrevealed or not takes_openings(foe):
        return False
    check = weigh(scene, attack).check
    return bool(check and not any(isinstance(warning, RuledOut | UsedUp) for warning in check.warnings))


def offer_move(scene: Scene, actor: Creature, target: Creature | None, offer: FollowUp) -> None:
    """Offers a move that an outcome or an option names."""
    by, other = (actor, target) if offer.by == "actor" else (target, actor)
    if by:
        aim = other.id if other and scene.book.moves[offer.move].target != "none" else None
        play = with_words(scene.book, Play(offer.move, by.id, aim), " ".join(offer.options))
        scene.offer(offer.label, play)


def alternatives(check: Check, verdict: Verdict) -> list[Play]:
    """Returns the book's moves that take the place of this melee hit's damage, or answer its miss."""
    follows = check.actor.book.following["hit" if verdict.success else "miss"]
    by, other = (check.actor, check.target) if verdict.success else (check.target, check.actor)
    melee = "weapon" in check.move.traits and check.move.reach == "melee"
    if not (follows and by and other and melee and verdict.outcome) or check.overruled - {"provoked"}:
        return []
    return [Play(key, by.id, other.id) for key in follows]


def offer_instead(scene: Scene, check: Check, verdict: Verdict) -> None:
    """Offers those of the `alternatives` that could be played, unless an ability has made one free."""
    for play in alternatives(check, verdict):
        offered = (event.play for event in scene.events if isinstance(event, Offered) and not event.instead)
        if any(
            free and (free.move, free.actor) == (play.move, play.actor) and FREE in free.options
            for free in offered
        ):
            continue
        if not scene.creature(play.actor).having("no-actions") and weigh(scene, play).check:
            scene.offer(scene.book.moves[play.move].name, play, "next", instead=True)


def afflict(
    scene: Scene,
    id: int,
    effect: Effect,
    rounds: int,
    lengthens: bool = False,
    until: Literal["start", "end"] = "start",
) -> None:
    """Gives an effect for so many rounds from this turn, or for 0 with no end, and says so."""
    fight, alive = scene.encounter.fight, not scene.creature(id).has("dead")
    effect = lasting(scene, effect, rounds, fight.turn if fight else None, until)
    if given := gain(scene, id, effect, lengthens):
        if given.name != effect.name and (given.rounds, given.expiry) != (effect.rounds, effect.expiry):
            # A worse condition lasts only as long as both of those that make it.
            rounds = max(1, given.expiry.round - fight.round) if fight and given.expiry else given.rounds
        if given.course and given.power and given.power.spell and not given.course.idle:
            rounds = rounds or (given.course.left or 0) * given.course.period
        scene.events.append(Affected(scene.creature(id), given, 0 if given.innate else rounds))
        unfelt = growth(given) and all(each.name != given.name for each in scene.creature(id).given)
        if unfelt and not scene.creature(id).has("constrained"):
            scene.note(f"That does nothing while other magic sets {scene.combatant(id).name}'s size.")
        if alive and given.name != "dead" and scene.creature(id).has("dead"):
            afflict(scene, id, Effect("dead"), 0)
        offer_way_out(scene, id, given)


def give_as_a_move(
    scene: Scene,
    check: Check,
    bearer: Creature,
    effect: Effect,
    rounds: int,
    until: Literal["start", "end"] = "start",
    lengthens: bool = False,
) -> None:
    """Gives an effect until the actor's turn so many rounds on. The check's headline says so."""
    name, actor = chosen_condition(check) if effect.name == "chosen" else effect.name, check.actor
    if not name:
        picks = [key for key, modifier in check.move.modifiers.items() if modifier.condition]
        if picks:
            scene.note(f"Pick the condition: {', '.join(picks)}.")
        for key in picks:
            scene.offer_choice(key.capitalize(), Amend(key), actor.id, "next")
        return
    given_before = (e.stage for e in bearer.combatant.effects if (e.name, e.source) == (name, actor.id))
    effect = replace(effect, name=name, stage=effect.stage or max(given_before, default=1))
    if bearer.condition(effect).when_hurt is not None:
        effect = replace(effect, recheck=_recheck(check))
    if given := gain(scene, bearer.id, lasting(scene, effect, rounds, actor.id, until), lengthens):
        follow_up(scene, bearer.id, given, f"the {until} of {actor.name}'s next turn")


def _recheck(check: Check) -> Play:
    """Returns the check as it is to be made again, less the options that only being hurt adds."""
    play = check.play
    when_hurt = {name for c in check.actor.book.conditions.values() for name in c.when_hurt or ()}
    repeated = check.move.modifiers.keys() - when_hurt
    options = {key: value for key, value in play.options.items() if key in repeated}
    return Play(play.move, play.actor, None, play.bonus, options, play.vs, play.force)
