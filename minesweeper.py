"""Makes `import minesweeper` work in a checkout, as it does once installed. No wheel holds it."""

from minesweeper_launcher import import_folder

import_folder("engine", name=__name__)
