"""A GM's own conversion of sector battles to hex games, laid over the bundled one."""

from itertools import pairwise

import msgspec

from campaign.kernel.refusal import raise_any
from forms.design.files import open_toml
from forms.hex_scenario.charts import read_charts
from forms.toml.reader import TomlSection
from forms.toml.validate import check_shape, read_as
from scenarios.sector_battle.battlefield import OBJECTIVES
from scenarios.sector_battle.conversion import Conversion, overlaid, standard_tables

_MOST_TURNS = 12
_GAITS = ("other", "motor")
_LEVELS = ("major_victory", "minor_victory", "draw", "minor_loss")


def read_conversion(content: bytes, name: str) -> Conversion:
    """The file need give only what it changes. A refusal names every fault, with its line."""
    given = open_toml(content, name)
    check_shape(given, Conversion, partial=True)
    raise_any(given.faults)
    top = given.over({})
    top.data = overlaid(standard_tables(), given.data)
    conversion = read_as(Conversion, top)
    read_charts([TomlSection(top.data["charts"], lambda path: given.place("charts", *path))])
    _check_battle(conversion, top)
    _check_landscapes(conversion, top)
    _check_charts(conversion, top)
    raise_any(top.faults)
    return conversion


def _check_battle(conversion: Conversion, top: TomlSection) -> None:
    for time, turns in (("day", conversion.battle.day), ("night", conversion.battle.night)):
        if not 1 <= len(turns) <= _MOST_TURNS:
            text = f"A battle by {time} cannot have {len(turns)} turns"
            top.fault(("battle", time), text, f"Name from 1 to {_MOST_TURNS}")
    if conversion.counters.fewest > conversion.counters.most:
        top.fault(("counters", "fewest"), "“fewest” is more than “most”", "Lower it")
    marks = msgspec.structs.asdict(conversion.victory)
    for better, worse in pairwise(_LEVELS):
        if marks[better] <= marks[worse]:
            text = f"“{better}” must need more points than “{worse}”"
            top.fault(("victory", better), text, f"Give more than {marks[worse]}")


def _check_landscapes(conversion: Conversion, top: TomlSection) -> None:
    if not conversion.landscape:
        top.fault("landscape", "There is no landscape", "Give one, or leave the key out")
    terrains = [name for name in conversion.charts.terrain if name != "clear"]
    for index, landscape in enumerate(conversion.landscape):
        for terrain in landscape.cover:
            _check_spelling(top, ("landscape", index, "cover"), terrain, terrains, "terrain")
        if (covered := sum(landscape.cover.values())) > 100:
            text = f"The cover adds up to {covered}% of the map"
            top.fault(("landscape", index, "cover"), text, "Keep it to 100 at most")
        if len(set(landscape.places)) < max(OBJECTIVES, len(landscape.places)):
            text = f"The objectives need at least {OBJECTIVES} names, all different"
            top.fault(("landscape", index, "places"), text, "Add or change a name")
    weathers = list(conversion.charts.weather)
    for index, ground in enumerate(conversion.ground):
        _check_spelling(top, ("ground", index, "weather"), ground.weather, weathers, "weather")


def _check_charts(conversion: Conversion, top: TomlSection) -> None:
    """Whatever the map, every counter must have a hex to set up in."""
    charts, most = conversion.charts, conversion.counters.most
    for name, terrain in charts.terrain.items():
        if not all(gait in terrain.mp for gait in _GAITS):
            text = f"A battle has no closed terrain, so “{name}” needs both costs"
            top.fault(("charts", "terrain", name), text, "Give mp = { other = 3, motor = 5 }")
    for name, limit in charts.stacking.items():
        if limit.any_size * conversion.battle.hexes < most:
            text = f"With {limit.any_size} to a hex, {most} counters do not fit along an edge"
            top.fault(("charts", "stacking", name), text, "Raise “any_size”")


def _check_spelling(
    top: TomlSection, path: tuple[str | int, ...], name: str, known: list[str], what: str
) -> None:
    if (meant := top.match(path, name, known, what)) not in ("", name):
        top.fault(path, f"There is no {what} “{name}”", f"Write {meant}")
