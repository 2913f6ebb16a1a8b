"""What the browser's console says when the app raises an error."""

import re

from tests.e2e.player import attempts
from tests.project import ROOT

_RAISE_IN_A_CALLBACK = """async () => { (await minesweeperShell.python).runPython(`
    import asyncio, engine
    asyncio.get_event_loop().call_soon(engine.Spec, 0, 0, 0)
`) }"""


def test_a_traceback_names_the_line_that_raised(player):
    player.visit().page.evaluate(_RAISE_IN_A_CALLBACK)
    for _ in attempts("the traceback is printed"):
        if "SpecError" in (printed := "\n".join(player.problems)):
            break
        player.page.wait_for_timeout(50)
    file, line = re.findall(r'File "(engine/\S+)", line (\d+)', printed)[-1]
    assert "raise SpecError" in (ROOT / file).read_text().splitlines()[int(line) - 1]
    player.problems.clear()
