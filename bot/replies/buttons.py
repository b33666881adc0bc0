"""A reply's buttons: as the log keeps them, and as they are drawn."""

from collections.abc import Iterator, Sequence

from bot.messages.menus import menu_pages
from bot.messages.reply import NEW_CHARACTER, Button
from bot.store.entries import LogEntry, StoredButton
from grammar.command import quoted
from rules.book.shipped import rulesets, shipped
from rules.fight.turns import acting
from rules.mechanisms.aviona.hero_points import SpendHeroPoints
from rules.scene.events import Amend, Clear, Decline, Offered
from rules.state.encounter import Combatant, Encounter

# The group of a private menu's choices, of which one can be taken.
PICK = "pick"


def end_turn_button(tracker: bool = False) -> StoredButton:
    return StoredButton(
        "End turn", "next", lasts="turn", presses="once each", primary=True, tracker=tracker, renewed=True
    )


def auto_button() -> StoredButton:
    return StoredButton("Auto", "auto", lasts="turn", presses="any", renewed=True)


def join_button(tracker: bool = False) -> StoredButton:
    return StoredButton("Join", "join", lasts="fight", presses="any", primary=not tracker, tracker=tracker)


def make_a_character_button() -> StoredButton:
    return StoredButton("Make a character", "new", does="form", presses="any", primary=True)


def book_choices() -> list[tuple[str, str, str]]:
    """Returns the key, name and description of each shipped book, for a menu."""
    return [(key, shipped()[key]["name"], shipped()[key]["text"]) for key in rulesets()]


def tracker_buttons(encounter: Encounter) -> list[StoredButton]:
    """Returns the buttons of the pinned tracker."""
    if encounter.fight is None:
        return []
    join = join_button(tracker=True)
    return [end_turn_button(tracker=True), join] if acting(encounter) else [join]


def offer_buttons(offers: Sequence[Offered], encounter: Encounter) -> list[StoredButton]:
    """Returns a button for each distinct offer. A label that several creatures share gains the name."""
    made: list[StoredButton] = []
    for offer in offers:
        whose = encounter.find(offer.by)
        twinned = any(other.label == offer.label and other.by != offer.by for other in offers)
        label = f"{offer.label}: {whose.name}" if whose and twinned else offer.label
        line = _command(offer, quoted(whose.name) if whose else "")
        button = StoredButton(label, line, by=offer.by, lasts=offer.lasts, group=offer.group, play=offer.play)
        if button not in made:
            made.append(button)
    return made


def _command(offer: Offered, name: str) -> str:
    """Returns the command that takes up an offer for the combatant of this name."""
    match offer.choice:
        case Clear(effect):
            return f"clear {name} {quoted(effect)}"
        case Amend(option):
            return f"fix {option}"
        case Decline():
            return f"skip {name}"
        case SpendHeroPoints(use):
            return f"hero {use} as {name}"
    return "instead" if offer.instead else "offered"


def buttons(
    id: int, entry: LogEntry, page: int = 0, pages: int = 1, tracker: bool = False, menu_page: int = 0
) -> tuple[Button, ...]:
    """Returns the buttons and choices of the log's row `id`, after those that turn its pages."""
    own = [
        Button(
            a.label,
            NEW_CHARACTER if a.does == "form" else f"{id}.{at}",
            a.primary,
            a.menu,
            a.description,
            a.several,
            fleeting=not tracker and (a.renewed or a.lasts in ("turn", "next")),
            renewed=a.renewed or a.lasts == "next",
            reveals=a.does == "reveal",
            tap=a.tap,
        )
        for at, a in enumerate(entry.actions)
        if a.tracker == tracker
    ]
    return (
        *_turning(f"{id}.p", page, pages, ""),
        *_turning(f"{id}.m", menu_page, len(menu_pages(own)), " choices"),
        *own,
    )


def _turning(stem: str, page: int, pages: int, what: str) -> Iterator[Button]:
    if page > 0:
        yield Button(f"Previous{what}", f"{stem}{page - 1}")
    if page + 1 < pages:
        yield Button(f"More{what} ({page + 2}/{pages})", f"{stem}{page + 1}", primary=True)


def bring_here_button(seat: Combatant) -> StoredButton:
    """Returns the button that takes the character out of another channel's fight, which may be abandoned."""
    return StoredButton("Leave that fight", f'char "{seat.name}" apart=no', user=seat.owner)
