"""The host's settings, from the environment or `.env`, and the secret."""

import os
import secrets
from enum import auto
from pathlib import Path

from filelock import FileLock
from platformdirs import user_config_path, user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from engine.refusal import Cause, Refusal
from storage.database import faults_refused
from storage.store import Shard, Store, server_folders
from storage.vault import Vault


class BadSetup(Cause):
    NO_TOKEN = auto()
    TOKEN_REJECTED = auto()
    UNREACHABLE = auto()
    SETTING = auto()
    ENV_FILE = auto()
    SECRET_MISSING = auto()
    SECRET_IN_DATA = auto()
    OPEN_TO_OTHERS = auto()
    NO_FONT = auto()


class Settings(BaseSettings):
    # utf-8-sig, because Windows editors put a byte-order mark before the first name.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    gradecut_secret: SecretStr | None = None
    # A subfolder, because on macOS and Windows the data and configuration folders are one and the same.
    gradecut_data_dir: Path = Field(
        default_factory=lambda: user_data_path("gradecut", appauthor=False) / "data"
    )
    gradecut_shard_id: int = Field(default=0, ge=0)
    gradecut_shard_count: int = Field(default=1, ge=1)

    @property
    def data(self) -> Path:
        return self.gradecut_data_dir.expanduser().resolve()

    def token(self) -> str:
        if self.discord_token is None:
            raise Refusal(BadSetup.NO_TOKEN)
        return self.discord_token.get_secret_value().strip()

    def vault(self) -> Vault:
        return Vault(
            self.gradecut_secret.get_secret_value() if self.gradecut_secret else self._stored_secret()
        )

    def store(self) -> Store:
        return Store(self.data, self.vault(), Shard(self.gradecut_shard_id, self.gradecut_shard_count))

    def _stored_secret(self) -> str:
        path = secret_path()
        if path.is_relative_to(self.data):
            raise Refusal(BadSetup.SECRET_IN_DATA, path=path)
        with faults_refused(path):
            if not path.exists():
                if server_folders(self.data):
                    raise Refusal(BadSetup.SECRET_MISSING, path=path, data=self.data)
                _generate_secret(path)
            return path.read_text("utf-8").strip()


def load_settings() -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        raise Refusal(BadSetup.SETTING, setting=str(error.errors()[0]["loc"][0]).upper()) from None
    except (UnicodeError, OSError):
        raise Refusal(BadSetup.ENV_FILE) from None
    if settings.gradecut_shard_id >= settings.gradecut_shard_count:
        raise Refusal(BadSetup.SETTING, setting="GRADECUT_SHARD_ID")
    return settings


def secret_path() -> Path:
    return user_config_path("gradecut", appauthor=False).resolve() / "secret"


def _generate_secret(path: Path) -> None:
    """Once, even if two shards start together, and on disk before anything is encrypted with it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock"), mode=0o600):
        if not path.exists():
            draft = path.with_suffix(".draft")
            draft.touch(mode=0o600)
            with draft.open("w", encoding="utf-8") as file:
                print(secrets.token_urlsafe(32), file=file, flush=True)
                os.fsync(file.fileno())
            draft.replace(path)
