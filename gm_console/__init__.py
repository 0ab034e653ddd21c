"""The doors (command line, pages, API, clock, mail) and the store behind them.

Every module in this package is private.
"""

__all__: list[str] = []
