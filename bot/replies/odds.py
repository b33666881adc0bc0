"""Chances as text."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from bot.replies.checks import against_text, bonus_text, outcome_name
from rules.resolve import advantage
from rules.resolve.odds import Odds
from rules.scene.check import Check, Verdict

_AMOUNTS_LISTED = 3


def two_places(value: Fraction) -> str:
    """Returns the value to two places, rounding halves up as people do. A float shows 18.825 as 18.82."""
    return f"{(Decimal(value.numerator) / value.denominator).quantize(Decimal('0.01'), ROUND_HALF_UP)}"


def percent(chance: Fraction) -> str:
    return two_places(chance * 100).rstrip("0").rstrip(".") + "%"


def matchup(check: Check) -> str:
    """Returns who rolls what against what."""
    if not check.roll.die:
        return "No roll"
    rolled = bonus_text(check.roll)
    if check.move.roller == "target":
        rolled = f"{check.roller.name}'s {check.roll.label}: {rolled}"
    elif check.roll.label not in rolled:
        rolled += f" ({check.roll.label})"
    if check.taken:
        rolled += f", as a {check.taken[0]}"
    elif lean := advantage.leaning(check):
        rolled += f", the {'better' if lean > 0 else 'worse'} of two,"
    return f"{rolled} vs {against_text(check.against, None, False)}"


def _as_a_span(verdict: Verdict, every: Iterable[Verdict]) -> str:
    """Returns `15 to 29 feet` for an outcome whose amount changes with nearly every face."""
    row = verdict.outcome
    if not (row and row.name.startswith("{amount}")):
        return ""
    amounts = {other.amount or 0 for other in every if other.outcome is row}
    span = f"{min(amounts)} to {max(amounts)}"
    return row.name.replace("{amount}", span) if len(amounts) > _AMOUNTS_LISTED else ""


def outcome_chances(found: Odds) -> list[str]:
    chances: dict[str, Fraction] = {}
    armed = "weapon" in found.check.move.traits
    outcomes = list(found.outcomes())
    for verdict, chance in outcomes:
        plain = ("Hit" if armed else "Success") if verdict.success else "Miss" if armed else "Failed"
        name = outcome_name(found.check, verdict) or plain
        if (
            verdict.outcome
            and verdict.outcome.amount
            and verdict.outcome.amount.step
            and str(verdict.amount) not in name
        ):
            name += f" ({verdict.amount})"
        name = _as_a_span(verdict, (other for other, _ in outcomes)) or name
        chances[name] = chances.get(name, 0) + chance
    chances |= {
        f"Then {found.check.actor.book.moves[key].name}": p for key, p in found.sequels().items() if p
    }
    return [f"{name} {percent(chance)}" for name, chance in chances.items()]
