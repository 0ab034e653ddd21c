"""What a battle's scenario and state carry beside the core's own, and under which names."""

from scenarios.europa.model.basics import Side
from scenarios.europa.model.terms import Terms

TITLE = "sector-battle"

# Traits of dug-in counters, as K5.5 words them. Each also names a figure: the defence in per cent.
WORKS = ("improved positions", "trenches")
SURPRISE = "surprise"

# A side's rates of loss are figures in millionths, since a huge force may lose very little.
MILLION = 1_000_000

# The state notes a counter's id here for each combat that it is in, and each hit from the air.
ENGAGED = "engaged"


def loss_figure(side: Side, cause: str) -> str:
    return f"{side} loss {cause}"


def strike_figure(side: Side, number: int) -> str:
    """The lowest die that hits, for one of a side's strikes."""
    return f"{side} strike {number}"


def strikes_of(terms: Terms, side: Side) -> list[int]:
    needs: list[int] = []
    while (name := strike_figure(side, len(needs) + 1)) in terms.figures:
        needs.append(terms.figures[name])
    return needs
