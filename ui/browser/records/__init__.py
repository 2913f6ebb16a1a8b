"""History, Statistics, the daily calendar and backups."""
