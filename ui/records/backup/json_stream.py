"""JSON from a file of any size, gzipped or not, with only a little of it in memory at once."""

import asyncio
import codecs
import json
import re
import zlib
from collections.abc import AsyncIterator
from typing import Any

from ui.kit.compression import GZIP
from ui.kit.outside_json import MOST_CHARACTERS, MOST_DEPTH
from ui.records.backup.backup_format import BackupError, BackupFile

GZIP_MAGIC = b"\x1f\x8b"

_PIECE_BYTES = 1 << 18
# A real history packs to about a quarter, and one that repeats the same game to a hundredth.
_FREE_BYTES, _MOST_RATIO = 32 << 20, 300
_LONGEST_NAME = 1000
_MOST_ITEMS = 20_000
_SPACE = re.compile(r"\s*")
_decode_at = json.JSONDecoder().raw_decode


class JsonStream:
    """Its methods raise ValueError for what is not JSON, and zlib.error for damaged gzip.

    `json` is given only strings and numbers, so no depth of brackets can overflow its stack.
    """

    def __init__(self, file: BackupFile) -> None:
        self._file = file
        self._bytes_read = self._items = 0
        self._texts = self._read_texts()
        self._text, self._at = "", 0

    @property
    def progress(self) -> float:
        return self._bytes_read / max(1, self._file.size)

    async def value(self, depth: int = 0) -> Any:
        """A small value of any type. All of these in a file share one limit."""
        self._items += 1
        if depth > MOST_DEPTH or self._items > _MOST_ITEMS:
            raise BackupError("too_large")
        if (first := await self.peek()) == "{":
            return {name: await self.value(depth + 1) async for name in self.members()}
        if first == "[":
            return [await self.value(depth + 1) async for _ in self._entries("[", "]")]
        return await self.scalar()

    async def scalar(self) -> Any:
        if await self.peek() in ("[", "{"):
            raise ValueError("a list or an object in place of a text")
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
        async for _ in self._entries("{", "}"):
            name = await self.scalar()
            if not isinstance(name, str) or len(name) > _LONGEST_NAME:
                raise ValueError("a member without a name")
            await self._expect(":")
            yield name

    async def peek(self) -> str:
        """The next character that is not white space, or nothing at the end of the file."""
        while not (first := self._text[self._at : self._at + 1]).strip():
            space = _SPACE.match(self._text, self._at)
            self._at = space.end() if space else self._at
            if self._at == len(self._text) and not await self._read_more():
                return ""
        return first

    async def _entries(self, opening: str, closing: str) -> AsyncIterator[None]:
        await self._expect(opening)
        while await self.peek() != closing:
            yield
            if await self.peek() != closing:
                await self._expect(",")
        self._at += 1

    async def _expect(self, character: str) -> None:
        if await self.peek() != character:
            raise ValueError(f"expected {character}")
        self._at += 1

    async def _read_more(self) -> bool:
        """It doubles the unread text, or a long value would be scanned once for every piece."""
        pieces = [self._text[self._at :]]
        if (unread := len(pieces[0])) > 2 * MOST_CHARACTERS:
            raise BackupError("too_large")
        async for more in self._texts:
            pieces.append(more)
            if (unread := unread - len(more)) < 0:
                break
        self._text, self._at = "".join(pieces), 0
        return len(pieces) > 1

    async def _read_texts(self) -> AsyncIterator[str]:
        decoder, size = None, 0
        async for piece in self._read_unpacked():
            if (size := size + len(piece)) > _FREE_BYTES + _MOST_RATIO * self._bytes_read:
                raise BackupError("too_large")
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
