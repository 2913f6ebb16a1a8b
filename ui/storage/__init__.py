"""One store of facts for each player on the device. See docs/storage.md."""
