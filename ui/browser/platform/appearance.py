"""Keeps the root element's looks in step with the settings and the system."""

import js

from ui.browser.platform.dom import Listeners, aria_bool, document, root
from ui.settings import Settings

_SMALL_DEVICE_GIGABYTES = 2


def follow_appearance(settings: Settings) -> None:
    system_dark = js.matchMedia("(prefers-color-scheme: dark)")
    reduced_motion = js.matchMedia("(prefers-reduced-motion: reduce)")
    memory = getattr(js.navigator, "deviceMemory", None)
    small_device = memory is not None and memory <= _SMALL_DEVICE_GIGABYTES

    def apply(_: object = None) -> None:
        system_theme = "dark" if system_dark.matches else "light"
        root.dataset.theme = system_theme if settings.theme == "system" else settings.theme
        root.dataset.flagMode = aria_bool(settings.flag_mode)
        root.dataset.skin, root.dataset.hand = settings.skin, settings.hand
        root.toggleAttribute("data-panel", settings.side_panel)
        root.toggleAttribute("data-zoom-buttons", settings.zoom_buttons)
        low = settings.performance == "low" or small_device
        root.toggleAttribute("data-low", low)
        root.toggleAttribute("data-still", low or reduced_motion.matches)
        page_colour = js.getComputedStyle(root).getPropertyValue("--page")
        document.querySelector("meta[name=theme-color]").content = page_colour

    listeners = Listeners()
    listeners.on(system_dark, "change", apply)
    listeners.on(reduced_motion, "change", apply)
    settings.changed.connect(apply)
    apply()
