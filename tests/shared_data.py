"""Outside test data, read in place from the folder beside the checkout."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"

needs_shared_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="the outside test data is not in ../shared/data"
)


def read_jsonl(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]
