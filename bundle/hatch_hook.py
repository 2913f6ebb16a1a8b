"""Builds the site whenever a wheel is built, so that an installed copy needs no Node."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from bundle.site import DEFAULT_SITE, build_site

        build_site()
        if version != "editable":
            build_data["force_include"][str(DEFAULT_SITE)] = "_minesweeper/site"
