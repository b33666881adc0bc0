"""A sheet's spell lists, in brief and in full."""

from grammar.errors import Refusal
from grammar.spell_list import SpellList, list_groups, list_heading, parse_spells
from rules.book.book import Book
from rules.names import sentence, with_numerals
from rules.state.sheet import Stats

# Of one list on a sheet: about four lines on a phone.
_BRIEF_CHARACTERS = 140


def spell_lists(book: Book, stats: Stats) -> tuple[SpellList, ...]:
    """Returns the lists in the stat `spells`, or none where house rules have given that name to another."""
    try:
        return parse_spells(str(stats.get("spells", ""))) if book.stats["spells"].kind == "spells" else ()
    except Refusal:
        return ()


def in_brief(lists: tuple[SpellList, ...]) -> list[str]:
    """Returns a line for each list, with as many names as fit."""
    lines, cut = [], False
    for spells in lists:
        names = list(dict.fromkeys(with_numerals(spell.name) for spell in spells.spells))
        shown = [
            name
            for at, name in enumerate(names)
            if not at or len(", ".join(names[: at + 1])) <= _BRIEF_CHARACTERS
        ]
        more = f" and {len(names) - len(shown)} more" if len(shown) < len(names) else ""
        level = "" if spells.cl is None else f" (CL {spells.cl})"
        lines.append(
            f"{f'{spells.caster} {spells.kind}'.strip().capitalize()}{level}: {', '.join(shown)}{more}"
        )
        cut |= bool(more)
    return [*lines, "`!spellbook NAME` lists them all."] if cut else lines


def in_full(lists: tuple[SpellList, ...]) -> list[str]:
    """Returns each list's heading, and then a line for each of its levels or rates."""
    lines = []
    for spells in lists:
        lines += [f"{sentence(list_heading(spells))}:", *map(with_numerals, list_groups(spells))]
    return lines
