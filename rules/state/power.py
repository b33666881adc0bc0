"""What is stored of an ability or a spell: how it was invoked, and what it leaves on a creature."""

from rules.state.base import State

# More uses than any spell's duration leaves time for.
ENDLESS = 100_000


class Invoked(State, frozen=True):
    """An ability or a spell as it was used, with all that its numbers rest on."""

    # As it is shown.
    name: str
    # The book's ability, if it has one of that name, and the sheet's own words for it.
    ability: str = ""
    text: str = ""
    user: int | None = None
    dc: int | None = None
    # The word that picks among its forms, such as an energy.
    choice: str = ""
    descriptors: tuple[str, ...] = ()
    # For a spell: its key, and the class, caster level, ability modifier and metamagic that it was cast with.
    spell: str = ""
    caster: str = ""
    cl: int = 0
    casting_bonus: int = 0
    metamagic: tuple[str, ...] = ()
    # The key of the prepared spell that its caster asks to give up for it.
    instead_of: str = ""
    # Sets the casting of a zone, or of what repeats, apart from earlier ones that are alike in all else.
    serial: int = 0


class Course(State, frozen=True):
    """What an effect does again and again, such as a poison's saves."""

    # Rounds until it next acts, and between two times.
    wait: int = 1
    period: int = 1
    # How often it will act, or None until it is cured or ends.
    left: int | None = None
    # The saves in a row that end it, and how many have been made.
    cure: int = 0
    made: int = 0
    # Doses past the first.
    doses: int = 0
    # It only gives a save, and takes no toll.
    idle: bool = False
    # The thirds of a turn that the save takes.
    costs: int = 0
    # The dice that it deals each time, as their count, their sides and what is added.
    dice: tuple[int, int, int] | None = None
    # In a fight it acts on its caster's turn, and not on its bearer's.
    with_caster: bool = False
    # The damage that it dealt last round, which distracts a caster.
    dealt: int = 0
