"""The chance that a critical hit or a sneak attack is turned into a plain hit."""

from msgspec.structs import replace

from rules.rule_kinds.defenses import Fortification
from rules.scene.check import Check, Verdict


def fortified(check: Check, verdict: Verdict) -> int:
    """Returns that chance in percent, or 0 for a verdict that is neither."""
    target, sneaks = (
        check.target,
        check.precision or (check.strike and (check.strike.precision or "precision" in check.play.options)),
    )
    if not (target and verdict.success and (verdict.critical or sneaks)):
        return 0
    rules = target.rules.of(Fortification)
    return min(100, max((target.worth(each.rule.percent, each.owned) for each in rules), default=0))


def blunted(verdict: Verdict) -> Verdict:
    return replace(verdict, critical=False, explosions=0, blunted=True)


def without_precision(check: Check) -> Check:
    options = {key: value for key, value in check.play.options.items() if key != "precision"}
    strike = check.strike and replace(check.strike, precision="")
    return replace(check, play=replace(check.play, options=options), strike=strike)
