"""Entering a position: painting, typing, the count, undo, links, and what is kept."""

import json

import pytest

from engine.position import Position
from tests.project import ROOT
from tests.ui.fakes import FakeFile, FakePreferences, english, in_loop
from ui.controls.viewport import Room, Viewport
from ui.game.boards.links import LinkError
from ui.learn.analysis.draft import FACES, Draft, changed_cells
from ui.learn.analysis.editor import Editor
from ui.learn.analysis.forms import FormError, with_count, with_size
from ui.learn.analysis.kept_position import KEY, KeptPosition
from ui.learn.analysis.pasting import Pasted
from ui.learn.analysis.position_files import holds_position
from ui.learn.analysis.position_link import decode, encode, link_to
from ui.learn.analysis.strokes import Strokes
from ui.learn.analysis.typist import Typist


def editor_on(code="2-HHH-HHH-HHH"):
    return Editor(Draft(decode(code)))


def viewport_of(editor, turned=False):
    viewport = Viewport()
    viewport.forced_turn = turned
    viewport.lay_out(editor.position.size, Room(400, 400, 40))
    return viewport


def test_any_face_can_be_painted_over_any_other():
    for first in FACES:
        for second in FACES:
            before = Draft.empty(2, 2, 1).painted([(1, 0)], first).position
            after = Draft(before).painted([(1, 0)], second).position
            assert after.face(1, 0) == second
            assert after[1:] == Position.from_view(after.view(), 1)[1:]
            assert changed_cells(before, after) == (first != second) * after.grid.bit(1, 0)


def test_undo_and_redo_go_through_every_kind_of_edit():
    editor = editor_on()
    editor.paint((0, 0), "1")
    editor.paint((0, 0), "1")
    editor.replace(with_count(editor.draft, "3", as_mines_left=False))
    editor.replace(with_size(editor.draft, "2", "4", "3", keep_cells=True))
    codes = ["2-HHH-HHH-HHH", "2-1HH-HHH-HHH", "3-1HH-HHH-HHH", "3-1H-HH-HH-HH"]
    for code in reversed(codes):
        assert encode(editor.position) == code
        editor.undo()
    assert not editor.can_undo
    for code in codes[1:]:
        editor.redo()
        assert encode(editor.position) == code
    editor.undo()
    editor.paint((1, 1), "flag")
    assert not editor.can_redo


def test_mines_left_stays_as_it_was_copied_while_flags_are_placed():
    editor = editor_on("2-FHH-HHH-HHH")
    editor.replace(with_count(editor.draft, "4", as_mines_left=True))
    editor.paint((1, 0), "flag")
    assert (editor.position.mines, editor.position.mines_left) == (6, 4)
    editor.replace(with_count(editor.draft, "6", as_mines_left=False))
    editor.paint((2, 0), "flag")
    assert (editor.position.mines, editor.position.mines_left) == (6, 3)
    assert with_count(editor.draft, "-1", as_mines_left=True).position.mines == 2


@pytest.mark.parametrize("text", ["", "ten", "-1", "10", "1.5", "٣"])
def test_a_count_that_the_board_cannot_hold_is_refused_with_its_range(text):
    with pytest.raises(FormError) as refusal:
        with_count(editor_on().draft, text, as_mines_left=False)
    assert "from 0 to 9" in english().say(refusal.value.message)


def test_a_size_is_refused_by_name():
    with pytest.raises(FormError, match=r"limit\.height"):
        with_size(editor_on().draft, "9", "101", "10", keep_cells=False)


def typed(editor, keys, turned=False):
    viewport = viewport_of(editor, turned)
    typist, cursor = Typist(editor, viewport), viewport.cell_in(0, 0)
    for key in keys:
        cursor = typist.press(key, cursor) or cursor
    return encode(editor.position)


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("h.f121000", "2-HHF-121-000"),
        ([*"hhf", "enter", *"121", "enter", *"000", "enter"], "2-HHF-121-000"),
        (["1", "enter", "2", "9", "x"], "2-1HH-2HH-HHH"),
        ([*"1234", "backspace", "backspace", "5"], "2-125-HHH-HHH"),
        ([*"111111112", "backspace"], "2-111-111-11H"),
    ],
)
def test_typing_goes_along_the_rows(keys, code):
    assert typed(editor_on(), keys) == code


def test_typing_follows_a_board_that_is_on_its_side():
    assert typed(editor_on("1-HHH-HHH"), "123", turned=True) == "1-2HH-13H"


def dragging(editor):
    viewport, taken = viewport_of(editor), []
    strokes = Strokes(editor, viewport, lambda: "0", lambda: taken.append(True))
    return strokes, taken, lambda x, y: viewport.point_of(x + 0.5, y + 0.5)


