"""Speed figures, each measured beside its baseline in one run."""
