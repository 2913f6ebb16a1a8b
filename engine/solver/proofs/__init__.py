"""Hints, their proofs, and the patterns that players know by name."""
