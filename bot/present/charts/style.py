"""The look that all charts share."""

import numpy as np
import pylopdf_fonts_ko

WIDTH, HEIGHT = 900, 500
FONT = pylopdf_fonts_ko.sans_path()  # has Hangul, whatever the host has installed

INK = (31, 41, 55)
GREY = (107, 114, 128)
# From the best grade to the last. No red: being last is not an alarm.
_GRADE_STOPS = np.array([(109, 40, 217), (37, 99, 235), (13, 148, 136), (101, 163, 13), (217, 119, 6)])


def grade_colours(count: int) -> list[tuple[int, int, int]]:
    at, stops = np.linspace(0, 1, count), np.linspace(0, 1, len(_GRADE_STOPS))
    red, green, blue = (
        np.interp(at, stops, channel).round().astype(int).tolist() for channel in _GRADE_STOPS.T
    )
    return list(zip(red, green, blue, strict=True))
