"""Which of a skill's uses the words after its name ask for."""

from collections.abc import Sequence

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.context.context import Context
from grammar.errors import Refusal
from rules.book.book import Book
from rules.book.schema.moves import Move
from rules.names import listed, longest, squash
from rules.state.sheet import skill_of_field


def main_use(context: Context, stat: str) -> str:
    """Returns the key of the use that a skill plays on a target, or an empty string."""
    book = context.book
    skill = book.skills.get(skill_of_field(stat) or stat)
    keys = [key for key in skill.main if key in book.moves] if skill else []
    fitting = (key for key in keys if not (context.fight and "out-of-combat" in book.moves[key].traits))
    return next(fitting, next(iter(keys), ""))


def _uses(book: Book, stat: str) -> dict[str, Move]:
    """Returns the uses of a skill, less those of its other fields."""
    skill = skill_of_field(stat) or stat
    uses = {key: move for key, move in book.typed_moves.items() if move.skill == skill}
    return {
        key: move
        for key, move in uses.items()
        if move.target == "required"
        or stat == skill
        or all(part.name == stat for part in move.roll.parts if skill_of_field(part.name))
    }


def _own_options(book: Book, key: str) -> dict[str, str]:
    """Returns a use's options by spelling, less those that a plain check has too."""
    plain = book.moves["check"].modifiers
    return {typed: name for typed, name in book.option_names[key].items() if name not in plain}


def use_words(book: Book, skill: str) -> set[str]:
    """Returns the squashed words that pick one of a skill's uses, and so are no field of it."""
    uses = _uses(book, skill)
    named = (name.removeprefix(squash(skill)) for name, key in book.move_names.items() if key in uses)
    return {*named, *(typed for key in uses for typed in _own_options(book, key))}


def take_use(context: Context, binder: Binder, stat: str) -> str:
    """Returns the key of the use that the words name, which are taken, or whose options they hold."""
    book, skill = context.book, skill_of_field(stat) or stat
    if skill not in book.skills or not any(binder.left("word", "pair")):
        return ""
    uses, here = _uses(book, stat), combatants.present(context)
    at = next(at for at, _ in binder.left())
    words = binder.run(at)
    # `umd wand` is a name of its own, and so is the `sniping` of `stealth sniping`.
    for before in ([], *([name] for name in (skill, *book.skills[skill].aliases))):
        key, count = longest([*before, *words], book.move_names)
        if key in uses and count - len(before) > binder.match(at, here)[1]:
            binder.take(at, count - len(before))
            return key
    scores = {
        key: _options_held(binder, _own_options(book, key), here)
        for key, move in uses.items()
        if "weapon" not in move.traits and ("maneuver" not in move.traits or key == main_use(context, stat))
    }
    best = [key for key, score in scores.items() if score == max(scores.values()) > 0]
    aimed = any(binder.match(at, here)[1] for at, _ in binder.left("word", "quoted"))
    best = [key for key in best if uses[key].target != ("none" if aimed else "required")] or best
    if main_use(context, stat) in best:
        return main_use(context, stat)
    if len(best) > 1:
        raise Refusal(f"Which use: {listed(f'`!{uses[key].name.lower()}`' for key in best[:4])}?")
    return next(iter(best), "")


def _options_held(binder: Binder, options: dict[str, str], here: dict[str, str]) -> int:
    words = sum(binder.match(at, options)[1] > binder.match(at, here)[1] for at, _ in binder.left("word"))
    return words + sum(squash(item.text) in options for _, item in binder.left("pair"))


def about_a_skill(context: Context, words: Sequence[str]) -> str:
    """Returns advice for a player who typed a skill and a word or two that mean nothing with it.

    A longer line, or a bystander's, may be meant for another bot.
    """
    book = context.book
    key, count = longest(words, book.stat_names)
    seated = any(each.owner == context.speaker.id for each in context.encounter.combatants)
    if not (seated and key in book.skills and book.skills[key].text and 0 < len(words) - count <= 2):
        return ""
    name, rest = book.skills[key].name, " ".join(words[count:])[:40]
    typed = f"vs {rest}" if rest.isdecimal() else f"# {rest}"
    options = (option for move in _uses(book, key).values() for option in move.options)
    near = list(dict.fromkeys(option for option in options if squash(words[-1]) in option.split("-")))
    hint = f" Did you mean {listed(near[:3])}?" if near else ""
    return (
        f"{name} has no use or option `{rest}`.{hint} "
        f"`!skill {key}` lists its uses, and `!{key} {typed}` rolls it."
    )
