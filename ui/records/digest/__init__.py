"""The stored sum of a history, which spares statistics from reading it. See docs/storage.md."""
