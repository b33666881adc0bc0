"""Which play a creature makes next.

A side's strength is the damage that it deals in a round, times its hit points. A play is worth the share of
that which it is expected to take from the foes or give to the allies, less what it provokes. Each play is
first ranked as if its target were in reach, and a way to make it is sought only while it could be the best.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from rules.auto.appraisal import FLEES, Appraisal, Appraiser, Change, is_down, odds_or_even, scratch, under
from rules.book.ability_options import FREE
from rules.book.schema.actions import MOVE_ACTION
from rules.budget import running_low
from rules.creatures.creature import Creature
from rules.creatures.modifiers import current
from rules.creatures.riding import rider_of
from rules.creatures.routine import OPPORTUNITY, attacks_a_round, routine
from rules.grid.squares import SIDE, distance
from rules.resolve.battle_map.destinations import Survey
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.map_context import is_a_charge
from rules.resolve.battle_map.spaces import speed_of
from rules.resolve.battle_map.travel import feet_left
from rules.resolve.casting import casting
from rules.resolve.casting_odds import chance_to_cast
from rules.resolve.menus.squares import GO, STEP
from rules.resolve.offers import offer_openings
from rules.resolve.play import play as make
from rules.resolve.powers import targets_of, use_in
from rules.resolve.repertoire import choices_of
from rules.resolve.repertoire.aims import aims_of, in_sight, spell_forms
from rules.resolve.weighing import weigh
from rules.scene import Scene
from rules.scene.check import Check
from rules.scene.events import Offered
from rules.state.grid import Aim, Square
from rules.state.play import Play

# So many foes and as many allies are weighed as targets, and so many forms of a power.
_TARGETS, _FORMS = 4, 3
# With no map, an area is taken to catch so many foes, and no ally.
_CAUGHT = 3
# Help for one's own side pays off later than harm to the other, and a fight is short.
_HELP = 0.5
# A play that is worth less than this share of the best is not worth a search, nor a spell slot.
_TRIFLE = 0.02


class _Option(NamedTuple):
    """A play, with the most that it could be worth."""

    most: float
    play: Play
    appraisal: Appraisal


class _Stand(NamedTuple):
    """A place to act from: the walk there, the table after it, and what that would cost."""

    walk: tuple[Play, ...]
    scene: Scene
    loss: float = 0


class Policy:
    """One creature's choice of its next plays, on the table as its side knows it."""

    def __init__(self, scene: Scene, id: int, appraiser: Appraiser) -> None:
        self._scene, self._appraiser, self._actor = scene, appraiser, scene.creature(id)
        self._team = self._actor.combatant.team
        self._left = (current(self._actor, "actions") or 0) - self._actor.combatant.spent.get("actions", 0)
        self._stands: dict[tuple[str, Square], _Stand | None] = {}
        self._surveys: dict[str, Survey] = {}

    def choose(self, made: Sequence[Play] = ()) -> Sequence[Play]:
        """Returns a play, perhaps after a walk, or nothing. What costs nothing is not `made` twice."""
        if not (self._left > 0 or self._strikes_on) or not self._foes:
            return ()
        if under(self._actor, FLEES):
            return self._remedy() or self._walk_off()
        return self._remedy() or self._best(made) or self._close_in(made)

    # Who is there.

    @cached_property
    def _present(self) -> dict[int, Creature]:
        seen = (each for each in in_sight(self._scene, self._actor) if not each.is_object)
        return {c.id: c for c in seen if c.combatant.team == self._team or not c.combatant.unrevealed}

    @cached_property
    def _foes(self) -> list[Creature]:
        """The foes that are up: on a map the nearest first, and else the best to fell."""
        foes = [c for c in self._present.values() if c.combatant.team != self._team and not is_down(c)]
        return sorted(foes, key=lambda foe: (self._feet_to(foe), -self._danger(foe) / self._hp(foe)))

    @cached_property
    def _targets(self) -> set[int | None]:
        allies = [c for c in self._present.values() if c.combatant.team == self._team]
        allies.sort(key=lambda ally: (ally is not self._actor, -ally.combatant.wounds))
        return {None, *(each.id for each in (*self._foes[:_TARGETS], *allies[:_TARGETS]))}

    def _feet_to(self, other: Creature) -> int:
        if not (self._actor.combatant.square and other.combatant.square):
            return 0
        return distance(self._field.placed(self._actor.combatant), self._field.placed(other.combatant))

    def _danger(self, creature: Creature) -> float:
        return self._appraiser.danger(self._scene, creature.id)

    def _hp(self, creature: Creature) -> int:
        """Returns the damage that would fell a creature. One whose hit points are unknown is like the actor."""
        own = creature.combatant
        most = creature.max_hp or self._actor.max_hp or 1
        return max(1, most + own.temp - own.wounds - own.nonlethal + 1)

    @cached_property
    def _strengths(self) -> dict[bool, tuple[float, float]]:
        """The danger and the hit points of the allies, under True, and of the foes."""
        up = [each for each in self._present.values() if not is_down(each)]
        sides = {ally: [c for c in up if (c.combatant.team == self._team) == ally] for ally in (True, False)}
        return {
            ally: (sum(map(self._danger, side)) or 1, sum(map(self._hp, side)) or 1)
            for ally, side in sides.items()
        }

    # What a play is worth.

    def _gain(self, creature: Creature, change: Change) -> float:
        """Returns what the actor's side gains by this change to a creature."""
        if not any(change):
            return 0
        ally, hp, wounds = (
            creature.combatant.team == self._team,
            self._hp(creature),
            creature.combatant.wounds,
        )
        dangers, hps = self._strengths[ally]
        danger = self._danger(creature) / dangers
        if change.hp > 0:
            # A scratch is not worth a turn, and to wake the fallen is worth all that they can do.
            healed = min(change.hp, wounds) if wounds >= hp else 0
            wakes = healed > -(creature.hp or 0)
            gain = healed / (hp + healed) * danger + healed / hps if wakes else 0
        else:
            gain = max(-1, change.hp / hp) * (danger + hp / hps)
        if is_down(creature):
            gain = max(0, gain)
        else:
            gain = max(-danger - hp / hps, gain + change.offense * danger + change.defense * hp / hps)
        return -gain if not ally else gain * _HELP if gain > 0 else gain

    def _worth(self, play: Play, found: Appraisal | None) -> float:
        if not found:
            return 0
        target = self._actor if play.target is None else self._scene.creature(play.target)
        (danger, hp), (dangers, hps) = found.brings, self._strengths[True]
        brought = _HELP * (danger / (dangers + danger) + hp / (hps + hp)) / 2
        return found.chance * (
            self._gain(target, found.target) + self._gain(self._actor, found.actor) + brought
        )

    def _worth_on(self, play: Play, target: int | None) -> float:
        aimed = replace(play, target=target, others=())
        return self._worth(aimed, self._appraiser.appraise(self._scene, aimed))

    def _loss(self, tried: Scene) -> float:
        """Returns what the attacks of opportunity that a copy of the table has offered would cost."""
        offers = (event.play for event in tried.events if isinstance(event, Offered) and event.play)
        attacks = (Play("attack", each.actor, each.target) for each in offers if OPPORTUNITY in each.options)
        found = ((each, self._appraiser.appraise(self._scene, each)) for each in attacks)
        return -sum(hit.chance * self._gain(self._actor, hit.target) for _, hit in found if hit)

    # What it could do.

    @cached_property
    def _strikes_on(self) -> bool:
        """Whether it has begun its attacks, and has some left."""
        made = self._actor.combatant.spent.get("attacks", 0)
        return made > 0 and made < max(
            attacks_a_round(self._actor), len(routine(self._actor, Play("attack", self._actor.id)))
        )

    def _repertoire(self) -> Iterator[tuple[Play, list[int | None], int]]:
        """Yields each play that could harm or help, with whom it may be aimed at and at how many at once."""
        scene, actor = self._scene, self._actor
        remedies = {actor.condition(effect).remedy for effect in actor.effects}
        for play in (choice.play for choice in choices_of(actor)):
            move = scene.book.moves[play.move]
            if play.power:
                yield from self._forms(play)
            elif play.move in remedies or move.target == "holder":
                yield play, aims_of(scene, play), 1
            elif (
                "kills" in move.traits
                or move.any_time
                or move.follows
                or move.target != "required"
                or (
                    "movement" in move.traits and not (is_a_charge(scene.book, play) and scene.encounter.grid)
                )
            ):
                continue
            elif move.damage in ("weapon", "dice") or ("maneuver" in move.traits and move.gives("target")):
                picks = [{key: 1} for key, modifier in move.modifiers.items() if modifier.condition]
                forms = [replace(play, options=play.options | pick) for pick in picks[:_FORMS]] or [play]
                if play.move == "attack" and play.options and not play.full:
                    forms.append(replace(play, full=True))
                yield from ((form, aims_of(scene, play), 1) for form in forms)

    def _forms(self, play: Play) -> Iterator[tuple[Play, list[int | None], int]]:
        assert play.power
        if play.power.spell and (spell := casting(self._actor, play).spell).casting_rounds > 1:
            return
        for form in islice(spell_forms(self._scene, play) or [play], _FORMS):
            use = use_in(self._scene, self._actor, form)
            power, aims = use.power, aims_of(self._scene, form)
            if play.power.spell and spell.summons:
                yield form, [None], 1
            elif power.targets == "allies":
                yield (
                    form,
                    [id for id, c in self._present.items() if c.combatant.team == self._team],
                    _TARGETS,
                )
            elif power.outcomes:
                most = max(1, use.number(power.most_targets)) if power.most_targets else _TARGETS
                yield form, aims, 1 if power.targets in ("one", "self") or power.shots else most

    def _options(self, made: Sequence[Play]) -> list[_Option]:
        """Returns the plays that would do some good, the most promising first."""
        actor, appraiser = self._actor.combatant, self._appraiser
        options: list[_Option] = []
        key = actor.id, appraiser.state(actor), tuple(actor.used.items()), tuple(sorted(self._present))
        for play, aims, several in appraiser.kept(key, lambda: list(self._repertoire())):
            if running_low() and options:
                break
            if self._left < self._least_cost(play) or any(_is_alike(play, each) for each in made):
                continue
            found = []
            for aimed in (replace(play, target=id) for id in aims if id in self._targets):
                appraisal = appraiser.appraise(self._scene, aimed)
                if appraisal and (worth := self._worth(aimed, appraisal)) > 0:
                    found.append(_Option(worth, aimed, appraisal))
            found.sort(key=lambda option: -option.most)
            options += self._together(found, several) if several > 1 else found
        return sorted(options, key=lambda option: -option.most)

    def _least_cost(self, play: Play) -> int:
        move = self._scene.book.moves[play.move]
        if play.power:
            return MOVE_ACTION
        return self._left if self._strikes_on and "attack-action" in move.traits else move.cost

    def _together(self, singly: list[_Option], several: int) -> list[_Option]:
        """Returns a power aimed at its best targets at once, and then at each alone."""
        best = [each for each in singly if each.play.target][
            : several if self._is_mapped else min(several, _CAUGHT)
        ]
        if len(best) < 2:
            return singly
        others = tuple(each.play.target or 0 for each in best[1:])
        return [
            _Option(sum(each.most for each in best), replace(best[0].play, others=others), best[0].appraisal),
            *singly,
        ]

    # The choice.

    def _remedy(self) -> Sequence[Play]:
        """Returns what ends one of its conditions for a move action and no roll, such as standing up."""
        for effect in self._actor.effects:
            move = self._scene.book.moves.get(key := self._actor.condition(effect).remedy)
            if move and move.cost == MOVE_ACTION and not move.roll and move.target == "none":
                if not weigh(self._scene, play := Play(key, self._actor.id)).bar:
                    return (play,)
        return ()

    def _best(self, made: Sequence[Play]) -> Sequence[Play]:
        options = self._options(made)
        # What takes none of the turn comes first, so that the rest of the turn gains by it.
        for group in ([each for each in options if not each.appraisal.cost], options):
            best: Sequence[Play] = ()
            highest = _TRIFLE * options[0].most if options else 0
            for option in group:
                if option.most * (1.5 if self._is_mapped and option.appraisal.melee else 1) <= highest:
                    continue
                if best and running_low():
                    break
                for worth, plays in self._ways(option):
                    if worth > highest:
                        best, highest = plays, worth
            if best:
                return best
        return ()

    def _ways(self, option: _Option) -> Iterator[tuple[float, Sequence[Play]]]:
        """Yields each way of making a play, with its worth: from here, and if that leaves room, from elsewhere."""
        play, here = option.play, _Stand((), self._scene)
        worth = self._worth_from(here, option, play)
        yield worth, (play,)
        if worth < option.most and play.power and play.power.spell:
            careful = replace(play, options=play.options | {"defensively": 1})
            if "defensively" in self._scene.book.moves[play.move].modifiers:
                yield self._worth_from(here, option, careful), (careful,)
        if self._can_walk and (worth < option.most or option.appraisal.melee):
            for stand in self._places(option, reaches=worth > 0):
                # Of two equal ways, the one with no walk is better.
                yield 0.99 * self._worth_from(stand, option, play), (*stand.walk, play)

    def _worth_from(self, stand: _Stand, option: _Option, play: Play) -> float:
        found = weigh(stand.scene, play)
        if found.bar or not (check := found.check) or (play.power and found.cost > self._left):
            return 0
        worth, tried = option.most, scratch(stand.scene)
        if play.power:
            worth = self._worth_of_a_power(stand.scene, option, check)
        elif self._is_mapped and check.roll.die and option.appraisal.first_roll:
            # Flanking, cover and range.
            worth *= min(1.5, float(odds_or_even(check).success) / option.appraisal.first_roll)
        if check.path:
            make(tried, play, warn=False)
        else:
            offer_openings(tried, check)
        return worth - stand.loss - min(self._loss(tried), 0.9 * worth)

    def _worth_of_a_power(self, scene: Scene, option: _Option, check: Check) -> float:
        worth = option.most
        if check.play.aim.area:
            caught = [
                id
                for id in targets_of(use_in(scene, check.actor, check.play), check.play)
                if id in self._present
            ]
            each = {id: self._worth_on(option.play, id) for id in caught}
            if any(self._harms_an_ally(option.play, id) for id in caught):
                return 0
            worth = sum(each.values())
        return worth * float(chance_to_cast(scene, check)) if "defensively" in check.modifiers else worth

    def _harms_an_ally(self, play: Play, id: int) -> bool:
        found = self._appraiser.appraise(self._scene, replace(play, target=id, others=()))
        return self._present[id].combatant.team == self._team and bool(found and sum(found.target) < 0)

    # The map.

    @cached_property
    def _is_mapped(self) -> bool:
        return bool(self._scene.encounter.grid and self._actor.combatant.square)

    @cached_property
    def _field(self) -> Field:
        return Field(self._scene)

    @cached_property
    def _can_walk(self) -> bool:
        """A mount goes where its rider takes it."""
        rider = rider_of(self._scene.encounter, self._actor.id) if self._is_mapped else None
        return self._is_mapped and not (rider and not is_down(self._scene.creature(rider.id)))

    def _survey(self, move: str) -> tuple[Survey, int]:
        """Returns where a step or one move can take the actor, and the feet of that."""
        carrier = self._scene.creature(self._field.carrier(self._actor.combatant).id)
        feet = SIDE if move == STEP else feet_left(carrier) or speed_of(carrier)
        if move not in self._surveys:
            self._surveys[move] = Survey(self._field, self._actor, feet)
        return self._surveys[move], feet

    def _places(self, option: _Option, reaches: bool) -> Iterator[_Stand]:
        """Yields places from which the play might go better: a flank, in reach, or out of a foe's."""
        target = self._scene.encounter.find(option.play.target)
        if is_a_charge(self._scene.book, option.play):
            return
        for move in (STEP, GO) if option.appraisal.cost < self._left else (STEP,):
            (survey, feet), squares = self._survey(move), []
            if target and target.square and target.id != self._actor.id:
                if option.appraisal.melee:
                    squares.append(survey.flanking(target))
                if not reaches:
                    near = not option.appraisal.melee and move == GO
                    squares += (survey.toward(target, feet) if near else None, survey.beside(target))
            if not option.appraisal.melee and self._field.threats(self._actor.combatant)(survey.own.square):
                squares.insert(0, survey.away(feet))
            yield from filter(None, (self._stand(move, square) for square in dict.fromkeys(squares)))

    def _stand(self, move: str, square: Square | None) -> _Stand | None:
        if not square or square == self._actor.combatant.square or move not in self._scene.book.moves:
            return None
        if (move, square) not in self._stands:
            walk, tried = Play(move, self._actor.id, aim=Aim((square,))), scratch(self._scene)
            self._stands[move, square] = None
            if not weigh(tried, walk).bar:
                make(tried, walk, warn=False)
                hurt = Change(self._actor.combatant.wounds - tried.combatant(self._actor.id).wounds)
                self._stands[move, square] = _Stand(
                    (walk,), tried, self._loss(tried) - self._gain(self._actor, hurt)
                )
        return self._stands[move, square]

    def _close_in(self, made: Sequence[Play]) -> Sequence[Play]:
        """Returns a walk toward the nearest foe, for one that has reached nobody or does best in melee."""
        if (
            not self._can_walk
            or self._left <= 0
            or not (foes := [c for c in self._foes if c.combatant.square])
        ):
            return ()
        acted = any(play.target or play.power for play in made)
        if acted and not self._does_best_in_melee():
            return ()
        survey, feet = self._survey(GO)
        for foe in foes[:_TARGETS]:
            if survey.beside(foe.combatant) == survey.own.square:
                break
            stand = self._stand(GO, survey.beside(foe.combatant) or survey.toward(foe.combatant, feet))
            if stand and not (acted and stand.loss):
                return stand.walk
        return ()

    def _does_best_in_melee(self) -> bool:
        rested = scratch(self._scene)
        rested.edit(self._actor.id, spent={})
        return any(
            each.appraisal.melee for each in Policy(rested, self._actor.id, self._appraiser)._options(())[:1]
        )

    def _walk_off(self) -> Sequence[Play]:
        if not self._can_walk:
            return ()
        survey, feet = self._survey(GO)
        stand = self._stand(GO, survey.away(feet))
        return stand.walk if stand else ()


def _is_alike(play: Play, made: Play) -> bool:
    """Tells whether a power, or an attack that an ability gives, has been used already."""
    if play.power and made.power:
        return play.power.name == made.power.name
    return FREE in play.options and (play.move, play.weapon) == (made.move, made.weapon)
