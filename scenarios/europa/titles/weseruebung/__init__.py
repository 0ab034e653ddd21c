"""Weserübung. Each module replaces some of the core's rules as it is imported."""

from scenarios.europa.titles.weseruebung import calendar, computer, divisions, last_chances, status
from scenarios.europa.titles.weseruebung.amendment import WESERUEBUNG
from scenarios.europa.titles.weseruebung.switches import SWITCHES

__all__ = ["SWITCHES", "WESERUEBUNG", "calendar", "computer", "divisions", "last_chances", "status"]
