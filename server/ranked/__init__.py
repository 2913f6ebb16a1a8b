"""Ranked games, from the deal to the verdict, and their leaderboards."""
