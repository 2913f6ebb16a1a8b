"""Where each kind of fact is kept in the store. docs/storage.md says what each holds."""

SAVES = "save/"
REPLACEMENTS = "replaced/"
RECORDS = "game/"
LOGS = "log/"
JUDGEMENTS = "judged/"
HANDOVERS = "owner/"
TRIES = "begun/"
HELPED = "helped/"
UNSENT = "unsent/"
ASIDE = "aside/"

# Raise it when the solver would judge a loss differently, and every loss is judged again.
JUDGE_VERSION = 1


def save_folder(slot: str, game_id: str) -> str:
    return f"{SAVES}{slot}/{game_id}/"


def replacement_folder(mode: str, game_id: str) -> str:
    return f"{REPLACEMENTS}{mode}/{game_id}/"


def record_key(mode: str, record_id: str) -> str:
    """A record's id starts with its game's, so a game's id gives the prefix of all its endings."""
    return f"{RECORDS}{mode}/{record_id}"


def log_key(record_id: str) -> str:
    return f"{LOGS}{record_id}"


def judgement_key(record_id: str, judge: int = JUDGE_VERSION) -> str:
    return f"{JUDGEMENTS}{judge}/{record_id}"
