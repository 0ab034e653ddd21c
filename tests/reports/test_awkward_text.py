"""Whatever people type stays text, and stays on the page."""

import pytest
from msgspec.structs import replace

from campaign.view import Player
from reports.battle_setup import setup_pdf, setup_svg
from reports.charts import charts_pdf, charts_svg
from reports.daily import daily_report
from reports.drawing.fonts import width_of, wrapped
from reports.drawing.shapes import Type
from reports.handover import handover_pdf
from reports.history import history_pdf
from reports.maps import map_svg
from reports.order_sheet import order_sheet_pdf
from reports.paper.document import MARGIN, WIDTH
from reports.paper.pdf import PAGE_HEIGHT
from tests.reports.papers import SEATS, elements, fighting, text_extents, text_of

MARKUP = '<b>&"(=1+1\\'
PAPERS = {
    "daily": daily_report,
    "set-up": lambda view: setup_pdf(view, "C2"),
    "order sheet": lambda view: order_sheet_pdf(view, "axis"),
    "handover": lambda view: handover_pdf([view], "Wiking", view.setting.name),
    "charts": lambda view: charts_pdf([view]),
    "history": lambda view: history_pdf([view]),
}


def everything_called(name):
    """A battle in which the campaign, sides, sectors, units, players and notes have this name."""
    view = fighting().view("axis", dict.fromkeys(SEATS, Player(name, name[::-1], name)))
    setting, battle = view.setting, view.battles["C2"]
    sectors = {k: replace(s, name=name, terrain=name) for k, s in setting.board.sectors.items()}
    setting = replace(
        setting,
        name=name,
        sides={key: replace(side, name=name) for key, side in setting.sides.items()},
        board=replace(setting.board, sectors=sectors),
    )
    for dsu in view.dsus.values():
        dsu.name = dsu.rsus[0].name = name
        dsu.orders = dsu.orders and replace(dsu.orders, notes=name)
    forces = tuple(replace(force, name=name, notes=name) for force in battle.forces)
    battles = {"C2": replace(battle, forces=forces, ground=name)}
    events = tuple(replace(event, text=name) for event in view.events[:2])
    return replace(view, setting=setting, battles=battles, events=events, forecast=name)


@pytest.mark.parametrize("paper", PAPERS)
def test_markup_is_printed_as_typed(paper):
    assert MARKUP in text_of(PAPERS[paper](everything_called(MARKUP)))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("name", ["W" * 3000, "Győr\x00 \ud800漢\n" * 120], ids=["word", "lines"])
def test_no_text_runs_off_the_page(paper, name):
    lefts, rights, baselines = zip(
        *text_extents(PAPERS[paper](everything_called(name))), strict=True
    )
    assert min(lefts) > MARGIN - 1
    assert max(rights) < MARGIN + WIDTH + 1
    assert 20 < min(baselines) < max(baselines) < PAGE_HEIGHT - 20


def test_markup_and_control_codes_stay_text_in_svg():
    view = everything_called(f"{MARKUP}\x00")
    for svg in (map_svg(view), setup_svg(view, "C2"), charts_svg([view])[0][1]):
        assert elements(svg, "b") == []
        assert "&lt;b&gt;&amp;&quot;" in svg


def test_wrapping_keeps_every_letter_and_cutting_shows():
    text, type = f"Hold {'Székesfehérvár' * 9} at all costs\nthen rest", Type(9)
    lines = wrapped(text, type, 80)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert lines[-1] == "then rest"
    assert max(width_of(line, type) for line in lines) <= 80
    assert [line[-1] for line in wrapped(text, type, 80, most=2)] == ["d", "…"]
