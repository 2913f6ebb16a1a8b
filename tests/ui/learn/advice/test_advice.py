"""Every hint can be put into words, and the words point at true things."""

import random
import re
from typing import get_args

from bundle.catalogs import catalogs
from engine import Board, Game, Move, Spec, generate, probabilities
from engine.slices import finish
from engine.solver.guessing.guesses import Reason
from engine.solver.proofs.proof import Argument
from tests.engine.solver.support import covered, covered_around, expert_guesses, seed
from tests.ui.fakes import translator
from ui.kit.markup import to_html
from ui.kit.translation import Message
from ui.learn.advice.advice import Advice, whole_percent
from ui.learn.advice.advice_pages import AdvicePages, in_markup, in_speech
from ui.learn.coach.hints import advise
from ui.learn.guide import STEPS, Guide

TRANSLATORS = [translator(catalog) for catalog in catalogs().values()]
ARGUMENTS = {"zero", *get_args(Argument)}


def percent(risk):
    return f"{whole_percent(risk)}%"


def hint_for(game, told=()):
    return finish(advise(game.position, percent, told)).steps


def in_english(advice):
    return " ".join(map(TRANSLATORS[0].say, advice.sentences))


def check_steps(steps, game):
    """Read each step as a player would, from the marks and the flags alone."""
    board, view, ringed_earlier = game.board, game.view(), {}
    for step in steps:
        marks = step.marks
        said = {message.key.removeprefix("proof."): message.values for message in step.sentences}
        assert all(
            "None m" not in t.say(message) for t in TRANSLATORS for message in step.sentences
        )
        flags = set(game.grid.cells(game.flags))
        faded = {cell for cell in flags if marks.get(cell) in ("shared", "unproved")}
        assert ("unproved" in said) == bool(faded)
        ringed = {cell: mark for cell, mark in marks.items() if mark in ("mine", "safe")}
        assert all(board.is_mine(*cell) == (mark == "mine") for cell, mark in ringed.items())
        assert said[f"is_{marks[step.cell]}"]["count"] == len(ringed)
        for kind in ("mine", "safe"):
            leaned_on = [cell for cell, mark in marks.items() if mark == f"known-{kind}"]
            assert (f"known-{kind}" in said) == bool(leaned_on)
            assert all(ringed_earlier.get(cell) == kind for cell in leaned_on)
        ringed_earlier |= ringed

        found = (flags - marks.keys()) | {c for c, mark in marks.items() if mark == "known-mine"}
        settled = found | {cell for cell, mark in marks.items() if mark == "known-safe"}
        needs, room = {}, {}
        for cell in (cell for cell, mark in marks.items() if mark == "clue"):
            name, around = step.tags.get(cell, "" if step.tags else "A"), covered_around(view, cell)
            needs[name] = board.number(*cell) - len(around & found)
            room[name] = around - settled
        check_argument(said, needs, room, marks, ringed, board.mines - len(found))


def check_argument(said, needs, room, marks, ringed, mines_left):
    """`needs` and `room` are each marked number's missing mines, and its cells for them."""
    [(pattern, values)] = [each for each in said.items() if each[0].split(".")[0] in ARGUMENTS]
    figures = {
        k: v.values["count"] if isinstance(v, Message) else v
        for k, v in values.items()
        if k not in ("otherwise", "forced")
    }
    if pattern in ("satisfied", "zero"):
        assert needs["A"] == 0 and ringed.keys() <= room["A"]
    elif pattern.startswith("full"):
        assert needs["A"] == len(room["A"]) == figures["count"] and ringed.keys() <= room["A"]
        assert (pattern == "full") == (figures["count"] == figures["number"])
    elif pattern.startswith(("subset", "overlap")):
        striped = {cell for cell, mark in marks.items() if mark == "shared"}
        assert striped == room["A"] & room["B"]
        assert (figures["a"], figures["b"]) == (needs["A"], needs["B"])
        own = {name: cells - striped for name, cells in room.items()}
        if pattern.startswith("subset"):
            assert not own["A"] and ringed.keys() <= own["B"]
            assert figures["rest"] == (len(own["B"]) if pattern == "subset.mine" else 0)
        else:
            assert figures["rest"] == len(own["A"])
            assert ringed.keys() <= own["B" if pattern == "overlap.safe" else "A"]
    elif pattern.startswith("contradiction."):
        [(subject, conclusion)] = ringed.items()
        supposed = {cell for cell, mark in marks.items() if mark == "supposed"}
        spared = {cell for cell, mark in marks.items() if mark == "spared"}
        assert supposed or spared
        (spared if conclusion == "mine" else supposed).add(subject)
        if pattern.endswith("too_many"):
            assert len(room["A"] & supposed) > needs["A"]
        else:
            assert len(room["A"] - spared) < needs["A"]
    elif pattern != "contradiction":
        assert figures["left"] == mines_left


