"""The interpreter and the library still work after the build has cut them down."""

import ast
import re

from bundle.deferring import with_late_imports
from bundle.library import STANDARD_MODULES
from bundle.python import app_sources
from server.http.site import built_site
from tests.site.runtime import run_in_runtime

# As much of a page as importing the app needs.
PAGE = "import js; js.document = js.JSON.parse('{\"documentElement\": {}}')"
WORK = """
import asyncio, csv, datetime, html, io, json, random, traceback, urllib.parse, warnings, zlib
import js
from pyodide.ffi import JsException, create_proxy, to_js

async def slow():
    await asyncio.Event().wait()
task = asyncio.ensure_future(slow())
assert (await asyncio.wait([asyncio.shield(task)], timeout=0.001))[1]
try:
    await asyncio.wait_for(task, 0.001)
except TimeoutError:
    assert task.cancelled() and "slow" in repr(task)
assert await asyncio.gather(asyncio.sleep(0, 1), js.Promise.resolve(2)) == [1, 2]
async with asyncio.Lock():
    asyncio.Event().set()

try:
    js.JSON.parse("{")
except JsException as error:
    assert error.name == "SyntaxError"
assert list(to_js([1, 2]).map(create_proxy(lambda value, *_: value * 2**40))) == [2**40, 2**41]
assert zlib.decompress(to_js(zlib.compress(b"mines")).to_bytes()) == b"mines"
try:
    json.lods
except AttributeError:
    assert "json" in traceback.format_exc()
warnings.warn("on purpose")

assert datetime.datetime.fromtimestamp(0, datetime.UTC).isoformat().startswith("1970-01-01")
assert urllib.parse.urlencode({"name": "Çağ"}) == "name=%C3%87a%C4%9F"
assert html.escape("<") == "&lt;" and 0 <= random.random() < 1
assert [b"\\xd0".decode(name) for name in ("cp1251", "cp1254")] == ["Р", "Ğ"]
assert "雷".encode("gbk").decode("gbk") == "雷"
assert csv.writer(io.StringIO()).writerow("ab") == 5
print("done")
"""


def test_every_module_of_the_library_and_the_app_imports_and_the_event_loop_works():
    app = [name.removesuffix(".py").removesuffix("/__init__") for name in app_sources()]
    modules = ", ".join([*STANDARD_MODULES, *(name.replace("/", ".") for name in app)])
    packs = built_site().glob("app/*/*.bin")
    assert run_in_runtime(f"{PAGE}\nimport {modules}\n{WORK}", *packs).strip() == "done"


def test_start_up_loads_neither_the_solver_nor_training_nor_any_screen():
    listing = "import sys, ui.browser.start; print(*sys.modules)"
    loaded = run_in_runtime(f"{PAGE}\n{listing}", *built_site().glob("app/*/*.bin")).split()
    assert {"ui.browser.start", "engine.game"} <= set(loaded)
    assert not [
        name for name in loaded if re.search(r"solver|train|digest|browser\.\w+\.\w*screen$", name)
    ]


def test_an_import_moves_only_into_the_functions_that_use_it():
    source = """
import os, sys
import shutil
import socket
from string import digits
ALL = digits
def connect(family=socket.AF_INET) -> socket.socket:
    return socket.socket(family)
def copy(shutil):
    return shutil
"""
    tree = with_late_imports("a.py", source, {"os", "shutil", "socket", "string"})
    assert ast.unparse(tree).replace("\n\n", "\n").splitlines() == [
        "import os, sys",
        "from string import digits",
        "ALL = digits",
        "def connect(family=2) -> socket.socket:",
        "    import socket",
        "    return socket.socket(family)",
        "def copy(shutil):",
        "    return shutil",
    ]
