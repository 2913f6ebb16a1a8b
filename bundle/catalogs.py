"""The translations: locales/LANGUAGE.json joined with each feature's locales/*/LANGUAGE.json."""

import json

from bundle.tools import ROOT, BuildError

LOCALES = ROOT / "locales"


def catalogs() -> dict[str, dict[str, str]]:
    joined: dict[str, dict[str, str]] = {}
    for path in sorted(LOCALES.rglob("*.json")):
        catalog = joined.setdefault(path.stem, {})
        part = json.loads(path.read_text(encoding="utf-8"))
        if repeated := catalog.keys() & part.keys():
            raise BuildError(f"{path.relative_to(ROOT)} repeats {', '.join(sorted(repeated))}")
        catalog.update(part)
    return joined


def language_names() -> dict[str, str]:
    """By code, what each language calls itself."""
    return {code: catalog.get("language.name", code) for code, catalog in catalogs().items()}
