import pytest

from reports.charts import charts_pdf, charts_svg
from reports.charts.series import charts_of
from reports.history import history_pdf
from tests.reports.papers import closed, elements, grid, konrad_days, labels_of, text_of


def figures(reader):
    charts = charts_of([closed().view(reader)])
    return {chart.title: {s.name: s.values[4] for s in chart.series} for chart in charts}


def test_a_side_charts_its_own_regiments_and_everyones_ground():
    assert figures("axis") == {
        "Strength": {"Axis": 51 + 89 + 85 + 57},
        "Fatigue": {"Axis": (1 + 3 + 0 + 1) / 4},
        "Ground held": {"Axis": 8, "Soviet": 4},
        "Objective points": {"Axis": 20, "Soviet": 0},
    }
    assert list(figures("public")) == ["Ground held", "Objective points"]


def test_the_sides_lines_differ_without_colour():
    for title, svg in charts_svg([day.view("gm") for day in konrad_days()]):
        assert title in labels_of(svg)
        dashes = {p.get("stroke"): p.get("stroke-dasharray") for p in elements(svg, "path")}
        assert (dashes["#3d5a80"], dashes["#a23b2e"]) == (None, "5 4.5")


@pytest.mark.parametrize("count", [0, 1])
def test_no_days_or_one_idle_day_can_be_charted(count):
    titles = [title for title, _ in charts_svg([grid(4, 1).view("gm")] * count)]
    assert titles == ["Strength", "Fatigue", "Ground held"] * count


def test_the_printed_charts_give_their_figures():
    assert "Day Strength, Axis Fatigue, Axis 4 282 1.25" in text_of(
        charts_pdf([closed().view("axis")])
    )


def test_the_history_has_the_outcome_the_charts_and_every_day():
    days = [day.view("gm") for day in konrad_days()]
    text = text_of(history_pdf(days))
    assert f"side wins: {days[-1].ending.reason}" in text
    assert "Ground held" in text
    assert all(f"Day {view.day} · {view.day} January 1945" in text for view in days)
    assert text.count("The day battle for") + text.count("The night battle for") == sum(
        len(view.battles) for view in days
    )


def test_the_history_counts_each_dsus_battles_and_losses():
    text = text_of(history_pdf([closed().view("gm")]))
    assert "Wiking (5th SS Panzer Division) Győr Anna 1 12 225 C2 Székesfehérvár" in text
    assert "Not yet decided" in text
