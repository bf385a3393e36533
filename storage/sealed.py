"""A table of encrypted records."""

from functools import cache
from typing import Any, Generic, TypeVar

from cryptography.exceptions import InvalidTag
from pydantic import ConfigDict, TypeAdapter

from storage.database import File
from storage.errors import DamagedRows
from storage.records import KEYS
from storage.vault import Vault

T = TypeVar("T")
_FORMAT = ConfigDict(alias_generator=KEYS.__getitem__, serialize_by_alias=True)
ONLY = b""  # the key in a table that holds one record


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind | None, config=_FORMAT)  # pydantic takes no configuration for a bare dataclass


class SealedTable(Generic[T]):
    """Records of one kind by key, each encrypted for its place."""

    def __init__(self, file: File, name: str, kind: type[T], vault: Vault) -> None:
        self._file, self.name, self._vault = file, name, vault
        self._kind: Any = kind
        self._place = f"{file.path.parent.name}/{file.path.name}/{name}/".encode()
        self._last: tuple[bytes, T] | None = None

    def get(self, key: bytes = ONLY, *, if_damaged: T | None = None) -> T | None:
        """An unchanged record comes back as the same object, so a large one is decoded only once.

        A damaged one is refused, unless `if_damaged` stands in for it.
        """
        found = self._file.execute(f"SELECT sealed FROM {self.name} WHERE key = ?", key)
        if not found:
            return None
        if self._last is None or self._last[0] != found[0][0]:
            if (record := self._unseal(key, found[0][0])) is None:
                if if_damaged is None:
                    raise DamagedRows(self._file.path, rows=self.name)
                return if_damaged
            self._last = found[0][0], record
        return self._last[1]

    def all(self) -> dict[bytes, T]:
        """Without the damaged records, so that one of them blocks none of the others."""
        return {key: record for key, record in self._records().items() if record is not None}

    def damaged(self) -> list[bytes]:
        return [key for key, record in self._records().items() if record is None]

    def put(self, record: T, key: bytes = ONLY) -> None:
        sealed = self._vault.seal(_adapter(self._kind).dump_json(record), self._place + key)
        self._file.execute(f"INSERT OR REPLACE INTO {self.name} VALUES (?, ?)", key, sealed)
        self._last = sealed, record

    def delete(self, key: bytes = ONLY) -> None:
        self._file.execute(f"DELETE FROM {self.name} WHERE key = ?", key)
        self._last = None

    def delete_starting(self, prefix: bytes) -> None:
        self._file.execute(f"DELETE FROM {self.name} WHERE substr(key, 1, ?) = ?", len(prefix), prefix)
        self._last = None

    def _records(self) -> dict[bytes, T | None]:
        # The casts are for a flipped bit that has changed a value's type.
        rows = self._file.execute(f"SELECT CAST(key AS BLOB), CAST(sealed AS BLOB) FROM {self.name}")
        return {key: self._unseal(key, sealed) for key, sealed in rows}

    def _unseal(self, key: bytes, sealed: bytes) -> T | None:
        try:
            json = self._vault.unseal(sealed, self._place + key)
        except (InvalidTag, TypeError, ValueError):
            return None
        record: T = _adapter(self._kind).validate_json(json)
        return record
