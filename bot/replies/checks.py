"""A check as two lines: the outcome first, then its arithmetic."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.replies.hidden_numbers import Hidden, as_shown
from rules.book.schema.actions import Outcome
from rules.names import counted, sentence
from rules.resolve import advantage
from rules.resolve.effects.conditions import immune
from rules.resolve.gates import DETACHED
from rules.resolve.options import chosen_condition, setting_the_dc
from rules.resolve.steps.give import Give
from rules.scene.check import SKILL_CHECK, Check, Side, Verdict
from rules.scene.events import Checked, filled
from rules.values.terms import Term, total

_NO_DCS = "The GM can give the whole table once, with `!dcs`."
_NO_LEVEL = "`!dcs` has no figure for this level. `!fix level=N` picks another."


def _counted(terms: Sequence[Term], face: int | None = None) -> list[Term]:
    return [term for term in terms if term.value and not term.suppressed and term.natural in (None, face)]


def _written(terms: Sequence[Term]) -> str:
    # Unbracketed, the name of a +1 longsword would read as one more bonus.
    labels = (f"({term.label})" if re.search(r"[+-][0-9]", term.label) else term.label for term in terms)
    parts = zip(terms, labels, strict=True)
    return "".join(
        f" {'-' if term.value < 0 else '+'} {abs(term.value)} {label}".rstrip() for term, label in parts
    )


def roll_text(side: Side, face: int | None, taken: str = "") -> str:
    """Returns a roll's arithmetic, as in `d20 (14) + 5 Might - 2 shaken = 17`."""
    die = f"{face} ({taken})" if taken else f"d{side.die} ({face})"
    terms = _counted((*(side.base or ()), *side.modifiers), face)
    floor = f" (at least {side.floor})" if side.floor is not None else ""
    return f"{die}{_written(terms)}{floor} = {side.total(face)}" if terms or floor else die


def bonus_text(side: Side) -> str:
    """Returns a die and its bonuses, as in `d20 + 5 Might`."""
    return f"d{side.die}{_written(_counted((*(side.base or ()), *side.modifiers)))}"


def against_text(side: Side, face: int | None, hidden: bool) -> str:
    """Returns the number to beat with its parts, as in `Maneuver Defense 8 (12 - 4 prone)`."""
    if hidden or side.base is None:
        return side.label
    if side.die:
        return f"{side.label} {roll_text(side, face) if face else bonus_text(side)}"
    base = [Term("" if term.label == side.label else term.label, term.value) for term in side.base]
    if side.floor is not None and total(base) < side.floor:
        base = [Term("at least", side.floor)]
    terms = _counted((*base, *side.modifiers))
    parts = f" ({_written(terms).removeprefix(' + ').strip()})" if len(terms) > 1 else ""
    return f"{side.label} {side.total(None)}{parts}"


def _gained(check: Check, outcome: Outcome) -> str:
    name = next(iter(outcome.gives("target")), "")
    return chosen_condition(check) if name == "chosen" else name


def _shrugged_off(check: Check, outcome: Outcome) -> bool:
    return check.target is not None and immune(check.target, _gained(check, outcome))


def outcome_name(check: Check, verdict: Verdict) -> str:
    if verdict.explosions:
        plain = outcome_name(check, replace(verdict, explosions=0)) or "Critical hit"
        return f"{plain} with {counted(verdict.explosions, 'explosion')}"
    outcome = verdict.outcome
    if verdict.critical or outcome is None:
        return "Critical hit" if verdict.critical else ""
    named = ""
    if (gained := _gained(check, outcome)) and not _shrugged_off(check, outcome):
        condition = check.actor.book.conditions[gained]
        give = next(step for step in outcome.steps if isinstance(step, Give) and step.gives("target"))
        stage = "" if condition.stages == "no" or give.stage.constant is None else f" {give.stage.constant}"
        named = condition.name + stage
    return filled(outcome.name, check.actor, check.target, verdict.amount) or named


def _bare(check: Check) -> bool:
    """Tells whether it is a plain check or save, which is worth rolling without a DC."""
    return bool(check.play.chosen) and not check.move.difficulty


def _doing(check: Check) -> str:
    if check.play.power and check.move.roller == "target":
        return f"{check.roller.name} against {check.play.power.name}"
    if check.play.chosen:
        return f"{check.actor.name} rolls {check.roll.label}"
    if check.play.power and check.target and DETACHED in check.play.options:
        return f"{sentence(check.play.power.name)} against {check.target.name}"
    if check.play.power and check.target:
        return f"{check.actor.name} tries {check.play.power.name} on {check.target.name}"
    return f"{check.actor.name} tries {check.move.name}{f' on {check.target.name}' if check.target else ''}"


def headline(event: Checked, hidden: Hidden) -> str:
    check, verdict = event.check, event.verdict
    move, name = check.move, outcome_name(check, verdict)
    if check.play.chosen or move.unopposed:
        name = name or ("" if hidden(check.roll.owner) else str(verdict.total))
    if verdict.outcome is None:
        doing = _doing(check)
    elif template := move.does if verdict.success else move.fails:
        doing = filled(
            template, check.actor, check.target, condition=check.play.power.name if check.play.power else ""
        )
    elif check.roll.die:
        doing, name = _doing(check), name or ("Success" if verdict.success else "Failed")
    else:
        doing = f"{check.actor.name}: {move.name}"
    return f"{doing}: {name}" if name else doing


