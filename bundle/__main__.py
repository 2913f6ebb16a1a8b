"""`python -m bundle [FOLDER]` builds the site, by default into build/site."""

import sys
from pathlib import Path

from bundle.site import DEFAULT_SITE, build_site
from bundle.tools import BuildError

try:
    build_site(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else DEFAULT_SITE)
except BuildError as error:
    sys.exit(f"cannot build the site: {error}")
