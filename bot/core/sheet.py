"""Shapes and labels placed in pixels from the top left, for the charts that are drawn now and then.

matplotlib draws them without axes, at a fraction of its usual cost. It is slow to import, and most terminal
commands draw nothing, so it is imported where it is used.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from bot.core import canvas
from bot.core.report import Chart
from engine.results import Floats

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def hex_colour(colour: tuple[int, int, int]) -> str:
    return f"#{bytes(colour).hex()}"


DPI = 72  # so that sizes in points are sizes in pixels
LEFT, RIGHT = 30, canvas.WIDTH - 30
INK, GREY, PALE = hex_colour(canvas.INK), hex_colour(canvas.GREY), "#d1d5db"
BLUE, ORANGE, WHITE = "#2563eb", "#d9600a", "#ffffff"
_one_at_a_time = Lock()  # matplotlib's caches are not thread-safe


class Sheet:
    """One chart. Get it from `sheet`."""

    def __init__(self, drawn: "Figure", height: int) -> None:
        from matplotlib.transforms import Affine2D

        self._drawn, self._pixels = drawn, Affine2D().scale(1, -1).translate(0, height)

    def text(
        self, x: float, y: float, text: str, colour: str = INK, size: int = 28, ha: str = "left"
    ) -> None:
        """`y` is the middle of the line."""
        self._drawn.text(x, y + 0.36 * size, text, color=colour, size=size, ha=ha, transform=self._pixels)

    def line(self, x: ArrayLike, y: ArrayLike, colour: str, width: float = 4, **look: Any) -> None:
        from matplotlib.lines import Line2D

        self._drawn.add_artist(Line2D(x, y, color=colour, linewidth=width, transform=self._pixels, **look))

    def dots(self, x: ArrayLike, y: ArrayLike, colour: str, size: float) -> None:
        self.line(x, y, colour, 0, marker="o", markersize=size, markeredgewidth=0)

    def shape(self, corners: ArrayLike, colour: str, alpha: float = 1) -> None:
        from matplotlib.patches import Polygon

        self._drawn.add_artist(Polygon(corners, color=colour, alpha=alpha, lw=0, transform=self._pixels))

    def area(self, x: ArrayLike, y: ArrayLike, floor: float, colour: str, alpha: float = 1) -> None:
        """Fills between a curve and a floor."""
        top = np.column_stack((x, y))
        self.shape(np.vstack((top, (top[-1, 0], floor), (top[0, 0], floor))), colour, alpha)

    def box(self, x: float, y: float, width: float, height: float, colour: str, alpha: float = 1) -> None:
        self.area((x, x + width), (y, y), y + height, colour, alpha)

    def key(self, x: float, y: float, text: str, colour: str) -> None:
        self.dots([x + 11], [y], colour, 22)
        self.text(x + 32, y, text, colour)

    def axis(self, y: float, span: tuple[float, float], pattern: str, *, whole: bool = False) -> None:
        self.line((LEFT, RIGHT), (y, y), GREY, 2)
        for tick in round_figures(span, 5 if span[1] < 100_000 else 3, whole=whole):
            x = float(across(tick, span))
            align = "left" if x < LEFT + 30 else "right" if x > RIGHT - 30 else "center"
            self.text(x, y + 24, pattern.format(tick), GREY, 26, align)

    def finished(self, description: str) -> Chart:
        from matplotlib.backends.backend_agg import FigureCanvasAgg

        pixels, size = FigureCanvasAgg(self._drawn).print_to_buffer()  # type: ignore[no-untyped-call]
        buffer = BytesIO()
        Image.frombytes("RGBA", size, pixels).convert("RGB").save(buffer, "png", compress_level=2)
        return Chart(buffer.getvalue(), description)


def across(values: ArrayLike, span: tuple[float, float]) -> Floats:
    """Where values lie on an axis that runs from margin to margin."""
    return np.asarray(np.interp(np.asarray(values, dtype=np.float64), span, (LEFT, RIGHT)))


def fitted(name: str, room: int) -> str:
    """A learner's name for something, without what the font can't draw, and cut to so many pixels."""
    from matplotlib.font_manager import get_font

    font = get_font(canvas.FONT)
    text = "".join(char if font.get_char_index(ord(char)) else "□" for char in name)
    width = round(canvas.font(28).getlength(text))
    return text if width <= room else text[: len(text) * room // width - 1] + "…"


def round_figures(span: tuple[float, float], most: int, *, whole: bool = False) -> list[float]:
    """Ticks for an axis."""
    from matplotlib.ticker import MaxNLocator

    ticks = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole).tick_values(*span)
    return [tick + 0.0 for tick in ticks if span[0] <= tick <= span[1]]


@contextmanager
def sheet(height: int) -> Iterator[Sheet]:
    """Draw, and call `finished`, inside the block."""
    with _one_at_a_time:
        _set_up()
        from matplotlib.figure import Figure

        yield Sheet(Figure(figsize=(canvas.WIDTH / DPI, height / DPI), dpi=DPI), height)


def warm_up() -> None:
    """The first chart is slow, so a bot draws one before anyone is waiting."""
    with sheet(canvas.HEIGHT) as drawn:
        drawn.axis(0, (0, 1), "{}")
        drawn.finished("")


@cache
def _set_up() -> None:
    import matplotlib
    from matplotlib import font_manager

    font_manager.fontManager.addfont(canvas.FONT)
    matplotlib.rcdefaults()
    matplotlib.rcParams["font.family"] = [
        font_manager.FontProperties(fname=canvas.FONT).get_name(),
        "DejaVu Sans",
    ]
    matplotlib.rcParams["text.parse_math"] = False  # a label such as $x$ stays text
