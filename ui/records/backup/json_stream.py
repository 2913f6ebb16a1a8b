"""JSON from a file of any size, gzipped or not, with only a little of it in memory at once."""

import asyncio
import codecs
import json
import re
import zlib
from collections.abc import AsyncIterator
from typing import Any

from ui.kit.compression import GZIP
from ui.records.backup.format import File

GZIP_MAGIC = b"\x1f\x8b"

_PIECE_BYTES = 1 << 18
# Many times the longest log that the game will store.
_LONGEST_VALUE = 1 << 25
_SPACE = re.compile(r"\s*")
_decode_at = json.JSONDecoder().raw_decode


class JsonStream:
    """Its methods raise ValueError for what is not JSON, and zlib.error for damaged gzip."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._bytes_read = 0
        self._texts = self._read_texts()
        self._text, self._at = "", 0

    @property
    def progress(self) -> float:
        return self._bytes_read / max(1, self._file.size)

    async def value(self) -> Any:
        await self.peek()
        while True:
            try:
                value, end = _decode_at(self._text, self._at)
            except ValueError:
                if not await self._read_more():
                    raise
            else:
                # A number at the end of the text may go on in the next piece.
                if end < len(self._text) or not await self._read_more():
                    self._at = end
                    return value

    async def members(self) -> AsyncIterator[str]:
        """The names in an object. After each, the caller must read its value."""
        await self._expect("{")
        while await self.peek() != "}":
            name = await self.value()
            if not isinstance(name, str):
                raise ValueError("a member without a name")
            await self._expect(":")
            yield name
            if await self.peek() != "}":
                await self._expect(",")
        await self._expect("}")

    async def peek(self) -> str:
        """The next character that is not white space, or nothing at the end of the file."""
        while True:
            space = _SPACE.match(self._text, self._at)
            self._at = space.end() if space else self._at
            if self._at < len(self._text) or not await self._read_more():
                return self._text[self._at : self._at + 1]

    async def _expect(self, character: str) -> None:
        if await self.peek() != character:
            raise ValueError(f"expected {character}")
        self._at += 1

    async def _read_more(self) -> bool:
        if len(self._text) - self._at > _LONGEST_VALUE:
            raise ValueError("a value without an end")
        if (more := await anext(self._texts, None)) is None:
            return False
        self._text, self._at = self._text[self._at :] + more, 0
        return True

    async def _read_texts(self) -> AsyncIterator[str]:
        decoder = None
        async for piece in self._read_unpacked():
            # An editor may have saved the file with a byte-order mark, or as UTF-16.
            decoder = decoder or codecs.getincrementaldecoder(json.detect_encoding(piece))()
            yield decoder.decode(piece)
            # One read can unpack into many pieces, and the page must get its turn between them.
            await asyncio.sleep(0)

    async def _read_unpacked(self) -> AsyncIterator[bytes]:
        packed = await self._file.read(0, len(GZIP_MAGIC)) == GZIP_MAGIC
        unpacker = zlib.decompressobj(GZIP)
        for start in range(0, self._file.size, _PIECE_BYTES):
            piece = await self._file.read(start, start + _PIECE_BYTES)
            self._bytes_read += len(piece)
            if not packed:
                yield piece
                continue
            while unpacked := unpacker.decompress(piece, _PIECE_BYTES):
                piece = unpacker.unconsumed_tail
                yield unpacked
            if unpacker.eof:
                return
        if packed:
            raise zlib.error("the file is cut off")
