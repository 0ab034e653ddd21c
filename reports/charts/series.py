"""The figures behind the charts: only what the views hold."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from campaign.units import Rsu
from campaign.view import View
from reports.drawing.palette import SideColours, side_colours


class Series(Struct, frozen=True):
    """One side's values by day. A day on which the value is not known is left out."""

    name: str
    livery: SideColours
    values: dict[int, float]


class Chart(Struct, frozen=True):
    title: str
    unit: str
    days: range
    series: tuple[Series, ...]


def _regiments(view: View, side: str) -> list[Rsu]:
    return [rsu for dsu in view.dsus_of(side) if dsu.on_map for rsu in dsu.live]


def _strength(view: View, side: str) -> float | None:
    return sum(rsu.now.combat for rsu in _regiments(view, side)) if view.dsus_of(side) else None


def _fatigue(view: View, side: str) -> float | None:
    regiments = _regiments(view, side)
    return round(sum(rsu.fatigue for rsu in regiments) / len(regiments), 2) if regiments else None


def _ground(view: View, side: str) -> float:
    return sum(owner == side for owner in view.owners.values())


def _points(view: View, side: str) -> float | None:
    at_stake = any(sector.points for sector in view.setting.board.sectors.values())
    return view.points[side] if at_stake else None


_MEASURES: tuple[tuple[str, str, Callable[[View, str], float | None]], ...] = (
    ("Strength", "infantry, armour and gun SPs of the regiments on the map", _strength),
    ("Fatigue", "mean FAPO of the regiments on the map", _fatigue),
    ("Ground held", "sectors", _ground),
    ("Objective points", "for sectors with a supply line", _points),
)


def charts_of(days: Sequence[View]) -> list[Chart]:
    """A chart of which the views know nothing is left out."""
    if not days:
        return []
    setting = days[-1].setting
    charts = []
    for title, unit, measure in _MEASURES:
        series = tuple(
            Series(setting.sides[side].name, livery, values)
            for side, livery in side_colours(setting).items()
            if (values := {v.day: value for v in days if (value := measure(v, side)) is not None})
        )
        if series:
            charts.append(Chart(title, unit, range(days[0].day, days[-1].day + 1), series))
    return charts
