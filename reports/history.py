"""The campaign's history as a PDF, with both sides' secrets shown (K10.4)."""

from collections.abc import Sequence

from campaign.kernel.words import counted
from campaign.units import Dsu, Strength
from campaign.view import View
from reports.after_action import AfterActionReport, write_after_action
from reports.charts.printed import write_charts
from reports.charts.series import charts_of
from reports.paper.document import Document
from reports.paper.table import Column, Row, Table
from reports.plain_text import capitalised
from reports.sections.forces import named, total
from reports.sections.opening import latest, start_paper, verdict, write_map
from reports.sections.situation import write_battles, write_objectives
from reports.sections.story import SMALL_PRINT, write_story

_ROLL_COLUMNS = (
    Column("DSU", 38),
    Column("Commanded by", 21),
    Column("Battles", 8, "end"),
    Column("SPs lost", 9, "end"),
    Column("SPs left", 9, "end"),
    Column("At the end", 19),
)
_TALLEST_MAP = 440


def history_pdf(days: Sequence[View], reports: Sequence[AfterActionReport] = ()) -> bytes:
    """`days` is the GM's view of each day, oldest first."""
    last = latest(days)
    setting = last.setting
    span = f"{setting.date_of(days[0].day)} to {setting.date_of(last.day)}"
    document = start_paper(last, "A history of the campaign", span)
    battles = sum(len(view.battles) for view in days)
    document.tiles(
        [
            ("Outcome", verdict(last) or "Not yet decided"),
            ("Fought", f"{counted(battles, 'battle')} in {counted(len(days), 'day')}"),
        ]
    )
    write_charts(document, charts_of(days))
    write_objectives(document, last)
    for side in setting.sides.values():
        if dsus := last.dsus_of(side.id):
            document.heading(f"The {side.name} order of battle", keep=200)
            Table(document, _ROLL_COLUMNS).write(_service(days, dsu) for dsu in dsus)
    for view in days:
        _write_day(document, view)
        for report in reports:
            # An undo may have taken back the day that it tells of.
            if min(report.day, last.day) == view.day:
                write_after_action(document, report)
    return document.pdf()


def _service(days: Sequence[View], dsu: Dsu) -> Row:
    """One DSU's campaign. Its SPs are those of its regiments, without transport."""
    commanders = dict.fromkeys(view.seats[dsu.id].name for view in days if dsu.id in view.seats)
    battles = [
        battle
        for view in days
        for battle in view.battles.values()
        if any(force.dsu == dsu.id for force in battle.forces)
    ]
    fought = ((b, u) for b in battles for f in b.forces if f.dsu == dsu.id for u in f.fighters)
    lost = sum(battle.losses.get(unit.id, Strength()).combat for battle, unit in fought)
    fate = days[-1].setting.board.label.get(dsu.sector) or (
        f"Eliminated on day {dsu.fell}" if dsu.fell else "Not arrived"
    )
    return (named(dsu), ", then ".join(commanders), len(battles), lost, total(dsu).combat, fate)


def _write_day(document: Document, view: View) -> None:
    document.new_page()
    weather = f" · {capitalised(view.forecast)}" if view.forecast else ""
    document.heading(f"Day {view.day} · {view.setting.date_of(view.day)}{weather}")
    write_map(document, view, _TALLEST_MAP, sheets=False)
    write_battles(document, view)
    untold = SMALL_PRINT | {"standing orders", "battle"}
    write_story(document, view, [event for event in view.events if event.kind not in untold])
