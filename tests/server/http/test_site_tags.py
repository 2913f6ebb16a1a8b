"""Some builds and images give every file the same time, so only content tells two apart."""

import gzip
import os

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from server.http.site import SiteFiles

NAMES = ("sw.js", "index.html", "app/main.js")


def write_site(folder, text, file_time=1):
    (folder / "app").mkdir(parents=True, exist_ok=True)
    for name in NAMES:
        packed = gzip.compress(text.encode(), compresslevel=0, mtime=0)
        for file, content in ((folder / name, text.encode()), (folder / f"{name}.gz", packed)):
            file.write_bytes(content)
            os.utime(file, (file_time, file_time))
    return folder


def serve(folder, encoding="gzip"):
    app = FastAPI()
    app.mount("/", SiteFiles(folder))
    return TestClient(app, headers={"Accept-Encoding": encoding})


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
@pytest.mark.parametrize("name", ["sw.js", "index.html"])
def test_a_new_file_of_the_same_size_and_time_is_sent_whole(tmp_path, name, encoding):
    http = serve(write_site(tmp_path, "version 1"), encoding)
    old = http.get(name).headers
    write_site(tmp_path, "version 2")
    date = "Thu, 01 Jan 1970 00:00:01 GMT"
    for asking in (
        {"If-None-Match": old["ETag"]},
        {"If-Modified-Since": date},
        {"If-Range": old["ETag"], "Range": "bytes=8-"},
        {"If-Range": date, "Range": "bytes=8-"},
    ):
        reply = http.get(name, headers=asking)
        assert (reply.status_code, reply.text) == (200, "version 2")
    # A cache in between would go by it.
    assert "Last-Modified" not in old


@pytest.mark.parametrize("name", NAMES)
def test_the_same_content_has_the_same_tag_on_every_machine(tmp_path, name):
    here, there = write_site(tmp_path / "a", "same"), write_site(tmp_path / "b", "same", 2)
    tag = serve(here).get(name).headers["ETag"]
    for asked in (tag, f'"other", W/{tag}', "*"):
        reply = serve(there).get(name, headers={"If-None-Match": asked})
        assert (reply.status_code, reply.content, reply.headers["ETag"]) == (304, b"", tag)
    assert serve(there, "identity").get(name, headers={"If-None-Match": tag}).text == "same"


def test_the_page_s_tag_follows_the_address_that_is_written_into_it(tmp_path):
    http = serve(write_site(tmp_path, '<meta property="og:image" content="preview.png">'))
    asking = {"If-None-Match": http.get("/").headers["ETag"]}
    assert "https://" in http.get("https://testserver/", headers=asking).text
