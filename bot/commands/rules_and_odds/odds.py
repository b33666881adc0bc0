"""Exact chances, and one move in every book. Nothing is rolled or changed."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from msgspec.structs import replace

from bot.binding import combatants
from bot.binding.binder import Binder
from bot.binding.moves import check_vs
from bot.binding.plays import BINDERS, bind_plays
from bot.commands.declaration import BONUS, TARGET, command
from bot.commands.rules_and_odds.power_odds import tell_power_odds
from bot.context.channel_rules import shipped_books
from bot.context.command import Slot
from bot.context.context import Context
from bot.context.secrecy import discreet_refusals, known_scene
from bot.messages.reply import Chart
from bot.replies.hints import with_hint
from bot.replies.odds import matchup, outcome_chances, percent, two_places
from grammar.command import leading_words
from grammar.dice import parse_roll
from grammar.errors import Refusal
from rules.book.shipped import rulesets
from rules.dice.distribution import distribution
from rules.names import longest
from rules.resolve.battle_map.spaces import is_trap
from rules.resolve.odds import odds, odds_in_turn
from rules.resolve.prepare import prepare_all
from rules.resolve.repertoire import choices_of
from rules.resolve.supposed_odds import MIDDLING, TYPICAL, supposing
from rules.resolve.weighing import weigh
from rules.scene import Scene
from rules.scene.check import Check
from rules.scene.hidden_facts import HiddenFact
from rules.state.play import Play


def _bound(context: Context, text: str) -> list[Play]:
    """Returns the plays that the text would make as a command, if it names one."""
    found = context.dispatcher.match(context, text)
    if found and found.command.name in BINDERS:
        binder, command, move = Binder(found.text), found.command.name, found.move
    elif longest(leading_words(text).words, context.book.move_names)[1]:
        binder, command, move = Binder(text), "move", ""
    else:
        return []
    context.reply.comment = binder.comment
    return bind_plays(context, command, binder, move)


def _secret_side(context: Context, check: Check) -> int | None:
    """Returns the hidden creature whose numbers the odds rest on. Against a fixed DC the target's do not."""
    fixed = check.move.against.constant is not None and bool(check.move.against)
    fixed &= not (check.target and is_trap(check.target.combatant))
    plain = fixed and check.roller is check.actor and check.move.damage == "none"
    target = None if plain and not check.futile else check.play.target
    return next(filter(context.hidden, (check.actor.id, target, *_sheets_behind(check))), None)


def _sheets_behind(check: Check) -> list[int]:
    """Returns the creatures whose stats the move may add or test, whatever those stats hold."""
    move, reader = check.move, check.reader
    sums = [move.roll, move.against, *(row.amount.base for row in move.outcomes if row.amount)]
    tests = [forbids.when for forbids in move.forbids.values()]
    for key, modifier in move.modifiers.items():
        if modifier.when or key in check.modifiers:
            sums += (modifier.roll, modifier.dc)
            tests += [found.when for found in modifier.voided.values()]
        if modifier.when:
            tests.append(modifier.when)
    granted = [id for term in check.roll.modifiers for id in term.rests_on]
    tested = [id for test in tests for id in reader.sheets_tested(test)]
    return [*reader.sheets_read(*sums), *tested, *granted]


def _tell(context: Context, check: Check, exact: list[str], supposed: list[str]) -> None:
    """Says the exact lines to whoever may know them, and the supposed ones to the rest."""
    hidden = _secret_side(context, check)
    if hidden is None or context.is_gm:
        context.say(*exact, about=hidden)
    if hidden is not None and (not context.hidden(check.actor.id)):
        for line in supposed:
            context.scene.note("" if context.is_gm else line, hidden, line)
    context.reply.confide = True


def _prepared(context: Context, play: Play) -> tuple[Scene, list[Check]]:
    """Returns the table as the speaker knows it, and the play's checks on that."""
    scene = known_scene(context, play.actor)
    with discreet_refusals(context, play):
        return scene, prepare_all(scene, play)


def _table(scene: Scene, check: Check) -> list[str]:
    return [f"{defense}: {percent(chance)}" for defense, chance in supposing(scene, check)]


