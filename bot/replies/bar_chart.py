"""A bar chart as a picture that can be read on a phone."""

import io
import math
import textwrap
from collections.abc import Mapping

from PIL import Image, ImageDraw, ImageFont

from bot.replies.fonts import BOLD

# In pixels. A phone shows about a third of this size, so the type is large.
_WIDTH, _HEIGHT, _MARGIN, _TITLE, _LABEL = 960, 640, 20, 36, 30
_PAPER, _INK, _GREY, _GRID, _BAR = "#ffffff", "#1c1c1c", "#505050", "#dddddd", "#4752c4"
_GRID_LINES = 5


def bar_chart(title: str, heights: Mapping[int, float], caption: str, unit: str = "", span: int = 1) -> bytes:
    """Returns a PNG with a bar at each whole number in `heights`, which holds at least one.

    A bar covers `span` numbers, starting at its own. `unit` follows each height on the scale.
    """
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    pen, font = ImageDraw.Draw(image), ImageFont.truetype(BOLD, _LABEL)
    top, bottom = _draw_title(pen, title) + _LABEL, _HEIGHT - _MARGIN - 3 * _LABEL
    scale = {height: f"{height:g}{unit}" for height in _scale(max(heights.values()) or 1)}
    left, right = 1.5 * _MARGIN + max(map(font.getlength, scale.values())), _WIDTH - _MARGIN
    numbers = range(min(heights), max(heights) + span)
    across, up = (right - left) / (numbers.stop - numbers.start), (bottom - top) / max(scale)

    for height, text in scale.items():
        y = bottom - height * up
        pen.line((left, y, right, y), _GRID, 2)
        pen.text((left - _MARGIN / 2, y), text, _GREY, font, "rm")
    # Gaps between many thin bars would shimmer when the picture is shrunk.
    gap = span * across * 0.08 if span * across > 16 else 0
    for number, height in heights.items():
        x = left + (number - numbers.start) * across
        pen.rectangle((x + gap, bottom - height * up, x + span * across - gap, bottom), _BAR)
    pen.line((left, bottom, right, bottom), _GREY, 2)

    widest = max(font.getlength(str(number)) for number in (*heights, numbers[-1]))
    # A label at the edge moves in by up to half its width.
    for number in _ticks(numbers, 1.55 * widest / across):
        x, half = left + (number - numbers.start + 0.5) * across, font.getlength(str(number)) / 2
        pen.line((x, bottom, x, bottom + 8), _GREY, 2)
        pen.text((max(half, min(x, _WIDTH - half - 4)), bottom + 12), str(number), _GREY, font, "ma")
    pen.text((_WIDTH / 2, _HEIGHT - _MARGIN), caption, _GREY, font, "md")
    picture = io.BytesIO()
    image.save(picture, "PNG")
    return picture.getvalue()


def _draw_title(pen: ImageDraw.ImageDraw, title: str) -> float:
    """Draws the title in up to two lines, smaller if they are too wide, and returns where it ends."""
    text, font = textwrap.fill(title, 38, max_lines=2, placeholder="…"), ImageFont.truetype(BOLD, _TITLE)
    width, room = pen.textbbox((0, 0), text, font)[2], _WIDTH - 2 * _MARGIN
    font = font.font_variant(size=_TITLE * room / max(width, room))
    pen.text((_WIDTH / 2, _MARGIN), text, _INK, font, "ma", align="center")
    return pen.textbbox((_WIDTH / 2, _MARGIN), text, font, "ma")[3]


def _scale(tallest: float) -> list[float]:
    """Returns round heights for the grid, from 0 to the first that no bar passes."""
    # Rounded, so that a float's last digit adds no line.
    lines = round(tallest / (step := _round_step(round(tallest / _GRID_LINES, 9))), 6)
    return [step * line for line in range(math.ceil(lines) + 1)]


def _ticks(numbers: range, apart: float) -> range:
    """Returns the round numbers to label, at least so far apart, or the first number if none is round."""
    step = int(_round_step(max(apart, 1)))
    return numbers[-numbers.start % step :: step] or numbers[:1]


def _round_step(least: float) -> float:
    """Returns the first of …0.5, 1, 2, 5, 10, 20… that is at least this large."""
    power: float = 10 ** math.floor(math.log10(least))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least)
