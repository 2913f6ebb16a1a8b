"""A bare HTTP client for the benchmarks: with a full one, the client is what gets measured."""

import asyncio
import json
import re
import time
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

_LENGTH = re.compile(rb"content-length: (\d+)")


def request(path: str, body: object = None, bearer: str = "") -> bytes:
    """A GET, or a POST if there is a body."""
    content = b"" if body is None else json.dumps(body, separators=(",", ":")).encode()
    lines = [f"{'POST' if content else 'GET'} {path} HTTP/1.1", "Host: localhost"]
    if bearer:
        lines.append(f"Authorization: Bearer {bearer}")
    if content:
        lines += ["Content-Type: application/json", f"Content-Length: {len(content)}"]
    return "\r\n".join([*lines, "", ""]).encode() + content


def send_all(url: str, requests: Sequence[bytes], connections: int) -> tuple[list[Any], float]:
    """The replies in order, and the seconds they took. Any error status raises."""
    address = urlsplit(url)
    replies = [b""] * len(requests)
    waiting = iter(enumerate(requests))

    async def work() -> None:
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        for number, message in waiting:
            writer.write(message)
            head = await reader.readuntil(b"\r\n\r\n")
            replies[number] = await reader.readexactly(int(_LENGTH.findall(head)[0]))
            if not head.startswith(b"HTTP/1.1 2"):
                raise RuntimeError(f"the server refused a request: {replies[number]!r}")
        writer.close()

    async def timed() -> float:
        start = time.perf_counter()
        await asyncio.gather(*(work() for _ in range(connections)))
        return time.perf_counter() - start

    seconds = asyncio.run(timed())
    return [json.loads(reply) for reply in replies], seconds


def median_round(rounds: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """The figure and baseline, measured side by side, whose ratio is the middle one."""
    return sorted(rounds, key=lambda pair: pair[0] / pair[1])[len(rounds) // 2]
