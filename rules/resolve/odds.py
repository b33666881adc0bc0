"""Exact chances: every face, through the code that judges real rolls."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from dataclasses import replace as changed
from fractions import Fraction
from functools import partial
from typing import Any

from msgspec.structs import replace

from grammar.dice_notation import parse_expression
from rules.book.schema.actions import Blow
from rules.dice.distribution import distribution
from rules.resolve import advantage, explosions
from rules.resolve.apply import damage_kind
from rules.resolve.effects.damage_reduction import reduced
from rules.resolve.fortification import blunted, fortified, without_precision
from rules.resolve.play import threatens
from rules.resolve.use import use_of_move
from rules.resolve.weapon_damage import WeaponDamage, blows
from rules.scene import Scene
from rules.scene.check import Check, Verdict, confirming, decided, judge


@dataclass(frozen=True)
class Odds:
    check: Check
    verdicts: tuple[tuple[Verdict, Fraction], ...]

    @property
    def success(self) -> Fraction:
        return sum((chance for verdict, chance in self.verdicts if verdict.success), Fraction(0))

    def outcomes(self) -> list[tuple[Verdict, Fraction]]:
        """Returns one verdict to stand for each outcome, with its chance, best for the roller first."""
        rows = self.check.move.outcomes
        sums: dict[tuple[int, bool, int, int], tuple[Verdict, Fraction]] = {}
        for verdict, chance in self.verdicts:
            assert verdict.outcome
            key = (
                rows.index(verdict.outcome),
                not verdict.critical,
                -verdict.explosions,
                -(verdict.amount or 0),
            )
            sums[key] = (verdict, chance + (sums[key][1] if key in sums else 0))
        return [sums[key] for key in sorted(sums)]

    def damage(self, scene: Scene) -> Fraction:
        """Returns the damage that the target is expected to take, from the weapon and from the steps."""
        kinds: dict[tuple[Blow, int, bool], Fraction] = defaultdict(Fraction)
        for verdict, chance in self.verdicts:
            kinds[damage_kind(self.check, verdict), verdict.explosions, verdict.blunted] += chance
        total = Fraction(0)
        for (kind, more, plain), chance in kinds.items():
            check = without_precision(self.check) if plain else self.check
            total += chance * _mean_damage(changed(check, explosions=more) if more else check, kind)
        for verdict, chance in self.outcomes():
            if verdict.outcome and "harms" in verdict.outcome.facts:
                use = use_of_move(scene, self.check, verdict)
                total += chance * sum(step.expected(use) for step in verdict.outcome.steps)
        return total

    def damage_to_actor(self, scene: Scene) -> Fraction:
        """Returns the damage that the steps are expected to deal the actor, as in a fall."""
        total = Fraction(0)
        for verdict, chance in self.verdicts:
            use = changed(use_of_move(scene, self.check, verdict), target=self.check.actor)
            steps: list[Any] = [step for step in (use.row.steps if use.row else ()) if step.once_for_all()]
            turned = (replace(step, to="target") for step in steps if hasattr(step, "to"))
            total += chance * sum(step.expected(use) for step in turned)
        return total

    def sequels(self) -> dict[str, Fraction]:
        """Returns the chance of each move that a modifier has the actor make afterwards, such as a fumble."""
        found: dict[str, Fraction] = defaultdict(Fraction)
        for modifier in (modifier for modifier in self.check.modifiers.values() if modifier.then):
            for verdict, chance in self.verdicts:
                found[modifier.then] += chance if modifier.natural in (None, verdict.face) else 0
        return found


def odds_in_turn(checks: list[Check]) -> Iterator[Odds | None]:
    """Yields the odds of each strike. An unopposed foil is used up by the first of them that hits."""
    unspent = Fraction(1)
    for check in checks:
        yield odds(check, unspent)
        if check.foils and (bare := odds(changed(check, foils=()))):
            unspent *= 1 - bare.success


def odds(check: Check, unspent: Fraction = Fraction(1)) -> Odds | None:
    """Returns the chance of each verdict, or None while the defense is unknown."""
    faces = [check.taken[0]] if check.taken else _faces(check.roll.die)
    judged = [
        judge(check, face, other) for face in faces for other in _faces(check.roll.die and check.against.die)
    ]
    # Rolling a tie again leaves the other results in the same proportions.
    judged = [verdict for verdict in judged if not verdict.again]
    if not judged or judged[0].outcome is None:
        return None
    again = confirming(check)
    confirmed = (
        [judge(again, verdict.face, verdict.opposing) for verdict in judged]
        if (again.roll, again.sure_face) != (check.roll, check.sure_face)
        else judged
    )
    confirms = Fraction(sum(bool(verdict.success) for verdict in confirmed), len(judged))
    if check.confirmed or not (check.move.confirms and check.actor.book.criticals.confirm):
        confirms = Fraction(1)
    lean = advantage.leaning(check)
    weights = [advantage.ways(verdict.face, check.roll.die, lean) for verdict in judged]
    whole = sum(weights)
    split = (
        (found, share * weight / whole if lean else share / whole)
        for verdict, weight in zip(judged, weights, strict=True)
        for found, share in _further_dice(check, verdict, confirms)
        if share
    )
    if check.actor.book.criticals.explodes:
        split = (
            (found, chance * share)
            for verdict, chance in list(split)
            for found, share in explosions.chances(check, verdict, confirms)
            if share
        )
    verdicts = tuple(split)
    for foil in filter(None, map(odds, check.foils)):
        verdicts = tuple(_foiled(check, verdicts, foil, unspent))
    return Odds(check, verdicts)


def _foiled(
    check: Check, verdicts: tuple[tuple[Verdict, Fraction], ...], foil: Odds, unspent: Fraction
) -> Iterator[tuple[Verdict, Fraction]]:
    for verdict, chance in verdicts:
        beats = sum((share for own, share in foil.verdicts if own.total > verdict.total), Fraction(0))
        undone = beats * unspent if foil.check.move.unopposed else foil.success
        if verdict.success and undone:
            yield decided(check, replace(verdict, critical=False, explosions=0), -1), chance * undone
            chance *= 1 - undone
        if chance:
            yield verdict, chance


def _faces(die: int) -> list[int | None]:
    return list(range(1, die + 1)) if die else [None]


def _further_dice(check: Check, verdict: Verdict, confirms: Fraction) -> Iterator[tuple[Verdict, Fraction]]:
    missed = (
        Fraction(min(check.miss_chance, 100), 100) ** check.miss_rolls
        if verdict.success and not check.taken
        else Fraction(0)
    )
    missed = 1 - (1 - missed) / (1 + check.decoys) if verdict.success else missed
    critical = confirms if threatens(check, verdict) else Fraction(0)
    if missed:
        yield decided(check, verdict, -1), missed
    for hit, share in ((replace(verdict, critical=True), critical), (verdict, 1 - critical)):
        if share and (percent := fortified(check, hit)):
            yield blunted(hit), (1 - missed) * share * percent / 100
            share *= Fraction(100 - percent, 100)
        yield hit, (1 - missed) * share


def _mean_damage(check: Check, kind: Blow) -> Fraction:
    return sum((_mean_blow(check, planned) for planned in blows(check, kind)), Fraction(0))


def _mean_blow(check: Check, planned: WeaponDamage) -> Fraction:
    target, least = check.target, check.actor.number("least-damage")
    if target is None:
        return Fraction(0)

    def taken(types: Collection[str], rolled: int) -> int:
        return reduced(target, rolled, types)[0]

    blow = mean(planned.expression, lambda rolled: taken(planned.types, planned.dealt(rolled, least)[0]))
    return blow + sum(mean(dice, partial(taken, [type])) for dice, type in planned.energy)


def mean(expression: str, taken: Callable[[int], int]) -> Fraction:
    """Returns the mean of what is `taken` of these dice."""
    chances = distribution(parse_expression(expression)).chances
    return sum((chance * taken(rolled) for rolled, chance in chances.items()), Fraction(0))
