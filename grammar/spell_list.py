"""A sheet's prepared and known spells and its spell-like abilities."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any, Literal

from lark import Lark, Token, Tree, UnexpectedInput
from msgspec import Struct
from msgspec.structs import replace

from grammar.caching import by_text
from grammar.errors import Refusal
from grammar.typography import plain

ListKind = Literal["prepared", "known", "spell-like"]
_EXAMPLE = '`spells="prepared (CL 4): 2nd-web (2, DC 16); 1st-shield; spell-like: 3/day-darkness"`'
_METAMAGIC = re.compile(
    r"(quickened|empowered|maximized|extended|enlarged|widened|heightened|intensified|stilled|still"
    r"|silenced|(?:silent|persistent)(?! image)) (?=\w)"
)
# A domain's or a source's mark, which loses its superscript in a paste: blessD, summon monster IXUM, [APG].
_MARK = re.compile(r"(?:(?<=[a-z])|(?P<numeral> [IVX]+)| )(?![IVX])[A-Z]{1,4}\d?$")
_FOOTNOTE = re.compile(r"\[\w{1,6}\]|[*†]| \d(?:st|nd|rd|th)$")
_RATE = re.compile(r"(\d{1,3})(?: rounds)? ?/ ?(round|minute|hour|day|week|month|year)")
_FIGURE = re.compile(r"(dc|cl) ?(\d{1,3})(?:st|nd|rd|th)?")


class Listed(Struct, frozen=True):
    """One spell of a list."""

    name: str
    level: int | None = None
    # A prepared spell's count, a spell-like ability's uses, or the slots of a known spell's level.
    # None where it is at will or constant.
    uses: int | None = None
    # The time that the uses are for.
    per: str = "day"
    constant: bool = False
    # It has been cast already.
    cast: bool = False
    dc: int | None = None
    cl: int | None = None
    metamagic: tuple[str, ...] = ()
    note: str = ""


class SpellList(Struct, frozen=True):
    """The spells under one heading of a stat block."""

    kind: ListKind
    caster: str = ""
    cl: int | None = None
    concentration: int | None = None
    spells: tuple[Listed, ...] = ()


@cache
def _parser() -> Lark:
    return Lark.open("spell_list.lark", rel_to=__file__, parser="lalr", maybe_placeholders=False)


@by_text(300_000)
def parse_spells(text: str) -> tuple[SpellList, ...]:
    """Returns each list of a text such as `prepared (CL 4): 1st-shield (2); spell-like: at will-light`."""
    try:
        parts = _parser().parse(" ".join(plain(text).split())).children
    except UnexpectedInput:
        raise Refusal(f"A bracket is out of place. A spell list looks like {_EXAMPLE}.") from None
    headings = ["", *(part.lower() for part in parts if isinstance(part, Token))]
    bodies = (part for part in parts if isinstance(part, Tree))
    lists = (_list(heading, body.children) for heading, body in zip(headings, bodies, strict=True))
    return tuple(found for found in lists if found.spells)


def _list(heading: str, parts: list[Token | Tree[Token]]) -> SpellList:
    tokens = [part for part in parts if isinstance(part, Token)]
    kind = _kind(heading, next((token.lower() for token in tokens if token.type == "GROUP"), ""))
    head = next((token.lower() for token in tokens if token.type == "ASIDE"), "")
    cl = re.search(r"(?:cl|caster level) ?(\d{1,3})", head)
    concentration = re.search(r"conc[a-z.]* ?([+-]?\d{1,3})", head)
    return SpellList(
        kind,
        re.sub(r" ?\b(spells|extracts|prepared|known|spell[- ]?like)\b.*", "", heading),
        int(cl[1]) if cl else None,
        int(concentration[1]) if concentration else None,
        _merged(kind, _spells(kind, parts)),
    )


def _kind(heading: str, group: str) -> ListKind:
    """Returns the heading's kind. With no heading, the first group's opening tells it."""
    if heading:
        return "known" if "known" in heading else "prepared" if "prepared" in heading else "spell-like"
    if not group:
        return "known"
    if re.match(r"\d[a-z]* ?[-:(]", group):
        return "known" if "/" in group else "prepared"
    return "spell-like"


def _spells(kind: ListKind, parts: list[Token | Tree[Token]]) -> Iterator[Listed]:
    usual = Listed("", uses=1 if kind == "prepared" else None)
    for part in parts:
        if isinstance(part, Tree):
            yield _spell(kind, usual, [token for token in part.children if isinstance(token, Token)])
        elif part.type == "GROUP":
            opening = part.lower()
            level = int(opening[0]) if re.match(r"\d[a-z]* ?[-:(]", opening) else None
            usual = Listed("", level, 1 if kind == "prepared" and level != 0 else None)
            if kind != "prepared":
                usual = replace(usual, **_how_often(opening))


def _how_often(text: str) -> dict[str, Any]:
    if rate := _RATE.search(text):
        return {"uses": int(rate[1]), "per": rate[2]}
    return {"uses": None, "constant": "constant" in text}


def _spell(kind: ListKind, spell: Listed, tokens: list[Token]) -> Listed:
    name = " ".join(_FOOTNOTE.sub("", " ".join(t for t in tokens if t.type == "WORD")).split()).strip(" .-")
    name = (name if name.isupper() else _MARK.sub(r"\g<numeral>", name)).lower()
    while found := _METAMAGIC.match(name):
        spell, name = replace(spell, metamagic=(*spell.metamagic, found[1])), name[found.end() :]
    asides = ", ".join(token[1:-1] for token in tokens if token.type == "ASIDE")
    for clause in re.split(r"(?:;|,(?!\d{3})) ?(?![^(]*\))", asides):
        spell = _with_clause(kind, spell, clause.strip())
    return replace(spell, name=name)


def _with_clause(kind: ListKind, spell: Listed, written: str) -> Listed:
    clause = written.lower()
    if figure := _FIGURE.fullmatch(clause):
        return replace(spell, **{figure[1]: int(figure[2])})
    if count := re.fullmatch(r"[x×]?(\d\d?)", clause):
        return replace(spell, uses=spell.uses and int(count[1]))
    if spent := re.fullmatch(r"(?:(\d\d?) )?(?:already )?cast", clause):
        left = (spell.uses or 0) - int(spent[1]) if spent[1] and kind != "known" else 0
        return replace(spell, uses=left) if left > 0 else replace(spell, cast=True)
    if spell.level is None and re.fullmatch(r"\d{1,3}/day|at[- ]will|constant", clause):
        return replace(spell, **_how_often(clause))
    return replace(spell, note=", ".join(filter(None, (spell.note, written))))


def _merged(kind: ListKind, spells: Iterable[Listed]) -> tuple[Listed, ...]:
    """Counts a prepared spell that is listed twice as two of one."""
    found: dict[Listed, Listed] = {}
    for spell in spells:
        key = replace(spell, uses=None) if kind == "prepared" else spell
        earlier = (found[key].uses or 0) if key in found and kind == "prepared" else 0
        found[key] = replace(spell, uses=spell.uses and spell.uses + earlier)
    return tuple(spell for spell in found.values() if spell.name)


def written_spells(lists: Iterable[SpellList]) -> str:
    """Returns the lists as the stat `spells` holds them."""
    return "; ".join(f"{list_heading(each)}: {'; '.join(list_groups(each))}" for each in lists)


def list_heading(spells: SpellList) -> str:
    """Returns a list's heading, as in `wizard prepared (CL 4, concentration +8)`."""
    figures = []
    if spells.cl is not None:
        figures.append(f"CL {spells.cl}")
    if spells.concentration is not None:
        figures.append(f"concentration {spells.concentration:+}")
    return f"{spells.caster} {spells.kind}{_aside(figures)}".strip()


