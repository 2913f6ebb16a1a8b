"""An entry of a screen that is a list of ways to go."""

from ui.browser.kit.screen import Screen
from ui.kit.markup import Content, h, icon
from ui.kit.widgets import Action


def menu_button(screen: Screen, action: Action, badge: Content = None) -> Content:
    """It closes its screen first. A badge describes the entry, and leaves its name as it is."""

    def choose() -> None:
        screen.close()
        action.run()

    badge_id = f"{action.label}-badge" if badge else None
    return h(
        "button",
        action.symbol and icon(action.symbol),
        h("span", screen.t(action.label)),
        badge_id and h("span.badges", badge, id=badge_id, aria_hidden="true"),
        aria_describedby=badge_id,
        on_click=choose,
    )
