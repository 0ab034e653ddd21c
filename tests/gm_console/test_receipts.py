"""A receipt says what was replaced and what stands; the order page's notes are read with it."""

import json

import pytest

from tests.console import ATTACK, DEFEND, HOLD
from tests.web import words

ORDERS = "orders?dsu=Wiking&day=4"
TAPS = {"order:Pz5": "MOB", "order:Germania": "MOB", "order:Westland": "RES", "plot": "C2"}
ATTACKS = "Pz5 MOB C2, Germania MOB C2, Westland RES"
ILLEGAL = HOLD.replace("RES", "DEF")


def test_a_player_is_told_what_their_orders_replace(site, opened):
    ann = site("Wiking")
    assert "replaces" not in ann.do(ORDERS, TAPS, night="yes", notes="Mind the ice")
    assert "replaces" not in ann.do(ORDERS, TAPS, night="yes", notes="Mind the ice")
    told = ann.do("forms", day=4, text=HOLD)
    assert f"replaces the orders from Ann: {ATTACKS}; night attack." in told
    assert "Their notes were: Mind the ice" in told


def test_a_refused_form_is_no_revision(site, opened):
    ann = site("Wiking")
    assert "Wiking has no orders for day 4" in words(ann.post("forms", day=4, text=ILLEGAL))
    assert "Revision 1," in ann.do(ORDERS, TAPS)
    refused = opened.run("orders", "-", "--json", text=ILLEGAL)
    stands = f"For day 4, the orders from Ann still stand: {ATTACKS}."
    assert json.loads(refused.stdout)["standing"] == {"Wiking": stands}
    assert stands in refused.stderr
    assert "Accepted: Wiking (revision 2)" in opened.orders(HOLD)


def test_a_late_form_is_told_what_counts_instead(site, opened):
    ann = site("Wiking")
    opened.orders(ATTACK + DEFEND)
    opened("advance")
    for _ in ("in the battles", "on the next day"):
        assert f"counted: {ATTACKS}." in words(ann.post("forms", day=4, text=HOLD))
        assert f"counted: {ATTACKS}." in words(ann.post(ORDERS, TAPS, night="yes"))
        opened("advance", "--force")
    assert "had no orders from a player for day 5" in words(ann.post("forms", day=5, text=HOLD))


def test_a_refusal_tells_nothing_of_an_enemys_orders(site, opened):
    opened.orders(ATTACK)
    assert "MOB C2," not in words(site("Guards").post(ORDERS, TAPS))


@pytest.mark.parametrize(
    ("more", "read"),
    [
        ({"notes": "Germania as tank riders"}, "; tank riders Germania"),
        ({"notes": "Night attack", "night": "yes"}, "; night attack"),
        ({"notes": "Retreat to A2", "retreat": "A2"}, "; retreat to A2"),
        ({"notes": "DSU: Pape. Pz10: defend. Day 5"}, ""),
    ],
)
def test_the_notes_of_the_order_page_are_notes_alone(site, opened, more, read):
    checked = site("Wiking").post("orders/check?dsu=Wiking&day=4", TAPS | more).json
    assert (checked["read"], checked["faults"]) == (ATTACKS + read, [])


def test_notes_may_not_contradict_what_was_tapped(site, opened):
    refused = site("Wiking").post(ORDERS, TAPS, retreat="A2", notes="Retreat to B1")
    assert "The notes and the form disagree about a retreat" in words(refused)


def test_revised_orders_do_not_give_back_air_strikes(site, opened):
    bo, pape = site("axis"), {"order:Pz10": "DEF FORW", "order:KG271": "RES"}
    bo.do("orders?dsu=Pape&day=4", pape, notes="2 air strikes")
    assert "(2 assigned)" in opened("status")
    bo.do("command/air", {"air:Pape": 0}, day=4)
    for order in ("DEF REAR", "DEF FORW"):
        told = bo.do("orders?dsu=Pape&day=4", pape | {"order:Pz10": order}, notes="2 air strikes")
        assert "Pape keeps 0 air strikes" in told
    assert "Axis 4 (0 assigned)" in opened("status")
    bo.do("orders?dsu=Pape&day=4", pape, notes="3 air strikes")
    assert "Axis 4 (3 assigned)" in opened("status")


def test_a_sides_form_does_not_grant_a_request_that_the_oac_cut(site, opened):
    wish = ATTACK + "Notes: 3 air strikes\n"
    site("Wiking").do("forms", day=4, text=wish)
    opened("air", "Wiking", 1)
    assert "Wiking keeps 1 air strike" in site("axis").do("forms", day=4, text=wish)
    assert "Axis 4 (1 assigned)" in opened("status")
