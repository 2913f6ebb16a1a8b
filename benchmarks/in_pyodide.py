"""Runs a part of a benchmark under Pyodide, in Node."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

_SCRIPT = Path(__file__).with_suffix(".mjs")


def in_pyodide(work: Callable[[Any], object], argument: object) -> Any:
    """What `work(argument)` gives there. Both travel as JSON."""
    command = ["node", str(_SCRIPT), work.__module__, work.__name__]
    return json.loads(subprocess.check_output(command, input=json.dumps(argument), text=True))
