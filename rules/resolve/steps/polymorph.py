"""Taking another creature's shape."""

from typing import NamedTuple

from rules.book.bestiary import shipped_creature, shipped_names
from rules.book.schema.actions import Fact, Step
from rules.book.shapes import Likeness, Shapes, shapes_by_spell, shapes_of
from rules.book.wording import Wording
from rules.creatures.abilities import owned
from rules.creatures.creature import Creature
from rules.creatures.shapes import shape_rules
from rules.names import listed, sentence, squash
from rules.resolve.counters import Lacking, spend_counter
from rules.resolve.effects.conditions import lose
from rules.resolve.steps.give import Give
from rules.resolve.use import Use
from rules.rule_kinds import RuleList, traits_in
from rules.state.encounter import Combatant
from rules.values.amounts import Duration


class _Taken(NamedTuple):
    spell: Shapes
    shape: Likeness
    body: Creature | None


class Polymorph(Step, frozen=True):
    """Gives the shape that was chosen: a creature of the bestiary, or one of a spell's own words."""

    needs = "power"

    # The spells whose shapes it gives, each with the level from which it does.
    like: dict[str, int] = {}
    lasts: Duration = Duration()

    def facts(self) -> list[Fact]:
        return ["shapes", "lingers", "intricate"]

    def _taken(self, use: Use) -> _Taken | None:
        """Returns the shape, under the best of the spells that has it."""
        choice, spells = use.invoked.choice, shapes_by_spell()
        keys = [key for key, level in self.like.items() if key in spells and level <= use.invoked.cl]
        named = _body(use, choice)
        # A shape's own word comes before another's alias: `fire` is an elemental first, and then a dragon.
        for key in sorted(keys, key=lambda key: (choice not in dict(shapes_of(key)), -spells[key].level)):
            for word, shape in shapes_of(key):
                if choice in (word, *shape.aliases) or not choice:
                    return _Taken(spells[key], shape, _body(use, shape.creature))
                if named and _is_of(named, shape):
                    return _Taken(spells[key], shape, named)
        return None

    def require(self, use: Use, force: bool) -> None:
        if not use.invoked.choice or self._taken(use):
            return
        body = _body(use, use.invoked.choice)
        what = f"a {body.words('size')[0].title()} {body.words('type')[0]}" if body else use.invoked.choice
        reason = f"{sentence(use.invoked.name)} cannot give the shape of {what} at that level."
        raise Lacking(reason, use.user)

    def apply(self, use: Use) -> None:
        scene, bearer, taken = use.scene, use.side("target"), self._taken(use)
        if not (bearer and taken):
            return
        lose(scene, bearer.id, lambda effect: "polymorphed" in traits_in(effect.rules))
        dc = use.invoked.dc or 10 + taken.spell.level + use.user.read_for(use.sums.owned, "casting-ability")
        rules = shape_rules(scene.creature(bearer.id), *taken, dc)
        Give(rules=RuleList(rules), lasts=self.lasts).apply(use)
        # A breath is counted for each casting.
        for found in owned(scene.book, taken.spell.special):
            spend_counter(scene, bearer.id, found.counter, -bearer.combatant.used.get(found.counter, 0))
        if not taken.spell.melds:
            return
        if not (taken.body or taken.spell.attack):
            scene.note(
                "Name a creature in place of the size, to have its attacks and speeds too. "
                "Without one, the sheet's own are used, with the usual reach for that size."
            )
        if bearer.stats.get("armor", "none") != "none" and not bearer.number("armor-bonus"):
            scene.note(f"{bearer.name}'s armor melds away, but the sheet has no `armor-bonus` to take off.")

    def describe(self, words: Wording) -> str:
        return f"{{target}} takes a shape of {listed(key.replace('-', ' ') for key in self.like)}"


def _body(use: Use, name: str) -> Creature | None:
    if not (known := shipped_names().get(squash(name))):
        return None
    return Creature(use.scene.book, Combatant(0, known, shipped_creature(known).stats))


def _is_of(body: Creature, shape: Likeness) -> bool:
    if shape.creature:
        return body.name == shape.creature
    kinds = (*body.words("type"), *body.words("subtypes"))
    return shape.kind in kinds and "swarm" not in kinds and body.words("size") == (shape.size,)
