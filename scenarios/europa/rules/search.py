"""The cheapest routes from one hex, by a bucket queue over small whole costs."""

from collections.abc import (
    Callable,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    MutableSequence,
)
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from scenarios.europa.model.board import HexBoard

# From one hex: (a cost, what the step adds to the hex's number), the cheapest first. Every cost
# is at least 1. Equal values are shared, which keeps a large map's tables in the CPU's cache.
Edges = tuple[tuple[int, int], ...]

Hashed = TypeVar("Hashed", bound=Hashable)

_BLOCKED = 0xFF
_POOL: dict[Any, Any] = {}


class Route(NamedTuple):
    """`path` holds the hexes entered, and `cost` is in MPs."""

    cost: Fraction
    path: tuple[str, ...]


class Graph(NamedTuple):
    """`known` keeps what `edges` gave."""

    edges: Callable[[int], Edges]
    known: list[Edges | None]
    blocked: bytearray


def edges_from(board: HexBoard, here: str, costs: Iterable[tuple[str, int]]) -> Edges:
    number = board.number
    edges = sorted((cost, number[there] - number[here]) for there, cost in costs)
    return _shared(tuple(map(_shared, edges)))


def nothing_known(board: HexBoard) -> list[Edges | None]:
    return [None] * len(board.names)


def _shared(value: Hashed) -> Hashed:
    shared: Hashed = _POOL.setdefault(value, value)
    return shared


def blocking(board: HexBoard, hexes: Iterable[str]) -> bytearray:
    blocked = bytearray(len(board.names))
    for at in hexes:
        blocked[board.number[at]] = _BLOCKED
    return blocked


class Routes(Mapping[str, Route]):
    """Every hex within a budget, with its route. A path is traced only when it is asked for.

    Costs in the graph are in `scale`-ths of an MP, and `fare` is paid once, in the same units.
    """

    def __init__(
        self, board: HexBoard, graph: Graph, start: str, budget: int, scale: int = 1, fare: int = 0
    ) -> None:
        self._board, self._scale = board, scale
        # Each hex holds what is left on reaching it, plus 1, so that 0 can mean "not reached".
        self._full = budget + 1
        self._left: MutableSequence[int] = graph.blocked[:]
        if self._full >= _BLOCKED:
            # Bytes are the quickest to copy, but a budget this large does not fit in one.
            self._left = [self._full if blocked else 0 for blocked in graph.blocked]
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


def _search(graph: Graph, best: MutableSequence[int], start: int, full: int) -> dict[int, int]:
    edges_of, known, _ = graph
    came_from: dict[int, int] = {}
    if full <= 1:
        return came_from
    buckets: list[list[int]] = [[] for _ in range(full)] + [[start]]
    best[start] = full
    for left in range(full, 1, -1):
        for here in buckets[left]:
            if best[here] != left:
                continue
            edges = known[here]
            if edges is None:
                edges = known[here] = edges_of(here)
            for cost, step in edges:
                if cost >= left:
                    break
                if (after := left - cost) > best[there := here + step]:
                    best[there] = after
                    came_from[there] = here
                    buckets[after].append(there)
    return came_from
