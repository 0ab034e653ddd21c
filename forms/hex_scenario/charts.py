"""Charts: the core's file, with a title's and a user's laid over it key by key."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from campaign.kernel.refusal import raise_any
from forms.toml.reader import TomlSection
from forms.toml.validate import check_shape, read_as
from scenarios.europa.model.basics import HALF_MONTHS, exact
from scenarios.europa.model.charts import Charts
from scenarios.europa.rules.odds import ratio


def read_charts(layers: Sequence[TomlSection]) -> Charts:
    """The first layer is complete. A misfit between layers is blamed on the last."""
    data: dict[str, Any] = {}
    for layer in layers:
        data = _overlaid(data, layer.data)
    for layer in layers[1:]:
        check_shape(layer, Charts, partial=True)
    raise_any(fault for layer in layers for fault in layer.faults)
    top = TomlSection(data, lambda path: layers[-1].place(*path))
    charts = read_as(Charts, top)
    _check_combat(charts, top)
    _check_names(charts, top)
    raise_any(top.faults)
    return charts


def _overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = under | over
    for key, value in over.items():
        if isinstance(value, dict) and isinstance(under.get(key), dict):
            merged[key] = _overlaid(under[key], value)
    return merged


def _check_combat(charts: Charts, top: TomlSection) -> None:
    table = charts.combat
    if not table.columns or any(ratio(a) >= ratio(b) for a, b in pairwise(table.columns)):
        top.fault(("combat", "columns"), "The odds must rise from left to right")
    if not table.rows:
        top.fault(("combat", "rows"), "The table has no rows")
    for index, row in enumerate(table.rows):
        if len(row) != len(table.columns):
            text = f"Row {index + 1} has {len(row)} results for {len(table.columns)} columns"
            top.fault(("combat", "rows", index), text)
    if not charts.movement.overrun:
        top.fault(("movement", "overrun"), "The ladder has no rungs")
    for name, res in charts.sizes.items():
        if exact(res) <= 0:
            top.fault(("sizes", name), "A size must be more than 0")


def _check_names(charts: Charts, top: TomlSection) -> None:
    for name, terrain in charts.terrain.items():
        top.match(("terrain", name), terrain.stacking, charts.stacking, "stacking limit")
    for name, kind in charts.types.items():
        top.match(("types", name), kind.armour, charts.armour, "armour rating")
    for zone in charts.ice.zones:
        top.match(("ice", "zones"), zone, charts.climate, "weather zone")
    for size in charts.arctic.zoc_sizes:
        top.match(("arctic", "zoc_sizes"), size, charts.sizes, "size")
    for zone, table in charts.climate.items():
        for half_month in HALF_MONTHS:
            if half_month not in table:
                top.fault(("climate", zone), f"“{half_month}” is missing", "Add it")
