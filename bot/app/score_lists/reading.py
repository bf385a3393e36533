"""From a file's bytes to its scores."""

from bot.app.score_lists.results import LARGEST_FILE, BadList, Column, ScoreList
from bot.app.typed import parse_score
from engine.refusal import Refusal


def read_scores(
    data: bytes, max_score: float | None, *, extra_credit: float = 0.0, column: str | None = None
) -> ScoreList:
    """One score a line."""
    if len(data) > LARGEST_FILE:
        raise Refusal(BadList.TOO_LARGE, limit=LARGEST_FILE)
    only, scores = Column("A", None), []
    for row, line in enumerate(data.decode(errors="replace").splitlines(), 1):
        try:
            if line.strip():
                scores.append(parse_score(line, max_score or 100, extra_credit))
        except Refusal:
            raise Refusal(BadList.NOT_A_SCORE, row=row, column=only) from None
    if not scores:
        raise Refusal(BadList.NO_SCORES)
    return ScoreList(tuple(scores), (only,), (), None)
