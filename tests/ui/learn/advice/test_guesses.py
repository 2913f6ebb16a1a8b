"""The loss card, Show me, the review, Hint and a drill give one answer about a guess."""

import random
import re
from collections import Counter

from engine import Board, Game, Move, probabilities
from engine.position import Position
from engine.slices import finish
from engine.solver import Mark, Review, best_move, review
from engine.training.exercise import CheckedAnswer, exercise_before
from engine.training.study import Study
from tests.engine.solver.support import LATTICE, LATTICE_MINES, covered_around, expert_guesses
from tests.ui.learn.advice.test_advice import TRANSLATORS, percent
from ui.kit.markup import to_html
from ui.learn.advice.advice_pages import in_markup, in_speech
from ui.learn.advice.guesses import guess_view
from ui.learn.coach.heat_map import heat_map_of
from ui.learn.coach.hints import advise
from ui.learn.coach.loss import Loss
from ui.learn.review.moments import examine
from ui.learn.train.pages import guess_pages


def cells_of(advice):
    return {part: cell for cell, mark in advice.marks.items() for part in mark.split()}


def figures_of(advice):
    return {mark: label.values["risk"] for mark, label in advice.legend}


def opening_moves(game):
    return [Move(0, "open", *cell) for cell in game.grid.cells(game.opened)]


def reviewed(board, moves, plays_on=False):
    """The last move's mark, and its moment."""
    found = finish(review(board, moves, plays_on))
    study = Study(**dict.fromkeys(Study._fields, ()) | {"review": found})
    before = Game(board, moves[:-1], plays_on)
    return found.marks[-1], finish(examine(before, moves, len(moves) - 1, study, str, percent))


def check_one_answer(board, moves, plays_on=False):
    """For a last move that is a lost guess. Returns the loss and its view."""
    before, move = Game(board, moves[:-1], plays_on), moves[-1]
    loss = finish(Loss.of(before, move))
    [shown] = loss.what_was_known(percent)
    cells, figures, line = cells_of(shown), figures_of(shown), loss.line(percent).values
    risks = probabilities(before.view(), board.mines)
    lowest = min(risk for risk in risks if risk is not None)

    def risk_at(cell):
        return risks[cell[1] * board.width + cell[0]]

    safest = "safest" if "safest" in cells else "guess"
    assert cells.keys() == figures.keys() and cells["played"] == (move.x, move.y)
    assert cells["guess"] == best_move(before.view(), board.mines).cell
    assert risk_at(cells[safest]) == lowest
    assert ("safest" in cells) == (risk_at(cells["guess"]) > lowest)
    assert (line["risk"], line["best"]) == (figures["played"], figures[safest])
    said = {*re.findall(r"\d+%(?! of the time)", in_speech(TRANSLATORS[0], shown))}
    assert said == {*figures.values()} and all(in_speech(t, shown) for t in TRANSLATORS)

    mark, moment = reviewed(board, moves, plays_on)
    assert (mark.cause, percent(mark.risk)) == (loss.cause, line["risk"])
    assert moment.pages.pages == [shown] and moment.marks_the_move
    drawn = moment.heat_map.of_every_cell()
    assert all(f"{drawn[c]}%" == figures[part] for part, c in cells.items() if c in drawn)

    if lowest:
        [hint] = finish(advise(before.position, percent, board.grid.cells(board.mine_mask))).steps
        assert cells_of(hint)["guess"] == cells["guess"] and shown.sentences[0] in hint.sentences
        assert figures_of(hint) | {"played": figures["played"]} == figures
    if lowest and move.kind == "open":
        answer = cells["played"], CheckedAnswer(False, mark.risk)
        [page] = finish(guess_pages(finish(exercise_before(before, move)), percent, answer))
        assert (page.advice.marks, page.advice.legend) == (shown.marks, shown.legend)
    return loss, shown


def doubtful_mines(game):
    """The mines that could not be proved, the least likely first."""
    odds = heat_map_of(game.position).of_every_cell()
    return sorted((c for c in game.grid.cells(game.board.mine_mask) if odds[c] < 100), key=odds.get)


