"""The Konrad rules: pure functions of state, orders and dice.

The names in `__all__` are offered to other programs. Every module in this package is private.
"""

from campaign.kernel.refusal import Fault, Refusal

__all__ = ["Fault", "Refusal"]
