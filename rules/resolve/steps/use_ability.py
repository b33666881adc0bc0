"""Using an ability: as an action, or as it acts by itself."""

from msgspec.structs import replace

from rules.book.schema.abilities import Power
from rules.book.schema.actions import Step
from rules.creatures.counters import spending
from rules.creatures.sheet_words import written_harms
from rules.creatures.spell_lists import daily_spells
from rules.resolve.abilities import CRITICAL, IN_A_ZONE, STRUCK, USE
from rules.resolve.counters import start_recharge, use_up, why_spent
from rules.resolve.delivery import deliver, deliver_whole
from rules.resolve.gates import heals, spared
from rules.resolve.powers import TYPED_DEFENSE, targets_of, use_in
from rules.resolve.sweeping import sweep
from rules.resolve.use import Use, invoke, use_of
from rules.state.play import Play


class UseAbility(Step, frozen=True):
    """It plays the ability that the play names. As an action, that spends a use and starts a recharge."""

    needs = "move"

    def apply(self, use: Use) -> None:
        assert use.check
        scene, play = use.scene, use.check.play
        if play.power and play.target and STRUCK in play.options:
            ward = use_of(scene, use.user, play.power)
            rows = tuple(replace(row, on="failed") for row in ward.power.outcomes if row.on == "struck")
            if any(not row.when or ward.holds(row.when, scene.creature(play.target)) for row in rows):
                deliver(ward.apart("back", Power(outcomes=rows, resisted=ward.power.resisted)), [play.target])
            return
        if play.power and IN_A_ZONE in play.options:
            zone = use_of(scene, use.user, play.power, play.bonus)
            zone.defense = int(play.options[TYPED_DEFENSE]) if TYPED_DEFENSE in play.options else None
            deliver(zone, play.others)
            sweep(zone, play.aim.area)
            return
        if not play.power or not play.power.text:
            return
        if play.move != USE:
            target = play.actor if play.target is None else play.target
            _at_work(use_of(scene, use.user, play.power, play.bonus), play, target)
            return
        ability = use_in(scene, use.user, play)
        if _is_guessed(ability):
            what = "half damage" if ability.halves else "no effect"
            scene.note(
                f"It is played as written, with {what} on a made {scene.book.label(ability.save)} save."
            )
        deliver_whole(ability, targets := targets_of(ability, play))
        _bring_along(ability, targets)
        use_up(scene, play.actor, *spending(use.user, ability.sums.owned))
        start_recharge(ability)


def _bring_along(use: Use, targets: list[int]) -> None:
    """Plays what comes with the ability, as mercies do with a healing touch, on those whom it reached."""
    scene = use.scene
    reached = [c for c in map(scene.creature, targets) if not spared(use, c)]
    ids = [c.id for c in reached if not use.power.cures or heals(use, c)]
    for owned in use.user.abilities:
        if "alongside" in owned.ability.when and use.invoked.ability in owned.ability.on:
            deliver(use_of(scene, use.user, invoke(use.user, owned)), ids)


def _at_work(use: Use, play: Play, target: int) -> None:
    """Plays an ability that something has set off, unless it is spent."""
    owned = use.sums.owned
    if use.user.lacks_for(owned):
        return
    # A spell of the same name, as poison is, has uses of its own.
    is_a_spells = "use" not in owned.ability.when and owned.counter in daily_spells(use.user)
    counter = "" if is_a_spells else owned.counter
    if not owned.ability.option and why_spent(use.user, counter, owned.name):
        if owned.ability.refills != "round":
            use.scene.note(why_spent(use.user, owned.counter, owned.name), use.user.id)
        return
    if use.power.attack in ("touch", "ray"):
        # The hit that set it off was its touch.
        use.power = replace(use.power, attack="")
    use.circumstances = play.options
    deliver(use, [target], CRITICAL in play.options)
    if not owned.ability.option:
        use_up(use.scene, play.actor, counter)
        start_recharge(use)


def _is_guessed(use: Use) -> bool:
    """Tells whether neither the book nor the sheet's words say what a made save does to the damage."""
    owned = use.sums.owned
    told = owned.key or owned.figures.owner or {"half", "negates", "partial", "save"} & {*owned.figures.words}
    return bool(use.save and not told and written_harms(use.scene.book, owned.figures))
