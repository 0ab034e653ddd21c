"""The two regressions that the model needs, small enough for plain Python."""

from collections.abc import Sequence
from math import exp
from operator import mul

Vector = Sequence[float]

_RIDGE = 1e-6  # keeps a term that never varies from making the equations singular
_MOST_STEPS, _SETTLED = 200, 1e-4


def least_squares(rows: Sequence[Vector], targets: Vector) -> list[float]:
    """By the normal equations and Gauss-Jordan elimination."""
    columns = list(zip(*rows, strict=True))
    matrix = [
        [*(dot(one, other) + _RIDGE * (one is other) for other in columns), dot(one, targets)]
        for one in columns
    ]
    for index in range(len(matrix)):
        pivot = matrix[index] = [value / matrix[index][index] for value in matrix[index]]
        for number, row in enumerate(matrix):
            if number != index:
                matrix[number] = [a - row[index] * b for a, b in zip(row, pivot, strict=True)]
    return [row[-1] for row in matrix]


def ordered_logit(
    rows: Sequence[Vector], places: Sequence[int], levels: int
) -> tuple[list[float], list[float]]:
    """The likeliest weights and cuts. A row's place is 0 for the best level, and its chance of a
    place or a better is the logistic function of its weighted sum less that place's cut.

    Each step is that of Berndt, Hall, Hall and Hausman, halved: the rows' gradients are regressed
    on 1.
    """
    width = len(rows[0])
    values = [0.0] * width + [levels / 2 - 1 - place for place in range(levels - 1)]
    for _ in range(_MOST_STEPS):
        weights, cuts = values[:width], values[width:]
        gradients = [_gradient(*pair, weights, cuts) for pair in zip(rows, places, strict=True)]
        step = least_squares(gradients, [1.0] * len(rows))
        values = [value + change / 2 for value, change in zip(values, step, strict=True)]
        if max(map(abs, step)) < _SETTLED:
            return values[:width], values[width:]
    raise ArithmeticError("The fit did not settle: give it more battles")


def _gradient(row: Vector, place: int, weights: Vector, cuts: Vector) -> list[float]:
    """Of one row's log-likelihood."""
    edge = dot(row, weights)
    reached = [0.0, *(1 / (1 + exp(cut - edge)) for cut in cuts), 1.0]
    lower, upper = reached[place : place + 2]
    likelihood = max(upper - lower, 1e-12)
    falling, rising = (chance * (1 - chance) / likelihood for chance in (lower, upper))
    by_cut = {place - 1: falling, place: -rising}
    return [
        *(term * (rising - falling) for term in row),
        *(by_cut.get(index, 0.0) for index in range(len(cuts))),
    ]


def dot(one: Vector, other: Vector) -> float:
    total: float = sum(map(mul, one, other))
    return total
