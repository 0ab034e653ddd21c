"""The cheapest routes from one hex, by a bucket queue over small whole costs."""

from array import array
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from scenarios.europa.model.board import Board

# From one hex: (the number of the next, its cost). Every cost is at least 1.
Edges = Sequence[tuple[int, int]]

_BLOCKED = 0xFFFF


class Route(NamedTuple):
    """`path` holds the hexes entered, and `cost` is in MPs."""

    cost: Fraction
    path: tuple[str, ...]


class Graph(NamedTuple):
    """`known` keeps what `edges` gave, but for `hindered` hexes, whose costs do not last."""

    edges: Callable[[int], Edges]
    known: dict[int, Edges]
    hindered: Container[int]
    blocked: "array[int]"


def blocking(board: Board, hexes: Iterable[str]) -> "array[int]":
    blocked = array("H", bytes(2 * len(board.names)))
    for at in hexes:
        blocked[board.number[at]] = _BLOCKED
    return blocked


class Routes(Mapping[str, Route]):
    """Every hex within a budget, with its route. A path is traced only when it is asked for.

    Costs in the graph are in `scale`-ths of an MP, and `fare` is paid once, in the same units.
    """

    def __init__(
        self, board: Board, graph: Graph, start: str, budget: int, scale: int = 1, fare: int = 0
    ) -> None:
        self._board, self._scale = board, scale
        # Each hex holds what is left on reaching it, plus 1, so that 0 can mean "not reached".
        self._full = budget + 1
        self._left = graph.blocked[:]
        self._came_from = _search(graph, self._left, board.number[start], self._full - fare)

    def __getitem__(self, at: str) -> Route:
        if at not in self:
            raise KeyError(at)
        number = self._board.number[at]
        cost, path = Fraction(self._full - self._left[number], self._scale), []
        while number in self._came_from:
            path.append(self._board.names[number])
            number = self._came_from[number]
        return Route(cost, tuple(reversed(path)))

    def __contains__(self, at: object) -> bool:
        return isinstance(at, str) and self._board.number.get(at) in self._came_from

    def __iter__(self) -> Iterator[str]:
        return map(self._board.names.__getitem__, self._came_from)

    def __len__(self) -> int:
        return len(self._came_from)


def _search(graph: Graph, best: "array[int]", start: int, full: int) -> dict[int, int]:
    edges_of, known, hindered, _ = graph
    came_from: dict[int, int] = {}
    if full <= 1:
        return came_from
    buckets: list[list[int]] = [[] for _ in range(full)] + [[start]]
    best[start] = full
    for left in range(full, 1, -1):
        for here in buckets[left]:
            if best[here] != left:
                continue
            if here in hindered:
                edges = edges_of(here)
            elif here in known:
                edges = known[here]
            else:
                edges = known[here] = edges_of(here)
            for there, cost in edges:
                if left - cost > best[there]:
                    best[there] = after = left - cost
                    came_from[there] = here
                    buckets[after].append(there)
    return came_from