def test_lost_expert_guesses_have_one_answer():
    seen = Counter()
    for number, (game, best) in enumerate(expert_guesses()[::3]):
        mines = doubtful_mines(game)
        cell = mines[0] if number % 2 else mines[-1]
        loss, shown = check_one_answer(game.board, [*opening_moves(game), Move(0, "open", *cell)])
        figures = figures_of(shown)
        seen.update([loss.cause, *shown.marks.values()])
        seen["a 50/50 elsewhere"] += best.reason == "fifty_fifty" and len(shown.marks) == 3
        seen["a tie"] += cell != best.cell and figures["played"] == figures["guess"]
    assert {*+seen} >= {"bad_luck", "worse_guess", "safest", "a 50/50 elsewhere", "a tie"}


def test_lost_expert_chords_have_one_answer():
    checked = 0
    for number, (game, _) in enumerate(expert_guesses()[1::3]):
        board, odds = game.board, heat_map_of(game.position).of_every_cell()
        for cell in game.grid.cells(game.position.frontier):
            around = sorted(covered_around(game.view(), cell))
            random.Random(number).shuffle(around)
            flags = sorted(around, key=lambda each: -odds[each])[: board.number(*cell)]
            if sum(odds[flag] < 100 for flag in flags) == 1 and not board.is_mine(*flags[-1]):
                chord = [*(Move(0, "flag", *flag) for flag in flags), Move(0, "chord", *cell)]
                check_one_answer(board, opening_moves(game) + chord)
                checked += 1
                break
    assert checked >= 10


def test_a_later_mine_in_a_game_that_plays_on_has_one_answer():
    checked = 0
    for game, _ in expert_guesses()[2::3]:
        moves = [*opening_moves(game), Move(0, "open", *doubtful_mines(game)[0])]
        after = Game(game.board, moves, plays_on=True)
        if 0 not in probabilities(after.view(), 99):
            moves.append(Move(0, "open", *doubtful_mines(after)[0]))
            check_one_answer(game.board, moves, plays_on=True)
            checked += 1
    assert checked >= 5


def test_of_equally_safe_cells_the_one_that_was_played_is_the_safest():
    for game, best in expert_guesses()[::10]:
        risks = probabilities(game.view(), 99)
        lowest = min(filter(None, risks))
        y, x = divmod(max(n for n, risk in enumerate(risks) if risk == lowest), 30)
        view = finish(guess_view(game.position, (x, y)))
        assert view.safest == (best.cell if best.risk == lowest else (x, y), lowest)


def test_the_legend_has_a_key_for_each_mark():
    advice = finish(guess_view(Position.from_view(["..", "11"], 1), (0, 0))).advice(percent)
    assert advice.marks == {(0, 0): "played guess"}
    markup = to_html(in_markup(TRANSLATORS[0], advice, None), lambda _: "")
    assert re.findall(r'data-key="(\w+)"></i>([^<]+)', markup) == [
        ("played", "Your move: 50% risk"),
        ("guess", "Safest, and likeliest to win: 50% risk"),
    ]


def test_there_is_no_view_over_budget_or_with_only_mines_left():
    assert finish(guess_view(Position.from_view(LATTICE, LATTICE_MINES))) is None
    assert finish(guess_view(Position.from_view([".1"], 1))) is None


def test_a_loss_over_budget_gets_no_figure_on_the_card_or_in_the_review():
    chance = random.Random(1)
    rows = [
        "".join("*" if (x % 2 or y % 2) and chance.random() < 0.45 else "." for x in range(41))
        for y in range(41)
    ]
    board = Board.from_rows(rows)
    before = Game(board, [Move(0, "open", x, y) for x in range(0, 41, 2) for y in range(0, 41, 2)])
    move = Move(0, "open", *board.grid.cells(board.mine_mask)[200])
    loss = finish(Loss.of(before, move))
    judged = Mark.of(0, loss.cause, (move.x, move.y), None, fatal=True)
    study = Study(**dict.fromkeys(Study._fields, ()) | {"review": Review((judged,), 1, False)})
    moment = finish(examine(before, [move], 0, study, str, percent))
    assert heat_map_of(before.position) is None
    assert moment.heat_map is None and not moment.marks_the_move
    for t in TRANSLATORS:
        assert "%" not in t.say(loss.line(percent)) + in_speech(t, moment.pages.page)
    assert moment.pages.pages[-1].marks.keys() >= {loss.played}
    for page in loss.what_was_known(percent):
        assert not page.legend and page.cell in [each.cell for each in moment.pages.pages]
