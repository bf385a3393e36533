"""The host's settings, from the environment or `.env`, and the secret."""

import os
import re
import secrets
from pathlib import Path

from dotenv.parser import Binding, parse_stream
from filelock import FileLock
from platformdirs import user_config_path, user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.core.words import N_
from engine.errors import UserError
from storage.database import storage_errors
from storage.store import Shard, Store, server_folders
from storage.vault import Vault

ENV_FILE = Path(".env")
ENV_ENCODING = "utf-8-sig"  # Windows editors put a byte-order mark before the first name
SHORTEST_SECRET = 16
QUOTES = "\"'“”‘’„«»`"
WEB_ADDRESS = r"https?://[\w.-]+\.\w{2,}(:\d+)?([/?#]\S*)?"
LONGEST_LINK = 512  # Discord's limit
BAD_SETTING = N_("The setting {setting} is invalid. A shard's id runs from 0 to one less than the count.")


class Config(BaseSettings):
    """The host's settings. Each field is an environment variable of that name."""

    model_config = SettingsConfigDict(
        env_file=ENV_FILE, env_file_encoding=ENV_ENCODING, env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    gradecut_secret: SecretStr | None = None
    # A subfolder, because on macOS and Windows the data and configuration folders are one and the same.
    gradecut_data_dir: Path = Field(
        default_factory=lambda: user_data_path("gradecut", appauthor=False) / "data"
    )
    gradecut_privacy_url: str = ""
    gradecut_contact: str = ""
    gradecut_shard_id: int = Field(default=0, ge=0)
    gradecut_shard_count: int = Field(default=1, ge=1)

    @property
    def data(self) -> Path:
        return self.gradecut_data_dir.expanduser().resolve()

    def token(self) -> str:
        if self.discord_token is None:
            raise UserError(
                "DISCORD_TOKEN isn't set. Get one at https://discord.com/developers/applications (Bot, Reset "
                "Token) and put DISCORD_TOKEN=… in a file named .env in this folder."
            )
        token = self.discord_token.get_secret_value().strip()
        _check_text("DISCORD_TOKEN", token)
        if not re.fullmatch(r"[!-~]+", token):
            raise UserError("DISCORD_TOKEN must be the token alone, with no “Bot ” before it and no spaces.")
        return token

    def policy_and_contact(self) -> tuple[str, str]:
        """Discord would refuse the whole of /privacy over one bad link."""
        policy, contact = self.gradecut_privacy_url.strip(), self.gradecut_contact.strip()
        for setting, value, is_link in (
            ("GRADECUT_PRIVACY_URL", policy, bool(policy)),
            ("GRADECUT_CONTACT", contact, "://" in contact),
        ):
            if len(value) > LONGEST_LINK or (is_link and not re.fullmatch(WEB_ADDRESS, value)):
                raise UserError(
                    "{setting} must be a whole address, like https://example.org/page, "
                    "of at most {most} characters.",
                    setting=setting,
                    most=LONGEST_LINK,
                )
        return policy, contact

    def vault(self, backup: Path | None = None) -> Vault:
        """A secret that has sealed data, here or in the `backup`, is taken as it is: it can't be changed."""
        sealed = next((folder for folder in (self.data, backup) if folder and server_folders(folder)), None)
        if not sealed and _is_written("GRADECUT_SECRET", r"\$\{[^}]*\}", in_value=True):
            raise UserError(
                "In .env, a dollar sign and braces in GRADECUT_SECRET are read as a variable, even in "
                "quotes. Choose a secret without them, or leave it empty to have one generated."
            )
        if self.gradecut_secret is None:
            return Vault(self._stored_secret(sealed))
        secret = self.gradecut_secret.get_secret_value()
        if not sealed:
            _check_text("GRADECUT_SECRET", secret)
            _check_whole("GRADECUT_SECRET", r"\s#")
            if len(secret) < SHORTEST_SECRET:
                raise UserError(
                    "GRADECUT_SECRET needs at least {least} characters. "
                    "Leave it empty to have one generated.",
                    least=SHORTEST_SECRET,
                )
        return Vault(secret)

    def store(self) -> Store:
        return Store(self.data, self.vault(), Shard(self.gradecut_shard_id, self.gradecut_shard_count))

    def _stored_secret(self, sealed: Path | None) -> str:
        path = secret_path()
        if path.is_relative_to(self.data):
            raise UserError(
                "The secret {path} would be inside the data folder. Set GRADECUT_DATA_DIR elsewhere.",
                path=path,
            )
        with storage_errors(path):
            if not path.exists():
                if sealed:
                    raise UserError(
                        "There is data in {data} but no secret. "
                        "Restore {path}, or set GRADECUT_SECRET to what it held.",
                        path=path,
                        data=sealed,
                    )
                _generate_secret(path)
            return path.read_text("utf-8").strip()


def load_config() -> Config:
    try:
        _check_lines()
        config = Config()
    except ValidationError as error:
        raise UserError(BAD_SETTING, setting=str(error.errors()[0]["loc"][0]).upper()) from None
    except (UnicodeError, OSError):
        raise UserError("The .env file can't be read. Save it as UTF-8, readable by you.") from None
    if config.gradecut_shard_id >= config.gradecut_shard_count:
        raise UserError(BAD_SETTING, setting="GRADECUT_SHARD_ID")
    if not server_folders(config.data):  # a folder that holds data is the right one, however it is spelled
        _check_text("GRADECUT_DATA_DIR", str(config.gradecut_data_dir))
        _check_whole("GRADECUT_DATA_DIR", r"\s#\S")
        if _is_written("GRADECUT_DATA_DIR", r"""^[^=]*=\s*['"]\\{2}[^\\]"""):
            raise UserError(
                "In .env, quotation marks halve the two backslashes that start GRADECUT_DATA_DIR. "
                "Write a network path without quotation marks."
            )
        if re.match(r"\$\w|%\w+%", str(config.gradecut_data_dir)):
            raise UserError(
                "GRADECUT_DATA_DIR starts with a variable that isn't filled in. Write the whole path."
            )
    return config


def _env_lines() -> list[Binding]:
    if not ENV_FILE.is_file():
        return []
    with ENV_FILE.open(encoding=ENV_ENCODING) as file:
        return list(parse_stream(file))


def _check_lines() -> None:
    """A line that is skipped would leave its setting at the default, without a word."""
    known = [name.upper() for name in Config.model_fields]
    for line in _env_lines():
        name, text = (line.key or "").upper(), line.original.string
        if line.error or ("GRADECUT_" in name and line.value is None and name not in known):
            blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
            raise UserError(
                "Line {line} of .env can't be read. Write it like NAME=value, and close any quotation marks.",
                line=line.original.line + blank_lines,
            )
        if "GRADECUT_" in name and name not in known:
            raise UserError(
                "There is no setting {setting}. The settings are {known}.",
                setting=name,
                known=", ".join(known),
            )


def _check_text(setting: str, value: str) -> None:
    if re.search(r"[\x00-\x1f]", value):
        raise UserError(
            "{setting} holds a control character, which a backslash inside double quotes can make. "
            "Use single quotes, or none.",
            setting=setting,
        )
    if value != value.strip(QUOTES):
        raise UserError("{setting} has quotation marks as part of its value. Remove them.", setting=setting)


def _check_whole(setting: str, comment: str) -> None:
    """Outside quotes ` #` starts a comment, which may have been meant as part of the value."""
    if _is_written(setting, rf"""^[^=]*=\s*[^\s'"].*{comment}"""):
        raise UserError(
            "In .env, a # ends {setting} early. Put the value in single quotes, or the comment on its own "
            "line.",
            setting=setting,
        )


def _is_written(setting: str, pattern: str, *, in_value: bool = False) -> bool:
    """Whether the setting comes from a line of .env that has this pattern."""
    lines = [line for line in _env_lines() if (line.key or "").upper() == setting]
    texts = (line.value or "" if in_value else line.original.string for line in lines)
    return not os.environ.get(setting) and any(re.search(pattern, text) for text in texts)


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