def test_a_quick_drag_paints_its_whole_path_and_is_undone_at_once():
    editor = editor_on()
    strokes, taken, at = dragging(editor)
    strokes.down(1, at(0, 0), alone=True)
    for point in (at(2, 0), at(0, 2), at(-3, 2)):
        strokes.move(1, point)
    strokes.up(1)
    assert (encode(editor.position), taken) == ("2-000-H0H-0HH", [True])
    editor.undo()
    assert editor.draft.is_empty and not editor.can_undo


def test_a_tap_and_a_pinch_paint_nothing():
    editor = editor_on()
    strokes, taken, at = dragging(editor)
    strokes.down(1, at(0, 0), alone=True)
    strokes.move(1, at(0.1, 0))
    assert not taken
    strokes.move(1, at(1, 0))
    strokes.down(2, at(2, 2), alone=False)
    strokes.move(1, at(1, 1))
    strokes.move(2, at(1, 2))
    assert editor.draft.is_empty and not editor.can_undo


def test_a_link_holds_the_count_and_the_rows():
    position = decode("2-hHF-121-000")
    assert (position.view(), position.mines) == (["..F", "121", "000"], 2)
    assert link_to(position) == "?position=2-HHF-121-000"
    assert link_to(Draft.empty(100, 100, 9).position) is None


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("", "the mine count and then the rows"),
        ("2", "the mine count and then the rows"),
        ("HHH-121", "the mine count and then the rows"),
        ("9" * 5000 + "-H", "the mine count and then the rows"),
        ("2-HHH-191", "9 as a cell"),
        ("2-HHH-121-0", "Row 3"),
        ("2--HHH", "Row 2"),
        ("2-" + "H" * 256, "at most 255"),
        ("2" + "-H" * 256, "at most 255"),
    ],
    ids=range(9),
)
def test_a_bad_link_is_refused_with_its_reason(code, words):
    with pytest.raises(LinkError) as refusal:
        decode(code)
    assert words in english().say(refusal.value.message)


def test_a_pasted_message_gives_the_position_of_its_link():
    pasted = Pasted("What would you click?\n(https://example.org/a/?position=2-HHH-121-000).")
    assert encode(pasted.read()) == "2-HHH-121-000"
    assert "Row 2" in english().say(Pasted("?position=2-HHH-1").read().reason)


def test_a_link_that_was_wrapped_between_rows_is_whole_or_refused():
    for wrapped in ("2-HHH-121-\n000", "2-HHH-121\r\n-000", "2-HHH-121-000 - Have a look"):
        assert encode(Pasted(f"?position={wrapped}").read()) == "2-HHH-121-000"
    assert "Row 3" in english().say(Pasted("?position=2-HHH-121-").read().reason)


def test_a_text_is_asked_about_until_it_can_be_read():
    pasted, meant = Pasted(b".1*\r\n.1*\r\n"), {".": "empty", "*": "covered"}
    while (unread := pasted.read()).symbol:
        assert meant[unread.symbol] in unread.meanings
        assert unread.symbol in english().say(unread.question)
        pasted.meanings[unread.symbol] = meant[unread.symbol]
    assert pasted.meanings and unread.asks_for_mines
    pasted.mines = 1
    assert encode(pasted.read()) == "1-01H-01H"


def test_a_tab_keeps_its_own_position_and_a_new_tab_gets_the_latest():
    device, one, other = FakePreferences(), FakePreferences(), FakePreferences()
    KeptPosition(one, device).write(editor_on("1-1H"))
    KeptPosition(other, device).write(editor_on("1-H1"))
    assert encode(KeptPosition(one, device).read().position) == "1-1H"
    assert encode(KeptPosition(FakePreferences(), device).read().position) == "1-H1"


def test_the_first_stored_format_opens_whole_and_is_what_is_written():
    text = (ROOT / "tests/fixtures/analysis-v1.json").read_text()
    device = FakePreferences({KEY: text})
    kept = KeptPosition(FakePreferences(), device)
    editor = kept.read()
    assert editor.position.view() == ["...2F", "12...", "01@21"]
    assert (editor.position.mines, editor.draft.by_mines_left) == (4, True)
    assert editor.tried == [((3, 0), 2)]
    kept.write(editor)
    assert json.loads(device[KEY]) == json.loads(text)


@pytest.mark.parametrize("text", ["{", "[]", '{"version": 2}', '{"version": 1, "position": 3}'])
def test_what_cannot_be_read_is_no_position(text):
    assert KeptPosition(FakePreferences(), FakePreferences({KEY: text})).read() is None


@pytest.mark.parametrize(
    ("name", "content", "is_position"),
    [
        ("a.MINE", b"3x2x1\n01H\n01F", True),
        ("a.board", b"", True),
        ("a.txt", b"3x2x1\n01H\n01F", True),
        ("notes", b"01.\n01F", True),
        ("a.txt", b"RawVF_Version: Rev5\nWidth: 1\n", False),
        ("a.avf", b"01.\n01F", False),
    ],
)
@in_loop
async def test_a_dropped_file_is_a_position_unless_it_is_a_replay(name, content, is_position):
    assert await holds_position(FakeFile(content, name)) == is_position
