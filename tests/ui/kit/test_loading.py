import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

COUNT_MODULES = """
import sys
from ui.kit.loading import importing

def count():
    return sum(name.startswith(("engine.", "ui.")) for name in sys.modules)

finders = list(sys.meta_path)
print([count(), *(count() for _ in importing("ui.learn.loss"))])
from engine.solver import hint
assert hint(["...", "121", "000"], 2).kind == "mine" and sys.meta_path == finders
"""


def test_the_solver_is_imported_a_few_modules_at_a_time():
    root = Path(__file__).resolve().parents[3]
    counts = json.loads(subprocess.check_output([sys.executable, "-c", COUNT_MODULES], cwd=root))
    assert counts[-1] - counts[0] > 30
    assert max(later - earlier for earlier, later in pairwise(counts)) <= 6
