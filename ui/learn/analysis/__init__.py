"""The analysis board: any position, its answer, and what would follow."""
