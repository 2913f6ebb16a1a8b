"""One small game, built byte by byte in every format."""

import math
import struct

import pytest

from engine.formats import FormatError, read

ROWS = ["*...", "....", "..*."]
MINES = [(0, 0), (2, 2)]
MINE_PAIRS = bytes([0, 0, 2, 2])
BITMAP = bytes([0b1000_0000, 0b0010_0000])

# Milliseconds, event, column and row. It has a 1.5 click and a middle click.
GAME = [
    (0, "lc", 3, 0),
    (0, "lr", 3, 0),
    (200, "mv", 1, 1),
    (400, "rc", 0, 0),
    (450, "lc", 1, 0),
    (500, "lr", 1, 0),
    (510, "rr", 1, 0),
    (700, "rc", 2, 2),
    (710, "rr", 2, 2),
    (900, "mc", 0, 1),
    (950, "mr", 0, 1),
    (1200, "lc", 3, 2),
    (1230, "lr", 3, 2),
]
MOVES = (
    (0, "open", 3, 0),
    (400, "flag", 0, 0),
    (500, "chord", 1, 0),
    (700, "flag", 2, 2),
    (950, "chord", 0, 1),
    (1230, "open", 3, 2),
)

NAMES = ["", "mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"]
FAIR = 0x20
AVF_CODES = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}


def refusal(data, name=""):
    with pytest.raises(FormatError) as caught:
        read(data, name)
    return caught.value


def in_pixels(events, size=16):
    return [(t, name, x * size + 3, y * size + 3) for t, name, x, y in events]


def mbf():
    return bytes([4, 3, 0, 2]) + MINE_PAIRS


