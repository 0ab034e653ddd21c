"""What a sector's terrain means on the ground, and the noise that scatters it."""

from functools import lru_cache
from hashlib import blake2b
from math import floor
from typing import NamedTuple

from scenarios.battlefield.grid import Point


class Landscape(NamedTuple):
    """`relief` is about the highest level. The covers are shares of the ground. `streams` is the
    chance of one at each edge, and `population` that of a place named after the sector."""

    relief: float = 0
    woods: float = 0
    rough: float = 0
    marsh: float = 0
    streets: float = 0
    streams: float = 0
    population: float = 0


_FARMLAND = Landscape(relief=1.3, woods=0.1, rough=0.02, streams=0.45, population=1500)
_BY_STEMS = {
    ("city", "urban", "street", "factor", "ruin"): Landscape(streets=0.8, population=90_000),
    ("town", "suburb", "port", "harbour", "built"): Landscape(population=20_000),
    ("marsh", "swamp", "bog", "fen", "wetland", "delta", "polder", "paddy", "lake"): Landscape(
        marsh=0.4, streams=0.8
    ),
    ("wood", "forest", "jungle", "taiga", "bocage"): Landscape(woods=0.56),
    ("rolling", "upland", "vineyard", "heath", "moor"): Landscape(2.2, woods=0.2, rough=0.08),
    ("hill", "highland"): Landscape(3.1, woods=0.2, rough=0.08),
    ("mountain", "alp", "peak", "pass"): Landscape(4.6, woods=0.2, rough=0.3),
    ("ridge", "escarpment", "rock", "rough", "broken", "wadi", "dune"): Landscape(3, rough=0.3),
}
_DRY = ("desert", "sand", "steppe", "tundra", "coast", "beach", "ridge", "escarp", "wadi", "dune")
_WASTE = Landscape(relief=1.5, rough=0.1, population=100)
_FARMED = ("open", "clear", "plain", "flat", "farm", "field", "grass", "meadow", "village")
# A word of a terrain's name is understood if it begins with one of these.
TERRAIN_STEMS = (*(stem for stems in _BY_STEMS for stem in stems), *_DRY, *_FARMED)


@lru_cache(maxsize=256)
def landscape_of(terrain: str) -> Landscape:
    """Every known word of the terrain adds to the farmland or waste that lies beneath."""
    words = terrain.casefold().split()

    def named(stems: tuple[str, ...]) -> bool:
        return any(word.startswith(stems) for word in words)

    layers = [layer for stems, layer in _BY_STEMS.items() if named(stems)]
    beneath = _WASTE if named(_DRY) else _FARMLAND
    return Landscape(*(max(figures) for figures in zip(beneath, *layers, strict=True)))


@lru_cache(maxsize=1 << 14)
def chance(*key: object) -> float:
    """From 0 to 1, and always the same for one key."""
    return int.from_bytes(blake2b(repr(key).encode(), digest_size=4).digest()) / 2**32


def noise(layer: str, wavelength: float, points: list[Point]) -> list[float]:
    """A value from 0 to 1 at each point, which changes smoothly over the whole campaign's map."""
    corners: dict[tuple[int, int], list[float]] = {}
    values = []
    for east, south in points:
        # Turned, so that nothing lines up with the sectors' edges.
        x, y = (0.8 * east + 0.6 * south) / wavelength, (0.8 * south - 0.6 * east) / wavelength
        cell = left, top = floor(x), floor(y)
        if cell not in corners:
            corners[cell] = [chance(layer, left + i, top + j) for j in (0, 1) for i in (0, 1)]
        a, b, c, d = corners[cell]
        x, y = x - left, y - top
        x, y = x * x * (3 - 2 * x), y * y * (3 - 2 * y)
        values.append((a + (b - a) * x) * (1 - y) + (c + (d - c) * x) * y)
    return values
