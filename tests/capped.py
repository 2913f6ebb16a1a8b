"""Running code under a cap on memory and CPU time, for input that could exhaust either."""

import subprocess
import sys

import pytest

from tests.project import ROOT


def run_capped(code, *arguments, megabytes=512, cpu_seconds=30):
    """The output of Python source, run from the project's root with these in `sys.argv[1:]`."""
    caps = (
        "import resource\n"
        f"resource.setrlimit(resource.RLIMIT_AS, ({megabytes << 20},) * 2)\n"
        f"resource.setrlimit(resource.RLIMIT_CPU, ({cpu_seconds},) * 2)\n"
    )
    command = [sys.executable, "-X", "utf8", "-c", caps + code, *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        ending = "was killed, as at the CPU cap" if done.returncode < 0 else "failed"
        pytest.fail(f"the code {ending} (status {done.returncode})\n{done.stderr[-2000:]}")
    return done.stdout
