"""The forms of `!create` that give scores: the six attributes, Comeliness and Social Class."""

from collections.abc import Sequence

from bot.binding.binder import whole_number
from bot.commands.creatures.creation.form import Form, added
from grammar.errors import Refusal
from rules.creatures.stat_reader import AVERAGE_SCORE
from rules.mechanisms.aviona.creation import attributes, secondary_attributes
from rules.mechanisms.aviona.creation.attributes import modifier
from rules.mechanisms.aviona.creation.tables import figure
from rules.names import listed, squash
from rules.state.sheet import ABILITIES

_ARRANGE = "Place them in any order, then add racial adjustments."


def _listed(scores: Sequence[int]) -> str:
    return ", ".join(map(str, scores))


def _place(form: Form, scores: Sequence[int]) -> None:
    form.for_the_sheet(dict(zip(ABILITIES, scores, strict=False)), new=True)


def rolled_scores(form: Form) -> None:
    form.flag("drop", "the", "lowest")
    form.done()
    rolls = [attributes.roll_score(form.book, form.context.dice) for _ in ABILITIES]
    scores = [each.total for each in rolls]
    lines = [f"{each.text} = {each.total} ({modifier(each.total):+})" for each in rolls]
    form.answer(
        f"{form.context.speaker.name} rolls attributes: {_listed(scores)}",
        [*lines, f"{_ARRANGE} If they are unplayable, take `!create array`."],
    )
    _place(form, scores)


def array(form: Form) -> None:
    form.done()
    scores = attributes.heroic_array(form.book)
    modifiers = ", ".join(f"{modifier(score):+}" for score in scores)
    form.answer(f"Heroic array: {_listed(scores)}", [f"Modifiers: {modifiers}", _ARRANGE])
    _place(form, scores)


def _bought(form: Form) -> list[int]:
    """Takes six scores in order, or any attributes by name with the rest left average."""
    named = {key: form.figure(key, *form.book.stats[key].aliases) for key in ABILITIES}
    if any(named.values()):
        if any(typed and not typed.isdecimal() for typed in named.values()):
            raise form.refusal("A buy takes scores, not modifiers.")
        return [whole_number(typed, key) if typed else AVERAGE_SCORE for key, typed in named.items()]
    scores = [*map(int, form.take_all("number"))]
    form.done()
    if len(scores) != len(ABILITIES):
        raise form.refusal(f"A buy takes {len(ABILITIES)} scores, and that has {len(scores)}.")
    return scores


def buy(form: Form) -> None:
    book, points = form.book, form.number("points", "budget", "pts")
    points = figure(book, "point-buy", "points") if points is None else points
    scores = _bought(form)
    form.done()
    costs = [attributes.point_cost(book, score) for score in scores]
    parts = zip(ABILITIES, scores, costs, strict=True)
    arithmetic = " · ".join(f"{book.label(key)} {score} costs {cost}" for key, score, cost in parts)
    if (left := points - sum(costs)) < 0:
        raise Refusal(f"That costs {sum(costs)} points, {-left} over the {points} allowed. {arithmetic}.")
    unspent = f", {left} left to spend" if left else ""
    form.answer(
        f"Point buy: {sum(costs)} of {points} points{unspent}",
        [arithmetic, "Racial adjustments come afterwards."],
    )
    _place(form, scores)


def _race(form: Form) -> str:
    races = secondary_attributes.races(form.book)
    known = {squash(name): name for name in (*map(secondary_attributes.people, races), *races)}
    # The book's own table has "Elf, high" and "Orc, half-".
    known |= {squash("".join(reversed(race.replace("-", " ").split()))): race for race in races}
    return form.one_of(known)


def _adjusted(form: Form, table: str, race: str, where: str, choices: str = "") -> tuple[int, str]:
    """Returns a secondary attribute, given or rolled, with its arithmetic."""
    given, bonus = form.number("score", "base", "rolled"), form.bonus()
    bare = [*map(int, form.take_all("number"))] if given is None else [given]
    for _, item in form.left("word", "quoted"):
        races = listed(secondary_attributes.races(form.book) or ["none"], "and")
        raise Refusal(f"`{item.text[:40]}` is not in the tables. The races are {races}.{choices}")
    form.done()
    if len(bare) > 1:
        raise form.refusal("Give one score, or none to have it rolled.")
    racial = secondary_attributes.racial_modifier(form.book, table, race) if race else 0
    roll = None if bare else attributes.roll_score(form.book, form.context.dice)
    score = (roll.total if roll else bare[0]) + racial + bonus
    arithmetic = roll.text if roll else str(bare[0])
    if race:
        arithmetic += f" {added(racial)} ({race}{where})"
    if bonus:
        arithmetic += f" {added(bonus)}"
    if arithmetic != str(score):
        arithmetic += f" = {score}"
    if not race and not bonus:
        arithmetic += " (no race given)"
    return score, arithmetic


def comeliness(form: Form) -> None:
    score, arithmetic = _adjusted(form, "comeliness-by-race", _race(form), "")
    form.answer(f"Comeliness {score}", [arithmetic, f"{modifier(score):+} to first reactions in company."])
    if "comeliness" in form.book.stats:
        form.for_the_sheet({"comeliness": score})


def social_class(form: Form) -> None:
    book, kingdoms = form.book, secondary_attributes.kingdoms(form.book)
    if not kingdoms:
        raise Refusal(
            f"That needs a table `{secondary_attributes.kingdom_table('NAME')}`, which {book.name} lacks."
        )
    race, kingdom = _race(form), form.one_of({squash(key): key for key in kingdoms}) or kingdoms[0]
    form.flag("in", "of", "from", "the", "kingdom", "frontier")
    place = kingdom.replace("-", " ").title()
    choices = f" The kingdoms are {listed(kingdoms, 'and')}."
    score, arithmetic = _adjusted(
        form, secondary_attributes.kingdom_table(kingdom), race, f" in {place}", choices
    )
    if (held := secondary_attributes.starting_class(book, kingdom, score)) < score:
        score, arithmetic = held, f"{arithmetic}, held to {held} in {place}"
    purse = secondary_attributes.starting_wealth(book, score, form.context.dice)
    wealth = f"(d20 ({purse.face}) {added(purse.modifier)}) × {purse.per_point} = {purse.rolled} gp"
    if purse.rolled < 0:
        wealth += ", so nothing"
    form.answer(
        f"Social Class {score}: {secondary_attributes.civilian_status(book, score)}, with {purse.gold} gp",
        [
            arithmetic,
            f"Military rank: {secondary_attributes.military_rank(book, score) or 'none'}",
            f"Starting wealth: {wealth}",
        ],
    )
    if "social-class" in book.stats:
        form.for_the_sheet({"social-class": score})
