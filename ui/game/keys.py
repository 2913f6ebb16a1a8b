"""Where each kind of fact is kept in the store. docs/storage.md says what each holds."""

from collections.abc import Iterable

SAVES = "save/"
REPLACEMENTS = "replaced/"
RECORDS = "game/"
LOGS = "log/"
JUDGEMENTS = "judged/"
HANDOVERS = "owner/"
TRIES = "begun/"
HELPED = "helped/"
DELETIONS = "deleted/"
ATTEMPTS = "drilled/"
UNSENT = "unsent/"
ASIDE = "aside/"
PICTURES = "picture/"
DIGESTS = "digest/"
# Added to the key of a replacement or a deletion, this gives the key of the fact that undoes it.
UNDONE = "/back"

# Raise it when the solver would judge a loss differently, and every loss is judged again.
JUDGE_VERSION = 2
# Raise the number when the same facts would give another digest, or it is stored in another form.
DIGEST = f"{DIGESTS}1/"


def save_folder(slot: str, game_id: str) -> str:
    return f"{SAVES}{slot}/{game_id}/"


def picture_key(slot: str) -> str:
    """It ends in a slash, as keys are dropped by prefix and one slot's name can begin another."""
    return f"{PICTURES}{slot}/"


def replacement_folder(mode: str, game_id: str) -> str:
    return f"{REPLACEMENTS}{mode}/{game_id}/"


def record_key(mode: str, record_id: str) -> str:
    """A record's id starts with its game's, so a game's id gives the prefix of all its endings."""
    return f"{RECORDS}{mode}/{record_id}"


def log_key(record_id: str) -> str:
    return f"{LOGS}{record_id}"


def judgement_key(record_id: str) -> str:
    return f"{JUDGEMENTS}{JUDGE_VERSION}/{record_id}"


def try_key(board_hash: str, game_id: str, at: int) -> str:
    return f"{TRIES}{board_hash}/{game_id}/{at}"


def deletion_folder(game_id: str) -> str:
    return f"{DELETIONS}{game_id}/"


def game_of(key: str) -> str:
    """The id of the game that a record, replacement, judgement, try or deletion is about."""
    parts = key.split("/")[1 if key.startswith(DELETIONS) else 2 :]
    return parts[0].partition(".")[0] if parts else ""


def undoing(undone: Iterable[str]) -> dict[str, str]:
    """The facts that undo these replacements or deletions."""
    return {key + UNDONE: "true" for key in undone}
