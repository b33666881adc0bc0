"""Where a sheet lists gear, what breaks is that item, a Disarm can capture it, and poison is by the dose."""

from rules.book.catalog import name_words
from rules.creatures.inventory import is_counted, some_of
from rules.creatures.outfit import weapon_name
from rules.creatures.weapons import weapon_type
from rules.mechanisms.hooks import Mechanism, Needs
from rules.resolve.effects.breakage import break_item
from rules.resolve.taking import WANTED_ITEM, equipped_in, is_between_players, take_away, wanted_among
from rules.scene import Scene
from rules.scene.check import Check, Verdict
from rules.state.belongings import belongings_in

# Each condition's slot, and which of the items there it is about.
_BREAKS = {
    "broken": ("weapon", 0),
    "broken-weapon": ("weapon", 0),
    "broken-off-hand-weapon": ("weapon", 1),
    "broken-armor": ("armor", 0),
    "broken-shield": ("shield", 0),
}
# The options with which a Disarm's maker keeps the weapon.
_KEEPS = ("unarmed", "in-hand")


def _capture(scene: Scene, check: Check) -> None:
    assert check.target
    loser, before = scene.creature(check.target.id), check.target.combatant.effects
    for effect in (each for each in loser.combatant.effects if each.weapon and each not in before):
        for piece in equipped_in(scene.creature(loser.id), "weapon"):
            if scene.book.weapons.get(piece.base_key) == weapon_type(scene.book, effect.weapon or ""):
                held = belongings_in(scene.combatant(loser.id).stats)
                take_away(scene, loser.id, some_of(scene.book, held, piece.name, 1), check.actor.id)
                scene.edit(
                    loser.id, effects=tuple(e for e in scene.combatant(loser.id).effects if e != effect)
                )
                scene.note(f"{check.actor.name} now has the {weapon_name(piece)}.")
                break


def _spend_a_dose(scene: Scene, check: Check) -> None:
    actor, held = check.actor, belongings_in(check.actor.combatant.stats)
    words = scene.book.tables["poison-words"].steps
    poisons = [
        name for name in held.counts if WANTED_ITEM.read(check.play) or words.keys() & name_words(name)
    ]
    if not (named := wanted_among(actor, check.play, poisons)):
        scene.warn(f"{actor.name}'s gear lists no such poison, so no dose is spent.")
        return
    take_away(scene, actor.id, some_of(scene.book, held, named[0], 1))
    scene.note(f"{named[0].capitalize()}: {held.counts[named[0]] - 1} left.", actor.id, minor=True)


class RealGear(Mechanism):
    needs = Needs(tables=("poison-words",))
    concerns = ("disarm", "coats")
    memory_keys = (WANTED_ITEM,)

    def gained(self, scene: Scene, id: int, condition: str, source: int | None) -> None:
        """Moves a broken condition from the creature to the item, which then stays broken in any hands."""
        slot, at = _BREAKS.get(condition, ("", 0))
        if slot and (pieces := equipped_in(scene.creature(id), slot)[at : at + 1]):
            seat = scene.combatant(id)
            effects = tuple(effect for effect in seat.effects if effect.name != condition)
            sundered = {key: worn for key, worn in seat.sundered.items() if f"broken-{key}" != condition}
            scene.edit(id, effects=effects, sundered=sundered)
            break_item(scene, id, pieces[0])

    def applied(self, scene: Scene, check: Check, verdict: Verdict) -> None:
        if "coats" in check.move.traits and is_counted(check.actor.stats):
            _spend_a_dose(scene, check)
        keeps = any(key in check.play.options for key in _KEEPS)
        if keeps and check.target and not is_between_players(check.actor, check.target):
            _capture(scene, check)
