"""The version and the licences."""

import sys

import js

from engine import RULES_VERSION
from ui.browser.kit.screen import Screen
from ui.browser.navigator import App
from ui.browser.platform.dom import document
from ui.kit.markup import Content, h
from ui.kit.widgets import figures, section

_INCLUDED = (
    ("PyScript", "Apache-2.0"),
    ("Pyodide", "MPL-2.0"),
    ("Python", "PSF-2.0"),
    ("Nunito", "OFL-1.1"),
)


class AboutScreen(Screen):
    title = "about.title"

    def body(self) -> Content:
        t = self.t
        build = document.querySelector("meta[name=minesweeper-version]").content
        python = ".".join(map(str, sys.version_info[:3]))
        return (
            h(
                "div.about",
                h("img", src="icons/logo.svg", alt="", width=72, height=72),
                h("h3", t("app.name")),
                h("p", t("about.version", version=js.minesweeperShell.release)),
                h("p.note", t("about.build", build=build, rules=RULES_VERSION, python=python)),
            ),
            h("p", t("about.text")),
            section(
                t("about.licences"),
                h("p", t("about.licence")),
                figures(dict(_INCLUDED), "pairs"),
                h("a", t("about.notices"), href="notices.txt", target="_blank"),
            ),
        )


def build(app: App) -> AboutScreen:
    return AboutScreen(app.go)
