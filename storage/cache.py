"""What has been worked out from stored data, kept where deleting that data can reach it."""

from collections.abc import Callable
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")
MOST_EXAMS = 128  # at about 0.3 MB each. A page of /me needs 16, and those of its courses


class Cache:
    """For each exam, only the latest result of each purpose, so that no earlier snapshot stays in memory."""

    def __init__(self) -> None:
        self._exams: LRUCache[tuple[int, str], dict[str, tuple[object, Any]]] = LRUCache(MOST_EXAMS)

    def get(self, server_id: int, exam_id: str, purpose: str, source: object, compute: Callable[[], T]) -> T:
        """`compute` runs again only once `source`, all that it depends on, has changed."""
        results = self._exams.setdefault((server_id, exam_id), {})
        if purpose not in results or results[purpose][0] != source:
            results[purpose] = source, compute()
        result: T = results[purpose][1]
        return result

    def forget(self, server_id: int, exam_id: str | None = None) -> None:
        """One exam's results, or the whole server's."""
        for server, exam in list(self._exams):
            if server == server_id and exam_id in (None, exam):
                del self._exams[server, exam]
