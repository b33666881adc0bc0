"""The map as players see it: its tokens, and its drawing in text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.messages.board import Board, Posture
from bot.replies.creatures import health
from bot.replies.pages import PAGE
from rules.fight.turns import acting
from rules.grid.squares import Space, named_square, square_name
from rules.resolve.battle_map.field import Field
from rules.resolve.battle_map.spaces import is_armed_trap, is_trap
from rules.scene import Scene
from rules.state.grid import LARGEST_MAP

_OPEN, _WALL, _DIFFICULT, _PRECARIOUS = ".", "##", "~~", "^^"
_IN_AN_AREA, _ON_A_TRAIL = "**", "+"
_SHUT, _DOORWAY = "[]", "__"
_CELL = 3
# A wider block wraps on a terminal of 80 columns.
_COLUMNS = 26


class MapCreature(NamedTuple):
    """A creature on the map. It holds no hidden number."""

    name: str
    # Two or three characters that no other token has.
    label: str
    space: Space
    team: str
    acting: bool
    posture: Posture
    unrevealed: bool = False
    trap: bool = False
    health: str = "unhurt"
    portrait: str = ""


def _labels(name: str) -> Iterator[str]:
    """Yields short forms of a name, the best first. `Go2` is also how Goblin 2 may be typed."""
    stem, number = re.fullmatch(r"(.*?) *([0-9]{0,2})", name, re.DOTALL).groups("")  # type: ignore[union-attr]
    words = re.findall(r"[^\W_]+", stem) or ["?"]
    letters, initials = "".join(words), "".join(word[0] for word in words).upper()
    short = initials[:2] if len(words) > 1 else letters[:2].title()
    if number:
        forms = (f"{short}{number}", f"{letters[:2].title()}{number}", f"{number}{short}"[:3])
        yield from (form for form in forms if len(form) <= _CELL and not _is_a_square(form))
    else:
        yield from (form for form in (short, letters[:3].title()) if not _is_a_square(form))
    yield from (f"{count}{initials[0]}" for count in range(99, 0, -1))
    yield from map(str, range(1000))


def _is_a_square(label: str) -> bool:
    return bool((square := named_square(label)) and square[0] < LARGEST_MAP)


def map_creatures(scene: Scene, everyone: bool = False) -> list[MapCreature]:
    """Returns the creatures on the map, the fallen first so that others are drawn over them."""
    field, up, found = Field(scene), {c.id for c in acting(scene.encounter)}, dict[str, MapCreature]()
    # Oldest first and the unrevealed last, so that no label changes as others come and go.
    for combatant, space in sorted(
        (*field.everyone, *field.traps), key=lambda each: (each[0].unrevealed, each[0].id)
    ):
        if everyone or not combatant.unrevealed:
            low = combatant.effects and scene.creature(combatant.id).has(*scene.book.map.crawling)
            posture: Posture = "down" if not field.is_up(combatant) else "prone" if low else "standing"
            if is_trap(combatant):
                posture = "standing" if is_armed_trap(combatant) else "down"
            label = next(label for label in _labels(combatant.name) if label not in found)
            facts = combatant.team, combatant.id in up, posture, combatant.unrevealed, is_trap(combatant)
            hurt = (combatant.wounds or combatant.nonlethal) and not is_trap(combatant)
            word = health(scene.creature(combatant.id), hidden=True) if hurt else "unhurt"
            found[label] = MapCreature(combatant.name, label, space, *facts, word, combatant.portrait)
    return sorted(
        found.values(), key=lambda token: (token.posture != "down", not token.trap, -token.space.side)
    )


def legend(shown: list[MapCreature], with_health: bool = False) -> list[str]:
    """Returns a line for each team, which says who is where."""
    teams: dict[str, list[str]] = {}
    for token in sorted(shown, key=lambda token: token.name):
        states = [square_name(token.space.square)]
        if token.posture != "standing":
            states.append("inert" if token.trap else token.posture)
        if with_health and token.health != "unhurt" and token.posture != "down":
            states.append(token.health)
        where = ", ".join((*states, "unrevealed") if token.unrevealed else states)
        mark = "▶ " if token.acting else ""
        teams.setdefault("Traps" if token.trap else token.team, []).append(
            f"{mark}{token.label} {token.name} ({where})"
        )
    return [
        f"{team.capitalize()}: {' · '.join(members)}" for team, members in sorted(teams.items(), reverse=True)
    ]


def _zone_labels(board: Board) -> dict[str, str]:
    """Returns small letters for each zone's name, which no token's label is."""
    labels: dict[str, str] = {}
    for name in dict.fromkeys(zone.name for zone in board.zones if zone.look != "outlined"):
        short = (label.lower() for label in _labels(name.rpartition(" of ")[2]))
        labels[name] = next(label for label in short if label not in labels.values())
    return labels


def features(board: Board) -> list[str]:
    """Returns a line that says where the zones are, and one for the doors."""

    def name(x: int, y: int) -> str:
        return f"{board.columns[x]}{board.rows[y]}"

    labels, zones = _zone_labels(board), []
    for zone in board.zones:
        xs, ys = zip(*zone.squares, strict=True)
        span = "-".join(dict.fromkeys((name(min(xs), min(ys)), name(max(xs), max(ys)))))
        if zone.look != "outlined":
            zones.append(f"{labels[zone.name]} {zone.name} ({span})")
        elif zone.name not in labels:
            zones.append(f"{zone.name} ({span})")
    doors = [f"{name(*square)} {state}" for square, state in board.doors]
    return [f"{title}: {' · '.join(each)}" for title, each in (("Zones", zones), ("Doors", doors)) if each]


def drawing(board: Board) -> str:
    """Returns the map as fenced blocks, each of which fits a page."""
    cells = dict.fromkeys(board.difficult, _DIFFICULT) | dict.fromkeys(board.precarious, _PRECARIOUS)
    labels = _zone_labels(board)
    for look in ("filled", "solid"):
        cells |= {s: labels[zone.name] for zone in board.zones if zone.look == look for s in zone.squares}
    cells |= dict.fromkeys(board.trail, _ON_A_TRAIL)
    cells |= {square: _SHUT if state in ("closed", "locked") else _DOORWAY for square, state in board.doors}
    cells |= dict.fromkeys(board.walls, _WALL) | dict.fromkeys(board.area, _IN_AN_AREA)
    cells |= {s: token.label for token in board.tokens for s in Space(*token.square, token.side).squares()}
    across, down = range(len(board.columns)), range(len(board.rows))
    wide = min(len(across), _COLUMNS)
    tall = (PAGE - 20) // (_CELL * wide + 4) - 1
    blocks = []
    for columns in (across[left : left + wide] for left in across[::wide]):
        for top in down[::tall]:
            rows = [("", [board.columns[x] for x in columns])]
            rows += [
                (board.rows[y], [cells.get((x, y), _OPEN) for x in columns]) for y in down[top : top + tall]
            ]
            lines = (f"{name:>2} {''.join(cell.ljust(_CELL) for cell in row)}".rstrip() for name, row in rows)
            blocks.append("\n".join(("```", *lines, "```")))
    return "\n".join(blocks)
