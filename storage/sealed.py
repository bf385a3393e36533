"""A table of encrypted records."""

from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from storage.database import File, faults_refused
from storage.vault import Vault

T = TypeVar("T")
ONLY = b""  # the key in a table that holds one record


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


class SealedTable(Generic[T]):
    def __init__(self, file: File, name: str, kind: type[T], vault: Vault) -> None:
        self._file, self._name, self._vault = file, name, vault
        self._kind: Any = kind
        self._place = f"{file.path.parent.name}/{file.path.name}/{name}/".encode()
        self._last: tuple[bytes, T] | None = None

    def get(self, key: bytes = ONLY) -> T | None:
        """An unchanged record comes back as the same object, so a large one is decoded only once."""
        found = self._file.execute(f"SELECT sealed FROM {self._name} WHERE key = ?", key)
        if not found:
            return None
        if self._last is None or self._last[0] != found[0][0]:
            self._last = found[0][0], self._unseal(key, found[0][0])
        return self._last[1]

    def all(self) -> dict[bytes, T]:
        rows = self._file.execute(f"SELECT key, sealed FROM {self._name}")
        return {key: self._unseal(key, sealed) for key, sealed in rows}

    def put(self, record: T, key: bytes = ONLY) -> None:
        sealed = self._vault.seal(_adapter(self._kind).dump_json(record), self._place + key)
        self._file.execute(f"INSERT OR REPLACE INTO {self._name} VALUES (?, ?)", key, sealed)
        self._last = sealed, record

    def delete(self, key: bytes = ONLY) -> None:
        self._file.execute(f"DELETE FROM {self._name} WHERE key = ?", key)
        self._last = None

    def delete_starting(self, prefix: bytes) -> None:
        self._file.execute(f"DELETE FROM {self._name} WHERE substr(key, 1, ?) = ?", len(prefix), prefix)
        self._last = None

    def _unseal(self, key: bytes, sealed: bytes) -> T:
        with faults_refused(self._file.path):
            record: T = _adapter(self._kind).validate_json(self._vault.unseal(sealed, self._place + key))
        return record
