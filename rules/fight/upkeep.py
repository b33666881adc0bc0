"""What a creature's abilities and effects do by themselves as its turns come round, or as time passes."""

from rules.creatures.abilities import OF_AN_ITEM, Owned, from_text
from rules.creatures.creature import Creature
from rules.creatures.figures import PowerSums
from rules.creatures.weapons import finished
from rules.hints import Hint, hinted
from rules.resolve.abilities import automatic_play, is_a_reaction, is_used
from rules.resolve.counters import recharge, refill, use_up, why_spent
from rules.resolve.effects.conditions import kept_up, lose
from rules.resolve.effects.health import heal
from rules.resolve.left_to_the_gm import tell_left
from rules.resolve.play import call_for
from rules.resolve.recurring_effects import run_courses
from rules.resolve.steps.heal import Heal
from rules.resolve.use import is_held_by
from rules.rule_kinds.attacks import Directs
from rules.scene import Scene
from rules.state.play import Play
from rules.values.amounts import ROUNDS

# In its tally, once the GM has been told of its standing abilities in this fight.
_REMINDED = "reminded"


def as_a_turn_starts(scene: Scene, id: int) -> None:
    refill(scene, id, "round")
    recharge(scene, id)
    _play_turn_start(scene, id)
    _keep_up(scene, id)
    run_courses(scene, id)
    creature = scene.creature(id)
    _remind(scene, creature)
    for held in creature.given_rules.of(Directs):
        if not (held.effect and held.effect.zone):
            scene.note(hinted(f"It can use {held.source} again.", Hint.DIRECT_IT_AGAIN, held.source), id)


def as_a_turn_ends(scene: Scene, id: int) -> None:
    holder = scene.creature(id)
    for owned in holder.abilities:
        if "turn-end" in owned.ability.when and not holder.having("no-actions"):
            for held in [other for other in scene.creatures() if is_held_by(other, holder)]:
                call_for(scene, automatic_play(holder, owned, held.id))


def as_time_passes(scene: Scene, id: int, rounds: int) -> None:
    creature = scene.creature(id)
    lose(scene, id, lambda effect: bool(creature.condition(effect).upkeep), expired=True)
    lose(scene, id, lambda effect: 0 < creature.condition(effect).rest <= rounds, expired=True)
    # What ending it leaves, such as fatigue, has had the same time to pass.
    lose(scene, id, lambda e: 0 < e.rounds < rounds and e not in creature.combatant.effects)
    _play_turn_start(scene, id, rounds)
    if rounds < ROUNDS["hour"]:
        return
    for effect in scene.creature(id).shown:
        if (move := creature.condition(effect).each_hour) and effect in scene.creature(id).given:
            scene.offer(scene.book.moves[move].name.capitalize(), Play(move, id), "always")


def _remind(scene: Scene, creature: Creature) -> None:
    """Reminds the GM of abilities that the bot never plays by itself. The first turn gives their notes."""
    names, first = [], _REMINDED not in creature.combatant.tally
    for owned in creature.abilities:
        standing = owned.ability.left and "always" in owned.ability.when
        if standing and first:
            scene.count(creature.id, _REMINDED, 1)
            tell_left(scene, creature.id, owned)
        elif standing or _is_forgettable(creature, owned):
            names.append(owned.name if owned.figures.owner else owned.text)
    # A built character's player knows its class, and is reminded once.
    if names and not (creature.built and scene.encounter.fight and scene.encounter.fight.round > 1):
        scene.note(f"{creature.name} also has: {', '.join(names)}.", creature.id)


def _is_forgettable(creature: Creature, owned: Owned) -> bool:
    """Tells whether an ability needs a reminder: an unplayed aura, or an unknown one that is on no attack."""
    ability = owned.ability
    zones = ability.does.zones if ability.does and not owned.figures.uses else ()
    comes_up = any(creature.combatant.square or keys.acts for keys in zones)
    if is_a_reaction(owned) or owned.text.endswith(OF_AN_ITEM) or (comes_up and not ability.left):
        return False
    if owned.shown_only or (not owned.key and is_used(owned)):
        return not any(owned.name in strike.weapon.rider for line in finished(creature) for strike in line)
    free = is_used(owned) and ability.cost.constant == 0
    return free and bool(ability.left or (ability.does and ability.does.targets == "several"))


def _play_turn_start(scene: Scene, id: int, rounds: int = 1) -> None:
    """Plays what acts as the turn starts. Healing that would have nothing to heal is passed over."""
    for owned in scene.creature(id).abilities:
        creature, power = scene.creature(id), owned.ability.does
        if "turn-start" not in owned.ability.when or not power or creature.has("dead"):
            continue
        stopped = "regenerates" in owned.ability.traits and not creature.regenerating
        heals = [step for row in power.outcomes for step in row.steps if isinstance(step, Heal)]
        if stopped or (heals and not creature.combatant.wounds and not creature.combatant.nonlethal):
            continue
        if rounds == 1:
            call_for(scene, automatic_play(creature, owned, None))
        else:
            for step in heals:
                each = PowerSums(creature, owned).number(step.plus)
                # The first round's may go on a wound that bleeds.
                heal(scene, id, each)
                heal(scene, id, (rounds - 1) * each)


def _keep_up(scene: Scene, id: int) -> None:
    creature = scene.creature(id)
    for effect in creature.combatant.effects:
        with_its_power = effect.power and from_text(creature.book, effect.power.text).ability.kept_up
        if (counter := creature.counter_for(creature.condition(effect).upkeep)) and not with_its_power:
            if creature.has("unconscious") or why_spent(scene.creature(id), counter, counter):
                lose(scene, id, effect.__eq__, expired=True)
                continue
            scene.count(id, kept_up(effect), scene.combatant(id).tally.get(kept_up(effect), 1) + 1)
            use_up(scene, id, counter)
