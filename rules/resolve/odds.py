"""Exact chances: every kind of throw, through the code that judges real rolls."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any

from msgspec.structs import replace

from grammar.dice_notation import parse_expression
from rules.book.schema.actions import Blow
from rules.creatures.creature import Creature
from rules.creatures.derived_stats import remembering
from rules.dice.distribution import distribution
from rules.resolve import advantage, explosions
from rules.resolve.apply import damage_kind
from rules.resolve.effects.damage_reduction import reduction
from rules.resolve.fortification import blunted, fortified, without_precision
from rules.resolve.play import threatens
from rules.resolve.throws import throws
from rules.resolve.use import use_of_move
from rules.resolve.weapon_damage import WeaponDamage, blows
from rules.scene import Scene
from rules.scene.check import Check, Verdict, confirming, decided, judge

# Most shares are 0 or 1, and whole numbers are far quicker to work with.
_Share = int | Fraction


@dataclass(frozen=True)
class Odds:
    check: Check
    verdicts: tuple[tuple[Verdict, Fraction], ...]

    @property
    def success(self) -> Fraction:
        chances = [chance for verdict, chance in self.verdicts if verdict.success]
        # Adding fractions one by one is slow.
        whole = lcm(*[chance.denominator for chance in chances])
        return Fraction(sum([chance.numerator * whole // chance.denominator for chance in chances]), whole)

    def outcomes(self) -> list[tuple[Verdict, Fraction]]:
        """Returns one verdict to stand for each outcome, with its chance, best for the roller first."""
        rows = self.check.move.outcomes
        sums: dict[tuple[int, bool, int, int], tuple[Verdict, Fraction]] = {}
        for verdict, chance in self.verdicts:
            assert verdict.outcome
            row = rows.index(verdict.outcome)
            key = (row, not verdict.critical, -verdict.explosions, -(verdict.amount or 0))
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
            total += chance * _mean_damage(replace(check, explosions=more) if more else check, kind)
        for verdict, chance in self.outcomes():
            if verdict.outcome and "harms" in verdict.outcome.facts:
                use = use_of_move(scene, self.check, verdict)
                total += chance * sum(step.expected(use) for step in verdict.outcome.steps)
        return total

    def damage_to_actor(self, scene: Scene) -> Fraction:
        """Returns the damage that the steps are expected to deal the actor, as in a fall."""
        total = Fraction(0)
        for verdict, chance in self.verdicts:
            use = use_of_move(scene, self.check, verdict)
            use.target = self.check.actor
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
        if check.foils and (bare := odds(replace(check, foils=()))):
            unspent *= 1 - bare.success


def odds(check: Check, unspent: Fraction = Fraction(1), degrees: bool = True) -> Odds | None:
    """Returns the chance of each verdict, or None while the defense is unknown.

    Without `degrees`, only success is told from failure, and not one row, amount or critical from another.
    """
    judged = _judged(check, advantage.leaning(check), degrees)
    if not judged or judged[0][0].outcome is None:
        return None
    whole, explodes = sum(ways for _, ways in judged), degrees and check.actor.book.criticals.explodes
    threats = [degrees and threatens(check, verdict) for verdict, _ in judged]
    confirms = _confirms(check) if any(threats) or explodes else Fraction(0)
    verdicts = tuple(
        (found, Fraction(share * ways, whole))
        for (verdict, ways), threat in zip(judged, threats, strict=True)
        for found, share in _further_dice(check, verdict, confirms if threat else 0)
        if share
    )
    if explodes:
        verdicts = tuple(
            (found, chance * share)
            for verdict, chance in verdicts
            for found, share in explosions.chances(check, verdict, confirms)
            if share
        )
    for foil in filter(None, map(odds, check.foils)):
        verdicts = tuple(_foiled(check, verdicts, foil, unspent))
    return Odds(check, verdicts)


def _judged(check: Check, lean: int = 0, degrees: bool = True) -> list[tuple[Verdict, int]]:
    """Returns each verdict with its number of ways. Rolling a tie again leaves the rest in proportion."""
    judged = [(judge(check, face, opposing), ways) for face, opposing, ways in throws(check, lean, degrees)]
    return [each for each in judged if not each[0].again]


def _confirms(check: Check) -> Fraction:
    """Returns the chance that a threat is a critical hit."""
    if check.confirmed or not (check.move.confirms and check.actor.book.criticals.confirm):
        return Fraction(1)
    judged = _judged(confirming(check))
    return Fraction(sum(ways for verdict, ways in judged if verdict.success), sum(ways for _, ways in judged))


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


def _further_dice(check: Check, verdict: Verdict, critical: _Share) -> Iterator[tuple[Verdict, _Share]]:
    """Yields what a miss chance, doubles, a confirmation and fortification can make of a verdict."""
    if not verdict.success:
        yield verdict, 1
        return
    lands: _Share = Fraction(1, 1 + check.decoys) if check.decoys else 1
    if check.miss_chance and not check.taken:
        lands *= 1 - Fraction(min(check.miss_chance, 100), 100) ** check.miss_rolls
    if lands != 1:
        yield decided(check, verdict, -1), 1 - lands
    for hit, share in ((replace(verdict, critical=True), critical), (verdict, 1 - critical)):
        if share and (percent := fortified(check, hit)):
            yield blunted(hit), lands * share * Fraction(percent, 100)
            share *= Fraction(100 - percent, 100)
        yield hit, lands * share


def _mean_damage(check: Check, kind: Blow) -> Fraction:
    target, least = check.target, check.actor.number("least-damage")
    return sum((_mean_blow(target, each, least) for each in blows(check, kind) if target), Fraction(0))


@remembering
def _mean_blow(target: Creature, planned: WeaponDamage, least: int) -> Fraction:
    def taken(rolled: int) -> int:
        return reduction(target, planned.dealt(rolled, least)[0], planned.types).taken

    energies = (mean_taken(target, dice, [type]) for dice, type in planned.energy)
    return mean(planned.expression, taken) + sum(energies)


def mean_taken(target: Creature, dice: str, types: Collection[str]) -> Fraction:
    return mean(dice, lambda rolled: reduction(target, rolled, types).taken)


def mean(expression: str, taken: Callable[[int], int | Fraction]) -> Fraction:
    """Returns the mean of what is `taken` of these dice."""
    chances = distribution(parse_expression(expression)).chances
    whole = lcm(*(chance.denominator for chance in chances.values()))
    ways = {rolled: chance.numerator * whole // chance.denominator for rolled, chance in chances.items()}
    return Fraction(sum(count * taken(rolled) for rolled, count in ways.items()), whole)
