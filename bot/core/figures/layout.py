"""A post as plain lines, in which each value follows its name: no markdown, tables or lists of names."""

import re
from collections.abc import Iterator

from bot.core.figures.phrases import NAMES, START
from bot.core.typed import NUMBER, plain_signs

_STRUCK = re.compile(r"~~([^~\n]{1,200})~~")
_MARKUP = re.compile(r"https?://\S+|<(?:[@#][!&]?|t:|a?:\w{1,32}:)[0-9]+(?::\w)?>|:[a-z_]{2,32}:|\*\*|`|\|\|")
_EMPHASIS = re.compile(r"(?<![\w*])(\*|__?)(?=[^\s_*])([^\n*_]{1,200})(?<! )\1(?![a-zA-Z_*])")
_TITLE = re.compile(r"#{1,3} .*|\*\*[^*]*\*\*|__[^_]*__|\[[^]]*\]|【[^】]*】")
_BULLET = re.compile(r"^(?:>+ |#+ |-# )*(?:([-*•·▶※]|[0-9]{1,2}[.)]) )?")
_RULE = re.compile(r"[-|:+= ]{3,}")

_NAME = rf"(?:{'|'.join(NAMES.values())}|mode|variance|최빈값|분산|[0-9]{{1,2}}th percentile)(?![a-z])"
_HEADER = re.compile(
    rf"(?:{_NAME}|(?:[0-9] ?)?(?:등급 ?)?컷|[0-9]등급|(?-i:[A-F])"
    r"|[0-9]+ ?[-~] ?[0-9]+점?|[0-9]+0점대)(?: ?\(\w+\))?",
    re.I,
)
_WORD = re.compile(rf"{_HEADER.pattern}(?![^ ,])|[^ ,]+", re.IGNORECASE)
_TERM = re.compile(
    rf"{START}(?!(?<=[0-9] )students|full marks)(?P<name>{_NAME})"
    r"|(?<![a-z0-9.])[0-9]+(?:\.[0-9]+)?(?![0-9a-z])[%점명]?",
    re.I,
)
_BETWEEN_TERMS = re.compile(r"(?:[\s,/|&:=()·와과은는]|and|the|were|are|각각|및){1,12}", re.IGNORECASE)
_RANGE = re.compile(rf"(?:scores ranged? from|\brange:) ({NUMBER}) ?(?:to|-|~) ?({NUMBER})", re.IGNORECASE)
# A comma or slash that starts the next figure is no part of a number: `75,2컷 68`, but not `1,2컷`.
_NEXT_FIGURE = re.compile(r"(?<![0-9][,/][0-9])(?<!^1)(?<!\s1)[,/] ?(?=[0-9] ?(?:컷|등급))")


def plain_text(post: str) -> tuple[str, list[str]]:
    """And what its writer struck out."""
    bare = _EMPHASIS.sub(r"\2", _STRUCK.sub("", post))
    lines = [_plain_line(line) for line in bare.splitlines() if not _RULE.fullmatch(line)]
    text = _paired(_NEXT_FIGURE.sub("; ", "\n".join(_without_tables(lines))))
    return _RANGE.sub(r"lowest: \1, highest: \2", text), _STRUCK.findall(post)


def _plain_line(line: str) -> str:
    """A title ends in a colon, and an item of a list starts with a bullet."""
    plain = plain_signs(_MARKUP.sub("", line.strip(" ").replace("\t", " | ")))
    plain = _BULLET.sub(lambda found: "• " if found[1] else "", plain)
    return f"{plain}:" if _TITLE.fullmatch(line.strip()) and not plain.endswith(":") else plain


def _without_tables(lines: list[str]) -> list[str]:
    """Each row under a header becomes `Section 2, Mean: 70, SD: 12`."""
    header: list[str] = []
    written, header_at = list(lines), 0
    for at, line in enumerate(lines):
        cells = _cells(line)
        names = sum(bool(_HEADER.fullmatch(cell)) for cell in cells)
        values = sum(bool(re.match(r"-?[0-9]", cell)) and not _HEADER.fullmatch(cell) for cell in cells)
        spare = len(cells) - len(header)
        if header and values > names and (spare == 0 or (spare > 0 and not cells[spare - 1][:1].isdigit())):
            pairs = zip(header, cells[spare:], strict=True)
            row = (f"{name}{':' * bool(_HEADER.fullmatch(name))} {cell}" for name, cell in pairs)
            written[header_at], written[at] = "", " ".join([*cells[:spare], ", ".join(row)]).strip()
        elif not values and names >= (1 if "|" in line else 2) and 2 * names >= len(cells) - 1 > 0:
            header, header_at = cells, at
        else:
            header = []
    return written


def _cells(line: str) -> list[str]:
    line = line.removesuffix(":")
    return [cell.strip() for cell in line.strip("|").split("|")] if "|" in line else _WORD.findall(line)


def _paired(text: str) -> str:
    """`mean/sd: 52, 18`, and values on lines of their own, as `mean: 52, sd: 18`."""
    for run in reversed(list(_runs(text))):
        shape = "".join("n" if term["name"] else "v" for term in run)
        if re.fullmatch("(vn){2,}", shape) and _is_whole_clause(text, run):
            groups = [(run[1::2], run[::2])]
        else:
            groups = [
                (run[slice(*found.span(1))], run[slice(*found.span(2))])
                for found in re.finditer("(n+)(v+)", shape)
            ]
        for names, values in reversed(groups):
            start, end = min(names[0].start(), values[0].start()), max(names[-1].end(), values[-1].end())
            text = text[:start] + _pairs(text, names, values, text[start:end]) + text[end:]
    return text


def _is_whole_clause(text: str, run: list[re.Match[str]]) -> bool:
    """`68 mean, 70 median` is one, and `Exam 2: mean 68, median was 70` has none."""
    before, after = text[: run[0].start()].rstrip(" "), text[run[-1].end() :]
    return before[-1:] in "\n:•.," and after[:1] in "\n." and ":" not in text[run[0].start() : run[-1].end()]


def _pairs(text: str, names: list[re.Match[str]], values: list[re.Match[str]], written: str) -> str:
    if len(names) == 1:
        stands_alone = re.match(r"(?:/[0-9.]+)?(?:\n|$)", text[values[0].end() :])
        return re.sub(r":?\n+", ": ", written, count=1) if stands_alone and len(values) == 1 else written
    if len(names) == len(values):
        return ", ".join(f"{name[0]}: {value[0]}" for name, value in zip(names, values, strict=True))
    # Which value is whose can't be told, so the last name mustn't take the first.
    is_list = re.search(r"[/&·와과및]|and", text[names[-2].end() : names[-1].start()]) or len(values) > 2
    split = names[-1].end() - names[0].start()
    return f"{written[:split]} …{written[split:]}" if is_list else written


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Names and numbers with nothing but punctuation between them."""
    run: list[re.Match[str]] = []
    for term in _TERM.finditer(text):
        if run and not _BETWEEN_TERMS.fullmatch(text, run[-1].end(), term.start()):
            yield run
            run = []
        run.append(term)
    yield run
