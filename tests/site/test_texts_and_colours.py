"""The translations and the themes, read from their sources."""

import ast
import re
from string import Formatter

import pytest

from bundle.catalogs import catalogs
from engine.formats import ERROR_CODES, POSITION_ERROR_CODES
from tests.project import ROOT
from tests.ui.fakes import translator
from ui.kit.translation import Message, Translator, choose_language, worded_for_a_mouse
from ui.learn.coach.heat_map import HEATS
from ui.online.api import WORDED_ERRORS
from ui.settings import CHOICES

CATALOGS = catalogs()
ENGLISH = CATALOGS["en"]
PAGE = (ROOT / "index.html").read_text(encoding="utf-8")
SOURCES = [path.read_text(encoding="utf-8") for path in (ROOT / "ui").rglob("*.py")]
SCRIPTS = [path.read_text(encoding="utf-8") for path in (ROOT / "ui").rglob("*.js")]
NODES = [node for source in SOURCES for node in ast.walk(ast.parse(source))]
WIDGETS = ("button", "tool", "submit", "caption", "switch", "field", "section", "select", "table")


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def calls_of(*names):
    for node in NODES:
        if (
            isinstance(node, ast.Call)
            and getattr(node.func, "id", getattr(node.func, "attr", "")) in names
        ):
            yield node


def literals(arguments):
    for argument in arguments:
        if isinstance(argument, ast.IfExp):
            yield from literals([argument.body, argument.orelse])
        elif isinstance(argument, ast.Constant) and isinstance(argument.value, str):
            yield argument.value


def test_turkish_has_every_key_that_english_has():
    assert CATALOGS["tr"].keys() == ENGLISH.keys()


@pytest.mark.parametrize("language", CATALOGS)
def test_a_language_names_itself_and_has_the_placeholders_that_english_has(language):
    assert CATALOGS[language]["language.name"]
    for key, text in CATALOGS[language].items():
        original = ENGLISH.get(key) or ENGLISH[re.sub(r"\.(zero|one|two|few|many)$", "", key)]
        assert text and placeholders(text) == placeholders(original), key


def test_every_key_that_the_code_names_exists():
    named = {
        key
        for call in calls_of("t", "Message", "Action", "plain")
        for key in literals(call.args[:1])
    }
    named |= {*re.findall(r'data-(?:text|label)="([^"]+)"', PAGE)}
    named |= {key for script in SCRIPTS for key in re.findall(r'"(shell\.[\w.]+)"', script)}
    named |= {f"file.{code}" for code in ERROR_CODES} | {f"error.{code}" for code in WORDED_ERRORS}
    named |= {f"position_text.{code}" for code in POSITION_ERROR_CODES}
    assert len(named) > 200 and named - ENGLISH.keys() == set()


def test_no_visible_string_is_hard_coded():
    shown = [text for call in calls_of("h") for text in literals(call.args[1:])]
    shown += [text for call in calls_of(*WIDGETS) for text in literals(call.args[:1])]
    for call in calls_of("h", *WIDGETS):
        labels = (
            word.value
            for word in call.keywords
            if word.arg in ("aria_label", "title", "placeholder")
        )
        shown += literals(labels)
    assert {text for text in shown if re.search(r"[^\W\d]", text)} == set()


def test_the_page_s_own_few_words_are_the_english_catalog_s():
    texts = re.findall(
        r"<([^>]*)>([^<]*[A-Za-z][^<]*)<", re.sub(r"<!--.*?-->|\{\{\w+\}\}", "", PAGE)
    )
    assert texts
    for tag, text in texts:
        assert ENGLISH[re.search(r'data-text="([^"]+)"', tag)[1]] == text


@pytest.mark.parametrize(("language", "tap"), [("en", r"\btap"), ("tr", r"dokun")])
def test_with_a_mouse_no_text_speaks_of_taps(language, tap):
    about_fingers = {
        "device.touch",
        "guide.touch.primary",
        "tip.touch.classic",
        "settings.hand.click",
        "settings.hand",
    }
    texts = worded_for_a_mouse(CATALOGS[language])
    said = {key: re.sub(r"\{\w+\}", "", text) for key, text in texts.items()}
    found = {key for key, text in said.items() if re.search(tap, text, flags=re.IGNORECASE)}
    assert found - about_fingers == set()


