"""Where each kind of fact is kept in a player's store. docs/storage.md says what each holds."""

from collections.abc import Iterable
from hashlib import sha256

SAVES = "save/"
REPLACEMENTS = "replaced/"
RECORDS = "game/"
LOGS = "log/"
JUDGEMENTS = "judged/"
TRIES = "begun/"
DELETIONS = "deleted/"
ERASURES = "erased/"
ATTEMPTS = "drilled/"
UNSENT = "unsent/"
ASIDE = "aside/"
LOANS = "lent/"
# Added to the key of a replacement or a deletion, this gives the key of the fact that undoes it.
UNDONE = "/back"

# The kinds that are synced. A record is sent with its log and its judgement.
SYNCED = (ERASURES, DELETIONS, TRIES, REPLACEMENTS, ATTEMPTS, RECORDS)
# The kinds that make sense alone. A save comes with all its parts.
LOOSE = (*SYNCED[:-1], UNSENT, ASIDE)

# What is under these is worked out again when it is missing, and never leaves its store.
PICTURES = "picture/"
PACKS = "packed/"
MINED = "mined/"
LEADERBOARDS = "cache/"
SYNC = "sync/"
CACHES = (PICTURES, PACKS, MINED, LEADERBOARDS, SYNC)
EVERYTHING = (SAVES, RECORDS, LOGS, JUDGEMENTS, LOANS, *LOOSE, *CACHES)

# Raise it when the solver would judge a loss differently, and every loss is judged again.
JUDGE_VERSION = 2
# Raise it when a study would find other moments, and every game is mined again.
MINER_VERSION = 1


def save_folder(slot: str, game_id: str) -> str:
    return f"{SAVES}{slot}/{game_id}/"


def picture_key(slot: str) -> str:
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


def mined_key(record_id: str) -> str:
    return f"{MINED}{MINER_VERSION}/{record_id}"


def beside(record_key: str) -> tuple[str, str]:
    """The keys of a record's log and its judgement."""
    record_id = record_key.rpartition("/")[2]
    return log_key(record_id), judgement_key(record_id)


def try_key(board_hash: str, game_id: str) -> str:
    return f"{TRIES}{board_hash}/{game_id}"


def deletion_folder(game_id: str) -> str:
    return f"{DELETIONS}{game_id}/"


def erasure_key(game_id: str) -> str:
    return f"{ERASURES}{game_id}"


def game_of(key: str) -> str:
    """The id of the game that a fact is about, or of an attempt's sitting."""
    parts = key.split("/")[1 if key.startswith((DELETIONS, ERASURES, LOGS, UNSENT)) else 2 :]
    return parts[0].partition(".")[0] if parts else ""


def undoing(undone: Iterable[str]) -> dict[str, str]:
    """The facts that undo these replacements or deletions."""
    return {key + UNDONE: "true" for key in undone}


def standing(some_keys: Iterable[str]) -> set[str]:
    """Those of the keys of some replacements or deletions that none of the others undoes."""
    found = set(some_keys)
    undoings = {key for key in found if key.endswith(UNDONE)}
    return found - undoings - {key.removesuffix(UNDONE) for key in undoings}


def deleted_ids(deletions: Iterable[str]) -> set[str]:
    """The games that these keys delete."""
    return {*map(game_of, standing(deletions))}


def loan_folder(player_id: str) -> str:
    return f"{LOANS}{player_id}/"


def loan(player_id: str, game_ids: Iterable[str]) -> dict[str, str]:
    """The note, in the guest's store, that these games go back to an account when it signs in."""
    text = " ".join(sorted(game_ids))
    return {loan_folder(player_id) + sha256(text.encode(errors="replace")).hexdigest()[:10]: text}