def _of_a_play(context: Context, play: Play) -> None:
    scene, checks = _prepared(context, play)
    if play.power:
        return tell_power_odds(context, scene, checks[0])
    if checks[0].move.unopposed and "searches" in checks[0].settings:
        raise Refusal("Each hidden thing has its own DC. Give one, as in `!odds search vs 20`.")
    first, found = checks[0], list(odds_in_turn(checks))
    hidden, known = _secret_side(context, first), [each for each in found if each]
    name = context.book.label(play.chosen) if play.chosen else first.move.name
    # A fall, say, has no chance to give, and only its damage.
    certain = not first.roll.die and len(known) == 1 and known[0].success == 1
    single = known and hidden is None and len(checks) == 1 and not certain
    chance = f": {percent(known[0].success)}" if single else ""
    context.reply.title = f"Odds of {name}{f' on {first.target.name}' if first.target else ''}{chance}"
    lines = [first.futile] if first.futile else []
    for each in known:
        chances = [] if certain else outcome_chances(each)
        lines.append(f"{matchup(each.check)} · {context.book.name}")
        lines += [" · ".join(chances)] if play.full else chances
    lines += [f"That counts {foil.actor.name}'s {foil.move.name} check." for foil in first.foils if known]
    # Dice too many to work out exactly leave the chances standing.
    with suppress(Refusal):
        damage = sum((each.damage(scene) for each in known), Fraction(0))
        if damage:
            lines.append(f"Expected damage: {two_places(damage)}")
        if own := sum((each.damage_to_actor(scene) for each in known), Fraction(0)):
            lines.append(f"Expected damage to {first.actor.name}: {two_places(own)}")
    table = _table(scene, first) if hidden is not None or not known else []
    supposed = ["Its numbers are hidden, so:", *table] if table else ["Its numbers are hidden."]
    _tell(context, first, lines or ["The number to beat is not known, so:", *table], supposed)
    if known and (hidden is None or context.is_gm):
        context.reply.chance = known[0].success
    return None


def _of_each_roller(context: Context, plays: list[Play]) -> None:
    for play in plays:
        if not play.power:
            context.scene.note(f"{context.preview.combatant(play.actor).name}:")
        _of_a_play(context, play)
    context.reply.title, context.reply.chance = f"Odds for each of {len(plays)}", None


def _maneuvers(scene: Scene, like: Play) -> list[Check]:
    """Returns the check of each maneuver that may be played on the target of `like`, with its bonus."""
    on_an_object = like.target is not None and scene.creature(like.target).is_object
    aimed = {key: move.traits for key, move in scene.book.moves.items() if move.target == "required"}
    keys = [
        k for k, traits in aimed.items() if "maneuver" in traits and (on_an_object or "trap" not in traits)
    ]
    plain = (each.play for each in choices_of(scene.creature(like.actor), keys) if not each.play.options)
    return [found.check for play in plain if (found := weigh(scene, replace(like, move=play.move))).check]


def _of_each_maneuver(context: Context, binder: Binder) -> None:
    actor = combatants.actor(context, binder)
    target = combatants.one(context, binder, "odds goblin", bring=True)
    bonus, vs = binder.bonus(), binder.number("vs")
    binder.finish("odds goblin +3")
    check_vs(context, Play("", actor.id, target.id, vs=vs))
    scene = known_scene(context, actor.id)
    checks = _maneuvers(scene, Play("", actor.id, target.id, bonus, vs=vs))
    exact = [
        (found.success, check.move.name) for check in checks if not check.futile and (found := odds(check))
    ]
    if not checks:
        raise Refusal(f"{actor.name} has no maneuver that works on {target.name}.")

    def ranking(rows: list[tuple[Fraction, str]]) -> list[str]:
        return [
            f"{percent(chance)} {name}" for chance, name in sorted(rows, key=lambda row: (-row[0], row[1]))
        ]

    context.reply.title = f"{actor.name}'s maneuvers on {target.name} · {context.book.name}"
    secret = next((check for check in checks if _secret_side(context, check) is not None), None)
    supposed: list[tuple[Fraction, str]] = []
    if secret or not exact:
        for check in checks:
            supposed += ((p, f"{check.move.name} ({at})") for at, p in supposing(scene, check, TYPICAL))
    guess = ["Its defense is not known, so against a typical one:", *ranking(supposed)]
    _tell(context, secret or checks[0], ranking(exact) or guess, guess)


