"""Leaving a wall, a cloud or a patch of ground, and an aura."""

from msgspec.structs import replace

from rules.book.schema.actions import Fact, Step
from rules.book.schema.zones import ZoneKeys
from rules.book.wording import Wording
from rules.grid.areas import band
from rules.grid.squares import Space, heading
from rules.hints import Hint, hinted
from rules.names import listed, sentence
from rules.resolve.battle_map.doors import require_shut
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.zones import Lying, zones_in
from rules.resolve.casting import spell_named
from rules.resolve.effects.conditions import lasting, lose, require_room_for
from rules.resolve.offers import afflict
from rules.resolve.steps.give import Give
from rules.resolve.use import Use
from rules.resolve.zones import act_inside, effects_inside, inside, put_inside
from rules.rule_kinds.attacks import Directs
from rules.state.encounter import Effect
from rules.state.grid import Patch, Square
from rules.state.power import ENDLESS
from rules.values.amounts import duration

_TERRAIN = {
    "solid": "stops creatures and spells",
    "difficult": "is difficult ground",
    "thick": "halves speed",
    "obscures": "hides what is in or beyond it",
    "covers": "gives cover",
    "dense": "gives total cover at 20 feet",
    "stops-shots": "stops ranged weapons",
    "seals": "holds a door shut",
}
_MOMENTS = {
    "enters": "on entering",
    "moves": "on moving in it",
    "each-square": "for each square walked",
    "round": "as its user's turn starts",
    "round-end": "as its user's turn ends",
    "attacks": "as its user attacks",
    "turn": "on whoever starts a turn in it",
}


