"""What goes out: PDFs, maps, charts and ladder exports.

Every module in this package is private.
"""

__all__: list[str] = []
