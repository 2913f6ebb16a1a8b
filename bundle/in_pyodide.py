"""Runs a function of precompile.py inside Pyodide, and keeps its result for later builds."""

import json
from collections.abc import Mapping

from bundle.tools import LOCK_FILE, ROOT, cached, digest, run


def own_sources(*paths: str) -> dict[str, str]:
    """Files of the project, by path."""
    return {path: (ROOT / path).read_text(encoding="utf-8") for path in paths}


def in_pyodide(job: str, request: Mapping[str, object]) -> bytes:
    stdin = json.dumps(request).encode()
    key = digest(stdin, LOCK_FILE.read_bytes(), (ROOT / "bundle" / "precompile.py").read_bytes())
    return cached(f"{job}-{key}", lambda: run("node", "bundle/in_pyodide.mjs", job, stdin=stdin))
