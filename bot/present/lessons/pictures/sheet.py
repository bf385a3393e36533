"""Shapes and labels placed in pixels from the top left. Without axes, a figure costs a fraction as much."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike
from PIL import ImageFont

from bot.present.charts import style
from bot.present.charts.plot import figure, finished, hex_colour
from bot.present.report import Chart
from engine.results import Floats

LEFT, RIGHT = 30, style.WIDTH - 30
INK, GREY, PALE = hex_colour(style.INK), hex_colour(style.GREY), "#d1d5db"
BLUE, ORANGE, WHITE = "#2563eb", "#d9600a", "#ffffff"
_RULER = ImageFont.truetype(style.FONT, 28, layout_engine=ImageFont.Layout.BASIC)


class Sheet:
    def __init__(self, drawn: Figure, height: int) -> None:
        self._drawn, self._pixels = drawn, Affine2D().scale(1, -1).translate(0, height)

    def text(
        self, x: float, y: float, text: str, colour: str = INK, size: int = 28, ha: str = "left"
    ) -> None:
        """`y` is the middle of the line."""
        self._drawn.text(x, y + 0.36 * size, text, color=colour, size=size, ha=ha, transform=self._pixels)

    def line(self, x: ArrayLike, y: ArrayLike, colour: str, width: float = 4, **look: Any) -> None:
        self._drawn.add_artist(Line2D(x, y, color=colour, linewidth=width, transform=self._pixels, **look))

    def dots(self, x: ArrayLike, y: ArrayLike, colour: str, size: float) -> None:
        self.line(x, y, colour, 0, marker="o", markersize=size, markeredgewidth=0)

    def area(self, x: ArrayLike, y: ArrayLike, floor: float, colour: str, alpha: float = 1) -> None:
        """Fills between a curve and a floor."""
        top = np.column_stack((x, y))
        corners = np.vstack((top, (top[-1, 0], floor), (top[0, 0], floor)))
        self._drawn.add_artist(Polygon(corners, color=colour, alpha=alpha, lw=0, transform=self._pixels))

    def box(self, x: float, y: float, width: float, height: float, colour: str, alpha: float = 1) -> None:
        self.area((x, x + width), (y, y), y + height, colour, alpha)

    def key(self, x: float, y: float, text: str, colour: str) -> None:
        self.dots([x + 11], [y], colour, 22)
        self.text(x + 32, y, text, colour)

    def axis(self, y: float, span: tuple[float, float], pattern: str, *, whole: bool = False) -> None:
        self.line((LEFT, RIGHT), (y, y), GREY, 2)
        ticks = MaxNLocator(5 if span[1] < 100_000 else 3, steps=[1, 2, 5, 10], integer=whole).tick_values(
            *span
        )
        for tick in (tick + 0.0 for tick in ticks if span[0] <= tick <= span[1]):
            x = float(across(tick, span))
            align = "left" if x < LEFT + 30 else "right" if x > RIGHT - 30 else "center"
            self.text(x, y + 24, pattern.format(tick), GREY, 26, align)

    def finished(self, description: str) -> Chart:
        return finished(self._drawn, description)


@contextmanager
def sheet(height: int) -> Iterator[Sheet]:
    with figure(height) as drawn:
        yield Sheet(drawn, height)


def across(values: ArrayLike, span: tuple[float, float]) -> Floats:
    """Where values lie on an axis that runs from margin to margin."""
    return np.asarray(np.interp(np.asarray(values, dtype=np.float64), span, (LEFT, RIGHT)))


def fitted(name: str, room: int) -> str:
    """A learner's name for something, without what the font can't draw, and cut to so many pixels."""
    font = get_font(style.FONT)
    text = "".join(char if font.get_char_index(ord(char)) else "□" for char in name)
    width = round(_RULER.getlength(text))
    return text if width <= room else text[: len(text) * room // width - 1] + "…"
