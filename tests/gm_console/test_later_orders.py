"""Orders for later days: where they start from, who is shown them, and when they lapse."""

import pytest

from tests.console import DEFEND, HOLD
from tests.web import words

PAPE_ATTACKS = "DSU: Pape\nPz10: MOB C2\nKG271: RES\n"
STAY = {"order:Pz5": "DEF REAR", "order:Germania": "RES", "order:Westland": "DEF FORW"}


def move(sector):
    return STAY | {"order:Pz5": "MOB", "plot": sector}


def leave(visitor, day, taps):
    return visitor.post(f"orders?dsu=Wiking&day={day}", taps, later="yes")


def amend(console, *changes):
    console("amend", *changes, "--why", "A test")


def test_a_strategic_move_is_still_to_come_during_the_battles(site, opened):
    amend(opened, "Pape.sector=B2", "Wiking.sector=A2", "Germania.fatigue=0")
    opened.orders(f"DSU: Wiking\nPz5: MOB A1 B1\nGermania: MOB A1 B1\nWestland: RES\n{DEFEND}")
    opened.orders(PAPE_ATTACKS)
    opened("advance")
    ann = site("Wiking")
    assert "will be in B1" in ann.text("orders?day=5")
    assert "is not next to B1" in words(leave(ann, 5, move("A2")))
    assert leave(ann, 5, move("C1")).status_code == 200
    opened("advance", "--force")
    assert opened.json("status")["rsus"]["Pz5"]["order"] == "MOB"


@pytest.mark.parametrize(("start", "target", "end"), [("B1", "C1", "C1"), ("B2", "C2", "B2")])
def test_so_is_a_night_attack_unless_it_is_scrubbed(site, opened, start, target, end):
    amend(opened, "Pape.sector=B2", f"Wiking.sector={start}")
    night = f"DSU: Wiking\nPz5: MOB {target}\nGermania: RES\nWestland: DEF\nNotes: Night attack\n"
    opened.orders(night + PAPE_ATTACKS + DEFEND)
    opened("advance")
    assert f"will be in {end}" in site("Wiking").text("orders?day=5")


def test_a_sector_taken_on_the_way_is_friendly(site, opened):
    ann = site("Wiking")
    ann.do("orders?dsu=Wiking&day=4", move("C2"))
    leave(ann, 5, move("B2"))
    assert "C2 is friendly" in words(leave(ann, 6, move("C2") | {"night": "yes"}))


def test_a_change_of_plan_warns_of_the_orders_that_it_spoils(site, opened):
    ann = site("Wiking")
    ann.do("orders?dsu=Wiking&day=4", move("A2"))
    assert "will not fit" not in words(leave(ann, 5, move("A1")))
    leave(ann, 6, move("B1"))
    assert "left for day 5 will not fit" in ann.do("forms", day=4, text=HOLD)
    assert "left for day 5 will not fit" in ann.text()
    assert "left for day 5 will not fit" in opened("status")
    told = words(leave(ann, 5, move("B1")))
    assert "replaces the orders from Ann: Pz5 MOB A1" in told
    assert "left for day 6 will not fit" in told


def test_today_shows_later_orders_to_their_side_alone(site, opened):
    leave(site("Wiking"), 5, STAY)
    leave(site("Wiking"), 6, STAY)
    assert "Your orders for later days Day 5 : Pz5 DEF REAR" in site("Wiking").text()
    assert all("orders for days 5 and 6" in site(who).text() for who in ("axis", "gm"))
    assert "Wiking, day 5: Pz5 DEF REAR" in opened("status", "--as", "axis")
    assert "later days" not in opened("status", "--as", "soviet")


def test_a_player_is_warned_of_their_own_division_alone(site, opened):
    opened("seat", "Cy", "--dsu", "Pape")
    leave(site("Wiking"), 5, move("C2"))
    pape = {"order:Pz10": "MOB", "order:KG271": "RES", "plot": "C1"}
    site("Pape").do("orders?dsu=Pape&day=5", pape, later="yes")
    amend(opened, "Wiking.sector=A1", "Pape.sector=A2")
    opened("advance", "--force")
    page = site("Wiking").text()
    assert page.count("Your orders no longer fit, so send them again") == 1
    assert "send them again. Pz5 is plotted to C2" in page


def test_a_dismissed_commanders_orders_lapse_and_an_undo_brings_them_back(site, opened):
    for day in (5, 6):
        leave(site("Wiking"), day, STAY)
    site("axis").do("command/dismiss", commander="Wiking")
    assert "left for Wiking on days 5 and 6 lapse" in opened("advance", "--force")
    assert opened.json("status")["rsus"]["Pz5"]["order"] == ""
    opened("undo", "--why", "A test")
    assert "Wiking, day 6: Pz5 DEF REAR" in opened("status")
    opened("advance", "--force")
    site("axis").do("orders?dsu=Wiking&day=5", move("A2"))
    assert opened.json("status")["rsus"]["Pz5"]["order"] == "MOB"


@pytest.mark.parametrize("change", [("unseat", "Ann"), ("seat", "Cy", "--dsu", "Wiking")])
def test_one_who_leaves_gives_no_more_orders(site, opened, change):
    ann = site("Wiking")
    ann.do("orders?dsu=Wiking&day=4", STAY)
    leave(ann, 5, STAY)
    assert "left for Wiking on day 5 lapse" in opened(*change)
    assert opened.json("status")["rsus"]["Pz5"]["order"] == "DEF"
    site("axis").do("orders?dsu=Wiking&day=4", move("A2"))
    assert opened.json("status")["rsus"]["Pz5"]["order"] == "MOB"


def test_a_day_whose_orders_were_withdrawn_is_a_day_missed(site, opened):
    ann = site("Wiking")
    leave(ann, 5, STAY)
    ann.do("orders/withdraw?dsu=Wiking", later_day=5)
    opened("advance", "--force")
    opened("advance", "--force")
    assert "Ann (missed 2 days)" in opened("status")


def test_orders_for_a_day_that_opened_meanwhile_count_for_it(site, opened):
    ann = site("Wiking")
    opened("advance", "--force")
    assert "Received for day 5" in words(leave(ann, 5, STAY))
    assert opened.json("status")["rsus"]["Pz5"]["order"] == "DEF"
