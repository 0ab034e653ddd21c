"""Reading a hex scenario: its charts, map, orders of battle and terms."""

from forms.hex_scenario.bundled import export_files, list_titles
from forms.hex_scenario.loader import load_scenario, load_uploads
from forms.hex_scenario.sources import FILES

__all__ = ["FILES", "export_files", "list_titles", "load_scenario", "load_uploads"]
