"""Double clicks, reloads and two tabs, on the pages as they are drawn."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from gm_console.store.request_files import KEPT_SECONDS
from gm_console.web.app import create_app
from tests.console import ATTACK, DEFEND, HOLD, SMALL
from tests.tabs import Tab
from tests.web import Site, Visitor

STALE = "has changed since you opened the page"
ONCE = "It was done only once"
STAY = {"order:Pz5": "DEF FORW", "order:Germania": "RES", "order:Westland": "DEF REAR"}


def deadlines(console):
    return [c["summary"] for c in console.json("log")["changes"] if c["kind"] == "deadline"]


def revisions(console, day=4):
    return [(row["subject"], row["status"]) for row in console.json("log", "--day", day)]


@pytest.fixture
def hexes(console):
    console("hex", "new", "fortress-holland", "--seed", "hex 1")
    console("hex", "seat", "Ann", "--side", "axis")
    console("hex", "advance")
    console("hex", "advance")
    served = Site(console)
    yield served
    served.home.close()


def test_24_hours_are_added_once_even_by_requests_that_race(site, opened):
    tabs = [Tab(site("gm"), "clock")]
    for _ in range(3):
        tabs.append(Tab(site("gm"), response=tabs[0].response))
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda tab: tab.press("Add 24 hours").text, tabs))
    assert deadlines(opened) == ["Orders are due Saturday 27 March, 12:00 (UTC)."]
    assert all("Orders are due Saturday 27 March" in answer for answer in answers)
    assert sum(ONCE in answer for answer in answers) == 3


def test_a_second_tab_is_shown_the_new_deadline_and_can_then_add_to_it(site, opened):
    gm = site("gm")
    one, other = Tab(gm, "clock"), Tab(gm, "clock")
    one.press("Add 24 hours")
    told = other.press("Add 24 hours")
    assert told.status == 409
    assert STALE in told.text
    assert "Orders are due Saturday 27 March" in told.text
    assert "Sunday 28 March" in told.press("Add 24 hours").text


def test_an_answer_outlasts_a_restart_and_is_swept_away_in_time(site, opened):
    tab = Tab(site("gm"), "clock")
    tab.press("Add 24 hours")
    tab.visitor = Visitor(create_app(site.home), site.link("gm"))
    tab.visitor.client.set_cookie("konrad", tab.response.request.cookies["konrad"])
    assert ONCE in tab.press("Add 24 hours").text
    long_ago = time.time() - KEPT_SECONDS - 1
    for file in (site.home.folder / "requests").iterdir():
        os.utime(file, (long_ago, long_ago))
    tab.visitor = Visitor(create_app(site.home), site.link("gm"))
    assert STALE in tab.press("Add 24 hours").text
    assert len(deadlines(opened)) == 1


def test_an_adjustment_is_paid_once_and_one_export_is_made(site):
    site.console("tournament", "new", "Cup")
    site.console("tournament", "enter", "Ed", "Flo")
    organiser = site("organiser")
    one, other = Tab(organiser, "tournaments/cup"), Tab(organiser, "tournaments/cup")
    adjustment = {"player": "Ed", "points": 5, "why": "A prize"}
    one.press("Adjust", adjustment)
    assert ONCE in one.press("Adjust", adjustment).text
    assert "Ed was given +5: A prize" in other.press("Adjust", adjustment).text
    assert site.console.json("tournament", "ladder")["players"][0]["points"] == 5
    export = next(b["text"].strip() for b in one.buttons if b["form"][0].endswith("/export"))
    assert all("Export number 1 is made" in one.press(export).text for _ in range(2))
    assert "Export number 1 has been made" in other.press(export).text


def test_signing_up_twice_leads_to_the_same_link_and_nobody_else_there(site):
    tab = Tab(site("sign_up"))
    first, again = (tab.press("Sign up", name="Ray").response for _ in range(2))
    assert first.history[0].location == again.history[0].location
    assert again.history[0].location.rpartition("/")[2] in site.link("Ray")
    assert Tab(site("sign_up")).press("Sign up", name="Ray").status == 422


def test_making_a_campaign_twice_leads_to_the_same_link(site):
    tab = Tab(site("host"), "new")
    first, again = (tab.press("Make the campaign", file=("two.toml", SMALL)) for _ in range(2))
    assert first.response.request.path == again.response.request.path == "/c/two/gm/"


def test_a_gm_who_revokes_their_own_link_twice_is_not_locked_out(site):
    gm = site("gm")
    question = Tab(gm, "seats").press("Revoke: gm")
    question.agree()
    # A double click throws the first answer away, and with it the new cookie.
    gm.client.set_cookie("link", gm.token, path=gm.root)
    assert question.agree().status == 200
    gm.client.set_cookie("link", gm.token, path=gm.root)
    assert question.press("No, go back").status == 403


def test_a_phase_is_ended_once(hexes):
    tab = Tab(hexes("axis"), "hex")
    end = next(b for b in tab.buttons if b["text"].strip().startswith("End the"))
    end["form"] = next(form for form in tab.forms if "hex/order" in form[0])
    before = len(hexes.console.json("log")["steps"])
    assert [tab.press(end["text"].strip()).status for _ in range(2)] == [200, 200]
    assert len(hexes.console.json("log")["steps"]) == before + 1


def test_a_turn_form_is_played_once_and_not_from_an_old_page(hexes):
    gm = hexes("gm")
    one, other = Tab(gm, "hex/papers"), Tab(gm, "hex/papers")
    checked = one.press("Check first", text="End turn")
    played = checked.press("Play the turn")
    steps = hexes.console.json("log")["steps"]
    assert "The form was played" in played.text
    assert played.field("text") == ""
    assert checked.press("Play the turn").text == played.text
    assert "The position has changed" in other.press("Play the turn", text="End turn").text
    assert hexes.console.json("log")["steps"] == steps


def test_going_on_as_shown_shows_anew_what_came_after_the_preview(site, opened):
    opened.orders(HOLD + DEFEND)
    preview = Tab(site("gm"), "preview")
    site("Wiking").do("forms", text=ATTACK, day=4)
    anew = preview.press("Go on as shown")
    assert "Ann sent orders for Wiking, day 4" in anew.text
    assert "It would lead to day 4: day battles" in anew.text
    assert opened.json("status")["phase"] == "orders"
    assert "It is now day 4: day battles" in anew.press("Go on as shown").text


def test_a_command_can_go_on_only_as_its_dry_run_showed(opened):
    def mark():
        return opened("advance", "--dry-run").partition("--as-shown")[2].split()[0].strip("`")

    opened.orders(HOLD + DEFEND)
    shown = mark()
    opened.orders(ATTACK)
    assert "would not go as the preview showed" in opened.refused("advance", "--as-shown", shown)
    assert "day battles" in opened("advance", "--as-shown", mark())


def test_an_order_form_minds_only_its_own_division(site, opened):
    ann = site("Wiking")
    one, other = Tab(ann), Tab(ann)
    opened.orders(DEFEND + "DSU: Pape\nPz10: DEF\nKG271: RES\n")
    assert Tab(ann).field("_seen") == one.field("_seen")
    assert "Received for day 4" in one.press("Send orders", STAY).text
    # Going back to change one's own form is no surprise to anyone.
    assert "Received for day 4" in one.press("Send orders", STAY, notes="Again").text
    told = other.press("Send orders", STAY, notes="From my phone")
    assert "Ann sent orders for Wiking, day 4" in told.text
    assert told.field("notes") == "From my phone"


def test_a_stale_form_is_told_nothing_of_the_other_side(site, opened):
    opened.orders(DEFEND)
    opened("directive", "soviet", "Red plan")
    opened("attach", "Katyusha", "Guards")
    bo = site("axis")
    for path in ("orders", "command/directive", "command/air", "command/attachments"):
        answer = bo.post(path, _key=path, _seen="")
        assert not [word for word in ("for Guards", "Red plan", "Katyusha") if word in answer.text]


def test_late_orders_from_an_old_page_are_held_once(site, opened):
    tab = Tab(site("Wiking"))
    opened("advance", "--force")
    assert all("came too late" in tab.press("Send orders", STAY).text for _ in range(2))
    assert revisions(opened) == [("Wiking", "held")]


def test_a_seat_form_minds_only_the_seat_that_it_fills(site):
    gm = site("gm")
    one, other = Tab(gm, "seats"), Tab(gm, "seats")
    site.console("seat", "Cy", "--dsu", "Pape")
    assert "Cy holds the seat of Pape" in one.press("Seat the player", seat="Pape", name="Ed").text
    assert "Ed takes the seat" in other.press("Seat the player", seat="soviet", name="Ed").text
