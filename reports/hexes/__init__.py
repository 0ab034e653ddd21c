"""The hex games: `web_map` for the pages, and `setup` and `turn` for the papers.

All three draw the same shapes: `ground` for what never changes, and `pieces` for a position.
"""
