"""Preparing a spell or an ability: its cost, its targets, and what refuses it."""

from collections.abc import Iterator

from msgspec.structs import replace

from grammar.errors import Refusal
from rules.book.schema.moves import STANDARD
from rules.book.schema.spells import power_of
from rules.creatures.abilities import from_text
from rules.creatures.creature import Creature
from rules.creatures.knowledge import is_hidden
from rules.creatures.sheet_words import has_figures
from rules.creatures.sight import seen
from rules.creatures.weapons import weapon_names
from rules.hints import Hint, hinted
from rules.names import listed, sentence
from rules.resolve.abilities import USE, is_a_reaction
from rules.resolve.battle_map.circumstances import is_lost_in_fog
from rules.resolve.casting import (
    AGAIN,
    CAST,
    FREE_TOUCH,
    HELD,
    ITEM,
    POTION,
    Casting,
    casting,
    components,
    directed,
    spell_named,
)
from rules.resolve.counters import Lacking, why_unusable
from rules.resolve.gates import shares_spells, spared, unheeded, welcome
from rules.resolve.summons import why_not_summoned
from rules.resolve.use import Use, use_of
from rules.scene import Scene
from rules.scene.check import Check, Forbidden
from rules.scene.hidden_facts import refuse_if_known
from rules.state.encounter import Effect
from rules.state.play import Play
from rules.values.amounts import bounded
from rules.values.records import Names

TYPED_DEFENSE = "defense"
# Whether those whom a power finds by itself are on its user's team.
_SIDES = {"allies": (True,), "foes": (False,), "everyone": (True, False)}


def is_a_power(play: Play) -> bool:
    """Tells whether the play casts a spell or uses an ability, and is not one of their gates."""
    return bool(play.power and (play.move == CAST or (play.move == USE and play.power.text)))


def use_in(scene: Scene, user: Creature, play: Play) -> Use:
    """Returns the spell or ability as the play uses it, with its aim and what was typed for its gates."""
    assert play.power
    cast = casting(user, play) if play.power.spell else None
    use = use_of(scene, user, cast.invoked if cast else play.power, play.bonus)
    if cast and cast.note:
        use.lasts, use.power = cast.lasts, power_of(cast.spell, cast.invoked.choice)
        if cast.self_only and not (play.force or cast.spell.area):
            use.power = replace(use.power, targets="self", harmless=True)
    defense = play.options.get(TYPED_DEFENSE)
    use.titled, use.aim, use.circumstances = True, play.aim, play.options
    use.defense = None if defense is None else int(defense)
    return use


def targets_of(use: Use, play: Play) -> list[int]:
    """Returns those named or, with none, whoever the power is on by default."""
    scene, power = use.scene, use.power
    if play.target is not None:
        return [play.target, *play.others]
    if power.once and power.targets == "several" and not power.outcomes:
        return []
    # An area on the map that has caught nobody falls on nobody else.
    if play.aim.centre and power.targets != "self":
        return []
    if sides := _SIDES.get(power.targets):
        team, fight = use.user.combatant.team, scene.encounter.fight
        present = (c for c in scene.encounter.combatants if not fight or c.initiative is not None)
        return [c.id for c in present if (c.team == team) in sides]
    return [play.actor] if power.targets == "self" or welcome(use, use.user) else []


def with_its_form(scene: Scene, play: Play) -> Play:
    """Returns the play of a spell that changes by the round with this round's form, unless it names one."""
    if play.power and not play.power.choice and (due := _form_due(scene, play)):
        return replace(play, power=replace(play.power, choice=due))
    return play


def _form_due(scene: Scene, play: Play) -> str | None:
    """Returns the form that the round gives a spell in hand, "" once they are past, or None if it is free."""
    if not (play.power and AGAIN in play.options):
        return None
    held, fight = directed(scene.creature(play.actor), play.power.spell), scene.encounter.fight
    spell = spell_named(scene.book, play.power.spell)
    if not (spell.by_round and held and held.effect and held.effect.power):
        return None
    if not (fight and held.effect.expiry and spell.lasts):
        # No rounds are counted, so only the word can say which it is.
        return play.power.choice
    whole = use_of(scene, scene.creature(play.actor), held.effect.power).length(spell.lasts)
    return dict(enumerate(spell.choices)).get(whole - held.effect.expiry.round + fight.round, "")


def with_its_time(user: Creature, play: Play) -> Play:
    """Returns the play of a power with the option that says how long that takes."""
    assert play.power
    if play.move == USE:
        ability = from_text(user.book, play.power.text).ability
        if ability.swift == "immediate":
            play = play.with_options("immediate")
        elif ability.swift == "always" or (ability.swift and play.target in (None, play.actor)):
            play = play.with_options("swift")
        weapon = weapon_names(user).get(ability.in_place_of) if ability.in_place_of else None
        return replace(play, weapon=weapon) if weapon else play
    if AGAIN in play.options:
        return play
    if POTION in play.options:
        return play.with_options(ITEM)
    cast = casting(user, play)
    # One who prepares no spells needs a whole round to add metamagic.
    slowly = cast.invoked.metamagic and user.number("casts-spontaneously") and ITEM not in play.options
    times = {
        "quickened": "quickened" in cast.invoked.metamagic,
        "swift": "swift" in cast.spell.time or (play.target in (None, user.id) and _is_constant(user, cast)),
        "immediate": "immediate" in cast.spell.time,
        "long": "standard" not in cast.spell.time or (slowly and not cast.innate),
    }
    option = next((name for name, holds in times.items() if holds), "")
    return play.with_options(option) if option else play


