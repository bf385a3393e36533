"""A palette canvas, for the charts that are drawn afresh for every member. `sheet` draws the others.

A pixel is one of 16 inks at one of 16 strengths over white. That gives smooth edges in a single byte,
which is what makes drawing and PNG encoding many times quicker than a plotting library's.
Charts are 900 px wide. Discord shows them at about 400, so no text is smaller than 24 px.
"""

import struct
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pylopdf_fonts_ko
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 900, 500
FONT = pylopdf_fonts_ko.sans_path()  # has Hangul, whatever the host has installed
INK = (31, 41, 55)
GREY = (107, 114, 128)
# From the best grade to the last. No red: being last is not an alarm.
_GRADE_STOPS = np.array([(109, 40, 217), (37, 99, 235), (13, 148, 136), (101, 163, 13), (217, 119, 6)])
GAP = 10  # between labels
FULL = 15  # the greatest strength
Strengths = NDArray[np.uint8]
Colours = tuple[tuple[int, int, int], ...]


@lru_cache
def grade_colours(count: int) -> Colours:
    """From the best grade to the last."""
    at, stops = np.linspace(0, 1, count), np.linspace(0, 1, len(_GRADE_STOPS))
    red, green, blue = (
        np.interp(at, stops, channel).round().astype(int).tolist() for channel in _GRADE_STOPS.T
    )
    return tuple(zip(red, green, blue, strict=True))


def _strengths(grey: Image.Image) -> Strengths:
    return np.asarray(np.asarray(grey) >> 4)


@lru_cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def lettering(text: str, size: int, *, heavy: bool = False) -> Strengths:
    image = Image.new("L", (int(font(size).getlength(text)) + 4, round(size * 1.4)))
    middle = (image.width / 2, image.height / 2 - size * 0.05)
    ImageDraw.Draw(image).text(middle, text, 255, font(size), anchor="mm", stroke_width=0.6 if heavy else 0)
    return _strengths(image)


def pill(text: str, size: int) -> Strengths:
    """White text on a rounded label."""
    # Cached character by character, so that no member's score is kept.
    characters = [lettering(char, size, heavy=True)[:, 1:-2] for char in text]
    letters = np.hstack(characters)
    label = _rounded(len(letters) + 10, letters.shape[1] + 36).copy()
    label[5:-5, 18:-18] -= letters
    return label


@lru_cache
def _rounded(height: int, width: int) -> Strengths:
    large = Image.new("L", (4 * width, 4 * height))
    ImageDraw.Draw(large).rounded_rectangle((0, 0, large.width - 1, large.height - 1), large.height // 2, 255)
    return _strengths(large.reduce(4))


@lru_cache
def _palette(inks: Colours) -> bytes:
    strength = np.arange(FULL + 1)[:, None] / FULL
    return bytes(np.round(255 - strength * (255 - np.array(inks)[:, None])).astype(np.uint8))


class Canvas:
    """One chart, in at most 16 colours. Later paint covers earlier paint."""

    def __init__(self, inks: Colours) -> None:
        self._inks = inks
        self._rows = np.zeros((HEIGHT, 1 + WIDTH), np.uint8)  # in a PNG, each starts with "no filter"
        self._pixels = self._rows[:, 1:]

    def paint(self, x: int, y: int, strengths: Strengths, ink: int | NDArray[np.uint8]) -> None:
        """Covers a rectangle from its top left. `ink` is one for all of it, or one for each column."""
        height, width = strengths.shape
        np.add(strengths, ink * (FULL + 1), out=self._pixels[y : y + height, x : x + width])

    def paint_centred(self, x: float, y: int, strengths: Strengths, ink: int) -> None:
        """Moved sideways if need be, to stay on the canvas."""
        width = strengths.shape[1]
        self.paint(min(max(round(x - width / 2), 0), WIDTH - width), y, strengths, ink)

    def paint_dashes(self, x: float, top: int, count: int, dash: int, ink: int) -> None:
        """A line downwards, three pixels wide."""
        left = min(max(round(x - 1.5), 0), WIDTH - 3)
        self._pixels[top + np.flatnonzero(np.arange(2 * dash * count) // dash % 2 == 0), left : left + 3] = (
            ink * (FULL + 1) + FULL
        )

    def paint_ticks(self, ticks: Iterable[tuple[float, int, Strengths, int]]) -> None:
        """Each as for `paint_centred`. One that would collide with an earlier one is left out."""
        taken: list[tuple[float, int]] = []
        for x, y, letters, ink in ticks:
            if all(abs(x - other) >= (letters.shape[1] + width) / 2 + GAP for other, width in taken):
                taken.append((x, letters.shape[1]))
                self.paint_centred(x, y, letters, ink)

    def png(self) -> bytes:
        """Packed here, since ISA-L deflates it over ten times sooner than Pillow can."""
        chunks = (
            b"IHDR" + struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 3, 0, 0, 0),  # 8 bits, from a palette
            b"PLTE" + _palette(self._inks),
            b"IDAT" + isal_zlib.compress(self._rows.data, 1),
            b"IEND",
        )
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            (len(chunk) - 4).to_bytes(4) + chunk + isal_zlib.crc32(chunk).to_bytes(4) for chunk in chunks
        )
