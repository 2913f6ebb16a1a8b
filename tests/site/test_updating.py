"""What an installed copy must fetch when the app changes."""

from bundle.python import app_sources, shrunk_packs, start_up_files
from server.http.site import built_site


def test_a_change_to_a_screen_its_texts_and_its_styles_costs_at_most_100_kb():
    changed = ("ui.browser.screens.bin", "en.json", "tr.json", "app.css", "boot.js")
    files = [path for name in changed for path in built_site().glob(f"app/*/{name}.br")]
    assert len(files) == len(changed)
    always = [*built_site().glob("*.br"), *built_site().glob("icons/*.br")]
    assert sum(path.stat().st_size for path in (*files, *always)) <= 100_000


def test_a_pack_is_the_same_whatever_else_is_built_with_it():
    sources = app_sources()
    online = {name: text for name, text in sources.items() if name.startswith("ui/online/")}
    [built] = built_site().glob("app/*/ui.online.bin")
    assert shrunk_packs({"alone": online}, start_up_files(sources))["alone"] == built.read_bytes()
