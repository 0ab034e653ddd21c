"""The computer in a campaign's seats."""

import pytest

from tests.console import ATTACK, DEFEND, HOLD


def orders_of(console, dsu):
    """What the closed orders were, as `status` shows them."""
    return next(line for line in console("status").splitlines() if line.split()[:1] == [dsu])


def test_it_takes_a_dsu_from_its_commander_and_is_not_waited_for(opened):
    assert "Di leaves" in opened("seat", "--computer", "--dsu", "Guards")
    opened.orders(HOLD)
    assert "standing orders" not in opened("advance").partition("Guards")[2].partition("\n")[0]
    assert "the computer" in orders_of(opened, "Guards")
    assert "Guards" not in opened.json("links")["seats"]


def test_a_side_means_its_empty_seats_and_a_player_takes_over(site, opened):
    opened("seat", "--computer", "--side", "axis")
    assert ("Ann" in orders_of(opened, "Wiking"), "computer" in orders_of(opened, "Pape")) == (
        True,
        True,
    )
    assert "intended" in site("axis").text()
    assert "computer" not in site("Guards").text(), "Who commands the enemy is its own business"
    opened("seat", "Cy", "--dsu", "Pape")
    assert "intended" not in site("axis").text()
    opened("unseat", "Cy")
    assert "whole Axis side" in opened.refused("unseat", "--computer", "--dsu", "Pape")
    opened("unseat", "--computer")
    assert "computer" not in orders_of(opened, "Pape")
    assert "does not play" in opened.refused("unseat", "--computer")


def test_orders_and_air_that_people_gave_stand(opened):
    opened("seat", "--computer")
    opened.orders(f"{ATTACK}{DEFEND}DSU: Pape\nPz10: RES\nKG271: DEF REAR\n")
    opened("air", "Wiking", 1)
    opened("advance")
    assert ("holds" in orders_of(opened, "Pape"), "1 strike" in orders_of(opened, "Wiking")) == (
        True,
        True,
    )


def test_the_preview_and_a_step_taken_again_show_what_the_computer_did(opened):
    opened("unseat", "Ann")
    opened("unseat", "Di")
    opened("seat", "--computer")
    preview = opened("advance", "--dry-run").partition("Now:")[0]
    assert opened("advance").startswith(preview)
    first = opened.json("status")
    opened("undo", "--why", "A test")
    opened("advance")
    assert opened.json("status") == first


@pytest.mark.parametrize("title", ["konrad-1945", "crusader-1941"])
def test_with_every_seat_it_plays_to_the_end_one_advance_at_a_time(console, title):
    console("new", title)
    console("seat", "--computer")
    told = ""
    while console.json("status")["phase"] != "over":
        told += console("advance")
    assert told.count("attack.") > 10, "Battles were fought, and nobody was waited for"
    assert "history is whole" in console("verify")
    assert console.points() == {}


def test_the_day_waits_for_an_oac_who_plays_alone(site, opened):
    opened("unseat", "Ann")
    opened("seat", "--computer")
    opened("settings", "go_on_when_all_in=yes", "battles=computer")
    opened.orders(DEFEND)
    site.run_for(minutes=5)
    assert opened.json("status")["day"] == 4
    assert "Day 5 of 6" in site("axis").do("command/ready", day=4)
    assert site("axis").post("command/ready", day=4).status_code == 409
