"""The rules of the full battle (K15). `scenarios.sector_battle.full` makes its scenarios."""

from scenarios.europa.titles.full_battle.amendment import FULL_BATTLE

__all__ = ["FULL_BATTLE"]
