import pytest

from reports.battle_setup import setup_pdf, setup_svg
from tests.reports.papers import BRIDGE, fighting, labels_of, muster, text_of

FOR_BOTH = [
    "The battle for C2 Székesfehérvár",
    "40 x 40 hexes",
    "Wooded hills",
    "4 January 1945 · Axis attack by day",
    "CONDITIONS Cold GROUND Snow VISIBILITY BY DAY 20 hexes",
    "WEST EDGE Columns 1–18, rows 1–40",
    "SOUTH EDGE Columns 1–40, rows 23–40",
    "NO MAN'S LAND Columns 19–22, rows 1–22 Columns 23–40, rows 19–22",
    "FORW Columns 23–31, rows 1–18 Columns 32–40, rows 10–18",
    "REAR Columns 32–40, rows 1–9",
    "20 turns",
    "OBJECTIVES, 100 POINTS EACH",
    "Major victory: 400 or more Minor victory: 200 to 399 Draw: 0 to 199",
    "Ammunition 80%",
    "The defender sets up first",
    "No unit may leave the map, except transport armed with at most a light machine gun",
    "Толбухин (tolb, tolbukhin@example.org)",
    "Győr Anna (anna45, anna@example.org)",
]
FOR_AXIS = [
    "Enters by the west edge, from B2",
    "Germania motorized 101 101 7 fatigued at 3 FAPO, borrowed 37 transport, tank riders",
    "Tiger503 attached 26",
    "3 ground attack",
    "Off the map: Westland",
    "Take the bridge first",
    "Hussars",
]
FOR_SOVIET = ["Gds217 foot 713 6 FORW", "REAR SHATTERED", "Mines on the road", "80th Guards"]


@pytest.mark.parametrize(
    ("reader", "own"), [("gm", FOR_AXIS + FOR_SOVIET), ("axis", FOR_AXIS), ("soviet", FOR_SOVIET)]
)
def test_a_set_up_holds_each_part_of_k7_5_that_is_the_readers(reader, own):
    text = text_of(setup_pdf(fighting().view(reader), "C2"))
    assert [part for part in FOR_BOTH + FOR_AXIS + FOR_SOVIET if part in text] == FOR_BOTH + own


def test_a_night_set_up_forbids_starshells_and_has_no_aircraft():
    text = text_of(setup_pdf(fighting(night=True).view("axis"), "C2"))
    assert "No starshells" in text
    assert "VISIBILITY BY NIGHT 5 hexes" in text
    assert "Air strikes: none" in text


def test_digging_in_is_on_the_set_up():
    moment = muster(BRIDGE).advanced()
    moment.state.dsus["Guards"].rsus[0].dug_in = 3
    moment.state.dsus["Hussars"].orders = fighting().state.dsus["Hussars"].orders
    assert "FORW trenches" in text_of(setup_pdf(moment.advanced().view("soviet"), "C2"))


def test_the_diagram_names_the_attackers_only_to_those_who_know_them():
    moment = fighting()
    assert {"Wiking", "Hussars", "FORW", "REAR"} <= set(
        labels_of(setup_svg(moment.view("gm"), "C2"))
    )
    theirs = setup_svg(moment.view("soviet"), "C2")
    assert labels_of(theirs).count("Axis") == 2
    assert "Wiking" not in theirs
