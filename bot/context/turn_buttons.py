"""The buttons of the turn under way: its usual attacks, its toggles and its menus."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from msgspec.json import encode
from msgspec.structs import replace

from bot.context.context import Context
from bot.replies.buttons import auto_button, end_turn_button
from bot.replies.menus import menu_label
from bot.store.entries import StoredButton
from grammar.command import quoted
from rules.book.schema.moves import STANDARD
from rules.creatures.creature import Creature
from rules.creatures.knowledge import Knowledge
from rules.fight.turns import acting, next_to_act
from rules.names import sentence
from rules.resolve.menus.questions import has_time_for, menus_of
from rules.resolve.menus.toggles import stances
from rules.resolve.menus.usual_attacks import is_unbarred, likely_targets, usual_attacks
from rules.resolve.repertoire import MENUS
from rules.resolve.repertoire.choices import Menu
from rules.scene import Scene
from rules.state.encounter import Combatant
from rules.state.play import Play

# In a menu's line: the button's play is a whole attack, with nothing left to ask.
NAMED_ATTACK = "named"
# More than these crowd a phone. The menus have the rest.
_ATTACKS, _TOGGLES = 3, 2
# The changes that are read to find what a creature did last.
_LOOKED_BACK = 40


def continues(context: Context) -> bool:
    """Tells whether the command is the press of a fight's or a menu's button, and is answered in public."""
    return (
        bool(context.button and context.button.lasts in ("fight", "turn", "next"))
        and not context.reply.ephemeral
    )


def offer_the_turn(context: Context) -> None:
    """Gives the reply the buttons of the turn as it now stands, in place of any that it has."""
    if not (up := acting(context.encounter)):
        return
    found = [*_one_tap_buttons(context, up), *menu_buttons(context, up), react_button(), end_turn_button()]
    if any(not each.owner and each.spent.get("actions", 0) < STANDARD for each in up):
        found.insert(-1, auto_button())
    if not all(combatant.spent.get("actions") for combatant in up):
        found.append(StoredButton("Delay", "delay", lasts="turn", presses="once each"))
    own = [button for button in context.reply.buttons if not button.renewed]
    context.reply.buttons = own + [replace(button, renewed=True) for button in found]


def _one_tap_buttons(context: Context, up: Sequence[Combatant]) -> list[StoredButton]:
    """Returns ready-made attacks, and toggles. Each player, their followers and the GM get a share."""
    sides: dict[tuple[str, bool], list[Combatant]] = {}
    for combatant in up:
        sides.setdefault((combatant.owner, combatant.master is None), []).append(combatant)
    # Everyone reads the labels.
    scene = context.scene.known_to(Knowledge())
    found = filter(None, (next_to_act(context.scene, side) for side in islice(sides.values(), _ATTACKS)))
    actors = [
        scene.creature(c.id)
        for c in found
        if not c.unrevealed and not context.scene.creature(c.id).having("no-actions")
    ]
    buttons = [
        StoredButton(
            label,
            f"menu attack {NAMED_ATTACK}",
            by=actor.id,
            lasts="turn",
            group=f"{NAMED_ATTACK} {actor.id}",
            play=play,
            primary=True,
        )
        for actor in actors
        for label, play in islice(_named_attacks(context, scene, actor, len(up) > 1), _ATTACKS // len(actors))
    ]
    context.bound |= {id for b in buttons if b.play for id in (b.play.actor, b.play.target) if id is not None}
    if actors and not context.hidden(actors[0].id) and has_time_for(actors[0], "attack"):
        buttons += stance_buttons(actors[0])[:_TOGGLES]
    return buttons


def _named_attacks(
    context: Context, scene: Scene, actor: Creature, shared: bool
) -> Iterator[tuple[str, Play]]:
    """Yields the likeliest attacks with their labels, which name the actor where the turn is `shared`."""
    last = next(iter(last_plays(context, actor.id, "attack", 1)), None)
    targets = likely_targets(scene, actor, last)[:2]
    if context.hidden(actor.id):
        # Its weapons and what they reach are hidden, so it gets a button either way, which names none.
        if actor.combatant.spent.get("actions", 0) < STANDARD:
            for target in targets:
                yield f"{actor.name} → {scene.combatant(target).name}", Play("attack", actor.id, target)
    elif targets and (plays := usual_attacks(scene, actor, targets[0], last)):
        second = (replace(plays[0], target=target) for target in targets[1:])
        for play in (*plays, *(each for each in second if is_unbarred(scene, each))):
            what = "full attack" if play.full else play.weapon or "attack"
            whose = f"{actor.name}'s {what}" if shared else sentence(what)
            yield f"{whose} → {scene.combatant(play.target or 0).name}", play


def last_plays(context: Context, actor: int, move: str, most: int) -> list[Play]:
    """Returns the creature's latest plays of one move that were made in the open, newest first."""
    rows = context.store.log.playing(context.place.channel, lambda *play: play == (move, actor), _LOOKED_BACK)
    earlier = (record for row in rows if not row.entry.secret for record in row.entry.records)
    plays = (record.play for record in chain(() if context.reply.secret else context.keep.records, earlier))
    return list(islice((play for play in plays if (play.actor, play.move) == (actor, move)), most))


def stance_buttons(actor: Creature) -> list[StoredButton]:
    """Returns a toggle for each feat that the creature can keep on, such as Power Attack."""
    buttons = []
    for owned in stances(actor):
        on = owned.key in actor.combatant.stances
        label = f"{owned.ability.name}: {'on' if on else 'off'}"
        line = f"stance {'off ' if on else ''}{owned.key} as {quoted(actor.name)}"
        buttons.append(StoredButton(label, line, by=actor.id, lasts="turn", presses="any", primary=on))
    return buttons


def react_button(by: int | None = None) -> StoredButton:
    """Returns the button that opens the reactions of a creature or, without `by`, of the presser's own."""
    return StoredButton("React", "menu react", by=by, lasts="turn", presses="any")


def menu_buttons(context: Context, actors: Sequence[Combatant], by: int | None = None) -> list[StoredButton]:
    """Returns a button for each menu that one of the actors has. Without `by` it is for whoever is up."""
    found: set[Menu] = set()
    # The members of a large group are mostly alike.
    alike = {
        encode((c.stats, c.effects, c.spent, c.used, c.wounds, c.owner, not c.square)): c for c in actors
    }
    for actor in alike.values():
        if not context.hidden(actor.id):
            found.update(menus_of(context.scene, actor.id))
        # Which menus a hidden creature has would tell what it can do, so it gets them all.
        elif not context.scene.creature(actor.id).having("no-actions"):
            found.update(MENUS.keys() - {"move"})
            lying = context.scene.creature(actor.id).has(*context.book.map.crawling)
            if lying or actor.square or actor.unrevealed:
                found.add("move")
    return [
        StoredButton(menu_label(menu), f"menu {menu}", by=by, lasts="turn", presses="any")
        for menu in MENUS
        if menu in found
    ]
