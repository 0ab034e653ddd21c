"""Battle set-ups, computer players and bundled data.

Every module in this package is private.
"""

__all__: list[str] = []
