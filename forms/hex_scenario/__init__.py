"""Reading a hex scenario: its charts, map, orders of battle and terms."""

from forms.hex_scenario.loading import FILES, load_scenario

__all__ = ["FILES", "load_scenario"]
