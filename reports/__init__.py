"""What goes out: PDFs, maps, charts and ladder exports. All are made from views.

`daily`, `battle_setup`, `order_sheet`, `handover`, `charts`, `history`, `maps` and `ladder` each
make one kind of thing. They describe it as shapes (`drawing`), which become SVG or, laid out on
pages (`paper`), a PDF. `hexes` does the same for the hex games.

Every module in this package is private.
"""

__all__: list[str] = []
