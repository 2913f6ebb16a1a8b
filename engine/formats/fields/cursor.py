"""Reading a binary file from front to back."""

import struct

from ...grid import Cell
from ..errors import FormatError


class Cursor:
    """Reads big-endian fields, and reports the file as cut off when they run out."""

    def __init__(self, data: bytes, format_name: str, offset: int = 0) -> None:
        self.data = data
        self.offset = offset
        self._format_name = format_name

    def take(self, size: int) -> bytes:
        start = self.offset
        if start + size > len(self.data):
            raise self.cut_off()
        self.offset += size
        return self.data[start : self.offset]

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size), "big")

    def unpack(self, layout: str) -> tuple[int, ...]:
        """Integer fields in the notation of `struct`."""
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def until(self, marker: bytes) -> bytes:
        """The bytes before the next marker, which is consumed too."""
        end = self.data.find(marker, self.offset)
        if end < 0:
            raise self.cut_off()
        taken = self.take(end - self.offset)
        self.offset += len(marker)
        return taken

    def string(self) -> bytes:
        return self.until(b"\0")

    def pairs(self, count: int) -> list[Cell]:
        numbers = self.take(2 * count)
        return list(zip(numbers[::2], numbers[1::2], strict=True))

    def rest(self) -> bytes:
        return self.take(len(self.data) - self.offset)

    def section(self, size: int) -> "Cursor":
        """A cursor that is confined to the next `size` bytes, which this one passes over."""
        start = self.offset
        self.take(size)
        return Cursor(self.data[: self.offset], self._format_name, start)

    def at_end(self) -> bool:
        return self.offset == len(self.data)

    def cut_off(self) -> FormatError:
        return FormatError("cut_off", format=self._format_name)

    def damaged(self) -> FormatError:
        return FormatError("damaged", format=self._format_name, offset=self.offset)
