"""The two languages, and how figures are written. English is in the code, and Korean in each `ko.po`."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from engine.errors import N_ as N_

if TYPE_CHECKING:  # it imports numpy, which --help does without
    from engine.results import Range

LANGUAGES = ("en", "ko")
FEATURES = Path(__file__).parents[1]

# Our own **bold** and `code` become control characters before any value is filled in.
# Front ends style those and nothing else, so whatever a user typed stays plain text.
BOLD, CODE, MENTION = "\x02", "\x03", "\x04"


@cache
def catalogue(language: str) -> dict[str, str]:
    """Translations by English text; one with a context is under `context|text`."""
    if language == "en":
        return {}
    from babel.messages.pofile import read_po  # slow to import, and English needs none of it

    translations = {}
    for path in sorted(FEATURES.glob(f"*/{language}.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                english, translated = (
                    text if isinstance(text, str) else text[0] for text in (message.id, message.string or "")
                )
                translations[f"{message.context}|{english}" if message.context else english] = translated
    return translations


class Words:
    """Called `_` wherever it is used: `_("Top {share}%", share=8)`."""

    def __init__(self, locale: str) -> None:
        self.language = locale[:2].lower() if locale[:2].lower() in LANGUAGES else "en"
        self._catalogue = catalogue(self.language)

    def __reduce__(self) -> tuple[type["Words"], tuple[str]]:
        return Words, (self.language,)  # another process has its own catalogue

    def __hash__(self) -> int:
        return hash(self.language)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words) and other.language == self.language

    def __call__(self, text: str, /, **values: object) -> str:
        return _filled(self._catalogue.get(text, text), values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """`count` is filled in too. Korean has one form for both."""
        return _filled(self._catalogue.get(one, one if count == 1 else many), {"count": count, **values})


def _filled(template: str, values: dict[str, object]) -> str:
    for name, value in values.items():
        if isinstance(value, float):
            values[name] = number(value)
    return template.replace("**", BOLD).replace("`", CODE).format_map(values)


def bold(text: str) -> str:
    return f"{BOLD}{text}{BOLD}"


def code(text: str) -> str:
    """For our own text only: Discord can't escape anything inside code."""
    return f"{CODE}{text}{CODE}"


def mention(kind: Literal["@&", "#"], discord_id: int) -> str:
    """A role or a channel, which Discord shows by name."""
    return f"{MENTION}{kind}{discord_id}{MENTION}"


def unstyled(text: str) -> str:
    return text.replace(BOLD, "").replace(CODE, "")


def quoted(typed: object) -> str:
    """A user's text, made fit to repeat."""
    text = "".join(char if char.isprintable() else " " for char in str(typed)[:41])
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def dotted(parts: Iterable[str]) -> str:
    """Joins the parts that aren't empty."""
    return " · ".join(filter(None, parts))


def bulleted(lines: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"• {line}" for line in lines if line)


def number(value: float, decimals: int = 4) -> str:
    """Without trailing zeros or an exponent."""
    text = f"{value:z.{decimals}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def decimals_for(max_score: float) -> int:
    """An estimated score is given to about a hundredth of the maximum. More digits would be noise."""
    return 0 if max_score > 50 else 1 if max_score > 5 else 2


def points(value: float, max_score: float, finer: int = 0) -> str:
    return number(value, decimals_for(max_score) + finer)


def percent(value: float) -> str:
    """An estimated percentage, which never claims to be 0 or 100."""
    return number(min(max(value, 0.1), 99.9), 0 if 1 <= value <= 99 else 1)


def chance(probability: float) -> str:
    """A probability as a percentage, which never claims certainty."""
    return "<1%" if probability <= 0.005 else ">99%" if probability >= 0.995 else f"{probability:.0%}"


def points_in_range(score: "Range", max_score: float, finer: int = 0) -> str:
    """`91 (86–96)`, or just `91.5` where there is no doubt."""
    if score.low == score.high:
        return bold(number(score.estimate, 2))
    middle, low, high = (points(value, max_score, finer) for value in (score.estimate, score.low, score.high))
    to = " ~ " if score.low < 0 else "–"  # a dash would be lost among minus signs
    return bold(middle) + ("" if low == high else f" ({low}{to}{high})")


def translated(text: str, language: str, *, is_name: bool) -> str | None:
    """For Discord's command picker. Names are in the catalogues under the context `name`."""
    return catalogue(language).get(f"name|{text}" if is_name else text)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def listed(items: list[str], most: int) -> str:
    """The first few, and how many more there are."""
    return ", ".join(items[:most]) + (f" (+{len(items) - most})" if len(items) > most else "")