def avf(events=GAME, player=b"Ada", marks=False, width=4, settings=b"RealTime: 1.23\rSkin: x\r"):
    data = bytearray([52, 9, 9, 9, 9, 6, width - 1, 2, 0, 2])
    data += b"".join(bytes([y + 1, x + 1]) for x, y in MINES)
    data += b"\x07[\x05" + bytes([17 if marks else 127, 60])
    data += b"[3|W4H3M2|1.2.2020.10:00:00:0000|1.10:00:01:2300|B6T2,23]\x0b\x03\x05"
    for t, name, x, y in in_pixels(events):
        (x_high, x_low), (y_high, y_low) = divmod(x, 256), divmod(y, 256)
        high, low = divmod(t // 1000 + 1, 256)
        data += bytes([AVF_CODES[name], x_high, low, x_low, t % 1000 // 10, y_high, high, y_low])
    data += bytes(8) + b"0100\rcs=" + b"\r\x01" * 8
    return bytes(data) + b"\r" + settings + player + b"\rMinesweeper Arbiter 0.52.3"


def rmv(
    version,
    events=GAME[1:],
    player=b"Ada",
    flags=(),
    marks=False,
    size=16,
    extra=b"",
    mode=0,
    created=0,
    utf_8=False,
):
    """`extra` goes after the first event."""
    left, top = (12, 56) if version == 1 else (0, 0)
    records = [
        bytes([NAMES.index(name)]) + t.to_bytes(3, "big") + struct.pack(">xhh", x + left, y + top)
        for t, name, x, y in in_pixels(events, size)
    ]
    records.insert(1, bytes([18, 3, 0]) + extra)
    sections = [
        b"Viennasweeper",
        struct.pack(">HB", 2, len(player)) + player + b"\x04nick",
        struct.pack(">I", created) + mbf(),
        struct.pack(">H", len(flags)) + b"".join(map(bytes, flags)) if flags else b"",
        bytes(
            [marks, 0, mode, 3, *[1] * utf_8]
            if version == 1
            else [marks, 0, mode, 3, 6, 0, size, 99]
        ),
        b"".join(records) + bytes([16]) + bytes(8),
        bytes(18),
    ]
    sections.insert(*((0, b"3BV:6#") if version == 1 else (5, bytes(2))))
    start = b"*rmv\0\1" if version == 1 else b"*rmv\0\2\1\5"
    return start + bytes(4) + struct.pack(">6HIH", *map(len, sections)) + b"".join(sections)


def evf_start(version, summary=0, mode=0):
    return struct.pack(">BBBBBHBHH", version, summary, 0, 3, 4, 2, 20, mode, 6)


def evf3(events=GAME, player=b"Ada", mode=0, ending=bytes(33), summary=FAIR):
    data = (
        evf_start(3, summary, mode)
        + bytes(3)
        + b"Meta\0"
        + player
        + b"\0\0\0"
        + b"1\0002\0TR\0id\0"
    )
    data += BITMAP
    for t, name, x, y in in_pixels(events, 20):
        data += bytes([NAMES.index(name)]) + t.to_bytes(3, "big") + struct.pack(">HH", x, y)
    return data + ending


def early_evf(version, number=None):
    """Versions 0 to 2 have no setting bits, and 0 and 1 no device id."""
    data = evf3()
    data = bytes([version if number is None else number, FAIR]) + data[3:]
    return data if version == 2 else data.replace(b"TR\0id\0", b"TR\0")


def evfs(*files, checksum=b"sum"):
    entries = (b"game\0" + struct.pack(">I", len(file)) + file + checksum for file in files)
    return struct.pack(">BH", 0, len(checksum)) + b"".join(entries)


def evf4(player=b"Ada", converted=False, extra=b""):
    """`extra` goes before the last event."""
    data = evf_start(4, 0x08 if converted else 0) + bytes(4) + b"TR" + bytes(16) + b"Meta\0"
    data += (b"converter\0gbk\0" if converted else b"") + player + b"\0\0\0" + b"\0\2id"
    data += BITMAP + b"\0\1metric\0"
    records, last = [], (0, "", 0, 0)
    for event in in_pixels(GAME, 20):
        dt, dx, dy = (event[field] - last[field] for field in (0, 2, 3))
        records.append(struct.pack(">BBhh", NAMES.index(event[1]), dt, dx, dy))
        last = event
    records.insert(-1, extra)
    return data + b"".join(records) + b"\0" + b"\0\3sum"


def rawvf(events=GAME, player=b"Ada", header="", size=16):
    lines = ["Width: 4", "Height: 3", "Mines: 2", *header.splitlines(), "Board:"]
    lines += [row.replace(".", "0") for row in ROWS] + ["Events:", "0.000 start"]
    lines += [f"{t / 1000:.3f} {name} ({x} {y})" for t, name, x, y in in_pixels(events, size)]
    return b"RawVF_Version: Rev6\nPlayer: " + player + b"\n" + "\n".join(lines).encode() + b"\n"


def mouse_states(events, bits):
    """A time, a place and the held buttons. A name such as `lc+rc` changes two at once."""
    held = 0
    for t, names, x, y in in_pixels(events):
        for name in names.split("+"):
            held ^= 0 if name == "mv" else bits[name[0]]
        yield t, x, y, held


def shuffle(key, size):
    a, b = math.sqrt(key), math.sqrt(key + 1000)
    c, d = math.sqrt(a + 1000), math.sqrt(b + 1000)
    waves = [math.cos(c + 1000), math.sin(math.sqrt(b)), math.cos(c)]
    waves += [math.sin(math.sqrt(a) + 1000), math.cos(d), math.sin(d)]
    digits = "".join(str(int(abs(wave) * 1e8 + 0.5)).zfill(8)[:8] for wave in waves[:size])
    return [place for digit in "0123456789" for place in range(8 * size) if digits[place] == digit]


def mvf(year=5, events=GAME, player=b"Ada", marks=False, mode=1, key=40694, day=26, rows=ROWS):
    """`year` is the copyright's last digit: 5 and 8 are version 0.97, and None has no texts."""
    size = 6 if year in (6, 7) else 5
    version = f"200{year} release 1" if size == 6 else "version 0.97 beta"
    texts = ["Minesweeper Clone", f"2004-200{year}", "a" * 24, version]
    data = b"".join(bytes([len(text)]) + text.encode() for text in texts) if year else bytes(4)
    data += b"???" + struct.pack(">BBHBBBBB", 1, day, 2008, 13, 40, 32, 4, mode)
    mines = [(x + 1, y + 1) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "*"]
    data += bytes(3 if size == 6 else 13)
    data += struct.pack(">BBBH", marks, len(rows[0]), len(rows), len(mines))
    data += b"".join(map(bytes, mines)) + bytes([len(player)]) + player
    data += struct.pack(">H", key) + len(events).to_bytes(3, "big")
    places, states = shuffle(key, size), []
    for t, x, y, held in mouse_states(events, {"r": 1, "m": 2, "l": 4}):
        if size == 6:
            bits = held | y + 32 << 3 | x + 32 << 14 | t << 25 | 1 << 47
        else:
            bits = held | y % 512 << 3 | x % 512 << 12 | t % 1000 // 10 << 21 | t // 1000 << 28
            bits |= 3 << 38
        stored = sum((bits >> bit & 1) << place for bit, place in enumerate(places))
        states.append(stored.to_bytes(size, "little"))
    return data + b"".join(states) + bytes(32)


def old_mvf(version=96, events=GAME, player=b"Ada", marks=False, opaque=b"\0\1\5\0\1\xba\0"):
    data = mbf() + bytes([marks])
    for t, x, y, held in mouse_states(events, {"l": 1, "m": 2, "r": 4}):
        time = struct.pack(">HB", t // 1000, t % 1000 // 10)
        data += time + struct.pack(">Bhh", held, x, y)
    name = player.ljust(100) if version > 75 else b""
    checksum = b"\0" + b"\xfe" * 20 + b"\0" if version > 76 else b"0123456789"
    return data + opaque + time + name + checksum


REPLAYS = {
    "game.avf": avf(),
    "one.rmv": rmv(1),
    "two.rmv": rmv(2, size=24),
    "three.evf": evf3(summary=0),
    "four.evf": evf4(),
    "zero.evf": early_evf(0),
    "one.evf": early_evf(1),
    "two.evf": early_evf(2),
    "game.rawvf": rawvf(),
    "097.mvf": mvf(5),
    "2006.mvf": mvf(6),
    "2007.mvf": mvf(7),
    "bare.mvf": mvf(None),
    "funny.mvf": mvf(8),
    "096.mvf": old_mvf(96),
    "076.mvf": old_mvf(76),
}
FILES = {**REPLAYS, "board.mbf": mbf(), "075.mvf": old_mvf(75), "set.evfs": evfs(evf4())}
