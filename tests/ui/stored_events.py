"""What a device has stored, read back as the events of the model."""

import json
from collections import Counter

from tests.ui.fakes import Device, Tab, settle
from tests.ui.model import Began, BroughtBack, Deleted, Ended, GaveUp
from ui.game.log import Log
from ui.records.record import readable_records


async def endings_in(history):
    records = await history.records()
    return Counter([(r.game_id, tuple((await history.log(r.id)).moves)) for r in records])


def stored_endings(facts):
    """Deleted games are among them."""
    logs = {r: Log.from_json(facts[f"log/{r.id}"]) for r in readable_records(facts)}
    return {(record.game_id, tuple(log.moves)) for record, log in logs.items()}


def stored_among(events, facts):
    """Those of these events of which a device has the facts."""
    endings, keys = stored_endings(facts), [key.split("/") for key in facts]
    tries = {Began(key[2], key[1]) for key in keys if key[0] == "begun"}
    deletions = {Deleted(key[1]) for key in keys if key[0] == "deleted"}
    replacements = {
        (key.split("/")[2], json.loads(text)["at"]): key
        for key, text in facts.items()
        if key.startswith("replaced/") and not key.endswith("/back")
    }

    def is_stored(event):
        match event:
            case Ended():
                return (event.game, event.moves) in endings
            case GaveUp():
                return (event.game, event.at) in replacements
            case BroughtBack(gave_up):
                return f"{replacements.get((gave_up.game, gave_up.at))}/back" in facts
        return event in tries | deletions

    return set(filter(is_stored, events))


async def read_afresh(device, player):
    """As a page that loads now would see it, but without changing anything."""
    copy = Device(device.time, device.values)
    copy.preferences.update(device.preferences)
    tab = Tab(copy)
    tab.players.switch_to(player)
    await settle()
    return await tab.figures(), await endings_in(tab.history)