def test_following_hints_wins_and_every_sentence_is_true_of_the_marks():
    keys, hints = set(), 0
    for number in range(90):
        board = generate(Spec(9, 9, 20, True, grade="hard"), seed(number), 4, 4)
        game, told, chance = Game(board, [Move(0, "open", 4, 4)]), set(), random.Random(number)
        while game.status == "playing":
            if number % 3 == 2 and chance.random() < 0.2:
                # A flag on a hunch, which may be wrong.
                game.apply(Move(0, "flag", *chance.choice(covered(game.view()))))
            steps = hint_for(game, told)
            check_steps(steps, game)
            hints += 1
            keys.update(message.key for step in steps for message in step.sentences)
            cell = steps[-1].cell
            told.add(cell)
            if steps[-1].marks[cell] == "safe":
                game.apply(Move(0, "clear", *cell))
                game.apply(Move(0, "open", *cell))
            elif number % 3:
                game.apply(Move(0, "flag", *cell))
        assert game.status == "won"
    assert hints > 3000
    patterns = {key.split(".")[1] for key in keys}
    assert patterns >= {"satisfied", "full", "subset", "overlap", "contradiction", "used_up"}
    assert keys >= {"proof.contradiction.too_many", "proof.contradiction.too_few"}
    assert patterns >= {"unproved", "known-mine", "known-safe", "wrong_flag"}


def test_a_guess_is_the_best_move_and_says_why():
    keys = set()
    for game, move in expert_guesses():
        [advice] = hint_for(game, told=game.grid.cells(game.board.mine_mask))
        assert advice.marks[move.cell] == "guess"
        assert not re.search(r"(\d+%) against \1", in_english(advice))
        assert all(t.say(message) for t in TRANSLATORS for message in advice.sentences)
        if "a little" in in_english(advice):
            lowest = min(filter(None, probabilities(game.view(), game.board.mines)))
            assert move.risk <= 1.5 * lowest
        keys.add(advice.sentences[1].key.split(".")[2])
    assert keys >= {"safest", "progress", "fifty_fifty", "fifty_fifty_or_safe", "searched"}


def test_a_two_number_hint_reads_as_a_beginner_needs_it():
    board = Board.from_rows(["*.*", "...", "..."])
    [advice] = hint_for(Game(board, [Move(0, "open", 1, 2)]))
    assert in_english(advice) == (
        "A needs 1 mine in the striped cells. B touches them all but needs 2 mines, "
        "which leaves 1 mine to fill its other cells. So the ringed cell is a mine."
    )
    assert advice.tags == {(0, 1): "A", (1, 1): "B"}


def test_each_nudge_gives_a_little_more_and_none_gives_the_answer():
    names = set()
    for number in range(30):
        board = generate(Spec(9, 9, 20, True, grade="hard"), seed(number), 4, 4)
        game = Game(board, [Move(0, "open", 4, 4)])
        while game.status == "playing":
            steps, (area, named) = finish(advise(game.position, percent))
            answer = steps[-1]
            assert area.name is None and named.marks
            assert named.name == answer.name is not None
            assert not {*named.marks.values()} & {"safe", "mine"}
            clues = {cell for cell, mark in named.marks.items() if mark == "clue"}
            assert {*area.marks.values()} == {"area"}
            assert clues | {answer.cell} <= area.marks.keys() and len(area.marks) >= 4
            assert all(in_speech(t, page) for t in TRANSLATORS for page in (area, named))
            names.add(named.name)
            game.apply(
                Move(0, "open" if answer.marks[answer.cell] == "safe" else "flag", *answer.cell)
            )
    assert names >= {"all safe", "1-1", "1-2", "1-2-1", "hole", "chain", "mine counting"}


