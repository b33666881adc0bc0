"""Calling up the creatures that a spell's caster has chosen."""

from msgspec.structs import replace

from rules.book.schema.actions import Step
from rules.book.wording import Wording
from rules.creatures.creature import Creature
from rules.creatures.rebuilding import rebuilt
from rules.creatures.templates import called_up, with_template
from rules.grid.squares import square_name
from rules.hints import Hint, hinted
from rules.names import listed
from rules.resolve.battle_map.placing import put_near
from rules.resolve.casting import spell_named
from rules.resolve.effects.conditions import lasting, lose
from rules.resolve.steps.give import Give
from rules.resolve.summons import (
    SUMMONED,
    Summons,
    chosen_creature,
    planar_templates,
    summonable,
    template_and_name,
)
from rules.resolve.use import Use
from rules.rule_kinds.base import settled
from rules.rule_kinds.bonus import Bonus
from rules.scene.arrivals import add_follower, followers_of, free_names
from rules.state.encounter import COMBATANTS, Effect
from rules.state.sheet import ABILITIES, Sheet
from rules.values.amounts import duration

# A bonus that is `on` this is for the creatures that its bearer summons.
FOR_SUMMONS = "summons"


class Summon(Step, frozen=True):
    """It brings one of the spell's `summons`, which follows its caster until the spell ends."""

    needs = "power"

    def apply(self, use: Use) -> None:
        scene, caster = use.scene, use.scene.creature(use.user.id)
        able = summonable(caster, use.invoked.spell)
        template, name = template_and_name(use.invoked.choice)[0], chosen_creature(caster, use.invoked)
        if name not in able or not (sheet := called_up(scene.book, name)):
            scene.note("What it summons is left to the GM.")
            return
        if use.invoked.ability:
            _end_the_last(use)
        if count := _how_many(use, able[name]):
            template = (template or planar_templates(caster)[0]) if able[name].planar else ""
            lists = spell_named(scene.book, use.invoked.spell).summons
            aligned = bool(template or (lists and lists.aligned))
            _arrive(use, _as_summoned(caster, sheet, template, aligned), count, template)

    def describe(self, words: Wording) -> str:
        return "what it summons acts in {actor}'s turn, and goes when the spell ends or at 0 hit points"


def _end_the_last(use: Use) -> None:
    """Ends what the same ability has summoned before, as it keeps up only one summons."""
    scene, own = use.scene, (use.user.id, use.invoked.ability)
    for each in followers_of(scene.encounter, use.user.id):
        lose(scene, each.id, lambda e: bool(e.power and (e.power.user, e.power.ability) == own))


def _how_many(use: Use, summons: Summons) -> int:
    scene, id = use.scene, use.user.id
    if summons.chance < 100:
        rolled = use.roll("1d100", "answer").total
        answer = "It is answered" if rolled <= summons.chance else "Nothing answers"
        scene.note(f"{answer}: d100 ({rolled}) against {summons.chance}%.", id, f"{answer}.")
        if rolled > summons.chance:
            return 0
    expression = summons.number.expression(use.number)
    count, arithmetic = use.amount(expression, "number")
    if "d" in expression:
        scene.note(f"How many: {arithmetic} = {count}.", id)
    room = COMBATANTS - len(scene.encounter.combatants)
    if count > room:
        scene.note(f"A table holds at most {COMBATANTS} combatants, so {count - room} cannot come.")
    return min(count, room)


def _gifts(caster: Creature) -> list[Bonus]:
    return [replace(rule, on=()) for rule in caster.rules.all(Bonus) if FOR_SUMMONS in rule.on]


def _as_summoned(caster: Creature, sheet: Sheet, template: str, aligned: bool) -> Sheet:
    stats = with_template(caster.book, sheet, template) if template else sheet.stats
    if aligned:
        stats = stats | {"alignment": caster.stats.get("alignment", "n")}
    if scores := {
        key: caster.worth(rule.by) for rule in _gifts(caster) for key in rule.to if key in ABILITIES
    }:
        stats = rebuilt(caster.book, stats, scores)
    return Sheet(sheet.name, stats)


def _rules(caster: Creature) -> tuple[Bonus, ...]:
    """Returns the bonuses that a caster gives what it summons.

    The sheet has those to scores already. Each is here with its opposite, so that no other of its type adds.
    """
    gifts = [replace(rule, by=caster.worth(rule.by)) for rule in _gifts(caster)]
    held = (Bonus(to=(key,), by=-settled(rule.by)) for rule in gifts for key in rule.to if key in ABILITIES)
    return (*gifts, *held)


def _arrive(use: Use, sheet: Sheet, count: int, template: str) -> None:
    scene, caster, rounds = use.scene, use.user.combatant, Give().rounds(use)
    effect = Effect(SUMMONED, power=use.invoked, rules=_rules(use.user))
    places: list[str] = []
    names = free_names(scene.encounter, sheet.name, count)
    for name in names:
        id = add_follower(scene, Sheet(name, sheet.stats), caster.id, sheet.name)
        scene.edit(id, effects=(lasting(scene, effect, rounds, caster.id),))
        near = use.aim.at or caster.square
        square = put_near(scene, id, near, shares=bool(use.aim.at) and name == names[0]) if near else None
        if square and caster.unrevealed and not use.aim.at:
            scene.edit(id, unrevealed=True, hidden_by=caster.hidden_by)
        elif square:
            places.append(square_name(square))
    come = f"{listed(names, 'and')} {'appears' if count == 1 else 'appear'}"
    come += f" on {listed(places, 'and')}" if places else ""
    how = ", ".join(
        filter(None, (template, f"{sheet.stats.get('hp')} hp", f"for {duration(rounds)}" if rounds else ""))
    )
    scene.note(f"{come}: {how}.", id, f"{come}.")
    scene.note(
        hinted(f"{'It acts' if count == 1 else 'They act'} with {caster.name}.", Hint.PLAY_A_FOLLOWER, name)
    )
