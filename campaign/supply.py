"""Supply lines and objectives (K9.1, K12.1). They follow from the public map alone."""

from collections.abc import Collection, Iterable, Mapping

from campaign.definition import Setting
from campaign.units import Dsu


def joined_to_supply(setting: Setting, owners: Mapping[str, str], side: str) -> Collection[str]:
    """The side's sectors that have a supply line: all of them, if it lists no supply sector."""
    if sources := setting.sides[side].supply:
        return setting.board.steps_from(sources, owners, side)
    return {sector for sector, owner in owners.items() if owner == side}


def judge_supply(setting: Setting, owners: Mapping[str, str], dsus: Iterable[Dsu]) -> None:
    joined = {side: joined_to_supply(setting, owners, side) for side in setting.sides}
    neighbours = setting.board.neighbours
    for dsu in dsus:
        dsu.isolated = dsu.side not in map(owners.__getitem__, neighbours[dsu.sector])
        dsu.supplied = not dsu.isolated and dsu.sector in joined[dsu.side]


def objective_points(setting: Setting, owners: Mapping[str, str]) -> dict[str, int]:
    sectors = setting.board.sectors
    return {
        side: sum([sectors[sector].points for sector in joined_to_supply(setting, owners, side)])
        for side in setting.sides
    }
