"""A skill check's natural 1 is a blunder, and its natural 20 against long odds a triumph."""

from msgspec.structs import replace

from rules.mechanisms.hooks import Mechanism, Phase
from rules.scene import Scene
from rules.scene.check import SKILL_CHECK, Check, Verdict, judge
from rules.scene.events import Checked
from rules.values.terms import Term

_TRIUMPH = Term("critical success", 10, natural=20)


def _is_skill_check(check: Check) -> bool:
    return SKILL_CHECK in check.settings and check.roll.die == 20 and not check.taken


def _called(check: Check, verdict: Verdict, name: str) -> Verdict:
    """Returns the verdict under this name. A move's own outcome keeps its name, and gets a remark."""
    if verdict.outcome and check.play.chosen:
        return replace(verdict, outcome=replace(verdict.outcome, name=name))
    return replace(verdict, remark=name.lower())


class SkillCriticals(Mechanism):
    phase = Phase.FINISHED

    def prepare(self, scene: Scene, check: Check) -> Check:
        bonus, dc = check.roll.total(None), check.against.total(None)
        if not _is_skill_check(check) or check.against.die or bonus is None or dc is None:
            return check
        hard = bonus + 10 < dc <= bonus + 20
        return replace(check, roll=check.roll.plus(_TRIUMPH)) if hard else check

    def rolled(self, scene: Scene, check: Check, verdict: Verdict) -> Verdict:
        if verdict.face == 20 and _TRIUMPH in check.roll.modifiers:
            return _called(check, verdict, "Critical success")
        safe = not scene.encounter.fight and "dangerous" not in check.modifiers
        if verdict.face != 1 or verdict.success is not False or not safe or not _is_skill_check(check):
            return verdict
        second = judge(check, scene.face("second check"), verdict.opposing)
        scene.events.append(Checked(check, second, "Second check"))
        scene.note("The referee makes it a " + ("major blunder." if second.success else "disaster."))
        return _called(check, verdict, "Total failure" if second.success else "Critical failure")
