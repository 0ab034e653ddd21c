"""Backups, restores and hand-overs."""
