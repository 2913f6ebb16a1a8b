import json
import os
import re
import signal
import subprocess
import textwrap

import pytest

from engine import LEVELS, Game, bots, formats
from server.commands.bot.report import paired_interval, wilson_interval
from server.commands.cli import main
from tests.server.processes import COMMAND, PATIENCE_SECONDS

# Each worker, and whatever it starts, holds the command's stderr. It closes when all have ended.
HANGS_WITH_A_HELPER = """
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
print("thinking")
while True:
    pass
"""


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write_bot(tmp_path):
    def write(body, module="mybot"):
        head = "import os, random, subprocess, sys\nfrom minesweeper.bots import safest\n"
        body = textwrap.indent(body.strip(), "    ")
        (tmp_path / f"{module}.py").write_text(f"{head}def play(view, mines):\n{body}\n")
        return f"--bot={module}:play"

    return write


def start(*options):
    # -P, as with the installed command: the current folder is not on the path.
    command = [COMMAND[0], "-P", *COMMAND[1:], "bot", "--level=beginner", *options]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(process):
    output, errors = process.communicate(timeout=PATIENCE_SECONDS)
    return process.returncode, output, errors


def results(*options):
    status, output, errors = finish(start(*options))
    assert (status, errors) == (0, "")
    return re.sub(r"(  Time|Took) .*\n", "", output)


def failure(*options):
    status, output, errors = finish(start(*options))
    assert status != 0 and output == ""
    [line] = errors.splitlines()
    return line


def test_the_intervals_match_known_values():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert paired_interval(150, 86, 1600) == pytest.approx((0.0212, 0.0587), abs=1e-4)
    low, high = paired_interval(0, 0, 10)
    assert low == -high < 0


@pytest.mark.slow
def test_the_report_and_the_lost_games_are_those_of_the_library(tmp_path, capsys):
    games = {seed: bots.play(bots.safest, seed, LEVELS["expert"], (0, 1)) for seed in range(5, 15)}
    options = ("--level=Expert", "--games=10", "--first-seed=5", "--first-cell=0,1")
    output = results("--bot=safest", "--save-lost=a/b", *options)
    lost = {seed: game for seed, game in games.items() if not game.won}
    assert f"{10 - len(lost)} of 10 games" in output
    assert f"{sum(game.guesses for game in games.values()) / 10:.2f} a game" in output
    assert 0 < len(lost) == len(list((tmp_path / "a/b").iterdir()))
    for seed, game in lost.items():
        path = tmp_path / f"a/b/expert-{seed}-safest.evf"
        replay = formats.read(path.read_bytes())
        assert str(Game(replay.board, replay.moves)) == str(Game(game.board, game.moves))
        assert main(["inspect", str(path)]) == 0
        assert json.loads(capsys.readouterr().out)["won"] is False


@pytest.mark.slow
def test_the_default_bot_is_the_best():
    by_name = results("--games=20", "--bot=minesweeper.bots:best")
    assert results("--games=20") == by_name.replace("minesweeper.bots:", "")


@pytest.mark.slow
def test_a_comparison_does_not_depend_on_the_number_of_workers(write_bot):
    body = "return safest(view, mines) + [(random.randrange(9), 0)] * (random.random() < 0.5)"
    # A bot's module may have a name that the command uses for one of its own.
    options = (write_bot(body, module="engine"), "--against=safest", "--games=40")
    output = results(*options, "--jobs=1")
    assert output == results(*options, "--jobs=3")
    first, second = map(int, re.findall(r"(\d+) of 40 games", output))
    only_first, only_second = map(int, re.search(r"(\d+) against (\d+)", output).groups())
    assert only_first - only_second == first - second < 0
    assert f"Difference  {100 * (first - second) / 40:+.2f} points" in output


@pytest.mark.slow
@pytest.mark.parametrize("file", ["bot.py", "random.py", "my.bot.py"])
def test_two_versions_of_a_bot_may_have_files_of_the_same_names(tmp_path, monkeypatch, file):
    for folder, helper in (
        (tmp_path, "def choose(view, mines): return [(x, y) for x in range(9) for y in range(9)]"),
        (tmp_path / "new", "from minesweeper.bots import safest as choose"),
    ):
        folder.mkdir(exist_ok=True)
        (folder / file).write_text("from helper import choose as play")
        (folder / "helper.py").write_text(helper)
    monkeypatch.chdir(tmp_path / "new")
    options = (f"--bot={file}:play", f"--against=../{file}:play", "--games=40", "--jobs=1")
    output = results(*options, "--save-lost=lost")
    wins = sum(bots.play(bots.safest, seed, LEVELS["beginner"]).won for seed in range(40))
    assert re.findall(r"(\d+) of 40 games", output) == [str(wins), "0"]
    assert len(list((tmp_path / "new/lost").iterdir())) == 80 - wins > 40


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("raise KeyError('a\\nb')", "raised KeyError: 'a\\nb' (mybot.py, line 4)"),
        ("yield 1 / 0", "raised ZeroDivisionError: division by zero (mybot.py, line 4)"),
        ("sys.exit(0)", "raised SystemExit: 0 (mybot.py, line 4)"),
        ("input()", "raised EOFError"),
        ("os._exit(0)", "exited its process, with status 0"),
        ("os.kill(os.getpid(), 9)", "crashed its process"),
        ("return [(9, 9)]", "named (9, 9), which is off"),
        # This holds the interpreter's lock, so nothing inside the worker could interrupt it.
        ("sum(range(10**18))", "gave no answer in 1 s"),
    ],
)
def test_a_failing_bot_gets_one_line_with_the_first_seed_that_fails(write_bot, body, problem):
    timeout = 1 if "no answer" in problem else PATIENCE_SECONDS
    line = failure(write_bot(body), "--first-seed=40", "--jobs=2", f"--timeout={timeout}")
    assert line.startswith(f"minesweeper: on seed 40, mybot:play {problem}")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        ("--bot=mybot", "or MODULE:FUNCTION, not 'mybot'"),
        ("--bot=absent:play", "No module named 'absent'"),
        ("--bot=absent.py:play", "there is no file absent.py"),
        ("--bot=./mybot.py:absent", "mybot.py has no function 'absent'"),
        ("--bot=broken:play", "SyntaxError"),
        ("--games=0", "needs a whole number from 1"),
        ("--timeout=nan", "needs a number of seconds"),
        ("--first-cell=9,0", "off the board"),
        (f"--first-seed={2**256 - 1}", "below 2**256"),
        ("--save-lost=mybot.py", "cannot make the folder"),
    ],
)
def test_a_run_that_cannot_start_gets_one_line(write_bot, option, complaint):
    write_bot("return )", module="broken")
    assert complaint in failure(write_bot("pass"), "--jobs=1", option)


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_the_command_ends_its_workers_and_what_they_started(write_bot, stop):
    # A shell makes its background jobs ignore Ctrl+C, and they would pass that on.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = start(write_bot(HANGS_WITH_A_HELPER), "--jobs=1", "--timeout=600")
    signal.signal(signal.SIGINT, previous)
    assert process.stderr.readline() == "thinking\n"
    os.kill(process.pid, stop)
    assert finish(process) == (-stop if stop == signal.SIGKILL else 130, "", "")