def _is_constant(user: Creature, cast: Casting) -> bool:
    return any(effect.power and effect.power.spell == cast.invoked.spell for effect in user.constants)


def prepare_power(scene: Scene, check: Check) -> Check:
    """Returns the check under its power's own name and cost, or refuses it."""
    use = use_in(scene, check.actor, check.play)
    if idle := unheeded(use):
        words = listed((f"`{key}`" for key in idle), "and")
        raise Refusal(f"{sentence(use.invoked.name)} has no roll that {words} could change.")
    if check.play.aim.way and not use.power.teleports:
        raise Refusal(f"{sentence(use.invoked.name)} takes no `to=`.")
    use.targets = targets_of(use, check.play)
    for step in (*use.power.once, *use.power.row_steps):
        step.require(use, check.play.force)
    return _as_a_spell(check, use) if check.play.move == CAST else _as_an_ability(check, use)


def _as_an_ability(check: Check, use: Use) -> Check:
    play, owned, name, user = check.play, use.sums.owned, use.invoked.name, use.user
    # One that is all for the GM needs nobody to be named.
    idle = owned.ability.left and not (use.save or use.power.attack or has_figures(user.book, owned))
    only_a_zone = use.power.zones and not use.power.outcomes
    if not (targets := targets_of(use, play)) and not (play.aim.area or idle or only_a_zone):
        raise Refusal(hinted("On whom?", Hint.NAME_WHOM_TO_USE_IT_ON, name))
    if len(targets) > 1 and use.power.targets in ("one", "self"):
        raise Refusal(f"{sentence(name)} takes one target.")
    _check_choice(use)
    if not play.force:
        if reason := why_unusable(user, owned):
            raise Lacking(reason, user)
        given = (*use.power.gives("target"), *use.power.gives("actor"))
        kept_up = [key for key in given if user.condition(Effect(key)).upkeep]
        if not owned.ability.kept_up and any(user.has(key) or user.ability(key) for key in kept_up):
            raise Forbidden(f"{user.name} is {user.book.label(kept_up[0]).lower()} already.")
        if use.power.most_targets and len(targets) > max(1, use.number(use.power.most_targets)):
            raise Forbidden(f"{sentence(name)} takes fewer targets at that level.")
        _refuse_if_spared(use, play, targets)
    quick = not {"swift", "immediate"}.isdisjoint(play.options)
    cost = check.move.cost if quick else use.number(owned.ability.cost)
    traits = Names((*check.move.traits, "attack-action")) if play.weapon else check.move.traits
    move = replace(check.move, name=name, does=f"{{actor}} uses {name}", cost=cost, traits=traits)
    if is_a_reaction(owned):
        move = replace(move, action="", any_time=True)
    return replace(check, move=move)


def _check_choice(use: Use) -> None:
    ability, name = use.sums.owned.ability, sentence(use.invoked.name)
    if ability.choices and not use.invoked.choice:
        raise Refusal(f"{name} needs a choice: {listed(f'`{word}`' for word in ability.choices)}.")
    own = [clause.name for clause in use.sums.owned.clauses if clause.name in ability.choices]
    if own and use.invoked.choice not in own:
        raise Lacking(f"{use.user.name}'s {use.invoked.name} is for {listed(own)}.", use.user)
    if ability.choices and use.sums.fixed["picked"] > max(0, use.number(ability.picks)):
        raise Lacking(f"That is more than {use.user.name} can choose for {use.invoked.name}.", use.user)


def require_its_form(use: Use) -> None:
    """Refuses a choice that is past its user, such as too large a shape."""
    _check_choice(use)
    for step in use.power.row_steps:
        if "shapes" in step.facts():
            step.require(use, False)


def _refuse_if_spared(use: Use, play: Play, targets: list[int]) -> None:
    if len(targets) == 1 and not play.aim.area:
        target = use.scene.creature(targets[0])
        # A spell may do something else to one who is immune to it, and the GM is then told.
        if not (use.invoked.spell and any("targeted" in each.ability.when for each in target.abilities)):
            refuse_if_known(use.user, spared(use, target))


