"""Cover competes with the shield on the sheet, and the flat-footed lose a conjured shield too."""

from msgspec.structs import replace

from rules.creatures.creature import Creature
from rules.creatures.stacking import stacked
from rules.mechanisms.hooks import Mechanism
from rules.rule_kinds.hindrances import Denies
from rules.scene import Scene
from rules.scene.check import Check
from rules.values.terms import Term

_STACKING = "shield bonuses do not stack"


def _beside_the_shield(target: Creature, term: Term, denied: bool) -> Term:
    if term.value <= 0 or term.type not in ("cover", "shield") or term.suppressed not in ("", _STACKING):
        return term
    if denied and term.type == "shield":
        return replace(term, suppressed="flat-footed")
    # A bonus from an effect has already been compared with the shield on the sheet.
    weighed = any(term.label.casefold() == effect.name.casefold() for effect in target.given)
    worn = 0 if denied or weighed else target.number("shield")
    if worn >= term.value:
        return replace(term, suppressed=_STACKING)
    label = f"{term.label} beyond the shield" if worn else term.label
    return replace(term, label=label, value=term.value - worn, suppressed="")


class ShieldBonuses(Mechanism):
    def prepare(self, scene: Scene, check: Check) -> Check:
        target = check.target
        if not target or check.reader.stats(check.move.against, target) != ["ac"]:
            return check
        denied = any("shield" in rule.bonuses for rule in target.rules.all(Denies))
        terms = [_beside_the_shield(target, term, denied) for term in check.against.modifiers]
        against = replace(check.against, modifiers=stacked(scene.book, terms))
        return replace(check, against=against)
