"""The battle map as a picture that can be read on a phone."""

import io
import math
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from PIL import Image, ImageColor

from bot.discord.token_picture import INK, PAPER, Box, TokenPainter, font, inset
from bot.messages.board import Board, Token
from rules.state.grid import Square

# A square's side in pixels: as much of `_WIDTH` as there is for it, within these bounds.
_WIDTH, _SMALLEST, _LARGEST = 1500, 36, 80
# A picture no wider than this has no room for a key.
_NARROW = 400
_FLOOR, _LINE, _WALL = "#f4efe4", "#c4bca9", "#41434a"
_ROUGH, _HATCH, _AREA, _AREA_EDGE = "#cfdcae", "#7d9150", "#ffc999", "#e06a00"
_DROP, _PLANK = "#b9cfe4", "#8a6a3c"
_TURN, _TRAIL = "#ffd60a", "#7a2fbf"
# A zone's fill and edge. Those whose names have one of these words take its pair.
_TINTS = (("#dcc8f0", "#6a3fa8"), ("#bfe6e0", "#17806f"), ("#f3e49a", "#947800"), ("#f6c9dc", "#b03570"))
_TINTED = {"fire": ("#ffb3a0", "#d22c0a"), "ice": ("#d4ecff", "#4a9fe0"), "fog": ("#d5d7dc", "#7b8089")}
# How much of a background a fill covers, out of 255.
_VEIL = 140
# One font is shared, and FreeType is not safe across threads.
_DRAWING = threading.Lock()


@lru_cache(maxsize=16)
def map_image(board: Board) -> bytes:
    """Returns the board as a PNG in palette mode or, where it holds pictures, as a JPEG."""
    file = io.BytesIO()
    with _DRAWING:
        image = _Painter(board).paint()
    if board.pictures:
        image.save(file, "JPEG", quality=85, subsampling=0)
    else:
        image.save(file, "PNG")
    return file.getvalue()


@lru_cache(maxsize=2)
def _backdrop(data: bytes, window: Box, size: tuple[int, int]) -> Image.Image:
    whole = Image.open(io.BytesIO(data), formats=["WEBP"])
    left, top, right, bottom = window
    box = left * whole.width, top * whole.height, right * whole.width, bottom * whole.height
    return whole.resize(size, Image.Resampling.BILINEAR, box)