def list_groups(spells: SpellList) -> list[str]:
    """Returns each level or rate of a list with its spells, as in `2nd-cat's grace, web (2, DC 16)`."""
    groups = groupby(spells.spells, lambda spell: _opening(spells.kind, spell))
    return [opening + ", ".join(_written(spells.kind, spell) for spell in group) for opening, group in groups]


def _opening(kind: ListKind, spell: Listed) -> str:
    rate = "" if spell.uses is None or kind == "prepared" else f"{spell.uses}/{spell.per}"
    if spell.level is None:
        usual = "constant" if spell.constant else "at will" if kind == "spell-like" else ""
        return f"{rate or usual}-" if rate or usual else ""
    level = f"{spell.level}{('', 'st', 'nd', 'rd', 'th')[min(spell.level, 4)]}"
    return f"{level}{_aside([rate])}-"


def _written(kind: ListKind, spell: Listed) -> str:
    clauses = (
        str(spell.uses) if kind == "prepared" and spell.uses not in (None, 1) else "",
        "" if spell.dc is None else f"DC {spell.dc}",
        "" if spell.cl is None else f"CL {spell.cl}",
        "cast" if spell.cast else "",
        spell.note,
    )
    return " ".join((*spell.metamagic, spell.name)) + _aside(clauses)


def _aside(clauses: Iterable[str]) -> str:
    return f" ({joined})" if (joined := ", ".join(filter(None, clauses))) else ""