class Zone(Step, ZoneKeys, frozen=True):
    """It stays where its power is aimed. In an outcome row it surrounds that row's target."""

    order = "last"
    needs = "power"

    def facts(self) -> list[Fact]:
        return ["zone", "door"] if "seals" in self.terrain else ["zone"]

    def require(self, use: Use, force: bool) -> None:
        if "seals" in self.terrain and use.aim.area:
            require_shut(use.scene, use.aim.area[0])

    def apply(self, use: Use) -> None:
        if self.always:
            self._reach_those_named(use)
            return
        if use.target and self in use.power.once:
            # It is handed to one creature, with no casting.
            Give(conditions=self.conditions, rules=self.rules).apply(use)
            return
        if "seals" in self.terrain and not use.aim.area:
            use.scene.note("With no door of the map to hold, it is left to the GM.")
        elif not self._cancels_out(use):
            self._make(use)

    def _cancels_out(self, use: Use) -> bool:
        """Ends a zone in the same place that the spell counters, and tells whether there was one."""
        scene, opposed = use.scene, spell_named(use.scene.book, use.invoked.spell).counters
        for zone in zones_in(scene) if opposed else ():
            shared = zone.squares & {*use.aim.area} or any(c.id in use.targets for c in inside(scene, zone))
            if shared and zone.effect and zone.power.spell in opposed:
                lose(scene, zone.holder.id, zone.effect.__eq__)
                scene.note(f"{sentence(use.invoked.name)} and {zone.power.name} cancel out.")
                return True
        return False

    def _make(self, use: Use) -> None:
        scene, number = use.scene, use.power.zones.index(self)
        holder = scene.combatant((use.target or use.user).id)
        if self.beside and not use.aim.area:
            return
        require_room_for(holder.name, len(holder.effects) + 1)
        patch, rounds = self._patch(use, number), Give(lasts=self.lasts or 0).rounds(use)
        unmapped = not (use.aim.area or self.feet)
        # Off the map its caster says who else comes into it, as a spell is directed anew.
        rules = (Directs(ENDLESS),) if unmapped and use.invoked.spell and "solid" not in self.terrain else ()
        made = Effect(
            f"{use.invoked.name} zone", use.user.id, power=use.invoked, rules=rules, table_only=True
        )
        made = lasting(scene, replace(made, zone=patch), rounds, use.user.id)
        scene.edit(holder.id, effects=(*holder.effects, made))
        if not (number or use.target or use.sums.owned.ability.kept_up):
            stays = f"{sentence(use.invoked.name)} stays"
            lasts = f" for {duration(rounds)}" if rounds else ""
            scene.note(f"{stays}{lasts}.", use.user.id, f"{stays}.")
        zone = Lying(holder, use.invoked, self, frozenset(patch.squares), made)
        if self.feet and (self.rules or self.conditions) and not (use.invoked.spell or use.target):
            seen = (each for each in map(scene.combatant, use.targets) if not each.unrevealed)
            names = [each.name for each in seen if zone.is_for(each)]
            scene.note(f"It reaches {listed(names or ['nobody yet'], 'and')}.")
        if unmapped:
            for id in use.targets:
                put_inside(scene, zone, id)
            if rules:
                scene.note(hinted("Name whoever else comes into it.", Hint.CAST_IT_AGAIN, use.invoked.name))
        elif self.feet and not (holder.square or use.invoked.spell or use.target):
            for id in use.targets:
                if zone.is_for(scene.combatant(id)):
                    put_inside(scene, zone, id)
        elif self.beside and "appears" in self.acts and self is use.power.zones[-1]:
            own = [each for each in zones_in(scene) if each.power == use.invoked and each.keys.beside]
            act_inside(scene, own[-number:], use.targets)

    def _reach_those_named(self, use: Use) -> None:
        """Off the map, using an aura gives those named its rules for a round."""
        scene, zone = use.scene, Lying(use.user.combatant, use.invoked, self, frozenset())
        for id in use.targets if self.rules or self.conditions else ():
            if not any(e.within and e.power == use.invoked for e in scene.combatant(id).effects):
                for effect in effects_inside(scene, zone, id):
                    afflict(scene, id, replace(effect, power=None), 1)

    def _patch(self, use: Use, number: int) -> Patch:
        aim, user = use.aim, use.user.combatant
        if self.feet or not aim.area:
            return Patch(number=number)
        field = Field(use.scene)
        own, squares = field.placed(user), set[Square](aim.area)
        if self.beside:
            nearer = max((each.beside for each in use.power.zones[:number]), default=0)
            squares = band(
                field.ground, squares, aim.toward or own.square, bool(aim.toward), nearer, self.beside
            )
        elif "solid" in self.terrain:
            squares -= {square for _, space in field.everyone for square in space.squares()}
        patch = Patch(tuple(sorted(squares)), self.terrain, number, known_to=user.team if self.hidden else "")
        if self.drifts and aim.centre and any(way := heading(own, Space(*aim.centre, 0))):
            return replace(patch, origin=aim.centre, heading=way)
        return patch

    def describe(self, words: Wording) -> str:
        had = ", ".join(filter(None, (*map(words.label, self.conditions), words.rules(self.rules))))
        whom = {"allies": "allies", "team": "it and its allies", "foes": "foes"}.get(self.whom, "those")
        moments = [_MOMENTS[moment] for moment in self.acts if moment in _MOMENTS]
        parts = [
            *(_TERRAIN[word] for word in self.terrain if word in _TERRAIN),
            f"gives {whom} inside {had}" if had else "",
            f"takes a check to cross (`{words.label(self.crossing)}`)" if self.crossing else "",
            f"acts {listed(moments, 'and')}" if moments else "",
            f"drifts {self.drifts} feet a round" if self.drifts else "",
            "is hidden from foes" if self.hidden else "",
            f"is cleared by {listed(self.cleared_by).replace('-', ' ')}" if self.cleared_by else "",
            f"burns for {self.burns.in_words(words.sum)}" if self.burns else "",
        ]
        what = (
            "its aura" if self.always else f"the {self.beside} feet beside it" if self.beside else "its zone"
        )
        reach = f" of {self.feet} feet" if self.feet else ""
        return f"{what}{reach} {listed([*filter(None, parts)] or ['stays on the map'], 'and')}"
