"""A move's outcomes as a look-up words them, for the player who would make it."""

import re
from collections.abc import Iterator

from bot.replies.labels import labelled
from rules.book.book import Book
from rules.book.schema.abilities import Power
from rules.book.schema.actions import Outcome
from rules.book.schema.moves import Move
from rules.book.wording import Wording, sum_text
from rules.names import sentence
from rules.resolve.steps.give import Give

DAMAGE = {
    "dice": "the weapon's dice alone",
    "weapon": "full weapon damage",
    "critical": "a critical hit's damage",
    "maximum": "the weapon's maximum damage",
    "item": "weapon damage to the item",
}
_MOMENTS = {
    "failed": "Save failed",
    "saved": "Saved",
    "always": "Either way",
    "again": "Each time",
    "struck": "When hit",
}
_IRREGULAR = {"is": "are", "has": "have", "was": "were"}
# The actor's verb, and any second one that shares its subject.
_DEED = re.compile(
    r"\{actor\} (\w+s)\b((?:[^.{]|\{target\})*?\b(?:and|but|or) (?!its\b|his\b)(\w+s)\b(?= \w|$))?"
)
# A row's name that says what befalls the roller, as a headline does.
_BEFALLS = re.compile(r"(?:Acts|Babbles|Falls|Gets|Goes|Helps|Hurts|Lashes|Loses|Plummets|Slips|Wins)\b")
# Names that only repeat which way the roll went.
_BARE = ("Success", "Failure", "Saved", "Failed")
_CRITICAL = ("Critical success", "Critical failure")


def for_you(verb: str) -> str:
    """Returns a verb as it follows `you`: `trip` for `trips`."""
    return _IRREGULAR.get(verb) or re.sub(r"(?<=ss|sh|ch|do|go)es$|s$", "", re.sub(r"(?<=..)ies$", "y", verb))


def addressed(text: str) -> str:
    """Returns an outcome's text as said to the one who makes the move: `{actor} falls` as `you fall`."""

    def deed(found: re.Match[str]) -> str:
        rest = found[2].removesuffix(found[3]) + for_you(found[3]) if found[2] else ""
        return f"you {for_you(found[1])}{rest}"

    if text.startswith("{actor} ") and "{target}" not in text:
        text = text.replace(" its ", " your ").replace(" itself", " yourself")
    text = _DEED.sub(deed, text).replace("{actor}'s", "your")
    for name, words in {"actor": "you", "target": "the target", "condition": "the condition"}.items():
        text = text.replace(f"{{{name}}}", words)
    return text


def _band(move: Move, row: Outcome, above: int | None) -> str:
    """Returns the rolls that reach this row, where `above` is the margin of the row before."""
    won, lost = ("Saved", "Save failed") if move.roller == "target" else ("Success", "Failure")
    if row.difficulty:
        return f"{won} at the {row.difficulty.title()} DC"
    if row.margin is None and above is None:
        return "Result"
    if move.roll.die > 20:
        base = move.against.constant or 0
        return f"{base + (row.margin or 0)} to {move.roll.die if above is None else base + above - 1}"
    if row.margin is None:
        band = f"{lost} by {1 - above} or more" if above and above < 0 else lost
    elif row.margin < 0:
        band = f"{lost} by {-row.margin} or less"
    else:
        band = f"{won} by {row.margin} or more" if row.margin else won
    return f"{band}, or a natural {row.natural}" if row.natural else band


def _amount_words(book: Book, row: Outcome, text: str) -> str:
    """Returns a row's text with its amount filled in, and with how that grows by the margin."""
    if not (amount := row.amount):
        return text
    # An amount that starts from nothing is shown as it stands at its row's margin.
    earned = (row.margin or 0) // amount.every * amount.step if amount.base.constant == 0 else 0
    most = "" if amount.most is None else f", up to {amount.most}"
    grows = f" (+{amount.step} for each {amount.every} {'more' if earned else 'over the DC'}{most})"
    base = str(earned or sum_text(book, amount.base))
    return re.sub(r"\{amount\}( feet)?", rf"{base}\1{grows if amount.step else ''}", text)