def test_a_pattern_s_numbers_read_as_its_name_on_the_screen_whatever_has_been_flagged():
    kinds = set()
    for number in range(40):
        board = generate(Spec(9, 9, 20, True, grade="hard"), seed(number), 4, 4)
        game, chance = Game(board, [Move(0, "open", 4, 4)]), random.Random(number)
        while game.status == "playing":
            answer = hint_for(game)[-1]
            hunch = game.copy()
            beside = game.grid.dilate(game.grid.mask(answer.marks)) & ~game.opened
            hunch.apply(Move(0, "flag", *chance.choice(game.grid.cells(beside))))
            named = finish(advise(hunch.position, percent)).nudges[-1:]
            if named and named[0].name[0].isdigit():
                marks = named[0].marks
                mines = {cell for cell in hunch.grid.cells(hunch.flags) if cell not in marks}
                mines |= {cell for cell in marks if marks[cell] == "known-mine"}
                read = [
                    board.number(*cell) - len(covered_around(hunch.view(), cell) & mines)
                    for cell in marks
                    if marks[cell] == "clue"
                ]
                assert sorted(read) == sorted(map(int, re.findall(r"\d", named[0].name)))
                kinds.update(marks.values())
            kind = "open" if answer.marks[answer.cell] == "safe" else "flag"
            game.apply(Move(0, kind, *answer.cell))
    assert kinds >= {"misplaced", "unproved"}


def test_a_pattern_s_name_and_its_link_are_part_of_a_sentence():
    advice = Advice([Message("loss.move_marked")], {}, {}, name="all mines")
    for t in TRANSLATORS:
        html = to_html(in_markup(t, advice, print), lambda _: "")
        assert "<button" in html and re.sub("<.*?>", "", html) == in_speech(t, advice)
    assert in_speech(TRANSLATORS[0], advice) == "The cross is your move. The pattern is All mines."


def test_pages_go_from_their_lead_to_the_answer_and_back_only_on_request():
    pages, seen = AdvicePages(["first", "second", "answer"], ["exists", "area"]), []
    for turn in ("go_on", "go_on", "go_on", "go_to_earlier_steps", "go_on", "go_on"):
        getattr(pages, turn)()
        seen.append(pages.page)
    assert seen == ["area", "answer", "answer", "first", "second", "answer"]


def test_only_certainty_reads_as_0_or_100():
    assert [whole_percent(risk) for risk in (0, 0.001, 0.5, 0.999, 1)] == [0, 1, 50, 99, 100]


def test_half_a_percent_is_rounded_up():
    assert [whole_percent(risk) for risk in (1 / 8, 29 / 200, 3 / 8)] == [13, 15, 38]


def test_how_to_play_lets_only_the_taught_move_through_and_cannot_be_lost():
    guide = Guide()
    for step, intent in zip(STEPS, ("tap", "tap", "open", "tap"), strict=False):
        assert not guide.act("open", (0, 4)) and guide.correction == "cell"
        assert guide.step == step and guide.act(intent, step.cell)
    assert not guide.act("open", (0, 4)) and guide.correction == "mine"
    while not guide.finished:
        advice = finish(advise(guide.position, percent)).steps[-1]
        assert guide.act({"safe": "open", "mine": "mark"}[advice.marks[advice.cell]], advice.cell)


def test_every_reason_for_a_guess_has_a_sentence():
    for reason in set(get_args(Reason)) - {"safe"}:
        assert f"hint.why.{reason}" in catalogs()["en"]
