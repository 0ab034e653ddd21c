"""Where a battle's zones and objectives lie on its battlefield (K7.5, K14.3)."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache
from math import atan2, tau

from scenarios.battlefield import field as f
from scenarios.battlefield.field import Field, Site
from scenarios.battlefield.grid import Hex, distance, neighbours
from scenarios.zones import Area, Zones, lay_out

_NAMES = {f.BRIDGE: "Bridge", f.FORTIFICATION: "Fort", f.VILLAGE: "Farm", f.TOWN: "Streets"}
_COMPASS = (
    "north",
    "north-east",
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
)
_REPEATS = {1: "", 2: " II", 3: " III"}
_WORTH = {f.BRIDGE: 9, f.FORTIFICATION: 6, f.VILLAGE: 2, f.TOWN: 2, f.ROAD: 1.5, f.TRACK: 0.5}


def zones_on(field: Field, no_mans_land: int, edges: Collection[str]) -> Zones:
    """Zones are measured across the columns and rows with room to fight in, and across fewer of
    those if the defender's rear would still lie mostly out of play."""
    columns, rows = (Counter(at[axis] for at in field.land) for axis in (0, 1))
    for share in (0.33, 0.6, 0.85):
        across, down = _roomy(columns, share), _roomy(rows, share)
        ground = Area(across[0], down[0], across[-1], down[-1]) if field.land else None
        zones = lay_out(field.size, no_mans_land, edges, ground)
        if len(land_in(field, zones.rear)) >= field.size / 2:
            break
    return zones


def _roomy(land: Counter[int], share: float) -> list[int]:
    least = share * max(land.values(), default=0)
    return sorted(line for line, hexes in land.items() if hexes >= least)


def land_in(field: Field, *areas: Area) -> set[Hex]:
    return {(c, r) for area in areas for c in area.columns for r in area.rows} & field.land


def defended(field: Field, zones: Zones) -> set[Hex]:
    """The land in the defender's zones."""
    return land_in(field, *zones.forward, zones.rear)


def choose_objectives(field: Field, zones: Zones, count: int) -> tuple[Site, ...]:
    """The GM's own where they lie in the defender's zones; then places, bridges and heights."""
    return _objectives(field, frozenset(defended(field, zones)), count)


@lru_cache(maxsize=8)
def _objectives(field: Field, free: frozenset[Hex], count: int) -> tuple[Site, ...]:
    chosen = [at for at in field.objectives if at in free][:count]
    places = {place.at: 10 + 3 / rank for rank, place in enumerate(field.places, 1)}
    worth = {at: places.get(at, 0) + _worth(field, at) for at in sorted(free) if at not in chosen}
    apart = max(2, field.size // 5)
    crowding = dict.fromkeys(worth, 0.0)
    for index in range(min(count, len(free))):
        if index == len(chosen):
            chosen.append(max(worth, key=lambda at: worth[at] - crowding[at]))
            del worth[chosen[-1]]
        column, row = chosen[index]
        for at in worth:
            if abs(at[0] - column) < apart and abs(at[1] - row) < apart:
                crowding[at] += 24 * max(0, 1 - distance(at, (column, row)) / apart)
    return tuple(_named(field, chosen))


def _named(field: Field, hexes: list[Hex]) -> Iterator[Site]:
    """No two share a name: the next `Farm near Tata` is `Farm near Tata II`."""
    used: Counter[str] = Counter()
    for at in hexes:
        name = site_name(field, at)
        used[name] += 1
        yield Site(name + _REPEATS.get(used[name], f" {used[name]}"), *at)


def site_name(field: Field, at: Hex) -> str:
    """`Tata`, `Bridge near Tata`, or `Heights east of Tata`."""
    nearest = min(field.places, key=lambda place: distance(at, place.at), default=None)
    if nearest and nearest.at == at:
        return nearest.name
    words = field.words(at)
    named = (_NAMES[word] for word in _NAMES if word in words)
    plain = (word.capitalize() for word in (*f.LEVELS, f.ROAD, f.WOODS) if word in words)
    what = next(named, "") or next(plain, "Ground")
    if not nearest:
        return what
    if distance(at, nearest.at) <= 3:
        return f"{'Houses' if what == 'Farm' else what} near {nearest.name}"
    bearing = atan2(at[0] - nearest.column, nearest.row - at[1])
    return f"{what} {_COMPASS[round(8 * bearing / tau)]} of {nearest.name}"


def _worth(field: Field, at: Hex) -> float:
    from_edge = min(*at, field.size + 1 - at[0], field.size + 1 - at[1])
    worth = sum(_WORTH.get(word, 0) for word in field.words(at)) + min(from_edge, 4)
    if level := field.level(at):
        worth += 1.5 * level + sum(field.level(there) >= level for there in neighbours(at)) / 6
    return worth - (12 if from_edge == 1 else 0)