def _name(book: Book, row: Outcome) -> str:
    """Returns a row's name as a sentence, or nothing where the rest of its line says as much."""
    given = map(book.label, (*row.gives("target"), *row.gives("actor")))
    if row.name in (*_BARE, *_CRITICAL, *given) or row.name.lower() in row.text.lower():
        return ""
    if "{amount}" in row.name and row.text:
        return ""
    return f"{{actor}} {row.name.lower()}" if _BEFALLS.match(row.name) else row.name


def _results(book: Book, move: Move, row: Outcome) -> Iterator[str]:
    if row.worded:
        yield row.worded
        return
    # That a move always provokes is said once, beside its action.
    said = row.without("provokes") if move.provokes == "Yes" else row
    steps = [(step.order == "first", step.describe(Wording(book, row))) for step in said.steps]
    yield _name(book, row)
    yield from (text for first, text in steps if first)
    yield row.text
    if "{amount}" not in row.name + row.text and any(
        isinstance(step, Give) and step.lasts == "amount" for step in row.steps
    ):
        yield "rounds: {amount}"
    yield DAMAGE.get(row.damage or "", "")
    yield from (text for first, text in steps if not first)


def _told(book: Book, move: Move, row: Outcome) -> str:
    won = (row.margin or 0) >= 0 and row is not move.outcomes[-1]
    # A headline such as "Mira tries to climb" does not say what came of it.
    headline = move.does if won else "" if " tries " in move.fails else move.fails
    parts = [part for part in _results(book, move, row) if part] or [headline if move.roll else ""]
    sentences = (addressed(_amount_words(book, row, part)).rstrip(".") for part in parts if part)
    text = " ".join(f"{sentence(each)}." for each in sentences)
    return re.sub(r"(The target [^.]*\. )The target ", r"\1It ", text)


def outcome_lines(book: Book, move: Move) -> list[str]:
    """Returns a line for each outcome that there is something to say of, with the rolls that reach it."""
    margins = (None, *(row.margin for row in move.outcomes))
    lines = {}
    for row, above in zip(move.outcomes, margins, strict=False):
        band = _band(move, row, above)
        if row.name in _CRITICAL:
            band = f"Critical {band[0].lower()}{band[1:]}"
        lines[band] = _told(book, move, row)
    return labelled(lines)


def power_lines(book: Book, power: Power) -> list[str]:
    """Returns the steps of an ability or a spell, a line for each way that its save can go.

    One that a few plain sentences would only half tell is left to its own text.
    """
    varies = power.cures or power.shots or any(row.when or row.text for row in power.outcomes)
    once = (step.describe(Wording(book, Outcome(), of_a_power=True)) for step in power.once)
    also = [f"{sentence(told_once([text]))}." for text in once]
    if varies or power.has("written") or power.has("intricate"):
        return also
    told: dict[str, list[str]] = {}
    saves = power.save and power.first_save and not power.harmless
    for row in power.outcomes:
        if text := Wording(book, row, of_a_power=True).steps(row):
            unsaved = "On a hit" if power.attack else "Effect"
            heading = _MOMENTS[row.on] if saves or row.on != "failed" else unsaved
            text = text.replace("{target}", "{actor}") if power.targets == "self" else text
            told.setdefault(heading, []).append(text)
    if saves and power.on_a_save == "half" and power.has("harms"):
        told.setdefault(_MOMENTS["saved"], []).insert(0, "half of the damage")
    return labelled({heading: f"{sentence(told_once(texts))}." for heading, texts in told.items()}) + also


def told_once(texts: list[str]) -> str:
    """Returns clauses as one sentence, which names the target only once."""
    first, target, rest = "; ".join(texts).partition("{target}")
    text = addressed(first + target + rest.replace("; {target} ", "; it "))
    return re.sub(r", and is ", ", and are ", text) if text.startswith("you ") else text