class _Painter(TokenPainter):
    def __init__(self, board: Board) -> None:
        self.board = board
        self.cell = cell = max(_SMALLEST, min(_LARGEST, _WIDTH // max(len(board.columns), len(board.rows))))
        self.edge = cell * 4 // 5
        self.right, self.bottom = (self.edge + cell * len(names) for names in (board.columns, board.rows))
        names = list(dict.fromkeys(zone.name for zone in board.zones))
        self.tints = {name: _tint(name, at) for at, name in enumerate(names)}
        self.keys = [*_keys(board), *names] if self.right > _NARROW else []
        # The key is as large beside a wide map as beside a narrow one, once a phone has shrunk them.
        self.key_height = self.right // 17 if self.keys else 0
        self.key_places = list(self._key_places())
        below = self.key_height * (1 + max((row for _, _, row in self.key_places), default=0))
        size = self.right + cell // 5, self.bottom + cell // 5 + below
        super().__init__(Image.new("RGB" if board.pictures else "P", size, PAPER), cell, dict(board.pictures))
        self.background = self.pictures.get(board.background)

    def paint(self) -> Image.Image:
        self._floor()
        self._ground()
        self._lines()
        self._walls()
        self._edges()
        for token in self.board.tokens:
            if token.up:
                self._turn(self._box(token.square, token.side), self.cell)
        placed = list(self._places())
        for token, box in placed:
            if token.state == "down":
                self.token(token, box)
        self._trail()
        for token, box in placed:
            if token.state != "down":
                self.token(token, box)
        self._key()
        return self.image

    def _box(self, square: Square, side: int = 1) -> Box:
        left, top = (self.edge + self.cell * at for at in square)
        return left, top, left + self.cell * side, top + self.cell * side

    def _floor(self) -> None:
        self.pen.rectangle((self.edge, self.edge, self.right, self.bottom), _FLOOR)
        if self.background:
            size = self.right - self.edge, self.bottom - self.edge
            backdrop = _backdrop(self.background, self.board.window, size)
            self.image.paste(backdrop, (self.edge, self.edge), backdrop if backdrop.mode == "RGBA" else None)

    def _lines(self) -> None:
        # On a picture, a dark line beside a light one shows against any ground.
        for colour, by in (("#00000070", -1), ("#ffffff60", 1)) if self.background else ((_LINE, 0),):
            for x in range(self.edge + by, self.right + 2, self.cell):
                self.pen.line((x, self.edge, x, self.bottom), colour, 2)
            for y in range(self.edge + by, self.bottom + 2, self.cell):
                self.pen.line((self.edge, y, self.right, y), colour, 2)

    def _ground(self) -> None:
        board = self.board
        for square in board.precarious - board.area:
            self._plank(self._box(square))
        for square in board.difficult | board.area:
            self._fill(self._box(square), _AREA if square in board.area else _ROUGH)
        for zone in board.zones:
            if zone.look == "filled":
                for square in zone.squares - board.area:
                    self._fill(self._box(square), self.tints[zone.name][0])
        for square in board.difficult:
            self._hatch(self._box(square))

    def _walls(self) -> None:
        """Draws what lies over the grid's lines: walls, doors, and the edges of zones and areas."""
        board, pen = self.board, self.pen
        for square in board.walls:
            self._fill(self._box(square), _WALL)
        if self.background:
            self._outline(board.walls, INK)
        for zone in board.zones:
            edge = self.tints[zone.name][1]
            if zone.look == "solid":
                for square in zone.squares:
                    pen.rectangle(self._box(square), edge)
            self._outline(zone.squares, edge, dashed=zone.look == "outlined")
        for square, state in board.doors:
            self._door(self._box(square), state)
        self._outline(board.area, _AREA_EDGE)

    def _fill(self, box: Box, colour: str) -> None:
        """Colours a square, and lets a background show through."""
        left, top, right, bottom = box
        veil = (*ImageColor.getrgb(colour), _VEIL)
        self.pen.rectangle((left, top, right - 1, bottom - 1), veil if self.background else colour)

    def _outline(self, squares: frozenset[Square], colour: str, dashed: bool = False) -> None:
        for x, y in squares:
            left, top, right, bottom = self._box((x, y))
            sides = {
                (x - 1, y): (left, top, left, bottom),
                (x + 1, y): (right, top, right, bottom),
                (x, y - 1): (left, top, right, top),
                (x, y + 1): (left, bottom, right, bottom),
            }
            for beyond in sides.keys() - squares:
                a, b, c, d = sides[beyond]
                across, down = ((c - a) / 5, (d - b) / 5) if dashed else (0, 0)
                self.pen.line((a + across, b + down, c - across, d - down), colour, self.cell // 14)

    def _door(self, box: Box, state: str) -> None:
        """Draws a shut door as a panel with a knob, and any other as an empty frame."""
        left, top, right, bottom = box
        side = right - left
        if state in ("open", "broken"):
            self.pen.rectangle(inset(box, side / 16), None, _PLANK, max(2, int(side / 10)))
            return
        self.pen.rectangle(inset(box, side / 16), _PLANK, INK, max(2, int(side / 24)))
        knob = right - side * 0.28, (top + bottom) / 2
        self.pen.circle(knob, side / 10, INK if state == "locked" else _TURN)

    def _hatch(self, box: Box) -> None:
        left, top, right, bottom = box
        half = (right - left) / 2
        for line in ((left, top + half, left + half, top), (left, bottom, right, top)):
            self.pen.line(line, _HATCH, 2)
        self.pen.line((left + half, bottom, right, top + half), _HATCH, 2)

    def _plank(self, box: Box) -> None:
        self._fill(box, _DROP)
        self.pen.rectangle(inset(box, (box[2] - box[0]) * 0.36), _PLANK)

    def _edges(self) -> None:
        middle, size = self.edge / 2, self.cell * 0.52
        for at, name in enumerate(self.board.columns):
            self.write(name, self.edge + self.cell * (at + 0.5), middle, size, self.cell * 0.9, INK)
        for at, name in enumerate(self.board.rows):
            self.write(name, middle, self.edge + self.cell * (at + 0.5), size, self.edge * 0.92, INK)

    def _places(self) -> Iterator[tuple[Token, Box]]:
        """Yields each token with its box, the biggest first. Those that share a space divide it."""
        spaces: dict[tuple[Square, int], list[Token]] = defaultdict(list)
        for token in sorted(self.board.tokens, key=lambda token: -token.side):
            spaces[token.square, token.side].append(token)
        for (square, side), tokens in spaces.items():
            # Whoever stands over a body hides it.
            shown = [token for token in tokens if token.state != "down"] or tokens
            left, top, right, _ = self._box(square, side)
            across = math.ceil(math.sqrt(len(shown)))
            part = (right - left) / across
            for at, token in enumerate(shown):
                # Two go corner to corner.
                row, column = (at, at) if len(shown) == 2 else divmod(at, across)
                x, y = left + column * part, top + row * part
                yield token, (x, y, x + part, y + part)

    def _turn(self, box: Box, unit: int) -> None:
        self.pen.rectangle(inset(box, -unit / 9), _TURN, INK, max(2, unit // 25))

    def _trail(self) -> None:
        boxes = (self._box(square, self.board.trail_side) for square in self.board.trail)
        if points := [((left + right) / 2, (top + bottom) / 2) for left, top, right, bottom in boxes]:
            self._path(points, self.cell)

    def _path(self, points: Sequence[tuple[float, float]], unit: int) -> None:
        """Draws a line that starts at a dot."""
        self.pen.line(points, PAPER, unit // 5, "curve")
        self.pen.line(points, _TRAIL, unit // 8, "curve")
        self.pen.circle(points[0], unit / 6, _TRAIL)

    def _key_places(self) -> Iterator[tuple[str, float, int]]:
        """Yields each name of the key with its left edge and its row."""
        unit, x, row = self.key_height * 3 // 5, float(self.edge), 0
        for name in self.keys:
            width = unit * 1.25 + font(unit * 0.75).getlength(name)
            if x > self.edge and x + width > self.right:
                x, row = float(self.edge), row + 1
            yield name, x, row
            x += width + unit * 0.55

    def _key(self) -> None:
        unit = self.key_height * 3 // 5
        looks = {zone.name: zone.look for zone in reversed(self.board.zones)}
        for name, x, row in self.key_places:
            top = self.bottom + (self.cell // 5 + self.key_height - unit) / 2 + row * self.key_height
            box = (x, top, x + unit, top + unit)
            if name == "turn":
                self._turn(inset(box, unit / 9), unit)
            elif name == "moved":
                self._path([(x + unit / 6, top + unit / 2), (x + unit, top + unit / 2)], unit)
            elif name == "area":
                self.pen.rectangle(box, _AREA, _AREA_EDGE, 3)
            elif name == "difficult":
                self.pen.rectangle(box, _ROUGH)
                self._hatch(box)
            elif name in looks:
                fill, edge = self.tints[name]
                self.pen.rectangle(box, {"solid": edge, "filled": fill}.get(looks[name]), edge, 3)
            elif name == "door":
                self._door(box, "closed")
            elif name == "trap":
                self.token(Token("", (0, 0), trap=True), box)
            elif name == "health":
                self.health_bar((x, top + unit * 0.3, x + unit, top + unit * 0.7), "bloodied")
            elif name == "precarious":
                self._plank(box)
            else:
                self.token(Token("", (0, 0), state="down" if name == "down" else "prone"), box)
            self.pen.text((x + unit * 1.25, top + unit / 2), name, INK, font(unit * 0.75), "lm")


def _keys(board: Board) -> Iterator[str]:
    """Yields the name of each mark that the picture uses."""
    used = {
        "turn": any(token.up for token in board.tokens),
        "prone": any(token.state == "prone" for token in board.tokens),
        "down": any(token.state == "down" for token in board.tokens),
        "health": any(token.health != "unhurt" and token.state != "down" for token in board.tokens),
        "moved": board.trail,
        "area": board.area,
        "difficult": board.difficult,
        "precarious": board.precarious,
        "door": board.doors,
        "trap": any(token.trap for token in board.tokens),
    }
    return (name for name, shown in used.items() if shown)


def _tint(name: str, number: int) -> tuple[str, str]:
    return next((_TINTED[word] for word in name.split() if word in _TINTED), _TINTS[number % len(_TINTS)])
