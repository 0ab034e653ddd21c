import statistics
import time
from dataclasses import dataclass


@dataclass
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self):
        return (
            (self.at_least or 0)
            <= self.value
            <= (float("inf") if self.at_most is None else self.at_most)
        )

    def __str__(self):
        target = ""
        if self.at_most is not None or self.at_least is not None:
            bound = (
                f"at least {self.at_least:.4g}"
                if self.at_most is None
                else f"at most {self.at_most}"
            )
            target = f"  ({bound}: {'met' if self.met else 'MISSED'})"
        return f"{self.name:62}{self.value:>10,.{0 if self.value > 99 else 2}f} {self.unit}{target}"


def seconds(action, times=5):
    """The median of several runs."""
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        action()
        taken.append(time.perf_counter() - start)
    return statistics.median(taken)
