"""Some uses of a skill need training in it."""

from rules.book.book import Book
from rules.book.schema.moves import Move
from rules.creatures.creature import Creature
from rules.mechanisms.hooks import Mechanism
from rules.rule_kinds.attacks import Ignores
from rules.scene import Scene
from rules.scene.check import Check, Forbidden
from rules.scene.hidden_facts import refused_or_in_vain, resting_on
from rules.state.sheet import skill_of_field

# An option that `lifts` this lets anyone try, as a library does.
_TRAINING = "untrained"


def skill_uses(book: Book, skill: str) -> list[Move]:
    return [move for move in book.moves.values() if skill and move.skill == skill]


def _is_trained(creature: Creature, stat: str) -> bool:
    """A whole bonus on the sheet counts as training. An ability may waive it, for some skills or all."""
    for each in creature.rules.of(Ignores):
        skills = each.owned.ability.on if each.owned else ()
        if _TRAINING in each.rule.options and (not skills or (skill_of_field(stat) or stat) in skills):
            return True
    return any(
        key in creature.stats or creature.stats.get(f"{key}-ranks") for key in (stat, skill_of_field(stat))
    )


def _check_the_helper(check: Check) -> None:
    """Refuses aid with a skill that the helper could put to no use alone."""
    skill, book = check.play.chosen, check.actor.book
    uses = skill_uses(book, skill)
    if uses and all(move.untrained == 0 for move in uses) and not _is_trained(check.actor, skill):
        raise Forbidden(f"{check.actor.name} needs training in {book.label(skill)} to help with it.")


class Training(Mechanism):
    def prepare(self, scene: Scene, check: Check) -> Check:
        actor, most = check.actor, check.move.untrained
        if "aids" in check.move.traits and not check.play.force:
            _check_the_helper(check)
        if most is None or check.play.force or any(_TRAINING in m.lifts for m in check.modifiers.values()):
            return check
        rolled = check.reader.stats(check.move.roll, actor)[:1]
        if not rolled or _is_trained(actor, rolled[0]) or (most and (check.against.total(None) or 0) <= most):
            return check
        limit = f" for a DC above {most}" if most else ""
        needed = f"{actor.book.label(rolled[0])}{limit}"
        reason = f"{actor.name} needs training in {needed}: a rank, or a bonus on the sheet."
        for id in (*check.roll.reads, *check.against.reads, check.against.owner if most else None):
            if id is not None and id != actor.id:
                return refused_or_in_vain(check, resting_on(scene, scene.creature(id), "cr", reason))
        return refused_or_in_vain(check, resting_on(scene, actor, rolled[0], reason))
