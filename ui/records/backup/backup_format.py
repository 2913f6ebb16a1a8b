"""What a backup file is. docs/storage.md describes each version."""

from typing import Literal, Protocol

from ui.kit.translation import Message

FORMAT = "minesweeper-backup"
VERSION = 3
# How much of a file may have to be in memory at once.
MOST_HELD_CHARACTERS = 64_000_000
# The last value in a file. Without it, the file was cut off.
END = {"end": True}


class BackupFile(Protocol):
    size: int

    async def read(self, start: int, end: int) -> bytes:
        """Raises OSError if the file has gone."""


class BackupError(ValueError):
    def __init__(self, reason: Literal["unknown", "damaged", "newer", "too_large"]) -> None:
        super().__init__(reason)
        self.message = Message(f"backup.{reason}")
