"""Experience: what the defeated are worth, and the levels that it reaches."""

from rules.book.book import Book
from rules.creatures.creature import Creature
from rules.creatures.defeat import beaten_cr
from rules.scene import Scene

TRACKS = ("slow", "medium", "fast")
NO_TRACK = "none"


def usual_track(book: Book) -> str:
    """A book whose adventures earn levels by a table of their own has no experience points."""
    return NO_TRACK if "advancement" in book.tables else "medium"


def xp_for_level(book: Book, track: str, level: int) -> int | None:
    """Returns the experience with which a level is reached, where the track has that level."""
    step = book.steps(f"{track}-track").get(str(level))
    return step.at(level) if step else None


def next_level_at(creature: Creature, track: str) -> int | None:
    return xp_for_level(creature.book, track, max(1, creature.number("level")) + 1)


def xp_for_cr(book: Book, cr: int | str) -> int:
    """Returns what a creature is worth. Past the table's end, two more steps double it."""
    steps = book.steps("xp-by-cr")
    highest = max((int(key) for key in steps if key.isdecimal()), default=0)
    if isinstance(cr, int) and 1 < highest < cr <= 2 * highest:
        return 2 * xp_for_cr(book, cr - 2)
    return steps[str(cr)].at(0) if str(cr) in steps else 0


def xp_earned(scene: Scene) -> int:
    """Returns the total for the foes that are down, and for those that were down when they were removed."""
    removed = scene.encounter.fight.defeated if scene.encounter.fight else ()
    return sum(
        xp_for_cr(scene.book, cr) for cr in (*removed, *filter(None, map(beaten_cr, scene.creatures())))
    )
