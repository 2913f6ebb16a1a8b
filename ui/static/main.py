"""The script that PyScript runs. Everything else comes in app.zip."""

import js

try:
    from ui.browser.start import start

    start()
except Exception as error:
    js.minesweeperShell.fail("shell.failed.start", repr(error))
    raise
