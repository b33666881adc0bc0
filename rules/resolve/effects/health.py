"""Damage and healing."""

from collections.abc import Collection
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.book.option_words import with_words
from rules.creatures.carried_rules import Carried
from rules.creatures.creature import Creature
from rules.creatures.knowledge import is_hidden
from rules.creatures.stats import LARGEST
from rules.resolve.effects.ability_damage import DRAIN, damage_ability
from rules.resolve.effects.conditions import (
    gain,
    lasting,
    lose,
    lose_named,
    soaks_up_healing,
    spend_temporary,
    wear_down,
)
from rules.resolve.effects.damage_reduction import DR_POINTS, energy_of, reduction
from rules.resolve.left_to_the_gm import tell_left_at
from rules.scene import Scene
from rules.scene.check import Check
from rules.scene.events import Evaded, Hurt
from rules.state.encounter import Effect, Healing
from rules.state.sheet import ABILITIES

_NOT_REGENERATING = "not-regenerating"
_HEALINGS_KEPT = 12


def hurt(
    scene: Scene,
    id: int,
    amount: int,
    types: Collection[str] = (),
    nonlethal: bool = False,
    arithmetic: str = "",
    dealer: int | None = None,
    cause: str = "",
    telling: bool = False,
) -> int:
    """Deals damage through the creature's defenses, and returns how much it took.

    A `telling` amount adds a stat of the creature's own, so it is hidden while the creature's sheet is.
    """
    if abilities := [type for type in types if type in ABILITIES]:
        damage_ability(scene, id, abilities[0], amount, DRAIN in types, arithmetic)
        return 0
    before = scene.creature(id)
    combatant, dealt = before.combatant, max(0, amount)
    taken, notes, ward, stopped = reduction(before, dealt, types)
    if nonlethal and before.number("no-nonlethal"):
        taken, notes = 0, ["immune to nonlethal damage"]
    scene.met_a_secret |= taken != dealt and is_hidden(scene.encounter, combatant)
    buffered = min(combatant.temp, taken)
    if buffered:
        notes.append(f"{buffered} off temporary hit points")
    lethal, bruises = taken - buffered, 0
    if nonlethal:
        # Nonlethal damage past the maximum turns lethal.
        room = lethal if before.max_hp is None else max(0, before.max_hp - combatant.nonlethal)
        bruises = min(lethal, room)
        lethal -= bruises
    if (stopper := before.having("stops-at-zero")) and before.hp is not None and lethal > max(0, before.hp):
        lethal = max(0, before.hp)
        notes.append(f"{stopper.lower()}: stops at 0")
    scene.edit(
        id,
        temp=combatant.temp - buffered,
        wounds=combatant.wounds + lethal,
        nonlethal=combatant.nonlethal + bruises,
    )
    if combatant.effects or before.is_object:
        _disturb(scene, scene.creature(id), taken, lethal)

    after = scene.creature(id)
    fell = tuple(after.condition(e).name for e in after.shown if not before.has(e.name))
    kind = "nonlethal" if nonlethal else energy_of(before, types)
    scene.events.append(
        Hurt(after, dealt, taken, kind, tuple(notes), fell, arithmetic, dealer, cause, telling)
    )
    _tell_of_waking(scene, before, after)
    spend_temporary(scene, id, buffered)
    end_with_nonlethal(scene, id)
    if stopped:
        _wear_pool(scene, id, ward, stopped)
    if after.has("helpless"):
        lose(scene, id, lambda effect: bool(after.condition(effect).holds))
    elif taken:
        _offer_checks(scene, after)
    if taken and before.able("regenerates"):
        _stop_regeneration(scene, before, types)
    for mechanism in scene.book.hooked["hurt"]:
        mechanism.hurt(scene, before, taken, frozenset(types))
    return taken


def _wear_pool(scene: Scene, id: int, ward: Carried[Any] | None, stopped: int) -> None:
    if ward:
        wear_down(scene, id, ward, stopped)
    else:
        used = scene.combatant(id).used
        scene.edit(id, used=used | {DR_POINTS: used.get(DR_POINTS, 0) + stopped})


def _tell_of_waking(scene: Scene, before: Creature, after: Creature) -> None:
    if before.has("asleep") and not after.has("asleep", "helpless", "dead"):
        scene.note(f"{after.name} wakes.")


def _stop_regeneration(scene: Scene, before: Creature, types: Collection[str]) -> None:
    """Stops a regeneration for a round, where the sheet's words name this damage."""
    for owned in before.abilities:
        words = {*owned.figures.words, "-".join(owned.figures.words[-2:])}
        if "regenerates" in owned.ability.traits and not words.isdisjoint(types):
            if before.regenerating:
                scene.note(f"That stops {before.name}'s regeneration for a round.", before.id)
            gain(scene, before.id, lasting(scene, Effect(_NOT_REGENERATING), 1, before.id, "end"), force=True)
            if scene.creature(before.id).has("dead") and not before.has("dead"):
                scene.note(f"{before.name} is dead.")
    if scene.creature(before.id).has("dead"):
        # Death is worked out from hit points, so it would pass if the regeneration came back.
        lose_named(scene, before.id, [_NOT_REGENERATING])
        gain(scene, before.id, Effect(_NOT_REGENERATING), force=True)


