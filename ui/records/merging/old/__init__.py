"""All that is known of the formats of earlier releases. See docs/storage.md."""
