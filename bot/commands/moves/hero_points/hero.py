"""Spending and awarding hero points."""

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.commands.declaration import ACTOR, command
from bot.commands.moves.hero_points import changed_rolls
from bot.context import history
from bot.context.command import Slot
from bot.context.context import Context
from bot.replies.fight import name_list
from grammar.errors import Refusal
from rules.creatures.creature import Creature
from rules.mechanisms.aviona.hero_points import STAT
from rules.mechanisms.aviona.hero_uses import add_points, price, require_points, take_effect
from rules.names import counted, squash, suggestion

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
_WAYS = "`!hero add`, `reroll`, `ten` or `cancel`; `!rule hero points` has the rest."


def _hero(context: Context, binder: Binder) -> Creature:
    """Returns who spends the point. A GM's own character comes before the monster whose turn it is."""
    found = combatants.named_actor(context, binder) or combatants.own_character(context)
    if not found and (last := next(history.recent(context), None)):
        roller = context.encounter.find(last[1].play.actor)
        found = roller if roller and context.controls(roller) else None
    id = (found or combatants.actor(context, binder)).id
    return context.preview.creature(id)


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
    heroes = combatants.targets(context, binder, "hero award party", bring=False)
    count = count or _count(binder)
    binder.finish("hero award Mira 2 # for the bridge")
    context.seat_arrivals()
    context.reply.title = f"{counted(count, 'hero point')} for {name_list(heroes)}"
    for hero in heroes:
        add_points(context.scene, hero.id, count)


def _spend(context: Context, binder: Binder, hero: Creature, use: str, cost: int) -> None:
    if use in changed_rolls.USES:
        changed_rolls.USES[use](context, binder, hero)
        context.reply.mark = "Hero point: "
        return
    # Whatever else was typed says what it was for.
    why = " ".join(item.text for _, item in binder.left()).replace("`", "'")[:200]
    did = take_effect(context.scene, hero, use, why)
    context.reply.title = f"{hero.name} {did or 'spends ' + counted(cost, 'hero point')}"
    context.say(why, "Make it with `!attack TARGET extra`." if use == "attack" else "")


@command(
    "hero",
    "[add|reroll|ten|cancel|USE] [as NAME], or award NAME… [N]",
    ("hero", "hero award goblin", "hero step"),
    aliases=("hero point", "hero points"),
    slots=(
        Slot(
            "use",
            "add, add damage, reroll, ten, cancel, left for dead, award NAME…",
            among=("add", "add damage", "reroll", "ten", "cancel", "left for dead"),
        ),
        ACTOR,
    ),
    mechanism="hero-points",
)
def hero_point(context: Context) -> None:
    """Spends a hero point, and judges the last roll again where that changes it.

    Alone, it shows your points. `!rule hero points` lists every use. In a fight only the GM awards them.
    """
    binder = Binder(context.text)
    context.reply.comment = binder.comment
    first = binder.first
    use, count = binder.match(first, _SPELLINGS)
    binder.take(first, count)
    if use == "award":
        return _award(context, binder)
    hero = _hero(context, binder)
    if not (use := use or binder.name(_SPELLINGS)):
        return _show(context, binder, hero)
    cost = _count(binder) if use == "spend" else price(use)
    require_points(hero, cost)
    context.seat_arrivals()
    _spend(context, binder, hero, use, cost)
    return add_points(context.scene, hero.id, -cost)


def _show(context: Context, binder: Binder, hero: Creature) -> None:
    for at, item in binder.left():
        if not (named := combatants.find(context, binder, at)):
            raise Refusal(
                f"`{item.text[:40]}` is no use of a hero point.{suggestion(item.text, _USES)} {_WAYS}"
            )
        hero = context.preview.creature(named.id)
    context.reply.title = f"{hero.name}'s hero points"
    context.scene.note(f"{counted(hero.number(STAT), 'point')}.", hero.id, "They are hidden.")
    context.say(_WAYS)
