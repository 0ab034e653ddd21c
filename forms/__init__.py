"""What people send in, and the blank forms that they fill in.

Every module in this package is private.
"""

__all__: list[str] = []
