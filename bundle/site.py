"""Putting the site together.

Files under app/ and runtime/ are in folders named by their content, so a page can never load a
file of another version, and any cache may keep them for ever. What changes only with a
dependency or the logo is under runtime/, which an update of the app does not fetch again.
"""

import base64
import gzip
import hashlib
import shutil
import tomllib
from pathlib import Path

import brotli

from bundle import shell
from bundle.icons import launcher_icons
from bundle.notices import notices
from bundle.python import app_zip, packages_zip
from bundle.runtime import empty_lock, runtime_files
from bundle.segments import segment_font
from bundle.tools import (
    ROOT,
    STATIC,
    BuildError,
    Files,
    cached,
    digest,
    digest_files,
    install_packages,
)

DEFAULT_SITE = ROOT / "build" / "site"

_ALREADY_COMPRESSED = (".png", ".woff2")
_LARGE_RUNTIME_FILES = ("pyodide.asm.wasm", "python_stdlib.zip")


def build_site(target: Path = DEFAULT_SITE) -> None:
    """Build into `target`, which is left alone if it is up to date."""
    install_packages()
    files = site_files()
    worker = target / "sw.js"
    if worker.exists() and worker.read_bytes() == files["sw.js"]:
        return
    if target.exists():
        if target != DEFAULT_SITE and not worker.exists() and any(target.iterdir()):
            raise BuildError(f"{target} holds something other than an earlier build")
        shutil.rmtree(target)
    # sw.js comes last in `files`, so only a finished build looks up to date.
    for name, content in files.items():
        path = target / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix not in _ALREADY_COMPRESSED:
            _write_compressed(path, content)
        path.write_bytes(content)


def project_version() -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    return str(project["project"]["version"])


def site_files() -> Files:
    lasting: Files = {}
    runtime = runtime_files()
    runtime_folder = _add_folder(lasting, "runtime", runtime)
    # Each in a folder of its own, so that a change to one does not fetch the others again.
    icons_folder = _add_folder(lasting, "runtime", launcher_icons())
    packages_folder = _add_folder(lasting, "runtime", {"packages.zip": packages_zip()})

    files: Files = {}
    app_folder = _add_folder(files, "app", _app_files(runtime_folder, runtime, packages_folder))
    files["icons/logo.svg"] = (STATIC / "logo.svg").read_bytes()
    manifest = (STATIC / "manifest.webmanifest").read_text(encoding="utf-8")
    files["manifest.webmanifest"] = manifest.replace('"icons/', f'"{icons_folder}/').encode()
    files["notices.txt"] = notices().encode()

    unstamped = [shell.page(app_folder, icons_folder, ""), shell.script(shell.WORKER_SCRIPTS, None)]
    version = digest(digest_files(files).encode(), *(text.encode() for text in unstamped))
    build = {"version": version, "app": _integrity(files), "runtime": _integrity(lasting)}
    files["index.html"] = shell.page(app_folder, icons_folder, version).encode()
    return {**lasting, **files, "sw.js": shell.script(shell.WORKER_SCRIPTS, build).encode()}


def _add_folder(site: Files, parent: str, files: Files) -> str:
    """Put `files` in a folder named by their content, and return its path."""
    folder = f"{parent}/{digest_files(files)}"
    site.update({f"{folder}/{name}": content for name, content in files.items()})
    return folder


def _app_files(runtime_folder: str, runtime: Files, packages_folder: str) -> Files:
    code = app_zip()
    sizes = {name: len(runtime[name]) for name in _LARGE_RUNTIME_FILES} | {"app.zip": len(code)}
    config = (ROOT / "pyscript.toml").read_text(encoding="utf-8")
    # Small things go inside the boot script: each fetch is a wait on the way to the first move.
    facts: dict[str, object] = {
        "release": project_version(),
        "runtime": runtime_folder,
        "packages": f"{packages_folder}/packages.zip",
        "sizes": sizes,
        "modules": sorted(name for name in runtime if name.endswith(".js")),
        "lock": empty_lock(),
        "pyscript": tomllib.loads(config.replace("{{runtime}}", runtime_folder)),
        "main": (STATIC / "main.py").read_text(encoding="utf-8"),
    }
    return {
        "app.zip": code,
        "boot.js": shell.boot_script(facts).encode(),
        "shell.css": shell.shell_styles().encode(),
        "segments.woff2": segment_font(),
        "app.css": shell.app_styles(runtime_folder).encode(),
    }


def _integrity(files: Files) -> dict[str, str]:
    return {
        name: "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
        for name, content in sorted(files.items())
    }


def _write_compressed(path: Path, content: bytes) -> None:
    key = digest(content)
    as_brotli = cached(f"br-{key}", lambda: brotli.compress(content, quality=11, lgwin=24))
    as_gzip = cached(f"gz-{key}", lambda: gzip.compress(content, mtime=0))
    path.with_name(path.name + ".br").write_bytes(as_brotli)
    path.with_name(path.name + ".gz").write_bytes(as_gzip)
