import pytest

from campaign.kernel.refusal import Refusal
from reports.order_sheet import order_sheet_pdf
from tests.reports.papers import muster, pages_of, plotted, text_of


def test_a_dsus_sheet_is_one_page_that_offers_only_legal_orders():
    (page,) = pages_of(order_sheet_pdf(muster().advanced().view("soviet"), "Guards"))
    assert "Orders for Guards Day 4 of 6" in page
    assert "Gds217 713 infantry 0 ☐ ☐ ☐ ☐ Gds230 72 infantry 0 SHATTERED – ☐ ☐ ☐" in page
    assert "It may move to B2 (enemy), C1, C3 (enemy) or D2. No strategic move" in page


def test_a_sides_sheet_has_its_air_and_each_dsu_that_takes_orders():
    text = text_of(order_sheet_pdf(muster().advanced().view("axis"), "axis"))
    assert "3 air strikes to assign today. Not yet attached: Tiger503" in text
    assert text.count("Retreat to") == 2
    assert "Latecomer" not in text


@pytest.mark.parametrize("subject", ["Wiking", "axis"])
def test_a_sheet_that_the_gm_prints_can_be_handed_on(subject):
    text = text_of(order_sheet_pdf(plotted().view("gm"), subject))
    assert "FOR AXIS EYES ONLY" in text
    assert "Guards" not in text


@pytest.mark.parametrize(
    ("reader", "subject", "reason"),
    [
        ("axis", "Guards", "There is no DSU"),
        ("axis", "soviet", "There is no DSU"),
        ("axis", "Latecomer", "not on the map"),
        ("soviet", "Ring", "dormant"),
    ],
)
def test_there_is_no_sheet_for_what_the_reader_cannot_order(reader, subject, reason):
    with pytest.raises(Refusal, match=reason):
        order_sheet_pdf(plotted().view(reader), subject)
