"""Facts in the formats of earlier releases. See docs/storage.md."""
