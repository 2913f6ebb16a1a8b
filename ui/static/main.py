"""The script that PyScript runs. The boot script has already given Python the rest of the app."""

import js

try:
    from ui.browser.start import start

    start()
except Exception as error:
    js.minesweeperShell.fail("shell.failed.start", repr(error))
    raise
