"""What every build step uses: the project's folders, Node, and a cache keyed by content."""

import hashlib
import io
import os
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STATIC = ROOT / "ui" / "static"
NODE_MODULES = ROOT / "node_modules"
# Compressing the runtime takes most of a minute, so checkouts may share what is cached.
CACHE = Path(os.environ.get("MINESWEEPER_BUILD_CACHE") or ROOT / "build" / "cache")
LOCK_FILE = ROOT / "package-lock.json"

Files = dict[str, bytes]


class BuildError(Exception):
    """A step failed. The message is for whoever runs the build."""


def digest(*parts: bytes) -> str:
    """A short name for some content."""
    whole = hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts))
    return whole.hexdigest()[:12]


def digest_files(files: Files) -> str:
    return digest(*(name.encode() + files[name] for name in sorted(files)))


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def cached(key: str, make: Callable[[], bytes]) -> bytes:
    """What `make` returns, made only if no earlier build kept it under this key."""
    path = CACHE / key
    if not path.exists():
        content = make()
        CACHE.mkdir(parents=True, exist_ok=True)
        # Renamed into place, so that an interrupted build leaves no half file.
        with tempfile.NamedTemporaryFile(dir=CACHE, delete=False) as partial:
            partial.write(content)
        Path(partial.name).replace(path)
    return path.read_bytes()


def run(program: str, *arguments: str, stdin: bytes = b"") -> bytes:
    """Run one of Node's programs in the project's folder, and return its output."""
    found = shutil.which(program)
    if found is None:
        raise BuildError(f"`{program}` was not found; building needs Node 20 or later")
    done = subprocess.run([found, *arguments], cwd=ROOT, input=stdin, capture_output=True)
    if done.returncode:
        raise BuildError(f"`{program} {arguments[0]}` failed:\n{done.stderr.decode()[-3000:]}")
    return done.stdout


def install_packages() -> None:
    """Make node_modules match the lock file."""
    stamp = NODE_MODULES / ".installed"
    wanted = digest(LOCK_FILE.read_bytes())
    if not stamp.exists() or stamp.read_text() != wanted:
        run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")
        stamp.write_text(wanted)
