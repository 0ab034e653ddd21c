"""The rules of a campaign's sector battle. `scenarios.sector_battle` makes its scenarios."""

from scenarios.europa.rules.book import Amendment

SECTOR_BATTLE = Amendment()