def test_language_plurals_and_numbers():
    offered = ["en", "pt", "pt-BR", "tr"]
    assert choose_language("system", ["de-DE", "TR-tr", "en"], offered) == "tr"
    assert (
        choose_language("en", ["tr"], offered) == choose_language("system", ["fr"], offered) == "en"
    )
    assert [choose_language("gone", [tag], offered) for tag in ("pt-br", "pt-PT")] == [
        "pt-BR",
        "pt",
    ]
    t = translator(ENGLISH, "{:,}".format)
    assert [t("announce.opened", count=n) for n in (1, 2000)] == [
        "1 cell opened",
        "2,000 cells opened",
    ]


def test_a_third_language_has_its_own_plurals_and_english_for_what_it_lacks():
    forms = {1: "one", 21: "one", 3: "few", 5: "many"}
    catalog = {"cell.number": "{count} мин", "cell.number.one": "{count} мина"}
    catalog |= {"cell.number.few": "{count} мины", "cell.flag": "Флаг"}
    t = Translator(catalog, str, forms.get, lambda: translator(ENGLISH))
    assert [t("cell.number", count=n) for n in forms] == ["1 мина", "21 мина", "3 мины", "5 мин"]
    # An English text takes English plurals, and may hold a text of the player's language.
    assert [t("announce.opened", count=n) for n in (1, 21)] == ["1 cell opened", "21 cells opened"]
    assert t("cell.label", face=Message("cell.flag"), row=1, column=2) == "Флаг, row 1, column 2"
    assert "cell.mine" in t and "cell.nothing" not in t


def colours(theme, skin):
    """Later rules in the sheet are the more specific ones."""
    sheet = (ROOT / "ui/static/styles/theme.css").read_text()
    chosen, palette = {f'data-theme="{theme}"', f'data-skin="{skin}"'}, {}
    for selector, rules in re.findall(r"(:root\S*) \{(.*?)\}", sheet, flags=re.DOTALL):
        if chosen.issuperset(re.findall(r"\[(.*?)\]", selector)):
            palette |= dict(re.findall(r"--([\w-]+): #(\w+);", rules))
    return palette


def luminance(colour):
    channels = (value / 255 for value in bytes.fromhex(colour))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


PAIRS = [
    *((f"digit-{digit}", "open") for digit in range(1, 9)),
    *(
        (ink, paper)
        for ink in ("text", "muted", "accent")
        for paper in ("page", "surface", "sunken", "accent-soft")
    ),
    *(
        (ink, paper)
        for ink in ("good", "bad", "warn")
        for paper in ("page", "surface", f"{ink}-soft")
    ),
    *((ink, f"{ink}-tile") for ink in ("flag", "mine", "blast")),
    *(("on-accent", "accent"), ("on-toast", "toast"), ("won-flag", "won-tile")),
    *(("digit-finished", "open"), ("on-gold", "gold")),
    *(("segment", "readout"), ("on-smiley", "smiley")),
    *(("on-cool" if heat < 4 else "on-hot", f"heat-{heat}") for heat in range(len(HEATS) - 1)),
]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("skin", CHOICES["skin"])
def test_text_and_all_eight_digits_reach_4_5_to_1(theme, skin):
    palette, ratios = colours(theme, skin), {}
    for pair in PAIRS:
        darker, lighter = sorted(luminance(palette[name]) for name in pair)
        ratios[pair] = (lighter + 0.05) / (darker + 0.05)
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5} == {}


def test_every_colour_comes_from_the_theme():
    sheets = [
        path for path in (ROOT / "ui/static/styles").glob("*.css") if path.name != "theme.css"
    ]
    fixed = {
        path.name
        for path in sheets
        if re.search(r": [^;{]*(#[0-9a-f]{3,8}\b|rgba?\()", path.read_text())
    }
    assert sheets and fixed == set()