def _of_dice(context: Context) -> None:
    expression = parse_roll(context.text).expression
    found = distribution(expression)
    context.reply.title = f"Odds of {expression}"[:200]
    highest = f"{found.highest} and beyond" if found.open_ended else found.highest
    context.say(f"Mean {two_places(found.mean)}, from {found.lowest} to {highest}")
    if found.chances.keys() == {0, 1}:
        context.say(f"Chance of 1: {percent(found.chances[1])}")
    context.reply.chart = Chart(
        str(expression), tuple((total, float(chance)) for total, chance in found.chances.items())
    )


@command(
    "odds",
    "MOVE…, or TARGET, or DICE",
    ("odds trip goblin +3", "odds goblin", "odds 4d6kh3"),
    slots=(
        Slot("of", "A move, a target or dice", True, "move"),
        TARGET,
        BONUS,
        Slot("options", "Circumstances, vs N, as NAME"),
    ),
    private=True,
)
def odds_command(context: Context) -> None:
    """Gives the exact chances of a move, of each maneuver against a target, or of dice."""
    text = context.text.removeprefix(context.config.prefix)
    if not text:
        raise Refusal("Odds of what? Try `!odds trip goblin +3`, `!odds goblin` or `!odds 4d6kh3`.")
    plays = _bound(context, text)
    if len({play.actor for play in plays}) > 1:
        _of_each_roller(context, plays)
    elif plays:
        _of_a_play(context, plays[0])
    elif (text[0].isalpha() or text[0] == '"') and not (
        (text[0] in "dD" and text[1:2] in "0123456789%") or text.lower() == "df"
    ):
        _of_each_maneuver(context, Binder(text))
    else:
        _of_dice(context)


def _in_each_book(context: Context) -> Iterator[tuple[Scene, Check | Refusal]]:
    own = context.book
    for book in (own, *(book for book in shipped_books(rulesets()).values() if book.name != own.name)):
        there = context.in_book(book)
        try:
            # An exposure's own move has no name or roll to compare.
            if (plays := _bound(there, context.text)) and "silent" not in book.moves[plays[0].move].traits:
                scene, checks = _prepared(there, plays[0])
                yield scene, checks[0]
        except Refusal as refusal:
            yield there.scene, refusal


@command(
    "compare",
    "MOVE…",
    ("compare trip goblin +3",),
    slots=(Slot("move", "A move", True, "move"), TARGET, BONUS),
    private=True,
)
def compare(context: Context) -> None:
    """Sets one move side by side in every ruleset that has it, with its odds."""
    results = []
    for there, check in _in_each_book(context):
        name = there.book.name
        results.append(check)
        if isinstance(check, Refusal):
            reason = check.args[0]
            about = reason.about if isinstance(reason, HiddenFact) else None
            context.scene.note(f"{name}: {with_hint(check).partition(' Options: ')[0]}", about)
            continue
        found = odds(check)
        rows = [f"{defense}: {percent(chance)}" for defense, chance in supposing(there, check, MIDDLING)]
        guess = [f"{name}: {check.roll.label}", f"  {' · '.join(rows) or 'Its numbers are hidden.'}"]
        exact = guess
        if found:
            chances = " · ".join(outcome_chances(found))
            exact = [f"{name}: {percent(found.success)}", f"  {matchup(check)}", f"  {chances}"]
        _tell(context, check, exact, guess)
    checks = [check for check in results if isinstance(check, Check)]
    if not checks:
        refusals = [each for each in results if isinstance(each, Refusal)]
        raise refusals[0] if refusals else Refusal("Which move? It looks like `!compare trip goblin +3`.")
    context.reply.title = (
        f"{checks[0].move.name}{f' on {checks[0].target.name}' if checks[0].target else ''}, book by book"
    )
