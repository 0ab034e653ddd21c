"""How the computer plays this title. The easy level needs only the core's tactics."""

from scenarios.europa.titles.fortress_holland.computer import hard

__all__ = ["hard"]
