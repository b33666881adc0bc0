"""Spending and awarding hero points."""

from collections.abc import Callable

from bot import casting, hero_rolls, recall
from bot.binder import Binder
from bot.commands.declaration import ACTOR, Slot, command
from bot.context import Context
from bot.replies.fight import together
from grammar.errors import Refusal
from rules.conditions import gain
from rules.creature import Creature
from rules.encounter import Effect
from rules.mechanisms.hero_points import LEFT_FOR_DEAD, STAT, killed_by_damage
from rules.names import counted, squash, suggestion
from rules.stats import LARGEST

_USES = {
    "add": ("bonus", "boost", "dice"),
    "damage": ("add damage", "dmg", "add dmg", "add to damage"),
    "reroll": ("roll again", "force reroll"),
    "ten": ("10", "take 10", "take ten"),
    "cancel": ("crit", "critical", "convert", "normal", "negate", "no crit", "uncrit"),
    "intercept": ("interpose", "redirect", "get in the way", "getting in the way", "in the way", "protect"),
    "step": ("5-ft step", "5-foot step"),
    "move": ("move action",),
    "attack": ("extra attack", "iterative"),
    "fatigue": ("exhaustion", "ignore fatigue", "ignore exhaustion", "disregard fatigue"),
    "rounds": ("rage", "extra rounds", "extend"),
    "use": ("daily", "extra use", "ability", "recharge"),
    "left for dead": ("dead", "survive", "cheat death"),
    "spend": ("luck", "coincidence", "other"),
    "award": ("give", "grant", "gain"),
}
_SPELLINGS = {squash(word): use for use, words in _USES.items() for word in (use, *words)}
_RECORDED = {
    "step": "takes a 5-foot step at once",
    "move": "takes a move action at once",
    "attack": "gains one attack at once",
    "use": "regains a once-a-day power",
}
_WAYS = "`!hero add`, `reroll`, `ten` or `cancel`; `!rule hero points` has the rest."


def _hero(context: Context, binder: Binder) -> Creature:
    """A GM's own character comes before the monster whose turn it is, as few monsters have points."""
    found = casting.named_actor(context, binder) or casting.own_character(context)
    for _, record in () if found else recall.recent(context):
        found = context.encounter.find(record.play.actor)
        found = found if found and context.controls(found) else None
        break
    return context.scene.creature((found or casting.actor(context, binder)).id)


def _change(context: Context, id: int, by: int) -> None:
    creature = context.scene.creature(id)
    left = min(creature.number(STAT) + by, LARGEST)
    context.scene.edit(id, stats=creature.stats | {STAT: left})
    context.scene.note(f"{creature.name} has {counted(left, 'hero point')}{' left' if by < 0 else ''}.", id)


def _count(binder: Binder) -> int:
    for at, item in binder.left("number", "signed"):
        binder.take(at)
        if len(item.text) > 4 or not 1 <= int(item.text) <= 100:
            raise Refusal("Hero points go 1 to 100 at a time. `!set NAME hero-points=N` sets them.")
        return int(item.text)
    return 1


def _award(context: Context, binder: Binder) -> None:
    context.require_gm("award hero points")
    first = binder.at(0) or next((item for _, item in binder.left()), None)
    count = _count(binder) if first and first.kind in ("number", "signed") else 0
    heroes = casting.targets(context, binder, "hero award party", bring=False)
    count = count or _count(binder)
    binder.finish("hero award Mira 2 # for the bridge")
    context.out.title = f"{counted(count, 'hero point')} for {together(heroes)}"
    for hero in heroes:
        _change(context, hero.id, count)


def _ignore_fatigue(context: Context, hero: Creature) -> str:
    if hero.has("ignoring-fatigue"):
        raise Refusal(f"{hero.name} is ignoring fatigue already.")
    # Not through `gain`, which would end the fatigue: it is to come back afterwards.
    context.scene.edit(hero.id, effects=(*hero.combatant.effects, Effect("ignoring-fatigue")))
    return "ignores fatigue for this encounter"


def _more_rounds(context: Context, hero: Creature) -> str:
    return f"gains {counted(context.scene.face('rounds', 6), 'round')} of a daily power (1d6)"


def _left_for_dead(context: Context, hero: Creature) -> str:
    if not killed_by_damage(hero):
        raise Refusal(f"Left for Dead is for one killed by hit point damage, and {hero.name} is not.")
    gain(context.scene, hero.id, Effect("left-for-dead"))
    context.say("Enough healing within the hour leaves them stable. Otherwise, `!cling to life vs N`.")
    return "is left for dead"


_WORKED: dict[str, Callable[[Context, Creature], str]] = {
    "fatigue": _ignore_fatigue,
    "rounds": _more_rounds,
    "left for dead": _left_for_dead,
}


def _spend(context: Context, binder: Binder, hero: Creature, use: str, cost: int) -> None:
    if use in hero_rolls.USES:
        hero_rolls.USES[use](context, binder, hero)
        context.out.mark = "Hero point: "
        return
    # Whatever else was typed says what it was for.
    why = " ".join(item.text for _, item in binder.left()).replace("`", "'")[:200]
    did = _WORKED[use](context, hero) if use in _WORKED else _RECORDED.get(use)
    context.out.title = f"{hero.name} {did or 'spends ' + counted(cost, 'hero point')}"
    context.say(why, "Make it with `!attack TARGET extra`." if use == "attack" else "")


@command(
    "hero",
    "Moves",
    "[add|reroll|ten|cancel|USE] [as NAME], or award NAME… [N]",
    ("hero", "hero award goblin", "hero step"),
    aliases=("hero point", "hero points"),
    slots=(Slot("use", "add, add damage, reroll, ten, cancel, left for dead, award NAME…"), ACTOR),
    mechanism="hero-points",
)
def hero_point(context: Context) -> None:
    """Spends a hero point, and judges the last roll again where that changes it.

    Alone, it shows your points. `!rule hero points` lists every use. In a fight only the GM awards them.
    """
    binder = Binder(context.text)
    context.out.comment = binder.comment
    first = next((at for at, _ in binder.left()), 0)
    use, count = binder.match(first, _SPELLINGS)
    binder.take(first, count)
    if use == "award":
        return _award(context, binder)
    hero = _hero(context, binder)
    if not (use := use or binder.name(_SPELLINGS)):
        return _show(context, binder, hero)
    cost = LEFT_FOR_DEAD if use == "left for dead" else _count(binder) if use == "spend" else 1
    if hero.number(STAT) < cost:
        lacks = "has no hero point" if cost == 1 else f"needs {cost} hero points for that"
        raise Refusal(f"{hero.name} {lacks}. The GM gives them with `!hero award`.")
    _spend(context, binder, hero, use, cost)
    return _change(context, hero.id, -cost)


def _show(context: Context, binder: Binder, hero: Creature) -> None:
    for at, item in binder.left():
        if not (named := casting.find(context, binder, at)):
            raise Refusal(
                f"`{item.text[:40]}` is no use of a hero point.{suggestion(item.text, _USES)} {_WAYS}"
            )
        hero = context.scene.creature(named.id)
    context.out.title = f"{hero.name}'s hero points"
    context.scene.note(f"{counted(hero.number(STAT), 'point')}.", hero.id, "They are hidden.")
    context.say(_WAYS)
    context.scene.encounter = context.before
