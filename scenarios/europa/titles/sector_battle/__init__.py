"""The rules of a campaign's sector battle. `scenarios.sector_battle` makes its scenarios."""

from scenarios.europa.titles.sector_battle.amendment import SECTOR_BATTLE

__all__ = ["SECTOR_BATTLE"]
