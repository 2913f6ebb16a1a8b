import re
import shutil
import subprocess

import pytest

from server.errors import ERRORS
from server.settings import all_settings, as_text, option_name
from tests.server.processes import PATIENCE_SECONDS, ROOT, Server, clean_environment


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_every_error_code_is_listed_with_its_status():
    listed = re.findall(r"^\| (\d{3}) \| `(\w+)` \|", page("ranked-api.md"), re.MULTILINE)
    assert {code: int(status) for status, code in listed} == {
        code: status for code, (status, _) in ERRORS.items()
    }


def test_every_setting_is_listed_with_its_default():
    listed = re.findall(r"^\| `(--[\w-]+)` \| (?:`(.*?)`)?", page("deploying.md"), re.MULTILINE)
    assert dict(listed) == {option_name(each): as_text(each.default) for each in all_settings()}


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="needs curl and jq")
def test_the_curl_game_plays_to_the_end(sqlite_url):
    [script] = re.findall(r"```sh\n(.*?)```", page("api.md"), re.DOTALL)
    with Server(sqlite_url) as server:
        script = script.replace("http://127.0.0.1:8000", server.url)
        environment = clean_environment() | {"no_proxy": "127.0.0.1"}
        output = subprocess.check_output(
            ["sh", "-e", "-c", script], env=environment, text=True, timeout=PATIENCE_SECONDS
        )
    assert re.search(r'"status":"(winner|loser)"', output.splitlines()[-1])
