import pytest

from campaign.kernel.refusal import Refusal
from reports.handover import handover_pdf
from tests.reports.papers import closed, fighting, konrad_days, pages_of, text_of


def test_a_replacement_learns_of_the_open_battle_and_the_directive():
    first, second = pages_of(handover_pdf([fighting().view("axis")], "Wiking", "On to Győr"))
    assert "attacking C2 Székesfehérvár against Толбухин (tolb, tolbukhin@example.org)" in first
    assert "You answer to the OAC, Olga" in first
    assert "directive On to Győr" in first
    assert "Pz5 armour MOB C2 44/80" in first
    assert "Gds217" not in first + second


def test_the_story_is_the_dsus_own():
    text = text_of(handover_pdf([closed().view("axis")], "Wiking"))
    assert "Wiking attacked C2 Székesfehérvár from B2. The Axis attack on C2" in text
    assert "Hussars attacked" not in text


def test_a_new_oac_gets_the_roster_and_the_ground_that_changed_hands():
    _, second = pages_of(handover_pdf([closed().view("axis")], "axis"))
    assert "Latecomer Due on day 6 39" in second
    assert "C2 Székesfehérvár fell to the Axis side" in second


@pytest.mark.parametrize("subject", ["soviet", "80GRD", "316RD"])
def test_it_stays_two_pages_and_says_when_it_had_to_cut(subject):
    days = [day.view("soviet") for day in konrad_days()[:-1]] * 6
    pages = pages_of(handover_pdf(days, subject, "Hold on. " * 2000))
    assert len(pages) == 2
    assert "more than two pages hold" in pages[1]


def test_there_is_nothing_to_hand_over_without_a_day():
    with pytest.raises(Refusal, match="no day"):
        handover_pdf([], "Wiking")
