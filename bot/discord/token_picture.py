"""A creature's token on the picture of the map."""

import io
import math
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont, ImageOps

from bot.messages.board import Token
from bot.replies.fonts import BOLD

Box = tuple[float, float, float, float]

PAPER, INK = "#ffffff", "#1c1c1c"
_FALLEN, _CROSS = "#dcdcdc", "#909090"
# Each team's colour, which holds white type, and the corners of its shape: none for a circle.
_TEAMS = (("#0b5fb0", 0), ("#b8321a", 4), ("#0a7554", 6), ("#7b3f98", 5), ("#6b5200", 8))
_TRAP = ("#30302e", 3)
# The quarters of a bar that each word for wounds fills, and their colour.
_HEALTH = {"hurt": (3, "#3ddc68"), "bloodied": (2, "#ffc21a"), "badly hurt": (1, "#ff5a4a"), "down": (0, INK)}


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BOLD, size)


def font(size: float) -> ImageFont.FreeTypeFont:
    return _font(max(6, int(size)))


def inset(box: Box, by: float) -> Box:
    left, top, right, bottom = box
    return left + by, top + by, right - by, bottom - by


@lru_cache(maxsize=64)
def _face(data: bytes, side: int) -> Image.Image:
    return Image.open(io.BytesIO(data), formats=["WEBP"]).convert("RGBA").resize((side, side))


def _shape(pen: ImageDraw.ImageDraw, box: Box, corners: int, fill: str | None, edge: str, width: int) -> None:
    left, top, right, bottom = box
    if not corners:
        pen.ellipse(box, fill, edge, width)
    elif corners == 4:
        pen.rectangle(box, fill, edge, width)
    else:
        angles = (2 * math.pi * at / corners for at in range(corners))
        points = [
            (left + (right - left) * (1 + math.sin(a)) / 2, top + (bottom - top) * (1 - math.cos(a)) / 2)
            for a in angles
        ]
        pen.polygon(points, fill, edge)
        pen.line([*points, points[0]], edge, width, "curve")


class TokenPainter:
    def __init__(self, image: Image.Image, cell: int, pictures: dict[str, bytes]) -> None:
        self.image, self.cell, self.pictures = image, cell, pictures
        self.pen = ImageDraw.Draw(image, "RGBA" if pictures else None)

    def write(self, text: str, x: float, y: float, size: float, width: float, colour: str) -> None:
        """Writes text round a centre, smaller if it would be wider than `width`."""
        size *= min(1, width / max(1, font(size).getlength(text)))
        self.pen.text((x, y), text, colour, font(size), "mm")

    def token(self, token: Token, space: Box) -> None:
        """Draws a token that fills its space, however it stands or lies."""
        colour, corners = _TRAP if token.trap else _TEAMS[token.team % len(_TEAMS)]
        unit = min(self.cell, space[2] - space[0])
        left, top, right, bottom = box = inset(space, unit * (0.07 if corners == 4 else 0.03))
        width, down, line = right - left, token.state == "down", max(2, self.cell // 22)
        _shape(self.pen, box, corners, _FALLEN if down else colour, colour if down else INK, line)
        x, y, size, room = (left + right) / 2, (top + bottom) / 2, min(width * 0.62, self.cell), width * 0.86
        portrait = self.pictures.get(token.portrait) if width > 4 * line else None
        if portrait:
            self._portrait(token, portrait, inset(box, line * 2 * unit / self.cell), corners)
            size, room = unit * 0.36, unit * 0.8
            y, half = bottom - size * 0.45, min(room, font(size).getlength(token.label)) / 2 + line
            self.pen.rounded_rectangle(
                (x - half, y - size * 0.5, x + half, y + size * 0.5), line, _FALLEN if down else colour
            )
        if down:
            a, b, c, d = inset(box, width * 0.16)
            for stroke in ((a, b, c, d), (a, d, c, b)):
                self.pen.line(stroke, _CROSS, line * 2)
        self.write(token.label, x, y, size, room / 2 if token.trap else room, INK if down else PAPER)
        if token.state == "prone":
            side = max(unit * 0.42, width * 0.3) if token.label else unit
            # It keeps clear of the label.
            self._arrow_down(space[2], space[1] + unit * 0.22 + side * 0.8 if portrait else space[3], side)
        if token.health in _HEALTH and not down:
            self.health_bar((left, space[1], right, space[1] + unit * 0.2), token.health)

    def _portrait(self, token: Token, data: bytes, box: Box, corners: int) -> None:
        side = max(1, round(box[2] - box[0]))
        face, mask = _face(data, side), Image.new("L", (side, side))
        if token.state != "standing":
            face = face.transpose(Image.Transpose.ROTATE_90)
        _shape(ImageDraw.Draw(mask), (0, 0, side - 1, side - 1), corners, "white", "white", 1)
        mask = Image.composite(face.getchannel("A"), mask, mask)
        shown = ImageOps.grayscale(face) if token.state == "down" else face
        self.image.paste(shown.convert("RGB"), (round(box[0]), round(box[1])), mask)

    def _arrow_down(self, right: float, bottom: float, side: float) -> None:
        points = [
            (right - side, bottom - side * 0.8),
            (right, bottom - side * 0.8),
            (right - side / 2, bottom),
        ]
        self.pen.polygon(points, PAPER)
        self.pen.line([*points, *points[:2]], INK, max(2, int(side / 9)), "curve")

    def health_bar(self, box: Box, health: str) -> None:
        """Draws a bar of four steps, so that it tells no more than the word does."""
        (filled, colour), gap = _HEALTH[health], (box[3] - box[1]) / 6
        self.pen.rectangle(box, INK)
        left, top, right, bottom = inset(box, gap)
        step = (right - left + gap) / 4
        for at in range(filled):
            self.pen.rectangle((left + at * step, top, left + (at + 1) * step - gap, bottom), colour)
