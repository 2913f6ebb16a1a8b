"""Third-party data, which a clone does not come with."""

from pathlib import Path


def outside_data(name: str, needed_by: str) -> Path | None:
    """A file or folder of it. Where that is absent, it says what is left out."""
    path = Path(__file__).resolve().parents[2] / "shared" / "data" / name
    if path.exists():
        return path
    print(f"Left out, as ../shared/data/{name} is absent: {needed_by}")
    return None
