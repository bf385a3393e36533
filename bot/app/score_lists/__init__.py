"""Score lists as people keep them: a file's bytes in, its scores out."""

from bot.app.score_lists.reading import read_scores
from bot.app.score_lists.results import LARGEST_FILE, MOST_ROWS, BadList, Column, ScoreList, Skipped, Why

__all__ = ["LARGEST_FILE", "MOST_ROWS", "BadList", "Column", "ScoreList", "Skipped", "Why", "read_scores"]
