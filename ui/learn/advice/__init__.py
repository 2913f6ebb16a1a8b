"""Sentences that point at cells, for the coach, the review and training alike."""
