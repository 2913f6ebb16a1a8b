"""Installed outside the checkout, from a wheel and from a git URL, the command works."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx
import pytest

from bundle.tools import CACHE
from tests.server.processes import clean_environment
from tests.shared_data import ROOT


def run(*command, **options):
    environment = clean_environment() | {"MINESWEEPER_BUILD_CACHE": str(CACHE)}
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, text=True, env=environment, **options
    ).stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree as a repository of its own, without anything that git ignores."""
    copy = tmp_path / "repository"
    for name in run(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT
    ).splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    identity = (
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
    )
    for command in (
        ["init", "--quiet"],
        ["add", "."],
        [*identity, "commit", "--quiet", "-m", "copy"],
    ):
        run("git", *command, cwd=copy)
    return copy


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_serve_and_export_work_once_installed(repository, tmp_path, source):
    if source == "wheel":
        # By way of the source archive, which must therefore be complete too.
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, repository)
        [requirement] = tmp_path.glob("*.whl")
    else:
        requirement = f"git+{repository.as_uri()}"
    venv.create(tmp_path / "venv", symlinks=True)
    python = tmp_path / "venv/bin/python"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--quiet",
        "--no-deps",
        requirement,
    )
    shutil.rmtree(repository)

    packages = Path(
        run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip()
    )
    assert not {"engine", "server", "ui"} & {path.name for path in packages.iterdir()}
    # The dependencies are lent rather than downloaded again. Their own .pth files are not read.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    command = tmp_path / "venv/bin/minesweeper"
    run(command, "export", "www/game", cwd=tmp_path)
    assert list((tmp_path / "www/game").glob("runtime/*/pyodide.asm.wasm"))
    arguments = [command, "--port=0", f"--database=sqlite:///{tmp_path}/db.sqlite3"]
    with subprocess.Popen(arguments, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert httpx.post(f"{address}api/players", json={"name": "Ada"}).status_code == 201
            assert 'id="board"' in httpx.get(address).text
        finally:
            server.kill()
