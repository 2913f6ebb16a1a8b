"""A random stream that is the same on every platform, for ever."""

import struct
from hashlib import sha256

SEED_BYTES = 32
_WORD_RANGE = 1 << 32


class RandomStream:
    """Big-endian 32-bit words of SHA-256(seed + purpose + 8-byte counter), counting from 0."""

    def __init__(self, seed: bytes, purpose: str) -> None:
        if not isinstance(seed, bytes | bytearray) or len(seed) != SEED_BYTES:
            raise ValueError(f"a seed must be exactly {SEED_BYTES} bytes")
        self._prefix = bytes(seed) + purpose.encode()
        self._counter = 0
        self._words: list[int] = []

    def below(self, bound: int) -> int:
        """A uniform integer from 0 to `bound - 1`."""
        # Words past the last whole multiple of the bound would favour small results.
        limit = _WORD_RANGE - _WORD_RANGE % bound
        while (word := self._next_word()) >= limit:
            pass
        return word % bound

    def sample(self, population: list[int], count: int) -> list[int]:
        """A uniform choice of `count` items: the first steps of a Fisher-Yates shuffle."""
        pool = list(population)
        for position in range(count):
            other = position + self.below(len(pool) - position)
            pool[position], pool[other] = pool[other], pool[position]
        return pool[:count]

    def _next_word(self) -> int:
        if not self._words:
            digest = sha256(self._prefix + self._counter.to_bytes(8, "big")).digest()
            self._counter += 1
            self._words = list(reversed(struct.unpack(">8I", digest)))
        return self._words.pop()
