"""Precision damage needs an anatomy and a clear view, and its dice stop at a cap."""

import re

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.creatures.routine import routine
from rules.creatures.weapons import Strike
from rules.hints import Hint, hinted
from rules.mechanisms.hooks import Mechanism
from rules.resolve.attack_options import sneak_dice
from rules.resolve.options import is_beyond
from rules.resolve.weapon_damage import has_anatomy
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.scene.events import Amend
from rules.scene.hidden_facts import resting_on
from rules.state.play import Play

_TYPE, _CAP, _SNIPING = "precision", "precision-dice", "sniping"
_FEATS = {"melee": "blind fight", "ranged": "precise shot"}
_UNSEEN, _POINT_BLANK = 50, 30
_TOO_FAR = f"the target is past {_POINT_BLANK} feet"


def _is_too_far(check: Check) -> bool:
    """A full attack action that makes one shot has no limit of range."""
    single = _SNIPING in check.modifiers or (check.play.full and len(routine(check.actor, check.play)) == 1)
    return is_beyond(check.play, _POINT_BLANK) and not (single or check.play.force)


def _obstacle(check: Check) -> str:
    if _is_too_far(check):
        return _TOO_FAR
    skilled = "blind-fight" in check.modifiers or _FEATS.get(check.move.reach) in check.actor.words("feats")
    return "the target is concealed" if check.miss_chance >= (_UNSEEN if skilled else 1) else ""


def _why_none(scene: Scene, check: Check) -> str:
    """Returns the warning that there is no precision damage, or an empty string where there is some."""
    if obstacle := _obstacle(check):
        return f"no precision damage: {obstacle}."
    if (target := check.target) and not has_anatomy(check):
        warning = f"no precision damage: {target.name} has no vital spots."
        return resting_on(scene, target, "no-anatomy", warning)
    return ""


def _capped(dice: str, most: int) -> str:
    """Returns the expression with only its first so many dice."""

    def cut(found: re.Match[str]) -> str:
        nonlocal most
        wanted = int(found[1] or 1)
        count = min(wanted, most)
        most -= count
        return found[0] if count == wanted else f"{count}d{found[2]}"

    return re.sub(r"\+0d\d+(?=[+)]|$)", "", re.sub(r"(\d*)[dD](\d+)", cut, dice))


class PrecisionDamage(Mechanism):
    def strikes(self, creature: Creature, play: Play, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
        return strikes[:1] if _SNIPING in play.options else strikes

    def prepare(self, scene: Scene, check: Check) -> Check:
        if not check.strike:
            return replace(check, precision="") if check.precision and _why_none(scene, check) else check
        options, weapon = dict(check.play.options), check.strike.weapon
        warnings, most = check.warnings, check.actor.number(_CAP)
        typed = str(options.get(_TYPE, ""))
        if most and not check.play.force and (capped := _capped(typed, most)) != typed:
            options[_TYPE] = capped
            warnings += (
                hinted(f"precision dice past {check.actor.name}'s cap are left out.", Hint.KEEP_THE_DICE),
            )
        # What was typed joins what the attack line has, so that one rule decides both.
        extra = (*weapon.extra, *([(f"{options.pop(_TYPE)}[{_TYPE}]", _TYPE)] if _TYPE in options else []))
        own = "" if "splash" in check.modifiers else sneak_dice(check)
        if (own or any(type == _TYPE for _, type in extra)) and (warning := _why_none(scene, check)):
            own, extra = "", tuple((dice, type) for dice, type in extra if type != _TYPE)
            warnings += (warning,)
        return replace(
            check,
            play=replace(check.play, options=options),
            strike=replace(check.strike, weapon=replace(weapon, extra=extra), precision=own),
            warnings=warnings,
        )

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        lost = any(warning.endswith(_TOO_FAR + ".") for warning in check.warnings)
        if lost and verdict.success and not check.play.full and _SNIPING in check.move.modifiers:
            scene.offer_choice("Take the full round", Amend(_SNIPING), check.actor.id, "next")
