"""What every request passes through and is handed, whichever feature answers it."""
