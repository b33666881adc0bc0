"""The announcement of a turn, with its ping, its recap and its buttons."""

from collections.abc import Sequence
from itertools import islice

from msgspec.json import encode

from bot.context import history
from bot.context.context import Context
from bot.messages.reply import Marked
from bot.replies.buttons import end_turn_button
from bot.replies.creatures import line
from bot.replies.draft import FIXED
from bot.replies.fight import round_title
from bot.replies.menus import menu_label
from bot.store.entries import StoredButton
from rules.book.schema.actions import STANDARD
from rules.fight.turns import acting, fight_of
from rules.resolve.menus.questions import menus_of
from rules.resolve.repertoire import MENUS
from rules.resolve.repertoire.choices import Menu
from rules.state.encounter import Combatant

_RECAP = 12


def turn_buttons(context: Context) -> None:
    """Gives the reply the buttons of the turn that is under way."""
    delay = StoredButton("Delay", "delay", lasts="turn", presses="once each")
    context.reply.buttons += [*menu_buttons(context, acting(context.encounter)), end_turn_button(), delay]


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
            found.update(MENUS.keys() - {"move"} if actor.spent.get("actions", 0) < STANDARD else ())
            lying = context.scene.creature(actor.id).has(*context.book.map.crawling)
            found.update(["move"] if lying or actor.square or actor.unrevealed else ())
    return [
        StoredButton(menu_label(menu), f"menu {menu}", by=by, lasts="turn", presses="any")
        for menu in MENUS
        if menu in found
    ]


def announce_turn(context: Context, if_changed: bool = False) -> None:
    """Says and pings whose turn it is, in full enough for someone who reads it a day later."""
    history.keep_automatic(context)
    up, fight = acting(context.encounter), context.fight
    before = {(c.id, c.began) for c in acting(context.before)}
    new = [combatant for combatant in up if (combatant.id, combatant.began) not in before]
    if fight is None or (if_changed and not new):
        return
    if context.reply.title:
        context.say(round_title(context.encounter))
    else:
        context.reply.title, context.keep.news = round_title(context.encounter), False
    for combatant in up:
        shown, veiled = (
            line(context.scene.creature(combatant.id), context.encounter, hidden) for hidden in (False, True)
        )
        context.scene.note(shown, combatant.id, veiled)
    context.reply.pings += dict.fromkeys(combatant.owner or fight.gm for combatant in new)
    if players := [combatant for combatant in new if combatant.owner]:
        _recap(context, players[0])
    if up:
        turn_buttons(context)
    else:
        context.say("Nobody is left to act. `!end` ends the fight.")


def _recap(context: Context, combatant: Combatant) -> None:
    happened: list[str] = []
    superseded: set[int] = set()
    for row in islice(context.store.log.changes(context.place.channel), 100):
        if (
            combatant.id in row.entry.ended
            or row.entry.fight != fight_of(context.scene).number
            or not row.entry.round
        ):
            break
        if row.entry.news and row.id not in superseded:
            happened.append(f"• {row.entry.title.removeprefix(FIXED)}")
            context.quote(row)
        superseded |= {record.origin[0] for record in row.entry.records if record.origin}
    if happened:
        earlier = [f"• {len(happened) - _RECAP} earlier, in `!log`"] if len(happened) > _RECAP else []
        heading = f"Since {combatant.name} last acted" if combatant.ended else "So far"
        context.say(*(Marked(text, heading) for text in (f"{heading}:", *earlier, *happened[:_RECAP][::-1])))
