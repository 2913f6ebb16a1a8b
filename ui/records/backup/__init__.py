"""Everything on a device as one file, written and read a little at a time."""
