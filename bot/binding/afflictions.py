"""`[TARGET…] AFFLICTION [±N] [dc=N]`, bound to a first save for each target."""

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.context.context import Context
from grammar.errors import Refusal
from rules.book.book import index
from rules.names import listed, squash, suggestion
from rules.resolve.exposure import exposure, named_afflictions
from rules.state.encounter import MONSTERS, PARTY
from rules.state.play import Play

EXPOSE_EXAMPLE = "expose mira arsenic"
MOST_AFFLICTION_DC = 999
_OFFERED = 6


def bind_exposure(context: Context, binder: Binder) -> list[Play]:
    dc, bonus = binder.number("dc", "vs"), binder.bonus()
    if dc is not None and not 1 <= dc <= MOST_AFFLICTION_DC:
        raise Refusal(f"`dc` runs from 1 to {MOST_AFFLICTION_DC}.")
    key = _take_affliction(context, binder)
    binder.flag("to")
    ids = combatants.last_targets(context, binder, EXPOSE_EXAMPLE) or [combatants.actor(context, binder).id]
    for id in ids:
        # It costs no action, so it would tell a player a monster's immunities for nothing.
        if context.hidden(id):
            context.require_control(context.preview.combatant(id))
    return [exposure(context.book, id, key, dc, bonus) for id in ids]


def _take_affliction(context: Context, binder: Binder) -> str:
    """Takes its whole name, or else the last words if only one name has them, as with `black adder`."""
    known = named_afflictions(context.book)
    named = list(binder.names(index(known)))
    if len(named) == 1:
        return named[0]
    words = [] if named else list(binder.left("word"))
    names = {PARTY, MONSTERS, *combatants.present(context)}
    for start, (at, first) in enumerate(words):
        typed = {squash(item.text) for _, item in words[start:]}
        fitting = [key for key in known if typed <= set(key.split("-"))]
        if not fitting or squash(first.text) in names:
            continue
        if len(fitting) > 1:
            raise Refusal(f"Which: {listed(known[key].name.lower() for key in fitting[:_OFFERED])}?")
        binder.take(at, words[-1][0] + 1 - at)
        return fitting[0]
    near = suggestion(words[-1][1].text, known) if words else ""
    raise Refusal(f"Name one affliction, as in `!{EXPOSE_EXAMPLE}`. `!expose` lists them.{near}")
