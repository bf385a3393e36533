"""What can go wrong with stored data. The messages name paths, so they are for the host alone."""

from pathlib import Path

from engine.errors import N_, UserError


class StorageError(UserError):
    """Members are told only that nothing was saved."""

    def __init__(self, path: Path, **details: object) -> None:
        super().__init__(self.message, path=path, **details)

    def moved(self, copy: Path, original: Path) -> None:
        """For a fault that was found in a copy, and is to be mended in the original."""
        if isinstance(path := self.details["path"], Path) and path.is_relative_to(copy):
            self.details["path"] = original / path.relative_to(copy)


class DiskError(StorageError):
    message = N_("{path} can't be read or written. Check its permissions, and that the disk has room.")


class DamagedFile(StorageError):
    message = N_("{path} is damaged or missing. Bring it back with `gradecut restore`.")


class DamagedRows(StorageError):
    message = N_(
        "{path} has damaged rows ({rows}), and the rest of it still works. "
        "Enter them again, or bring them back with `gradecut restore`."
    )


class NewerVersion(StorageError):
    message = N_("{path} was written by a newer gradecut. Upgrade to open it.")


class WrongSecret(StorageError):
    message = N_(
        "The secret doesn't match the data in {path}. Restore the secret that it was written with, or set "
        "GRADECUT_DATA_DIR to a new folder to start afresh."
    )


class StrayFile(StorageError):
    message = N_(
        "{path} belongs to no listed exam, so nobody can use it, and it expires like any other. "
        "Bring its exam back with `gradecut restore`, or delete the file."
    )
