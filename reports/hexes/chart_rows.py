"""The rows of the charts that both the papers and the pages show."""

from collections.abc import Iterator

from campaign.kernel.words import listing
from reports.hexes.terrain import spoken
from reports.plain_text import those_that_hold
from scenarios.europa.model.charts import Charts, Crossing, Stacking, Terrain
from scenarios.europa.model.terms import Victory

COSTS_NOTE = (
    "Costs are MPs in clear weather, and a dash means no entry. Motor is c/m units and artillery."
)


def gaits(charts: Charts) -> list[str]:
    return list(dict.fromkeys(gait for each in charts.terrain.values() for gait in each.mp))


def terrain_cells(charts: Charts, name: str) -> list[str]:
    """Its cost for each gait, its die modifier, and its other effects."""
    terrain = charts.terrain[name]
    costs = (str(terrain.mp.get(gait, "–")) for gait in gaits(charts))
    return [*costs, f"{terrain.die:+}" if terrain.die else "", terrain_effects(terrain)]


def hexside_rows(charts: Charts) -> Iterator[tuple[str, str, str]]:
    for name, each in charts.hexsides.items():
        yield spoken(name), "–" if each.closed else f"+{each.mp}", _crossing_effects(each)


def level_rows(victory: Victory) -> Iterator[tuple[str, str, str]]:
    above: int | None = None
    for level in victory.levels:
        bounds = (
            "" if level.at_least is None else f"at least {level.at_least}",
            "" if above is None else f"less than {above}",
        )
        yield level.name, (level.winner or "nobody").title(), ", ".join(filter(None, bounds))
        above = level.at_least


def stacking_words(limit: Stacking) -> str:
    more = " RE" * limit.by_re
    places = {
        f"{limit.any_size} of any size": limit.any_size,
        f"{limit.non_divisional}{more} non-divisional": limit.non_divisional,
        f"{limit.artillery}{more} artillery": limit.artillery,
    }
    return listing(words for words, count in places.items() if count) or "nothing"


def terrain_effects(terrain: Terrain) -> str:
    who = f"{listing(terrain.only)} attackers" if terrain.only else "attackers"
    spared = f", but not {listing(terrain.spares, 'or')}" if terrain.spares else ""
    return those_that_hold(
        {
            f"{who} × {terrain.attack}{spared}": terrain.attack != "1",
            "no AECA or AECD": not terrain.armour,
            "counts twice for supply": terrain.supply > 1,
            "freezes": terrain.freezes,
            f"{terrain.stacking} stacking": terrain.stacking != "regular",
        }
    )


def _crossing_effects(crossing: Crossing) -> str:
    return those_that_hold(
        {
            "cannot be crossed": crossing.closed,
            f"attackers × {crossing.attack}": crossing.attack != "1",
            "no ZOC across it": not crossing.zoc,
            "freezes": crossing.freezes,
        }
    )
