"""The odds of an ability or a spell, gate by gate."""

from contextlib import suppress
from fractions import Fraction

from bot.context.context import Context
from bot.replies.odds import matchup, percent, two_places
from grammar.errors import Refusal
from rules.names import listed
from rules.resolve.casting_odds import chance_to_cast
from rules.resolve.delivery import resisted_already
from rules.resolve.gates import RESISTANCE, SAVE, shares, spared
from rules.resolve.power_odds import Prospect, expected_damage, prospect
from rules.resolve.powers import targets_of, use_in
from rules.resolve.summons import chosen_creature, summonable
from rules.resolve.supposed_odds import likeness, supposing
from rules.resolve.use import Use
from rules.scene import Scene
from rules.scene.check import Check

_GATES = {SAVE: "fails the save", RESISTANCE: "past spell resistance"}


def _exact(use: Use, found: Prospect, kept: Fraction, shots: int) -> list[str]:
    assert found.chance is not None
    if found.resisted:
        return [resisted_already(use, found.target.id)]
    each_ray = " for each" if shots > 1 and use.power.attack else ""
    lines = [f"{found.target.name}: {percent(kept * found.chance)}{each_ray}"]
    gates = [
        (f"{_GATES.get(c.play.move, 'hits')}: {matchup(c)}", each.success) for c, each in found.gates if each
    ]
    if len(gates) == 1 and kept == 1:
        lines[0] += f" {gates[0][0]}"
    else:
        lines += [f"  {percent(chance)} {text}" for text, chance in gates]
    # Dice too many to work out exactly leave the chances standing.
    with suppress(Refusal):
        if damage := kept * expected_damage(use, found, shots):
            lines.append(f"  Expected damage: {two_places(damage)}")
    return lines


def _supposed(scene: Scene, found: Prospect, known: dict[bytes, str]) -> str:
    """Whether a hidden creature has spell resistance is hidden too, so that gate is left out."""
    rows = []
    for check, _ in found.gates:
        if check.play.move != RESISTANCE:
            if (key := likeness(check)) not in known:
                known[key] = " · ".join(f"{at}: {percent(chance)}" for at, chance in supposing(scene, check))
            rows.append(f"{_GATES.get(check.play.move, 'hits')} at {known[key]}")
    return "; ".join(rows) or "no save"


def tell_power_odds(context: Context, known: Scene, check: Check) -> None:
    """Says how likely an ability or spell, prepared on the `known` scene, is to take hold of each target."""
    scene, user = context.scene, check.actor
    use, kept = use_in(known, user, check.play), chance_to_cast(known, check)
    targets = [known.creature(id) for id in targets_of(use, check.play)]
    context.reply.title, context.reply.confide = f"Odds of {use.invoked.name} · {context.book.name}", True
    if kept < 1:
        scene.note(f"{percent(kept)} that the spell is not lost.", user.id)
    if summons := summonable(user, use.invoked.spell).get(chosen_creature(user, use.invoked)):
        chance = kept * Fraction(summons.chance, 100)
        scene.note(f"{percent(chance)} that {summons.number.expression(use.number)} will come.", user.id)
        context.reply.chance = None if context.hidden(user.id) and not context.is_gm else chance
        return
    if not targets:
        context.say("It is aimed at no creature, so there is no chance to give.")
        return
    supposed: dict[bytes, str] = {}
    alike: dict[str, list[str]] = {}
    for target, shots in zip(targets, shares(use, len(targets)), strict=True):
        hidden = next((who.id for who in (user, target) if context.hidden(who.id)), None)
        found, reason = prospect(use, target, target is targets[0]), spared(use, target)
        if hidden is not None and not context.is_gm:
            alike.setdefault(_supposed(known, found, supposed), []).append(target.name)
        elif reason or found.chance is None:
            scene.note(reason or f"{target.name}: {_supposed(known, found, supposed)}", hidden)
        else:
            context.say(*_exact(use, found, kept, shots), about=hidden)
            if target is targets[0]:
                context.reply.chance = kept * found.chance
    if not context.hidden(user.id):
        for text, names in alike.items():
            context.say(f"{listed(names, 'and')}: {text}")
