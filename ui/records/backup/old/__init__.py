"""Backups of earlier versions."""
