"""One store of facts for each player on the device. See docs/storage.md.

Merging and migrating must understand games and records, so they are in `ui.records.merging`.
"""
