import codecs
from functools import partial

import pytest

from engine.formats import read
from engine.tally import tally
from tests.engine.formats import samples
from tests.engine.formats.samples import (
    GAME,
    MOVES,
    REPLAYS,
    ROWS,
    avf,
    evf3,
    evf4,
    mvf,
    old_mvf,
    rawvf,
    rmv,
)

OPENING = GAME[:2]


def assert_is_the_sample_game(replay):
    assert (replay.board.rows(), replay.moves, replay.player) == (ROWS, MOVES, "Ada")
    assert (replay.status, replay.time_ms) == ("won", 1230)
    assert (replay.left, replay.right, replay.double) == (2, 2, 2)


def click(t, button, x, y):
    return [(t, f"{button}c", x, y), (t, f"{button}r", x, y)]


def kinds(replay):
    return [move.kind for move in replay.moves]


@pytest.mark.parametrize("name", REPLAYS)
@pytest.mark.parametrize(
    "given", ["", "a.AVF", "a.rmv", "a.Evf", "a.rawvf", "a.mbf", "a.txt", "a.MVF", "a.evfs"]
)
def test_every_format_is_read_whatever_the_file_is_called(name, given):
    replay = read(REPLAYS[name], given)
    assert replay.format == name.partition(".")[2]
    assert_is_the_sample_game(replay)


@pytest.mark.parametrize(
    ("name", "format_name"), [("", "mbf"), ("a.b.MBF", "mbf"), ("a.ABF", "abf"), ("a.evf", "mbf")]
)
def test_a_board_file_has_no_game(name, format_name):
    replay = read(samples.mbf(), name)
    assert (replay.format, replay.board.rows(), replay.moves) == (format_name, ROWS, ())
    assert (replay.status, replay.time_ms, replay.left, replay.pointer) == (None,) * 4


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(avf(settings=b""), id="AVF before 0.47"),
        pytest.param(rmv(1, extra=bytes([0, 9, 9, 9, 9])), id="RMV clock change"),
        pytest.param(evf3(ending=b"\xff"), id="EVF without a checksum"),
        pytest.param(evf3(mode=11), id="EVF in another mode that classic rules can finish"),
        pytest.param(evf3([(t + 4000, *rest) for t, *rest in GAME]), id="late first opening"),
        pytest.param(evf3(GAME + click(2000, "r", 0, 0)), id="events after the end"),
        pytest.param(evf3([(t, n[0] if n != "mv" else n, *c) for t, n, *c in GAME]), id="l r m"),
        pytest.param(evf3([*GAME[:4], (450, "cc", 1, 0), *GAME[5:]]), id="cc"),
        pytest.param(samples.early_evf(2, number=0), id="EVF 2 that calls itself 0"),
        pytest.param(evf4(converted=True), id="converted EVF"),
        pytest.param(rawvf(header="SquareSize: 64", size=64), id="RAWVF with large cells"),
    ],
)
def test_rarer_forms_of_the_same_game(data):
    assert_is_the_sample_game(read(data))


@pytest.mark.parametrize(
    ("extra", "delay"),
    [
        (bytes([82, 7]), 7),
        (bytes([100, 7, 0, 0, 121, 1, 3, 2]), 8),
        (bytes([200, 7]) + bytes(10), 7),
        (bytes([201, 7, 0, 0]) + b"text\0", 7),
        (bytes([255, 255, 255, 255, 0, 1]), 65536),
    ],
)
def test_other_evf_events_only_take_time(extra, delay):
    replay = read(evf4(extra=extra))
    assert (replay.status, replay.time_ms) == ("won", 1230 + delay)


def test_an_avf_game_can_start_far_to_the_right():
    replay = read(avf(click(0, "l", 40, 1), width=50))
    assert replay.moves == ((0, "open", 40, 1),)


