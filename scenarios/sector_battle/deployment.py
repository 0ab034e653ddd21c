"""Where each counter may set up, and where it stands unless its player moves it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from campaign.units import FORW, REAR
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.scenario import ScheduleEntry
from scenarios.europa.model.units import Unit
from scenarios.sector_battle.battlefield import BattleMap, entry_zone
from scenarios.sector_battle.counters import Troop


def deploy(
    counters: Sequence[tuple[Troop, Unit]], field: BattleMap, charts: Charts
) -> Iterator[tuple[Unit, ScheduleEntry]]:
    """One side's counters, the strongest first: defenders on the objectives and then beside
    them, and attackers as near to them as they may be."""
    hexmap, placed = field.map, dict.fromkeys(field.depth, 0)

    def has_room(at: str) -> bool:
        return placed[at] < charts.stacking[charts.terrain[hexmap.terrain_at[at]].stacking].any_size

    def drawback(at: str) -> tuple[float, ...]:
        steps = [hexmap.grid.distance(at, objective) for objective in field.objectives]
        cover = charts.terrain[hexmap.terrain_at[at]].die
        middle = at == field.objectives[1]
        return 2 * placed[at] + min(steps), not middle, sum(steps[:2]) + cover

    for troop, unit in sorted(counters, key=lambda pair: -pair[1].counter.attack):
        zone = _zone(troop)
        if not any(map(has_room, hexmap.hexes_of(zone))):
            zone = (FORW, REAR)
        at = min(filter(has_room, hexmap.hexes_of(zone)), key=drawback)
        placed[at] += 1
        yield replace(unit, hex=at), ScheduleEntry(zone)


def _zone(troop: Troop) -> tuple[str, ...]:
    """An attachment has no posture, and defends where it likes."""
    if troop.force.edge:
        return (entry_zone(troop.force.edge),)
    return (troop.fighter.posture,) if troop.fighter.posture else (FORW, REAR)