def _disturb(scene: Scene, creature: Creature, taken: int, lethal: int) -> None:
    """Damage ends being stable or asleep, and breaks an object that has lost half of its hit points."""
    if lethal:
        lose_named(scene, creature.id, ("stable", "disabled"))
    if taken:
        lose_named(scene, creature.id, ["asleep"])
    if creature.is_object and creature.max_hp and creature.combatant.wounds * 2 >= creature.max_hp:
        gain(scene, creature.id, Effect("broken"))


def _offer_checks(scene: Scene, creature: Creature) -> None:
    for effect in creature.given:
        condition, check = creature.condition(effect), effect.recheck
        if condition.when_hurt is not None and check and (move := scene.book.moves.get(check.move)):
            again = with_words(scene.book, replace(check, actor=creature.id), " ".join(condition.when_hurt))
            scene.note(f"{creature.name} is hurt while {condition.name.lower()}, and must check again.")
            scene.offer(move.name, again, "always")


def heal(scene: Scene, id: int, amount: int) -> bool:
    """Heals hit points and as much nonlethal damage, stops bleeding, and stabilizes the dying.

    Returns False where a condition has taken it all.
    """
    for effect in scene.combatant(id).effects:
        if amount > 0 and effect.name == "bleed" and (dealer := scene.encounter.find(effect.source)):
            tell_left_at(scene, scene.creature(dealer.id), "stanched")
    if amount > 0 and soaks_up_healing(scene, id):
        return False
    combatant, amount = scene.combatant(id), max(0, amount)
    was_dead = scene.creature(id).has("dead")
    bruises = nonlethal_to_heal(scene, id)
    given = Healing(scene.encounter.last_healing + 1, id, amount, combatant.wounds, bruises)
    scene.change(healings=(*scene.encounter.healings, given)[-_HEALINGS_KEPT:])
    scene.edit(
        id, wounds=max(0, combatant.wounds - amount), nonlethal=combatant.nonlethal - min(bruises, amount)
    )
    if was_dead and not scene.creature(id).has("dead"):
        lose_named(scene, id, [_NOT_REGENERATING])
    hp = scene.creature(id).hp
    if amount and hp is not None and hp < 0:
        gain(scene, id, Effect("stable"))
    if amount:
        lose(scene, id, lambda effect: effect.name == "bleed", expired=True)
    if amount and hp is not None and hp >= 0:
        lose_named(scene, id, ("stable", "disabled"))
    end_with_nonlethal(scene, id)
    for mechanism in scene.book.hooked["healed"]:
        mechanism.healed(scene, id)
    return True


def nonlethal_to_heal(scene: Scene, id: int) -> int:
    """Returns the creature's nonlethal damage, or 0 with a note while a condition keeps it from healing."""
    creature = scene.creature(id)
    if creature.combatant.nonlethal and (keeper := creature.having("keeps-nonlethal")):
        scene.note(f"{creature.name}'s nonlethal damage does not heal while {keeper.lower()}.")
        return 0
    return creature.combatant.nonlethal


def end_with_nonlethal(scene: Scene, id: int) -> None:
    """Ends the conditions that last only while the creature has nonlethal damage, once it has none."""
    creature = scene.creature(id)
    if creature.able("ends-with-nonlethal") and not creature.combatant.nonlethal:
        lose(scene, id, lambda e: "ends-with-nonlethal" in creature.condition(e).traits, expired=True)


def heal_if_living(scene: Scene, id: int, amount: int | None, force: bool = False) -> bool:
    """Heals that much, or everything for None. Returns False for the dead, who are healed only by force."""
    creature = scene.creature(id)
    if creature.has("dead"):
        if not force:
            return False
        scene.note(f"{creature.name} was dead (forced).")
    if amount is None:
        lose(scene, id, lambda effect: "soaks-healing" in creature.condition(effect).traits)
        # It is whole again even if an earlier blow turns out to have been harder.
        amount = creature.combatant.wounds + creature.combatant.nonlethal + LARGEST
    heal(scene, id, amount)
    return True


class SaveResult(NamedTuple):
    """How a creature's save against some damage went."""

    stat: str = ""
    made: bool = False
    # A made save leaves half, and not none.
    halves: bool = False
    # Its cover counts as improved evasion.
    sheltered: bool = False

    def share(self, creature: Creature, amount: int) -> tuple[int, str]:
        """Returns what it leaves of some damage, and any evasion that betters a Reflex save for half."""
        if self.halves and self.sheltered:
            return 0 if self.made else amount // 2, ""
        free = not creature.has("helpless") and creature.stats.get("armor") not in ("medium", "heavy")
        if self.halves and self.stat == "ref" and free:
            evasion = creature.having("improved-evasion") or (self.made and creature.having("evasion"))
            if evasion:
                return 0 if self.made else amount // 2, evasion
        if not self.made:
            return amount, ""
        return amount // 2 if self.halves else 0, ""


def is_sheltered(check: Check) -> bool:
    """Tells whether one of a save's options, such as improved cover, gives its roller improved evasion."""
    return any(m.evades and m.rolls in ("", check.play.chosen) for m in check.modifiers.values())


def after_a_save(scene: Scene, id: int, amount: int, save: SaveResult) -> int:
    """Returns what a save leaves of some damage, and names any evasion."""
    left, evasion = save.share(scene.creature(id), amount)
    if evasion:
        scene.events.append(Evaded(scene.creature(id), evasion, save.made))
    return left
