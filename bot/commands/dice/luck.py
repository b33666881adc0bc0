"""How a player's d20s have fallen."""

from math import sqrt

from bot.commands.declaration import command
from bot.context.command import Slot
from bot.context.context import Context
from grammar.errors import Refusal

_FAIR_MEAN, _FAIR_SPREAD = 10.5, sqrt((20**2 - 1) / 12)


@command("luck", "[@USER]", ("luck",), slots=(Slot("user", "Whose d20s", kind="user"),))
def luck(context: Context) -> None:
    """Sets a player's d20s on this server beside a fair die."""
    mentioned = [(id, name) for id, name in context.request.mentions.items() if id in context.text.lower()]
    if context.text and not mentioned:
        raise Refusal("Whose luck? It looks like `!luck` or `!luck @alice`.")
    id, name = mentioned[0] if mentioned else (context.speaker.id, context.speaker.name)
    counts = context.store.players.d20s(context.server, id)
    rolls, name = sum(counts.values()), name.replace("`", "'")
    if not rolls:
        context.reply.title = f"{name} has not rolled a d20 yet"
        return
    mean = sum(face * count for face, count in counts.items()) / rolls
    # Nineteen fair dice in twenty stay within this of the mean.
    leeway = 1.96 * _FAIR_SPREAD / sqrt(rolls)
    verdict = "lucky" if mean > _FAIR_MEAN else "unlucky"
    if abs(mean - _FAIR_MEAN) <= leeway:
        verdict = "as a fair die goes"
    context.reply.title = f"{name}'s d20s: {verdict}"
    context.say(
        f"{rolls:,} rolled, mean {mean:.2f}. 20s: {counts.get(20, 0)}. 1s: {counts.get(1, 0)}.",
        f"A fair die averages {_FAIR_MEAN} ± {leeway:.2f} over so many, with {rolls / 20:.1f} of each.",
    )
