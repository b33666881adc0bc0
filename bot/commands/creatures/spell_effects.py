"""A spell's effect, given by `!effect` without a casting."""

from msgspec import structs
from msgspec.structs import replace

from bot.binding.binder import Binder
from bot.binding.durations import roll_length
from bot.binding.spells import take_choice
from bot.context.context import Context
from bot.replies.fight import name_list
from grammar.errors import Refusal
from grammar.special import Length
from rules.names import listed, squash
from rules.resolve.casting import CAST, ITEM, casting
from rules.resolve.delivery import bestow
from rules.resolve.use import use_of
from rules.state.encounter import Combatant
from rules.state.play import Options, Play
from rules.state.power import Invoked


def give_spell(context: Context, binder: Binder, targets: list[Combatant], length: Length | None) -> bool:
    """Gives the effect of the spell that the rest of the line names, and tells whether it names one.

    A condition of that name wins, and so do typed changes.
    """
    book, at = context.book, next((at for at, _ in binder.left("word", "quoted")), 0)
    changes = any(squash(item.text) not in ("cl", "dc") for _, item in binder.left("pair"))
    if changes or CAST not in book.moves:
        return False
    key, count = binder.match(at, book.spells.names)
    words, spell = binder.run(at), book.spells.get(key)
    if not spell or not spell.lingers or binder.match(at, book.condition_names)[1] >= count:
        return False
    if len(words) > count + bool(spell.choices):
        return False
    binder.take(at, count)
    choice = take_choice(book, spell, binder, " ".join(words[:count]))
    options: Options = {name: value for name in ("cl", "dc") if (value := binder.number(name))}
    if spell.choices and not choice:
        raise Refusal(f"{spell.name} needs a choice: {listed(f'`{word}`' for word in spell.choices)}.")
    binder.finish(f"effect party {spell.name.lower()} cl=7")
    context.seat_arrivals()
    rounds, first = roll_length(context, length), context.scene.creature(targets[0].id)
    asked = Play(CAST, first.id, options=options | {ITEM: 1}, power=Invoked("", spell=key, choice=choice))
    invoked = structs.replace(casting(first, asked).invoked, user=None)
    context.reply.title, context.reply.comment = f"{spell.name} on {name_list(targets)}", binder.comment
    work = replace(use_of(context.scene, first, invoked), rounds=rounds)
    for target in targets:
        bestow(work, target.id)
    if "cl" not in options:
        context.say(f"That is at caster level {invoked.cl}, the least. `cl=` gives another.")
    return True
