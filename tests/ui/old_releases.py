"""What earlier releases stored."""

import json

from tests.project import ROOT

FIXTURES = ROOT / "tests" / "fixtures"


def stored(name):
    return json.loads((FIXTURES / name).read_text())
