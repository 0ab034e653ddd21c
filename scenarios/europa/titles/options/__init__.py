"""The house rules. Each module replaces some of the core's rules as it is imported."""

from scenarios.europa.titles.options.catalogue import HOUSE_RULES

__all__ = ["HOUSE_RULES"]
