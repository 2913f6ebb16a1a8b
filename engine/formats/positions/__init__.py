"""Positions that are typed as text, and so do not show where the mines are."""
