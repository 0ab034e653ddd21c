"""Three days with twelve players, by mail alone. Once it is set up, the GM runs only `konrad mail`
and `konrad advance`, and no console runs."""

import signal
import subprocess
import sys
from collections import Counter

from gm_console.store.schema import Notice, Revision
from tests.by_mail import Club, address, is_receipt, text_of

AXIS, SOVIET = ("Ann", "Bea", "Cal", "Dan", "Eli"), ("Fay", "Gus", "Hal", "Ida", "Jo")
DSUS = {name: f"Korps{name}" for name in AXIS} | {name: f"Army{name}" for name in SOVIET}
OACS = {"Max": "axis", "Nan": "soviet"}
# The process dies at its third call of a function, with no chance to tidy up.
KILLED_ROUND = """
import itertools, os, signal, sys
from datetime import datetime
from functools import partial
from pkgutil import resolve_name
from gm_console.cli.root import konrad
from gm_console.desk import home

folder, now, owner, name = sys.argv[1:]
home.open_home = partial(home.open_home, now=lambda: datetime.fromisoformat(now))
owner, calls = resolve_name(owner), itertools.count(1)
real = getattr(owner, name)

def dying(*arguments):
    if next(calls) == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return real(*arguments)

setattr(owner, name, dying)
konrad(["--home", folder, "mail"])
"""


def campaign_file():
    parts = ['name = "Twelve"\ndays = 6\nseed = "twelve"', f"map.rows = {['A A S S'] * 5}"]
    parts.append('sides.axis.supply = ["A1"]\nsides.soviet.supply = ["D1"]')
    for names, side, column in ((AXIS, "axis", "B"), (SOVIET, "soviet", "C")):
        for row, name in enumerate(names, 1):
            rsus = (f'{{ id = "{name}{n}", type = "foot", infantry = 90 }}' for n in (11, 22))
            parts.append(
                f'[[dsu]]\nid = "{DSUS[name]}"\nside = "{side}"\nsector = "{column}{row}"\n'
                f"rsus = [{', '.join(rsus)}]"
            )
    return "\n".join(parts)


def orders(name, first="DEF"):
    return f"Hello,\n\n{name}11: {first}\n{name}22: RES\n\nCheers\n{name}"


def killed_round(club, owner, function):
    club.wait(minutes=1)
    command = [sys.executable, "-c", KILLED_ROUND, club.console.home, str(club.time)]
    assert subprocess.run([*command, owner, function]).returncode == -signal.SIGKILL


def test_three_days_with_twelve_players(console, provider, monkeypatch):
    club, answered = Club(console, provider, monkeypatch), []
    console("new", console.file("twelve.toml", campaign_file()))
    club.connect()
    console("settings", "order_days=1")
    for name, seat in (DSUS | OACS).items():
        console("seat", name, "--side" if name in OACS else "--dsu", seat, "--email", address(name))

    def reply(name, text, **more):
        answered.append((name, club.reply(name, text, **more)))

    def advance(*flags):
        console("advance", *flags)
        club.round()

    def sleep_until_tomorrow():
        club.time = club.time.replace(day=club.time.day + 1, hour=21, minute=0)

    club.round()
    advance()

    # Day 1: a forged sender, a holiday reply, a question, and a laptop that sleeps through it all.
    club.reply("Bea", "I am away until Monday.", Auto_Submitted="auto-replied")
    forged = club.send("Cal", orders("Cal", "MOB A3"), Reply_To="forger@example.org")
    stolen = club.reply("Gus", orders("Gus", "MOB D2"), From="forger@example.org")
    for name in sorted(DSUS.keys() - {"Dan"}):
        reply(name, orders(name))
    reply("Dan", "Dan11: DEF\nDan22: RES\nMaybe Dan11 should attack")
    reply("Max", "Directive: Hold the line today.")
    sleep_until_tomorrow()
    assert "forger@example.org" in club.round()
    assert "The best reading is" in text_of(club.receipts_for(answered[-2][1])[0])
    reply("Dan", "Yes", to=club.receipts_for(answered[-2][1])[0])
    advance()

    # Day 2: a kill while the mail is read and one while it is sent, a bounce, and a battle.
    club.bounce(club.last("Jo"))
    for name in sorted(DSUS.keys() - {"Jo"}):
        reply(name, orders(name, "MOB C1" if name == "Ann" else "DEF"))
    reply("Nan", f"DSU: ArmyJo\n{orders('Jo')}")
    sleep_until_tomorrow()
    killed_round(club, "gm_console.desk.inbox.take", "_record")
    assert [day for day, _, _ in club.orders()].count(2) == 2
    killed_round(club, "gm_console.clock.smtp:Mailer", "send")
    assert sum(len(club.receipts_for(mail)) for _, mail in answered[-10:]) == 2
    assert "Mail to Jo bounces" in club.round()
    advance()
    reply("Ann", "Result: draw\nAnn11 lost 7 infantry", files={"end.png": b"a picture"})
    reply("Fay", "Result: draw\nFay11 lost 5 infantry")
    reply("Max", "status")
    advance()

    # Day 3: one mail comes after the deadline, and the laptop wakes later still.
    for name in sorted(DSUS.keys() - {"Jo", "Hal"}):
        reply(name, orders(name))
    sleep_until_tomorrow()
    reply("Hal", orders("Hal"))
    club.wait(hours=2)
    club.round()
    assert "too late" in text_of(club.receipts_for(answered[-1][1])[0])
    advance("--force")

    status = console.json("status")
    assert (status["day"], status["phase"]) == (4, "orders")
    expected = Counter((day, dsu, "accepted") for day in (1, 2, 3) for dsu in DSUS.values())
    expected -= Counter([(3, "ArmyJo", "accepted"), (3, "ArmyHal", "accepted")])
    expected += Counter([(1, "KorpsDan", "refused"), (3, "ArmyHal", "held")])
    assert Counter(club.orders()) == expected
    others = Counter(kind for (kind,) in club.rows(Revision.kind) if kind != "orders")
    assert others == {"directive": 1, "claim": 2, "save": 1, "result": 1}
    assert [status["rsus"][rsu]["infantry"] for rsu in ("Ann11", "Fay11")] == [83, 85]
    assert (status["dsus"]["KorpsCal"]["sector"], status["dsus"]["ArmyGus"]["sector"]) == (
        "B3",
        "C2",
    )
    fates = {"taken": len(answered) - 1, "refused": 1, "asked": 1, "waiting": 1}
    assert Counter(club.fates()) == fates | {"automatic": 1, "bounce": 1}

    mails = provider.smtp.mails
    for name, mail in [*answered, ("Cal", forged)]:
        assert [receipt["To"] for receipt in club.receipts_for(mail)] == [address(name)]
    assert sum(map(is_receipt, mails)) == len(answered) + 1 and not club.receipts_for(stolen)
    assert len({mail["Message-ID"] for mail in mails}) == len(mails)
    assert not any("127.0.0.1" in text_of(mail) for mail in mails)
    days = dict(club.rows(Notice.token, Notice.day))
    by_day = Counter(
        (mail["To"], days[mail["Message-ID"].split(".")[1]])
        for mail in mails
        if not is_receipt(mail)
    )
    assert set(by_day) == {(address(name), day) for name in DSUS | OACS for day in (1, 2, 3, 4)}
    assert max(by_day.values()) <= 3
    console("verify")