@pytest.mark.parametrize(
    "change",
    [
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: codecs.BOM_UTF8 + data.partition(b"\n")[2],
        lambda data: data.decode().encode("utf-16"),
        lambda data: codecs.BOM_UTF16_BE + data.decode().encode("utf-16-be"),
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: data.replace(b"\n", b" \r\r\n\n\t"),
        lambda data: b"\n\nMy best game\n" + data.rstrip(),
        lambda data: data.upper().replace(b"ADA", b"Ada"),
        lambda data: data.replace(b" ", b"\t "),
        lambda data: data.replace(b".", b","),
        lambda data: data.replace(b"0 ", b" "),
        lambda data: data.replace(b"Events:\n", b"").replace(b"Mines: 2\n", b""),
        lambda data: data.replace(b" (", b" 9 9 (").replace(b")", b") (lr)\nnumber3 4 2\nflag"),
        lambda data: data.replace(
            b"start", b"start (0 0)\n0.0 sx 5\n0.0 nonstandard\n0.0 flag 1 1"
        ),
    ],
)
def test_rawvf_as_people_have_it(change):
    assert_is_the_sample_game(read(change(rawvf())))


@pytest.mark.parametrize(
    ("player", "encoding"),
    [
        ("Çağrı 王", "utf-8"),
        ("王嘉宁", "gbk"),
        ("Wang(王喆)", "gbk"),
        ("Иван Петров", "cp1251"),
        ("Barış Çınar Gümüş", "cp1254"),
        ("Işık", "cp1254"),
        ("José Conceição", "cp1252"),
        ("Müller", "cp1252"),
    ],
)
def test_names_in_legacy_code_pages(player, encoding):
    raw = player.encode(encoding)
    for build in (avf, partial(rmv, 1), rawvf, mvf, old_mvf):
        replay = read(build(player=raw), encoding=encoding)
        assert (replay.player, replay.player_bytes.strip()) == (player, raw)
        assert read(build(player=raw)).player == raw.decode("utf-8", "replace")


def test_a_format_s_own_encoding_comes_before_the_caller_s():
    raw = "Küçük".encode()
    text = rawvf(player=raw)
    files = evf3(player=raw), evf4(player=raw), rmv(2, player=raw), rmv(1, player=raw, utf_8=True)
    for data in (*files, codecs.BOM_UTF8 + text, text.decode().encode("utf-16")):
        replay = read(data, encoding="gbk")
        assert (replay.player, replay.player_bytes) == ("Küçük", None)


@pytest.mark.parametrize("encoding", ["turkish", "hex", ""])
def test_an_unknown_encoding_is_refused_whatever_the_name(encoding):
    with pytest.raises(ValueError, match="not a text encoding"):
        read(evf4(), encoding=encoding)


def test_a_name_is_one_short_printable_line():
    assert read(evf4(player="A\n\x1b\u202ed a".encode())).player == "A d a"
    assert read(evf4(player=b"a" * 5000)).player == "a" * 100


MARKING = OPENING + click(10, "r", 0, 0) * 3


@pytest.mark.parametrize(
    "data",
    [
        avf(MARKING, marks=True),
        rmv(1, MARKING[1:], marks=True),
        mvf(5, MARKING, marks=True),
        mvf(7, MARKING, marks=True),
        old_mvf(96, MARKING, marks=True),
        rawvf(MARKING, header="Marks: ON"),
        rawvf(MARKING, header="QuestionMarks: on"),
        rawvf([(0, "mt", 0, 0), *MARKING], header="Marks: Off"),
    ],
)
def test_question_marks(data):
    assert kinds(read(data)) == ["open", "flag", "question", "clear"]


def test_shift_makes_one_click_a_chord():
    replay = read(avf([*OPENING, (10, "sc", 1, 0), (20, "lr", 1, 0), *click(30, "l", 1, 0)]))
    assert kinds(replay) == ["open", "chord", "open"]


def test_superclick_makes_a_left_click_on_a_number_a_chord():
    events = OPENING + click(10, "l", 1, 0)
    assert kinds(read(rawvf(events, header="SuperClick: On"))) == ["open", "chord"]


def test_flags_before_the_start_count_and_stand():
    replay = read(rmv(2, OPENING[1:], flags=[(0, 0), (2, 0)], size=24))
    assert replay.moves == ((0, "flag", 0, 0), (0, "flag", 2, 0), (0, "open", 3, 0))
    assert (replay.left, replay.right) == (1, 2)


