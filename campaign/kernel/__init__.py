"""What every kind of game needs: dice, events, audiences and refusals.

Every module in this package is private.
"""

__all__: list[str] = []