def _as_a_spell(check: Check, use: Use) -> Check:
    play, cast = check.play, casting(check.actor, check.play)
    spell = cast.spell
    if spell.choices and not cast.invoked.choice and AGAIN not in play.options:
        raise Refusal(f"{spell.name} needs a choice: {listed(f'`{word}`' for word in spell.choices)}.")
    if reason := why_not_summoned(check.actor, spell, cast.invoked.spell, cast.invoked.choice):
        hidden = is_hidden(use.scene.encounter, check.actor.combatant)
        raise Lacking(reason, check.actor) if hidden else Refusal(reason)
    if HELD in play.options and (not spell.has_a_charge or play.target is not None or AGAIN in play.options):
        raise Refusal("`held` is for casting a touch spell with no target, to touch one later.")
    raises = check.actor.book.tables["metamagic"].steps
    if late := [name for name in raises if name in play.options and name not in cast.invoked.metamagic]:
        raise Refusal(f"{spell.name} is cast already, so it cannot be {late[0]} now.")
    held = directed(check.actor, cast.invoked.spell) if AGAIN in play.options else None
    if held and spell.has_a_charge and use.power.attack and not (held.rule.charge or play.force):
        raise Forbidden(f"The touch of {cast.invoked.name} is spent.")
    due = None if cast.begun or play.force else _form_due(use.scene, play)
    if due is not None and due != cast.invoked.choice:
        order = listed((f"`{word}`" for word in spell.choices), "and")
        none = "Those are past" if check.actor.in_fight else "Name one"
        now = f"This is the round for `{due}`" if due else none
        raise Forbidden(f"{spell.name} brings {order}, a round each. {now}.")
    if cast.refusal and not play.force:
        raise Lacking(cast.refusal, check.actor)
    if not play.force and HELD not in play.options:
        _check_targets(play, cast, use)
    name = " ".join((*cast.invoked.metamagic, cast.invoked.name))
    verb, cost = _verb_and_cost(check, cast)
    any_time = check.move.any_time or cast.begun
    move = replace(check.move, name=spell.name, does=f"{{actor}} {verb} {name}", cost=cost, any_time=any_time)
    return replace(
        check, move=move, warnings=(*check.warnings, *_warnings(check, cast), *_unseen(use, play, cast))
    )


def _verb_and_cost(check: Check, cast: Casting) -> tuple[str, int]:
    if cast.begun:
        return "takes new aim with" if cast.waits else "finishes casting", 0
    if AGAIN not in check.play.options:
        return "begins casting" if cast.waits else "casts", check.move.cost
    held = directed(check.actor, cast.invoked.spell)
    if held and held.rule.charge:
        return "reaches out with", 0 if check.actor.combatant.spent.get(FREE_TOUCH) else STANDARD
    return "directs", cast.spell.again or 0


def _check_targets(play: Play, cast: Casting, use: Use) -> None:
    spell, power, targets = cast.spell, use.power, targets_of(use, play)
    if spell.summons and play.target is not None:
        raise Refusal(f"{spell.name} takes a creature to bring, and no target.")
    shared = len(targets) == 1 and shares_spells(use, use.scene.creature(targets[0]))
    if power.targets == "self" and targets != [play.actor] and not shared:
        raise Forbidden(f"{spell.name} works on its caster alone. `as NAME` says who casts.")
    # Whoever an area catches unseen is not counted against its caster.
    counted = [id for id in targets if not (play.aim.area and use.scene.combatant(id).unrevealed)]
    most = 1 if power.targets == "one" else bounded(use.number(power.most_targets), 1, power.target_cap)
    if (power.targets == "one" or power.most_targets) and len(counted) > most:
        fixed = power.most_targets.constant or most == power.target_cap
        limit = f"at most {most} targets" if fixed else "fewer targets at that caster level"
        raise Forbidden(f"{spell.name} takes {'one target' if most == 1 else limit}.")
    aimed = spell.does and spell.again is None and (power.targets == "one" or spell.instant or not spell.area)
    aimed = aimed and not power.once
    if not (targets or play.aim.area) and (aimed or (AGAIN in play.options and not cast.begun)):
        mapped = spell.area and use.user.combatant.square
        hint = Hint.NAME_WHERE_TO_CAST if mapped else Hint.NAME_WHOM_TO_CAST_AT
        raise Forbidden(hinted("At whom?", hint, spell.name.lower()))
    _refuse_if_spared(use, play, targets)


def _unseen(use: Use, play: Play, cast: Casting) -> Iterator[str]:
    """Yields a warning for each target that the caster must see, and does not."""
    spell, caster = cast.spell, use.user
    if not spell.target or spell.area or spell.range in ("touch", "unlimited") or use.power.attack:
        return
    for target in (use.scene.creature(id) for id in targets_of(use, play) if id != caster.id):
        invisible = any(e.name == "invisible" for e in target.combatant.effects) and not seen(target, caster)
        fogged = is_lost_in_fog(use.scene, caster.combatant, target.combatant)
        if invisible or fogged or caster.has("blinded"):
            yield f"{caster.name} cannot see {target.name}, and must see or touch a spell's target."


def _warnings(check: Check, cast: Casting) -> Iterator[str]:
    slow = cast.spell.casting_rounds > 1 and "long" in check.play.options
    if slow and check.actor.in_fight and not cast.waits:
        yield f"{cast.spell.name} takes {cast.spell.time} to cast."
    by_hand = not cast.innate and {ITEM, AGAIN}.isdisjoint(check.play.options)
    if by_hand and check.actor.has("pinned") and not {"S", "M"}.isdisjoint(components(cast)):
        yield f"{check.actor.name} is pinned, and {cast.invoked.name} takes a free hand."
