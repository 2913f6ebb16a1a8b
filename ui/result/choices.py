"""What can be done after a game: the few things on its card, and the rest behind More."""

from typing import Literal, NamedTuple

from ui.records.record import Record
from ui.together.race_links import Race

Choice = Literal[
    "new_game",
    "show",
    "take_back",
    "find_it",
    "analyse",
    "retry",
    "replay",
    "numbers",
    "share",
    "send",
    "rematch",
    "race_result",
]


class Choices(NamedTuple):
    main: Choice
    beside: tuple[Choice, ...]
    more: tuple[Choice, ...]


def choices_after(record: Record, race: Race | None) -> Choices:
    learning: tuple[Choice, ...] = "show", "take_back", "find_it", "analyse"
    after_loss = () if record.cleared else learning
    against: tuple[Choice, ...] = ("race_result",) if race and race.rival else ()
    sharing: tuple[Choice, ...] = ("send",) if race else ("share",)
    on_card: tuple[Choice, ...]
    if record.day and record.cleared:
        on_card = "share", "send" if against else "new_game"
    elif race:
        on_card = "send", *after_loss[:1], "rematch"
    else:
        on_card = "new_game", *(after_loss[:2] or sharing)
    everything = *against, *after_loss, "replay", "numbers", *sharing, "retry", "new_game"
    more = tuple(choice for choice in everything if choice not in on_card)
    return Choices(on_card[0], on_card[1:], more)
