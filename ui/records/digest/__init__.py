"""A stored summary of the history, so that statistics need not read it all. See docs/storage.md."""
