"""A skill check's natural 1 is its worst failure, and its natural 20 adds 5 for the trained."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.mechanisms.hooks import Mechanism
from rules.rule_kinds.hindrances import Fails
from rules.scene import Scene
from rules.scene.check import SKILL_CHECK, Check, Side, Verdict, decided
from rules.values.terms import Term, total

_CRITICAL = Term("critical", 5, natural=20)


def _with_critical(side: Side, roller: Creature, skill: str) -> Side:
    trained = skill in roller.stats or roller.number(f"{skill}-ranks") > 0
    return side.plus(_CRITICAL) if trained and side.die == 20 else side


def _opposing_skill(check: Check) -> str:
    return check.reader.skill(check.move.against) if check.against.die and check.target else ""


class SkillNaturals(Mechanism):
    concerns = (SKILL_CHECK, "opposed")

    def prepare(self, scene: Scene, check: Check) -> Check:
        move = check.move
        if check.target and (opposing := _opposing_skill(check)):
            check = replace(check, against=_with_critical(check.against, check.target, opposing))
        # A maneuver has a rule of its own, and a 20 that is taken was not rolled.
        if SKILL_CHECK not in check.settings or move.naturals != "none" or check.taken:
            return check
        if len(move.outcomes) > 1 and not move.unopposed:
            move = replace(move, outcomes=(*move.outcomes[:-1], replace(move.outcomes[-1], natural=1)))
        roll = _with_critical(check.roll, check.roller, check.reader.skill(move.roll))
        return replace(check, move=move, roll=roll)

    def judge(self, check: Check, verdict: Verdict) -> Verdict:
        """A check that is opposed by a failed one succeeds, if it reaches any DC of its own."""
        against, fumbled = check.against, verdict.face == 1 and SKILL_CHECK in check.settings
        if verdict.success or fumbled or not check.target or not _opposing_skill(check):
            return verdict
        causes = [each.source for each in check.target.rules.of(Fails) if SKILL_CHECK in each.rule.on]
        if verdict.opposing != 1 and not causes:
            return verdict
        if against.floor is not None and verdict.total < against.floor + total(against.modifiers):
            return verdict
        return decided(check, verdict, 0, f"{check.target.name}'s check fails")
