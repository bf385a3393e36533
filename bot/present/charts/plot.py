"""matplotlib, set up for the charts that are drawn now and then. It is imported on first use."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from threading import Lock
from typing import TYPE_CHECKING

from PIL import Image

from bot.present.charts.style import FONT, GREY, HEIGHT, INK, WIDTH
from bot.present.report import Chart

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DPI = 72  # so that sizes in points are sizes in pixels
_one_at_a_time = Lock()  # matplotlib's caches are not thread-safe


def hex_colour(colour: tuple[int, int, int]) -> str:
    return f"#{bytes(colour).hex()}"


@cache
def _set_up() -> None:
    import matplotlib
    from matplotlib import font_manager

    font_manager.fontManager.addfont(FONT)
    ink, grey = hex_colour(INK), hex_colour(GREY)
    matplotlib.rcdefaults()
    matplotlib.rcParams.update({
        "font.family": [font_manager.FontProperties(fname=FONT).get_name(), "DejaVu Sans"],
        "font.size": 26,
        "text.parse_math": False,  # a label such as $x$ stays text
        "text.color": ink,
        "axes.labelcolor": ink,
        "axes.edgecolor": grey,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": 28,
        "xtick.color": ink,
        "ytick.color": ink,
        "lines.linewidth": 4,
        "legend.frameon": False,
    })  # fmt: skip


@contextmanager
def figure(height: int = HEIGHT) -> Iterator["Figure"]:
    """Draw, and call `finished`, inside the block. Margins are set by hand: automatic ones draw twice."""
    with _one_at_a_time:
        _set_up()
        from matplotlib.figure import Figure

        yield Figure(figsize=(WIDTH / DPI, height / DPI), dpi=DPI)


def finished(drawn: "Figure", description: str) -> Chart:
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    pixels, size = FigureCanvasAgg(drawn).print_to_buffer()  # type: ignore[no-untyped-call]
    buffer = BytesIO()
    Image.frombytes("RGBA", size, pixels).convert("RGB").save(buffer, "png", compress_level=2)
    return Chart(buffer.getvalue(), description)


def warm_up() -> None:
    """The first chart is slow, so a bot draws one before anyone is waiting."""
    with figure() as drawn:
        drawn.add_subplot()
        finished(drawn, "")
