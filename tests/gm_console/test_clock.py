from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from gm_console.clock.tick import tick
from gm_console.desk.core.deadlines import days_on
from gm_console.desk.core.settings import Settings
from gm_console.desk.home import open_home
from tests.console import ATTACK, DEFEND
from tests.web import upload

BATTLE = "days/4/battles/C2"


@pytest.fixture
def gm(site, opened):
    """Orders are due two hours from the site's now."""
    visitor = site("gm")
    visitor.do("outbox/done", notice=10**6, all="yes")
    visitor.do("clock/deadline", step=2, change="+2")
    return visitor


def moment(site):
    record = site.console.json("status")
    return record["day"], record["phase"]


def test_only_the_late_are_reminded_and_only_once(site, gm):
    site("Wiking").do("forms", day=4, text=ATTACK)
    site.run_for(minutes=50)
    assert "due soon" not in gm.text("outbox")
    site.run_for(minutes=60)
    outbox = gm.text("outbox")
    assert (outbox.count("due soon"), "For Di Bridge at Tát: your orders are due" in outbox) == (
        1,
        True,
    )


def test_after_the_deadline_orders_are_kept_until_it_is_extended(site, gm):
    site.run_for(hours=3)
    assert moment(site) == (4, "orders")
    assert gm.text("outbox").count("Orders are missing for Wiking (Ann) and Guards (Di)") == 1
    assert site("Wiking").post("forms", day=4, text=ATTACK).status_code == 409
    assert "Ann sent orders for Wiking, day 4, too late" in gm.text()
    gm.do("clock/deadline", step=2, change="+24")
    site("Wiking").do("forms", day=4, text=ATTACK)


def test_a_deadline_fires_once_for_many_processes_and_a_clock_set_back(site, gm):
    gm.do("clock/settings", boxes="go_on_at_deadline", go_on_at_deadline="yes")
    site.run_for(minutes=119)
    site.time += timedelta(minutes=2)

    def beat(_):
        with closing(open_home(site.console.home, now=lambda: site.time)) as home:
            tick(home)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(beat, range(6)))
    site.time -= timedelta(hours=1)
    site.run_for(hours=2)
    assert moment(site) == (5, "orders")
    assert [step["by"] for step in site.console.json("log")["steps"]][2:] == ["The clock"]


def test_after_downtime_it_waits_and_gives_the_time_back(site, gm):
    gm.do("clock/settings", boxes="go_on_at_deadline", go_on_at_deadline="yes")
    site.run_for(minutes=30)
    site.time += timedelta(days=9)
    site.run_for(hours=2)
    assert moment(site) == (4, "orders")
    assert "The console was down" in gm.text()
    site("Guards").do("forms", day=4, text=DEFEND)
    gm.do("clock/pause", resume="yes")
    site.run_for(minutes=89)
    assert moment(site) == (4, "orders")
    site.run_for(minutes=2)
    assert moment(site) == (5, "orders")


def test_a_pause_stops_the_deadline(site, gm):
    gm.do("clock/pause")
    site.run_for(hours=3)
    site("Wiking").do("forms", day=4, text=ATTACK)
    gm.do("clock/pause", resume="yes")
    assert "Orders due, in 2 hours" in gm.text()


def test_it_goes_on_when_all_are_in_but_not_straight_after_an_undo(site, gm):
    gm.do("clock/settings", boxes="go_on_when_all_in", go_on_when_all_in="yes")
    site("Wiking").do("forms", day=4, text=ATTACK)
    site.run_for(minutes=1)
    assert moment(site) == (4, "orders")
    site("Guards").do("forms", day=4, text=DEFEND)
    site.run_for(minutes=30)
    assert moment(site) == (4, "day battles")
    assert "clock is paused" in gm.do("rulings/undo", step=3, why="A test")
    site.run_for(minutes=30)
    assert moment(site) == (4, "orders")


@pytest.mark.parametrize(("answer", "after"), [(None, (5, "orders")), ("draw", (4, "day battles"))])
def test_an_unanswered_report_stands_and_a_dispute_waits(site, fighting, answer, after):
    gm = site("gm")
    settings = {"set:battle_days": 1, "set:hour": "00:00", "go_on_at_deadline": "yes"}
    gm.do("clock/settings", settings, boxes="go_on_at_deadline")
    site("Wiking").do(f"{BATTLE}/report", outcome="minor victory")
    if answer:
        site("Guards").do(f"{BATTLE}/report", outcome=answer)
    assert "Reports due" not in gm.text(BATTLE)
    assert "Reports due, in 12 hours" in gm.do(f"{BATTLE}/files", file=upload("tata.scn", "x"))
    site.run_for(hours=12)
    assert moment(site) == after
    assert fighting.points()["Ann"] == (0 if answer else 25)


def test_a_deadline_keeps_its_local_hour_over_a_clock_change():
    options = Settings(time_zone="Europe/Budapest", hour="20:00")
    friday = datetime(2027, 3, 26, 12, tzinfo=UTC)
    assert [days_on(friday, days, options).hour for days in (1, 2)] == [19, 18]


def test_a_player_sees_the_deadline_in_their_own_zone(site, gm):
    site("Wiking").do("you", time_zone="Asia/Tokyo")
    assert "Friday 26 March, 23:00 (Asia/Tokyo)" in site("Wiking").text()


def test_bad_settings_name_every_fault(opened):
    changes = (
        "time_zone=Budapest",
        "order_days=x",
        "hour=25:00",
        "webhook_axis=ftp://x",
        "colour=red",
    )
    message = opened.refused("settings", *changes)
    for words in (
        "Did you mean Europe/Budapest?",
        "order days",
        "time of day",
        "webhook",
        "colour",
    ):
        assert words in message
    assert "is not a deadline" in opened.refused("deadline", "next week")
