"""What every form of the ladder says, as rows and sentences."""

from campaign.kernel.words import counted
from campaign.standings import Entry, Ladder, Standing

Cell = str | int | None

TOTAL_HEADINGS = ("Total", "Days pending", "To come at least", "To come at most")
LINE_HEADINGS = ("Points", "Campaign", "Day", "Sector", "DSU", "Reason", "First export")

TO_COME = (
    "Day bonuses still to come are not in the totals. They are paid when a campaign ends, and "
    "depend on who wins (K12.3)."
)
STILL_SECRET = "A line names its sector and DSU only once its campaign is over, as they are secret."
_BONUS_POINTS = "Enter all of these as bonus points, not as game results (K12.4)."


def handle_of(standing: Standing) -> str:
    """A player with no ladder handle goes by name."""
    return standing.handle or standing.player


def placed(ladder: Ladder) -> list[tuple[int, Standing]]:
    """Players with equal points share a place."""
    places: dict[int, int] = {}
    return [(places.setdefault(row.points, n), row) for n, row in enumerate(ladder.players, 1)]


def total_cells(standing: Standing) -> tuple[Cell, ...]:
    return (standing.points, standing.days_pending, *standing.to_come)


def line_cells(entry: Entry) -> tuple[Cell, ...]:
    where = (entry.campaign, entry.day or None, entry.sector, entry.dsu)
    return (entry.points, *where, entry.reason, entry.export)


def scope(ladder: Ladder) -> str:
    """Which export this is, and which lines it counts."""
    which = "Not a numbered export" if ladder.export is None else f"Export {ladder.export}"
    lines = f"only the lines after export {ladder.since}" if ladder.since else "all lines so far"
    return f"{which}: {'only the unpaid lines' if ladder.unpaid else lines}"


def how_to_pay(ladder: Ladder) -> str:
    if ladder.export is None:
        return "This is only a look. Pay nothing from it: its unpaid lines will come in an export."
    words = [f"Made by {ladder.by}."] if ladder.by else []
    if again := ladder.paid_before:
        words.append(f"It repeats {counted(len(again), 'line')} that an earlier export held.")
        has_others = len(again) < sum(len(standing.entries) for standing in ladder.players)
        others = "Enter the others as bonus points, not as game results (K12.4)."
        words.append(others if has_others else "There is nothing new to enter.")
    return " ".join(words if again else (*words, _BONUS_POINTS))
