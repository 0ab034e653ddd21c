"""The command line, two consoles and their two clocks, all at one campaign at once."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import timedelta
from functools import partial
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from sqlalchemy import select

from gm_console.clock.tick import tick
from gm_console.desk.home import open_home
from gm_console.store.schema import Revision, StoredStep
from tests.console import DEFEND, HOLD
from tests.served import serving


@pytest.fixture
def consoles(opened):
    with ExitStack() as running:
        addresses = []
        for _ in range(2):
            running.enter_context(serving(opened.home))
            addresses.append(opened.json("links")["gm"].partition("/l/")[0])
        yield addresses


def post(address, link, text):
    token = link.rpartition("/")[2]
    request = Request(
        f"{address}/api/v1/orders", text.encode(), {"Authorization": f"Bearer {token}"}
    )
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
            return answer.status, json.load(answer)
    except HTTPError as refusal:
        return refusal.code, json.load(refusal)


def command(console, *arguments, text=""):
    line = [sys.executable, "-m", "gm_console", "--home", str(console.home), *map(str, arguments)]
    return subprocess.run(line, input=text, capture_output=True, encoding="utf-8")


def at_once(jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(lambda job: job(), jobs))


def stored(console, query):
    with closing(open_home(console.home)) as home, home.reading() as session:
        return session.execute(query).all()


def test_no_order_is_lost(opened, consoles):
    seats = opened.json("links")["seats"]
    forms = [
        (dsu, f"{form}Notes: mark-{n}-{dsu}\n")
        for n in range(10)
        for dsu, form in (("Wiking", HOLD), ("Guards", DEFEND))
    ]
    jobs = [
        partial(post, consoles[n // 2 % 2], seats[dsu], text)
        for n, (dsu, text) in enumerate(forms[:16])
    ]
    jobs += [partial(command, opened, "orders", "-", text=text) for _, text in forms[16:]]
    answers = at_once(jobs)
    assert [status for status, _ in answers[:16]] == [200] * 16
    assert [done.returncode for done in answers[16:]] == [0] * 4
    rows = stored(opened, select(Revision.subject, Revision.number).filter_by(kind="orders"))
    assert sorted(rows) == [(dsu, n) for dsu in ("Guards", "Wiking") for n in range(1, 11)]
    assert "history is whole" in opened("verify")


def test_no_step_runs_twice(opened, consoles):
    seats, steps = opened.json("links")["seats"], select(StoredStep.number, StoredStep.day)
    opened("settings", "go_on_when_all_in=yes")
    for day in (4, 5):
        step = len(stored(opened, steps))
        jobs = [partial(command, opened, "advance", "--expect", step) for _ in range(2)]
        jobs += [partial(post, consoles[0], seats["Wiking"], f"Day {day}\n{HOLD}")]
        jobs += [partial(post, consoles[1], seats["Guards"], f"Day {day}\n{DEFEND}")]
        *advances, (wiking, _), (guards, _) = at_once(jobs)
        assert (wiking, guards) == (200, 200)
        assert sum(done.returncode == 0 for done in advances) <= 1
        for _ in range(600):
            if len(stored(opened, steps)) > step:
                break
            time.sleep(0.1)
        assert stored(opened, steps)[step:] == [(step + 1, day + 1)]
    assert "history is whole" in opened("verify")


def test_two_clocks_fire_a_deadline_once(site, opened):
    opened("settings", "go_on_at_deadline=yes")
    site("gm").do("clock/deadline", when="2027-03-26 12:05", step=2)
    site.run_for(minutes=4)
    site.time += timedelta(minutes=2)
    with closing(open_home(opened.home, now=lambda: site.time)) as second:
        at_once([partial(tick, home) for home in (site.home, second) * 3])
    assert stored(opened, select(StoredStep.day)) == [(4,), (4,), (5,)]


def test_a_backup_taken_while_orders_pour_in_is_whole(opened, consoles, tmp_path):
    link = opened.json("links")["seats"]["Wiking"]
    jobs = [partial(command, opened, "backup", tmp_path / "busy.konrad")]

    def pour():
        return [post(consoles[n % 2], link, f"{HOLD}Notes: {n}\n")[0] for n in range(40)]

    done, statuses = at_once([*jobs, pour])
    assert (done.returncode, set(statuses)) == (0, {200})
    opened("restore", tmp_path / "busy.konrad", "--replace")
    assert "history is whole" in opened("verify")
    assert post(consoles[0], link, f"{HOLD}Notes: after\n")[0] == 200