def arithmetic(event: Checked, hidden: Hidden) -> str:
    check, verdict = event.check, event.verdict
    if not check.roll.die:
        return ""
    roller_hidden, other_hidden = hidden(check.roll.owner), hidden(check.against.owner)
    taken = check.taken[1] if check.taken else ""
    text = roll_text(Side(die=check.roll.die) if roller_hidden else check.roll, verdict.face, taken)
    if roller_hidden and check.roll.die == 20:
        text += " + hidden bonus"
    if verdict.dropped is not None:
        text = text.replace(f"({verdict.face})", f"({verdict.face}, dropping {verdict.dropped})", 1)
    if check.move.roller == "target" and not check.play.power:
        text = f"{check.roller.name}'s {check.roll.label}: {text}"
    elif check.move.roller == "target" and check.roll.label not in text:
        text = f"{check.roll.label} {text}"
    if check.roll.die == 20 and not check.move.unopposed and (verdict.outcome or not _bare(check)):
        text += f" vs {against_text(check.against, verdict.opposing, other_hidden)}"
        if (margin := verdict.margin) is not None and not roller_hidden and not other_hidden:
            text += f", by {margin}" if margin > 0 else f", {-margin} short" if margin else ", a tie"
    # "Natural 20" is said only when it overturns the totals, so beside hidden totals it would be a hint.
    telling = (roller_hidden or other_hidden) and verdict.remark == f"natural {verdict.face}"
    forced = check.play.force and not check.move.any_time
    return ", ".join(filter(None, (text, "" if telling else verdict.remark, "forced" if forced else "")))


def details(event: Checked, hidden: Hidden) -> list[str]:
    """Returns what did not count, and what the outcome says or would be."""
    check, verdict = event.check, event.verdict
    sides = [side for side in (check.roll, check.against) if not hidden(side.owner)]
    lines = [
        f"Not counted: {t.value:+} {t.label} ({t.suppressed})."
        for s in sides
        for t in s.modifiers
        if t.suppressed
    ]
    if not hidden(check.roll.owner):
        reasons = (t for t in advantage.reasons(check) if not any(map(hidden, (*t.rests_on, *t.voided_by))))
        lines += [f"Not counted: {t.label} ({t.suppressed})." for t in reasons if t.suppressed]
    if verdict.outcome:
        condition = check.actor.book.label(chosen_condition(check))
        text = filled(verdict.outcome.text, check.actor, check.target, verdict.amount, condition)
        return [*lines, text] if text and not _shrugged_off(check, verdict.outcome) else lines
    if _bare(check) and not check.move.action:
        decided = _by_the_face(check, verdict.face) if SKILL_CHECK in check.settings else ""
        return [*lines, decided] if decided else lines
    would = "" if hidden(check.roll.owner) else _would(check, verdict, hidden)
    ways = f"`!vs N`, or `!fix` with {choices}," if (choices := setting_the_dc(check.move)) else "`!vs N`"
    named = check.move.difficulty or any(modifier.difficulty for modifier in check.modifiers.values())
    once = [_NO_LEVEL if check.actor.book.dcs else _NO_DCS] if named and check.against.label != "DC" else []
    return [*lines, f"{would}{ways} settles it on the same dice.", *once]


def _by_the_face(check: Check, face: int | None) -> str:
    """Returns what the face alone decides, or an empty string."""
    if any(row.natural == face for row in check.move.outcomes) or (
        face == 1 and check.move.naturals == "decide"
    ):
        return f"A natural {face} {'succeeds' if face == 20 else 'fails'}, whatever the number."
    return ""


def _would(check: Check, verdict: Verdict, hidden: Hidden) -> str:
    """Returns what the roll would beat, as in `Prone if Maneuver Defense is 13 or less`."""
    rows: list[Outcome] = [row for row in check.move.outcomes if row.margin is not None and row.margin >= 0]
    reach, face = verdict.total - total(check.against.modifiers), verdict.face
    if decided := _by_the_face(check, face):
        return f"{decided} "
    sure = (face or 0) >= check.sure_face and check.move.naturals in ("decide", "twenty")
    clauses: list[str] = []
    for row in rows:
        shown = Verdict(outcome=row, amount=check.reader.number(row.amount.base) if row.amount else None)
        shown = as_shown(Checked(check, shown), hidden).verdict
        name = outcome_name(check, shown) or ("Saved" if check.move.roller == "target" else "Success")
        subject = "" if clauses else f" {check.against.label} is"
        test = f"if{subject} {reach - (row.margin or 0)} or less"
        clauses.append(f"{name} {f'in any case, on a natural {face}' if sure and row is rows[-1] else test}")
    return f"{'; '.join(clauses)}. " if clauses else ""
