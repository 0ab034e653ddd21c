"""The sentences and tables that the terminal, the page and the paper share."""

from msgspec import Struct

from campaign.battle import DRAW
from campaign.definition import Setting
from campaign.kernel.words import counted, listing
from scenarios.simulation.summary import Chance, Summary

FAIR_CHANCE = 0.3
_SELDOM = 0.25
_MOST_NAMED = 20

CAUTION = (
    "Computer commanders gave every order, and a quick model settled every battle. People play "
    "differently: take this as a guide to the design, and not as a forecast."
)


class FigureTable(Struct, frozen=True):
    """A table. Its first `words` columns are text, and the rest are numbers."""

    title: str
    headings: tuple[str, ...]
    rows: list[tuple[str, ...]]
    words: int = 1


def percent(share: float) -> str:
    """Only never is 0%, and only always is 100%."""
    if 0 < share < 0.01 or 0.99 < share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def interval(chance: Chance) -> str:
    return f"{100 * chance.low:.0f}–{chance.high:.0%}"


def extent(summary: Summary) -> str:
    return f"{summary.runs:,} run{'s' if summary.runs > 1 else ''}, seed {summary.seed}"


def winner_name(setting: Setting, winner: str) -> str:
    return "Draw" if winner == DRAW else setting.sides[winner].name


def findings(setting: Setting, summary: Summary) -> list[str]:
    return [_balance(setting, summary), _workload(summary), *_idle(summary)]


def outcomes(setting: Setting, summary: Summary) -> FigureTable:
    rows: list[tuple[str, ...]] = [
        (
            winner_name(setting, winner),
            percent(chance.share),
            interval(chance),
            f"{summary.wins[winner]:,}",
            "" if winner == DRAW else f"{summary.sudden_deaths[winner]:,}",
            "" if winner == DRAW else f"{summary.points[winner]:.0f}",
        )
        for winner, chance in summary.chances.items()
    ]
    headings = ("Winner", "Chance", "95% interval", "Runs", "By sudden death", "Mean points")
    return FigureTable("Who wins", headings, rows)


def workload(summary: Summary) -> FigureTable:
    rows: list[tuple[str, ...]] = [
        (
            str(day.day),
            f"{day.battles:.1f}",
            f"{day.night_battles:.1f}",
            str(day.most_battles),
            f"{day.dsus_fighting:.1f}",
            percent(day.runs / summary.runs),
        )
        for day in summary.days
    ]
    headings = ("Day", "Battles", "By night", "At worst", "DSUs fighting", "Runs still going")
    return FigureTable("Battles by day", headings, rows)


def service(setting: Setting, summary: Summary) -> list[FigureTable]:
    """Each side's DSUs, the idlest first."""
    by_battles = sorted(summary.dsus.items(), key=lambda entry: entry[1].battles)
    return [
        FigureTable(
            f"The {side.name} DSUs",
            ("DSU", "Name", "Battles a run", "Fights in", "Eliminated in"),
            [
                (
                    key,
                    f"{dsu.name} (dormant)" if dsu.dormant else dsu.name,
                    f"{dsu.battles:.1f}",
                    percent(dsu.fights),
                    percent(dsu.eliminated),
                )
                for key, dsu in by_battles
                if dsu.side == side.id
            ],
            words=2,
        )
        for side in setting.sides.values()
        if any(dsu.side == side.id for dsu in summary.dsus.values())
    ]


def likely_holder(summary: Summary, sector: str) -> tuple[str, float]:
    return max(summary.sectors[sector].items(), key=lambda entry: entry[1])


def _balance(setting: Setting, summary: Summary) -> str:
    chances = {side.name: summary.chances[side.id] for side in setting.sides.values()}
    if weak := [name for name, chance in chances.items() if chance.high < FAIR_CHANCE]:
        if len(weak) > 1:
            return "Most runs are drawn. Put objective points where the fighting is."
        return (
            f"Lopsided: the {weak[0]} side wins less than {FAIR_CHANCE:.0%} of the time. Move "
            "points to sectors that it tends to hold, or bring its arrivals forward."
        )
    if all(chance.low >= FAIR_CHANCE for chance in chances.values()):
        return f"Balanced: each side wins at least {FAIR_CHANCE:.0%} of the time."
    return f"These runs are too few to tell whether each side wins at least {FAIR_CHANCE:.0%}."


def _workload(summary: Summary) -> str:
    busiest = max(summary.days, key=lambda day: day.battles)
    if not (worst := max(day.most_battles for day in summary.days)):
        return "No battle was fought in any run."
    return (
        f"Expect {summary.battles_per_day:.1f} battles a day. Day {busiest.day} is the busiest, "
        f"with {busiest.battles:.1f}; the worst day of any run had {counted(worst, 'battle')}."
    )


def _idle(summary: Summary) -> list[str]:
    never = list(summary.never_fight)
    seldom = [key for key, dsu in summary.dsus.items() if 0 < dsu.fights < _SELDOM]
    lines = [
        f"DSUs that never fight: {_named(summary, never)}."
        if never
        else "No DSU stays out of battle in every run."
    ]
    if seldom:
        lines.append(f"DSUs that fight in under {_SELDOM:.0%} of runs: {_named(summary, seldom)}.")
    return lines


def _named(summary: Summary, dsus: list[str]) -> str:
    names = [f"{dsu} (dormant)" if summary.dsus[dsu].dormant else dsu for dsu in dsus]
    more = len(names) - _MOST_NAMED
    return listing([*names[:_MOST_NAMED], f"{more} more"] if more > 0 else names)
