"""Turns and stalls. Wiking (Ann, under Bo) attacks Guards (Di, under Flo) at C2."""

import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from gm_console.clock.tick import tick
from gm_console.store.schema import Notice
from tests.console import ATTACK, DEFEND
from tests.gm_console.test_sector_battles import BATTLE, end_turn
from tests.web import upload, words


@pytest.fixture
def gm(site, opened):
    opened("seat", "Flo", "--side", "soviet")
    opened.orders(ATTACK + DEFEND)
    found = site("gm")
    found.do("advance", step=re.search(r"step (\d+)", opened("status"))[1])
    return found


@pytest.fixture
def told_after(site):
    """Lets days pass, and gives who was newly told of a stall."""
    known = set()

    def wait(days):
        site.time += timedelta(days=days)
        tick(site.home)
        tick(site.home)
        with site.home.reading() as session:
            query = select(Notice).where(
                Notice.subject.contains("stalled"), Notice.id.not_in(known)
            )
            new = list(session.scalars(query))
            known.update(notice.id for notice in new)
            return [notice.readers for notice in new]

    return wait


def tap(visitor):
    """Presses the button that their page shows."""
    turn = visitor.text().partition("I have played turn ")[2].split()[0]
    return visitor.do(f"{BATTLE}/played", turn=turn, from_front="yes")


def test_one_tap_marks_a_turn(site, gm):
    ann, di = site("Wiking"), site("Guards")
    for player in [ann, di] * 6 + [ann]:
        tap(player)
    site.time += timedelta(days=5)
    assert "was marked already" in ann.do(f"{BATTLE}/played", turn=7)
    assert "was marked already" in di.do(f"{BATTLE}/played", turn=2)
    assert "Turn 7 of 20, waiting five days for the Soviet side" in gm.text()
    assert "urn 7" not in site("public").text()


@pytest.mark.parametrize("whose, enemy", [("Wiking", "Soviet"), ("Guards", "Axis")])
def test_one_player_can_mark_alone(site, gm, whose, enemy):
    for _ in range(3):
        tap(site(whose))
    assert f"Turn 3 of 20, waiting for the {enemy} side" in gm.text()


def test_a_turn_is_set_outright_and_the_last_leads_to_the_returns(site, gm):
    console, di = site.console, site("Guards")
    assert "from 1 to 20" in console.refused("battle", "C2", "--turn", 21, "--awaited", "axis")
    assert "turn 20 of 20" in console("battle", "C2", "--turn", 20, "--awaited", "soviet")
    assert "C2: turn 20 of 20" in console("status")
    assert "I have played" not in tap(di)
    assert "Played, waiting for both sides" in gm.text()
    assert "Turn 2 of 20" in di.do(f"{BATTLE}/turn", turn=2, awaited="axis")
    console("result", "C2", "draw")
    assert "has its result" in words(di.post(f"{BATTLE}/played", turn=2))


def test_the_player_is_reminded_then_the_oac_then_the_gm(site, gm, told_after):
    tap(site("Wiking"))
    assert [told_after(days) for days in (2, 1, 2, 1)] == [[], ["Di"], [], ["Flo"]]
    assert "has stalled" not in gm.text()
    assert [told_after(3), told_after(30)] == [["the GM"], []]
    page = gm.text().partition("C2 Tata has stalled")[2].partition("To see to")[0]
    assert ("Guards at C2, played by Di" in page, "Wiking" in page) == (True, False)
    assert "Let the computer settle it" in page
    tap(site("Guards"))
    assert ("has stalled" in gm.text(), told_after(3)) == (False, ["Ann"])


def test_a_long_silence_of_the_console_skips_nobody(site, gm, told_after):
    tap(site("Wiking"))
    assert [told_after(40), told_after(3)] == [["Di"], ["Flo"]]


def test_a_stand_in_gets_the_whole_time_and_the_reminder(site, gm, told_after):
    tap(site("Wiking"))
    told_after(4)
    site("soviet").do("battles/hand", {"for": "Guards"}, day=4, sector="C2", player="Flo")
    assert [told_after(2), told_after(1), told_after(3)] == [[], ["Flo"], ["the GM"]]


def test_a_battle_with_no_scenario_waits_for_the_gm(site, gm, told_after):
    assert told_after(3) == ["the GM"]
    gm.do(f"{BATTLE}/files", file=upload("C2.scn", "a scenario"))
    assert told_after(3) == ["Ann", "Di"]
    site("Wiking").do(f"{BATTLE}/report", {"loss:Pz5:armour": 2}, outcome="draw")
    assert told_after(3) == ["Di"]


def test_a_paused_clock_or_a_nought_reminds_nobody(site, gm, told_after):
    tap(site("Wiking"))
    gm.do("clock/pause")
    assert told_after(9) == []
    gm.do("clock/pause", resume="yes")
    assert [told_after(2), told_after(1)] == [[], ["Di"]]
    site.console("settings", "stall_days=0")
    assert (told_after(9), "stalled" in gm.text()) == ([], False)


def test_a_hex_game_marks_itself_and_the_computer_can_take_one_side(site, gm, told_after):
    ann, di = site("Wiking"), site("Guards")
    gm.do(f"{BATTLE}/way", way="hex")
    assert "Setting up, waiting for the Soviet side" in gm.text()
    for player in (di, ann, ann, di, ann):
        site.time += timedelta(days=2)
        end_turn(player)
    assert "counts its own turns" in words(ann.post(f"{BATTLE}/played", turn=2))
    assert [told_after(3) for _ in range(3)] == [["Di"], ["Flo"], ["the GM"]]
    assert "Turn 2 of 4, waiting nine days for the Soviet side" in gm.text()
    assert "Let the computer play the Soviet side" in gm.text()
    gm.do("battles/take-over", {"for": "soviet"}, day=4, sector="C2")
    assert "Turn 3 of 4, waiting for the Axis side" in gm.text()
    assert "It is your go" in ann.text()
