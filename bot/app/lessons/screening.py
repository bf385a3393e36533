"""/bayes test"""

import math
import re
import struct
from base64 import b64decode, b64encode
from dataclasses import astuple, dataclass, replace
from typing import Literal

from bot.app.lessons.inputs import BadLesson, parse_rate
from bot.app.typed import tidy
from engine.lessons.screening import Matrix, Screening, Step
from engine.refusal import Refusal

MOST_RESULTS = 5000
MOST_IN_A_BUTTON = 200  # results: with the rates, they fill a button's id
FALSE_ALARM_RATES = (0.001, 0.01, 0.05, 0.1, 0.3)

Preset = Literal["accurate", "noisy", "rare", "outbreak"]
# All made up.
PRESETS: dict[Preset, Screening] = {
    "accurate": Screening(0.1, 0.99, 0.01),
    "noisy": Screening(0.1, 0.99, 0.1),
    "rare": Screening(0.001, 0.99, 0.01),
    "outbreak": Screening(0.4, 0.7, 0.02),
}
_RATES = struct.Struct("<3d")


@dataclass(frozen=True)
class ScreeningLesson:
    test: Screening
    steps: tuple[Step, ...]
    crowd: int
    people: Matrix
    precisions: dict[float, float | None]  # by false-positive rate, the test's own among them

    def packed(self, *more: bool) -> str:
        """This lesson with more results, short enough for a button: the exact rates, and a bit a result."""
        results = [*(step.positive for step in self.steps), *more]
        bits = int("1" + "".join(str(int(positive)) for positive in results), 2)  # the 1 marks the start
        return b64encode(_RATES.pack(*astuple(self.test)) + bits.to_bytes(len(results) // 8 + 1)).decode()


def lesson(
    prevalence: str = "",
    sensitivity: str = "",
    false_positive: str = "",
    specificity: str = "",
    results: str = "",
    preset: Preset = "accurate",
) -> ScreeningLesson:
    typed = {"prevalence": prevalence, "sensitivity": sensitivity, "false_positive": false_positive}
    rates = {option: parse_rate(text, option) for option, text in typed.items() if text}
    if specificity:
        implied = round(1 - parse_rate(specificity, "specificity"), 15)  # so that 1 − 0.99 is 0.01
        if not math.isclose(rates.setdefault("false_positive", implied), implied, rel_tol=1e-6):
            raise Refusal(BadLesson.TWO_ERROR_RATES)
    return _lesson(replace(PRESETS[preset], **rates), _parse_results(results or "+"))


def unpacked(packed: str) -> ScreeningLesson:
    data = b64decode(packed)
    bits = f"{int.from_bytes(data[_RATES.size :]):b}"[1:]
    return _lesson(Screening(*_RATES.unpack_from(data)), [bit == "1" for bit in bits])


def _lesson(test: Screening, results: list[bool]) -> ScreeningLesson:
    rates = sorted({*FALSE_ALARM_RATES, test.false_positive})
    precisions = {rate: replace(test, false_positive=rate).shares.precision for rate in rates}
    return ScreeningLesson(test, test.steps(results), test.crowd, test.among(test.crowd), precisions)


def _parse_results(text: str) -> list[bool]:
    signs = re.sub(r"[\s,]", "", tidy(text).lower())
    signs = re.sub("negative|음성?|[−–]", "-", re.sub("positive|양성?", "+", signs))
    if len(signs) > MOST_RESULTS:
        raise Refusal(BadLesson.TOO_MANY_RESULTS, most=MOST_RESULTS)
    if not re.fullmatch("[+-]+", signs):
        raise Refusal(BadLesson.NOT_RESULTS, text=text)
    return [sign == "+" for sign in signs]
