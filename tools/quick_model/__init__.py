"""Fits the quick model of sector battles to hex battles between computer players."""
