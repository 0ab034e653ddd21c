"""What the hex page shows: the hexes to mark, and the panel beside the map.

The page knows no rule. Everything here is asked of the referee's queries, on the reader's view.
"""
