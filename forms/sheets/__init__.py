"""Spreadsheets and CSV files: reading them safely, and writing text that stays text."""
