"""From sets of hexes to the lines that draw them. Points are in hexes, as in the grid."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from scenarios.battlefield.grid import Hex, Point, centre, distance, neighbours

Run = tuple[Point, ...]

# Clockwise from the north-west, in sixths of a hex across and quarters down. Side n, which faces
# neighbour n, runs from corner n to the next.
_CORNERS = ((-2, -2), (2, -2), (4, 0), (2, 2), (-2, 2), (-4, 0), (-2, -2))


def corners(at: Hex) -> Run:
    x, y = centre(at)
    return tuple((x + east / 6, y + south / 4) for east, south in _CORNERS[:6])


def borders(hexes: Collection[Hex]) -> Iterator[Run]:
    """Closed lines along hexsides: clockwise around the hexes, and the other way around holes."""
    inside = set(hexes)
    following = {}
    for at in hexes:
        x, y = 6 * at[0] - 3, 4 * at[1] - (1 if at[0] % 2 else 3)
        for side, there in enumerate(neighbours(at)):
            if there not in inside:
                (a, b), (c, d) = _CORNERS[side], _CORNERS[side + 1]
                following[x + a, y + b] = x + c, y + d
    while following:
        start, corner = following.popitem()
        loop = [start]
        while corner != start:
            loop.append(corner)
            corner = following.pop(corner)
        yield tuple((x / 6, y / 4) for x, y in loop)


def rounded(loop: Run) -> Run:
    """A border with its corners taken off. A lone hex keeps its size."""
    if len(loop) == 6:
        return loop
    triples = zip((loop[-1], *loop), loop, (*loop[1:], loop[0]), strict=False)
    return tuple(((a + 2 * c + e) / 4, (b + 2 * d + f) / 4) for (a, b), (c, d), (e, f) in triples)


def courses(hexes: Collection[Hex], joining: Collection[Hex] = ()) -> Iterator[Run]:
    """Smooth lines through chains of hexes. An end goes on to a hex of `joining` beside it."""
    links = _links(hexes)
    others = set(joining)
    for at in hexes:
        onward = [n for n in neighbours(at) if n in others and n not in hexes]
        if len(links[at]) < 2 and onward:
            there = max(onward, key=lambda n: sum(distance(n, back) for back in links[at]))
            links[at].append(there)
            links.setdefault(there, []).append(at)
    junctions = {at for at in links if len(links[at]) != 2}
    for x, y in (centre(at) for at in links if not links[at]):
        yield (x - 0.4, y), (x + 0.4, y)
    for start in sorted(links, key=lambda at: at not in junctions):
        while links[start]:
            chain = [start]
            while links[chain[-1]] and (len(chain) == 1 or chain[-1] not in junctions):
                chain.append(links[chain[-1]].pop())
                links[chain[-1]].remove(chain[-2])
            points = [centre(at) for at in chain]
            middles = (((a + c) / 2, (b + d) / 2) for (a, b), (c, d) in pairwise(points))
            yield (points[0], *middles, points[-1])


def _links(hexes: Collection[Hex]) -> dict[Hex, list[Hex]]:
    """Each hex's neighbours among them, less one side of every triangle."""
    links: dict[Hex, list[Hex]] = {at: [] for at in hexes}
    for at in links:
        for there in neighbours(at)[1:4]:
            if there in links and not set(links[at]) & set(links[there]):
                links[at].append(there)
                links[there].append(at)
    for at, linked in links.items():
        for there in linked[:]:
            if set(linked) & set(links[there]):
                linked.remove(there)
                links[there].remove(at)
    return links
