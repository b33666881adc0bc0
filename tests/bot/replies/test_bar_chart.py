import io
from itertools import groupby

import pytest
from PIL import Image

from bot.replies.bar_chart import bar_chart

BAR = (0x47, 0x52, 0xC4)


def columns(picture):
    """Returns the height in pixels of each bar, from left to right."""
    image = Image.open(io.BytesIO(picture))
    strips = (image.crop((x, 0, x + 1, image.height)).getcolors(image.height) for x in range(image.width))
    heights = (sum(count for count, colour in strip if colour == BAR) for strip in strips)
    return [height for height, _ in groupby(heights) if height]


def test_bars_stand_in_order_and_in_proportion():
    first, second, third = columns(bar_chart("Wins", {3: 10, -1: 20, 0: 40}, "Round"))
    assert (first / second, third / second) == pytest.approx((0.5, 0.25), abs=0.01)


def test_heights_of_zero_give_an_empty_chart():
    assert columns(bar_chart("", {1: 0, 2: 0}, "")) == []
