"""The `minesweeper` command and its subcommands."""
