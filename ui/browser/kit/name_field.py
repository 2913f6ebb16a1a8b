"""The field in which a game's signature is changed."""

from collections.abc import Callable

from ui.kit.markup import Content
from ui.kit.translation import Translator
from ui.kit.widgets import field
from ui.records.replays.signature import Signature

_MOST_CHARACTERS = 32


def name_field(t: Translator, signature: Signature, on_input: Callable[[str], object]) -> Content:
    return field(
        t("race.your_name" if signature.is_own else "race.their_name"),
        "player",
        value=signature.name,
        maxlength=_MOST_CHARACTERS,
        autocomplete="nickname" if signature.is_own else "off",
        on_input=on_input,
    )
