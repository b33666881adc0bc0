"""The announcement of a turn, with its ping, its recap and its buttons."""

from itertools import islice

from bot.context import history
from bot.context.context import Context
from bot.context.turn_buttons import offer_the_turn
from bot.messages.reply import Marked
from bot.replies.creatures import line
from bot.replies.draft import FIXED
from bot.replies.fight import round_title
from rules.fight.turns import acting, fight_of
from rules.state.encounter import Combatant

_RECAP = 12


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
        offer_the_turn(context)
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