def test_other_clicks_before_the_start_are_forgotten():
    early = click(-900, "r", 1, 1) * 2 + click(-500, "m", 1, 1) + click(-300, "l", -1, 0)
    assert_is_the_sample_game(read(rawvf(early + GAME)))


def test_clicks_outside_the_board_make_no_move_and_only_chords_go_uncounted():
    outside = click(10, "l", 4, 0) + click(20, "r", 0, -1) + click(30, "m", 0, 3)
    replay = read(rawvf(OPENING + outside))
    assert (kinds(replay), replay.left, replay.right, replay.double) == (["open"], 2, 1, 0)


FLAG = click(-900, "r", 0, 0)


@pytest.mark.parametrize(
    ("events", "misses"),
    [
        (OPENING + click(10, "l", 4, 0) + click(20, "r", 0, -1), [(10, "left"), (20, "right")]),
        (click(-950, "l", 4, 0) + OPENING, []),
        (FLAG + click(-800, "l", 4, 0) + OPENING, [(0, "left")]),
        (FLAG + click(-800, "l", 4, 0) + FLAG + OPENING, [(0, "left")]),
        (FLAG + click(-800, "l", 4, 0) + FLAG * 2 + OPENING, []),
        ([*OPENING, (300, "rc", 3, 0)], [(300, "right")]),
        (OPENING + click(900, "l", 4, 0) + click(50, "l", 0, 0), [(50, "left")]),
    ],
)
def test_the_moves_and_misses_tally_to_the_files_counts(events, misses):
    replay = read(rawvf(events, header="Marks: On"))
    numbers = tally(replay.board, replay.moves, replay.misses)
    assert list(replay.misses) == misses
    assert (numbers.left.total, numbers.right.total) == (replay.left, replay.right)


def test_the_path_runs_from_the_first_opening_to_the_end():
    events = [(-20, "mv", 0, 0), (0, "lc", 1, 1), (0, "lr", 3, 0), (30, "mv", -1, 0)]
    events += [(20, "mv", 0, 1), (40, "mv", 0, 2), *click(50, "l", 0, 0), (50, "mv", 2, 2)]
    path = read(
        rawvf([(t + 700, *rest) for t, *rest in events], header="SquareSize: 30", size=30)
    ).path()
    assert path == [(0, 3.1, 0.1), (30, -0.9, 0.1), (30, 0.1, 1.1), (40, 0.1, 2.1), (50, 0.1, 0.1)]


def test_a_board_file_and_an_unstarted_game_have_no_path():
    assert read(samples.mbf()).path() == read(rawvf([(50, "mv", 0, 0)])).path() == []


def test_an_unfinished_game_lasts_until_its_last_event():
    replay = read(rawvf([*OPENING, (300, "rc", 3, 0), (800, "mv", 0, 0)]))
    assert (replay.status, replay.time_ms, replay.right) == ("playing", 800, 1)


def test_a_game_can_be_lost_on_its_first_click_or_never_started():
    lost, unstarted = read(rawvf(click(50, "l", 0, 0))), read(rawvf([(50, "mv", 0, 0)]))
    assert (lost.status, lost.time_ms, lost.left) == ("lost", 0, 1)
    assert (unstarted.status, unstarted.time_ms, unstarted.moves) == ("playing", 0, ())


def test_times_never_run_backwards():
    replay = read(rawvf(OPENING + click(500, "r", 0, 0) + click(400, "l", 2, 2)))
    assert [move.t for move in replay.moves] == [0, 500, 500]


def test_the_pointer_is_followed_in_cells_on_the_games_clock():
    pointer = read(evf3([(t + 4000, *rest) for t, *rest in GAME])).pointer
    assert [pointer.at(t) for t in (-1, 199, 200, 9999)] == [
        (3.15, 0.15),
        (3.15, 0.15),
        (1.15, 1.15),
        (3.15, 2.15),
    ]


def test_rmv_short_moves_are_relative_and_signed():
    pointer = read(rmv(2, extra=bytes([28, 5, 0x87]))).pointer
    assert pointer.at(5) == ((51 - 8) / 16, (3 + 7) / 16)
