"""Reading a hex scenario: its charts, map, orders of battle and terms."""

from forms.hex_scenario.finding import FILES
from forms.hex_scenario.loading import load_scenario, load_uploads
from forms.hex_scenario.starting import export_files, list_titles

__all__ = ["FILES", "export_files", "list_titles", "load_scenario", "load_uploads"]
