"""The Konrad rules: pure functions of state, orders and dice.

Every module in this package is private.
"""

__all__: list[str] = []
