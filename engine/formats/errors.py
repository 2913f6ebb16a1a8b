"""Why a file cannot be read or written."""

_MESSAGES = {
    "empty": "the file is empty",
    "too_large": "the file is too large: the limit is {limit} MB",
    "unknown_format": "unknown format: this is not an AVF, MVF, RMV, EVF, RAWVF, MBF or ABF file",
    "several_games": "this file is a set of {count} games, not one game",
    "position_only": "this .mine file shows a position, but not where the mines are",
    "unsupported_version": "{format} version {version} is not supported",
    "unsupported_rules": "games played with automatic chords or flags cannot be replayed",
    "cut_off": "the {format} file is cut off: it ends too early",
    "damaged": "the {format} file is damaged near byte {offset}",
    "bad_line": "line {line} of the RAWVF file cannot be read",
    "missing_field": "the RAWVF file has no {field} line",
    "board_size": "the board is {width}x{height}, but a side must be 1 to {limit} cells",
    "bad_mines": "the file is damaged: its mines do not match its board size or mine count",
    "too_many_events": "the game is too long: the limit is {limit} mouse events",
    "too_many_moves": "the game is too long: the limit is {limit} clicks",
    "too_long": "the game is too long: the limit is {limit} days",
    "too_many_games": "the set is too large: the limit is {limit} games",
    "too_many_cells": "the set is too large: the limit is {limit} cells in all its boards",
}

ERROR_CODES = tuple(_MESSAGES)


class FormatError(ValueError):
    """A file that cannot be used. `code` and `values` let a page word it in any language."""

    def __init__(self, code: str, **values: int | str) -> None:
        super().__init__(code)
        self.code = code
        self.values = values

    def __str__(self) -> str:
        return _MESSAGES[self.code].format(**self.values)
