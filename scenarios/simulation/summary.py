"""What a simulation found. Its JSON is this, field for field; shares run from 0 to 1."""

from math import sqrt

from msgspec import Struct

from campaign.battle import DRAW
from campaign.state import Campaign
from scenarios.simulation.tally import Tally

_Z_95 = 1.96


class Chance(Struct, frozen=True):
    """`low` to `high` is Wilson's 95% interval."""

    share: float
    low: float
    high: float


class DayFigures(Struct, frozen=True):
    """Means over the `runs` that lasted to this day. `most_battles` is the worst of them."""

    day: int
    runs: int
    battles: float
    most_battles: int
    night_battles: float
    dsus_fighting: float
    points: dict[str, float]


class DsuFigures(Struct, frozen=True):
    """`battles` is a mean; `fights` and `eliminated` are shares of the runs."""

    name: str
    side: str
    dormant: bool
    battles: float
    fights: float
    eliminated: float


class Summary(Struct, frozen=True):
    """`points` are the means at the end, and `sectors` says how often each side ends with each."""

    campaign: str
    seed: str
    runs: int
    wins: dict[str, int]
    chances: dict[str, Chance]
    sudden_deaths: dict[str, int]
    points: dict[str, float]
    battles_per_day: float
    never_fight: tuple[str, ...]
    days: tuple[DayFigures, ...]
    dsus: dict[str, DsuFigures]
    sectors: dict[str, dict[str, float]]


def summarise(campaign: Campaign, seed: str, tally: Tally) -> Summary:
    setting, runs = campaign.setting, tally.runs
    wins = {winner: tally.wins[winner] for winner in (*setting.sides, DRAW)}
    battles = sum(count * times for (_, count), times in tally.days.items())
    return Summary(
        campaign=setting.name,
        seed=seed,
        runs=runs,
        wins=wins,
        chances={winner: chance_of(count, runs) for winner, count in wins.items()},
        sudden_deaths={side: tally.sudden_deaths[side] for side in setting.sides},
        points={side: _mean(tally.final_points[side], runs) for side in setting.sides},
        battles_per_day=_mean(battles, tally.days.total()),
        never_fight=tuple(dsu for dsu in campaign.opening.dsus if not tally.fought[dsu]),
        days=_days(campaign, tally),
        dsus={
            dsu.id: DsuFigures(
                dsu.name,
                dsu.side,
                dsu.dormant,
                _mean(tally.battles[dsu.id], runs),
                _share(tally.fought[dsu.id], runs),
                _share(tally.eliminated[dsu.id], runs),
            )
            for dsu in campaign.opening.dsus.values()
        },
        sectors={
            sector: {side: _share(tally.held[sector, side], runs) for side in setting.sides}
            for sector in setting.board.sectors
        },
    )


def chance_of(count: int, runs: int) -> Chance:
    square = _Z_95**2
    middle = (count + square / 2) / (runs + square)
    half = _Z_95 * sqrt(count * (runs - count) / runs + square / 4) / (runs + square)
    low, high = max(0.0, middle - half), min(1.0, middle + half)
    return Chance(_share(count, runs), round(low, 5), round(high, 5))


def _days(campaign: Campaign, tally: Tally) -> tuple[DayFigures, ...]:
    by_day: dict[int, dict[int, int]] = {}
    for (day, battles), times in sorted(tally.days.items()):
        by_day.setdefault(day, {})[battles] = times
    return tuple(
        DayFigures(
            day,
            runs := sum(spread.values()),
            _mean(sum(battles * times for battles, times in spread.items()), runs),
            max(spread),
            _mean(tally.night_battles[day], runs),
            _mean(tally.dsus_fighting[day], runs),
            {side: _mean(tally.points[day, side], runs) for side in campaign.setting.sides},
        )
        for day, spread in by_day.items()
    )


def _mean(total: int, runs: int) -> float:
    return round(total / runs, 2)


def _share(count: int, runs: int) -> float:
    return round(count / runs, 5)
