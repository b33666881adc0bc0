"""A spell as a look-up."""

from bot.replies.labels import labelled, on_one_line
from bot.replies.outcomes import power_lines
from rules.book.book import Book
from rules.book.schema.spells import Spell, SummonList, power_of

_CORE_CLASSES = ("bard", "cleric", "druid", "paladin", "ranger", "sorcerer", "wizard")
_RANGES = {
    "close": "close (25 ft. + 5 a second level)",
    "medium": "medium (100 ft. + 10 a level)",
    "long": "long (400 ft. + 40 a level)",
}


def spell_lines(book: Book, spell: Spell) -> list[str]:
    """Returns a spell's stat line, its sentence, and how much of it the bot plays."""
    descriptors = ", ".join(spell.descriptors)
    kinds = (spell.school, spell.subschool and f"({spell.subschool})", descriptors and f"[{descriptors}]")
    school, reach = " ".join(filter(None, kinds)), _RANGES.get(spell.range, spell.range)
    levels = {name: level for name, level in spell.levels.items() if name in _CORE_CLASSES} or spell.levels
    rows = (
        {"Time": spell.time, "Components": spell.components},
        {"Range": reach, "Target": spell.target, "Area": spell.area, "Effect": spell.effect},
        {"Duration": spell.duration},
        {"Save": spell.save, "SR": spell.sr},
    )
    if not spell.does:
        played = (
            "The bot plays its slot, spell resistance, save and duration. What it does is left to the GM."
        )
    elif spell.left:
        played = f"It is played, but this is left to the GM: {spell.left}"
    else:
        played = "It is played in full."
    return [
        " · ".join(filter(None, (school, ", ".join(f"{name} {level}" for name, level in levels.items())))),
        spell.text,
        *(on_one_line(row) for row in rows),
        *(power_lines(book, power_of(spell)) if spell.does and not spell.choices else ()),
        *(labelled(_summons(spell.summons)) if spell.summons else ()),
        *labelled({"Choose": ", ".join(spell.choices), "Ruling": spell.ruling}),
        played,
    ]


def _summons(lists: SummonList) -> dict[str, str]:
    return {"Brings": ", ".join(lists.creatures), "Brings, celestial or fiendish": ", ".join(lists.planar)}
