"""The hex page as it is sent, and the calculator's form."""

import html
import re
from fractions import Fraction
from pathlib import Path

import pytest

from campaign.kernel.events import Event
from gm_console.store.snapshots import encode
from gm_console.web.hex_board.news import News
from reports.hexes.mixed_numbers import mixed, with_mixed_numbers
from scenarios.europa.commands import EndPhase, PlanLanding
from tests.benchmarks.page_weight import answer_to, first_view
from tests.web import Site, words

JSON = {"Accept": "application/json"}


@pytest.fixture
def opened(console):
    """Makes a game, passes its set-up, and gives the site."""
    sites = []

    def open_game(title):
        console("hex", "new", title, "--seed", "screens")
        console("hex", "seat", "Ann", "--side", "axis")
        console("hex", "seat", "Di", "--side", "allied")
        console("hex", "advance")
        console("hex", "advance")
        sites.append(Site(console))
        return sites[-1]

    yield open_game
    for site in sites:
        site.home.close()


def ask(visitor, query=""):
    return visitor.client.get(f"{visitor.root}hex?{query}", headers=JSON)


def give(visitor, command, key=""):
    fields = {"csrf_token": visitor.csrf, "_key": key, "order": encode(command).decode()}
    fields["seen"] = ask(visitor).json["position"]
    return visitor.client.post(f"{visitor.root}hex/order", data=fields, headers=JSON)


def test_norway_is_light_on_the_wire(opened):
    """With gzip, which is the weakest that a browser offers."""
    ann = opened("weseruebung")("axis")
    assert first_view(ann) < 600_000
    for command in (PlanLanding(("r307",), "10A:4007"), EndPhase()):
        assert answer_to(ann, command) < 50_000


def test_a_waiting_page_hears_only_of_what_it_may_know(opened):
    site = opened("weseruebung")
    ann, di = site("axis"), site("allied")
    shown = ask(di).json["position"]
    give(ann, PlanLanding(("r307",), "10A:4007"))
    assert ask(di, f"unless={shown}").status_code == 204
    assert "Oslo" not in ask(di).json["panel"].partition("</header>")[0]
    assert "plan" not in {mark["kind"] for mark in ask(di).json["marks"]}
    give(ann, EndPhase())
    assert "Weather" in ask(di, f"unless={shown}").json["panel"]


def test_the_page_can_ask_whether_an_order_came(opened):
    ann = opened("fortress-holland")("axis")
    give(ann, EndPhase(), key="came")
    assert "Your order was taken." in ask(ann, "sent=came").json["panel"]
    assert "Your order was not taken" in ask(ann, "sent=lost").json["panel"]


def test_a_click_picks_the_counter_on_top_and_the_charts_are_at_hand(opened):
    ann = opened("fortress-holland")("axis")
    panel = ask(ann, "at=1220").json["panel"]
    assert re.findall(r'aria-label="Leave out ([^"]+)"', panel) == ["9th Panzer Division"]
    page = ann.text("hex?at=1116&overlay=supply-axis")
    for wanted in ("Combat table", "Terrain costs", "Stacking", "Axis Decisive", "In full supply"):
        assert wanted in page
    assert "½ RE" in page and "1/2" not in page


def test_results_come_before_the_routine():
    story = [("move", f"Unit {n} moves") for n in range(9)]
    story += [("antiaircraft", "On A: no effect"), ("antiaircraft", "On B: turned back")]
    story += [("supply", "C is out of supply"), ("capture", "Oslo falls")]
    news = News.of([Event(1, "air", kind, "", text, ("public",)) for kind, text in story])
    told = [event.text for event in news.first]
    assert told == ["On B: turned back", "Oslo falls", "C is out of supply"]


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("25/2 against 1/4 is 9:1", "12½ against ¼ is 9:1"),
        ("Ju88A 4B5 3-5/26 adds 3/2", "Ju88A 4B5 3-5/26 adds 1½"),
        ("the bridge at 0404/0405", "the bridge at 0404/0405"),
        ("1/8 Battalion has 17/16", "1/8 Battalion has 1¹⁄₁₆"),
    ],
)
def test_fractions_are_written_as_people_write_them(stored, shown):
    assert with_mixed_numbers(stored, ["1/8 Battalion"]) == shown
    assert mixed(Fraction(-5, 2)) == "-2½"


def test_no_line_of_a_hex_template_is_long():
    folder = Path(__file__).parents[2] / "gm_console" / "web" / "templates"
    files = [*folder.glob("hex*.html"), *folder.glob("calculator*.html")]
    assert max(len(line) for file in files for line in file.read_text("utf-8").splitlines()) <= 140


def counter(row, text):
    return dict(zip((f"{row}-factors", f"{row}-type", f"{row}-size"), text.split(), strict=True))


FIGHT = {
    "ask": "attack",
    **counter("attacker1", "7-6 Inf XX"),
    **counter("defender1", "3-6* Inf X"),
}


@pytest.fixture
def calculate(opened):
    public = opened("training")("public")
    return lambda fields: public.client.get(f"{public.root}calculator", query_string=fields)


def test_the_calculators_form_works_out_a_fight(calculate, console):
    second = counter("attacker3", "7-6 Inf XX") | {"attacker3-across": "river"}
    page = calculate(FIGHT | second | {"terrain": "rough", "roll": "5"})
    assert "10½ against 3 is 3:1" in words(page) and "A roll of 5 -1 is DR" in words(page)
    case = html.unescape(re.search(r"<textarea.*?>(.*?)</textarea>", page.text, re.DOTALL)[1])
    (answer,) = console.json("hex", "try", console.file("case.toml", case))["answers"]
    assert (answer["odds"], answer["result"]) == ("3:1", "DR")
    assert "the landing is destroyed" in words(calculate(FIGHT | {"amphibious": "yes"}))
    assert "allowed no" in words(calculate(FIGHT | {"ask": "overrun"}))


def test_the_calculators_form_works_out_a_move(calculate):
    steps = {"step1-terrain": "rough", "step1-across": "river", "step3-terrain": "mountain"}
    fields = {"ask": "move", **counter("mover1", "7-6 Inf XX"), **steps}
    assert "cost 7 allowed no" in words(calculate(fields))
    assert "Entering hex 2 costs 4 MP" in words(calculate(fields))
    assert "cost 4 allowed yes" in words(calculate(fields | {"step3-road": "yes"}))


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        ({"defender1-factors": "three"}, "Defender 1"),
        ({"attacker1-factors": ""}, "There is no attacker"),
        ({"terrain": "forts"}, "forts"),
        ({"terrain": "arctic"}, "arctic"),
        ({"attacker1-across": "road"}, "road"),
        ({"roll": "٧"}, "roll"),
    ],
)
def test_the_calculators_form_names_a_slip(calculate, slip, told):
    page = calculate(FIGHT | slip)
    assert page.status_code == 422 and told in words(page).partition("The Europa calculator")[0]
