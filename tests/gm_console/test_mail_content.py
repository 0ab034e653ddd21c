"""Who is mailed, how often, and with what."""

from collections import Counter
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest

from gm_console.clock import compose
from gm_console.clock.delivery import deliver
from gm_console.desk.core.links import note_address
from tests.console import ATTACK, DEFEND, pdf_text
from tests.mail_servers import as_arguments
from tests.web import upload

ANN, BO, CY, DI = (f"{name}@example.org" for name in ("ann", "bo", "cy", "di"))


@pytest.fixture
def gm(site, opened, postbox):
    opened("seat", "Cy", "--dsu", "Pape", "--email", CY)
    site("Guards").do("you", email=DI)
    opened("settings", *as_arguments(postbox.settings()))
    return site("gm")


@pytest.fixture
def sent(site, postbox):
    """Delivers, and gives each person's one new mail."""

    def by_address():
        postbox.mails.clear()
        deliver(site.home)
        found = {mail["To"]: mail for mail in postbox.mails}
        assert len(found) == len(postbox.mails)
        return found

    return by_address


def text_of(mail):
    return mail.get_body().get_content()


def files_of(mail):
    return {part.get_filename(): part.get_payload(decode=True) for part in mail.iter_attachments()}


def attack(gm):
    gm.do("forms", day=4, text=ATTACK + DEFEND)
    gm.do("advance", step=2, force="yes")


def test_a_new_day_brings_each_player_their_form_and_their_sides_report(site, gm, sent):
    gm.do("advance", step=2, force="yes")
    mails = sent()
    assert sorted(mails) == [ANN, BO, CY, DI] and sent() == {}
    assert mails[DI]["Subject"].startswith("Bridge at Tát: day 5, orders are open")
    assert mails[DI]["Auto-Submitted"] == "auto-generated"
    files = files_of(mails[DI])
    assert [*files] == ["day-4-report.pdf", "day-5-orders-Guards.xlsx", "day-5-orders-Guards.txt"]
    report = pdf_text(files["day-4-report.pdf"])
    assert ("Gd217" in report, "Germania" in report) == (True, False)
    assert b"Gd217" in files["day-5-orders-Guards.txt"]
    assert "day-5-orders-axis.xlsx" in files_of(mails[BO])


def test_mail_holds_a_link_only_if_there_is_a_public_address(site, gm, sent):
    note_address(site.home, served="http://127.0.0.1:8000")
    gm.do("advance", step=2, force="yes")
    assert not any("http" in text_of(mail) for mail in sent().values())
    note_address(site.home, public="https://club.example.org")
    gm.do("advance", step=3, force="yes")
    assert site.link("Guards") in text_of(sent()[DI])


def test_a_battle_and_its_deadline_concern_those_who_play_it(site, gm, sent):
    attack(gm)
    mails = sent()
    assert sorted(mails) == [ANN, BO, DI]
    assert "You attack at C2 Tata" in text_of(mails[ANN])
    kit = ZipFile(BytesIO(files_of(mails[DI])["day-04-kit-C2-soviet.zip"]))
    described = kit.read("day-04-kit-C2-soviet/battle.json")
    assert (b"Gd217" in described, b"Germania" in described) == (True, False)
    assert "day-04-kit-C2-axis.zip" in files_of(mails[ANN])
    site.console("deadline", "+24", "--battle", "C2")
    assert sorted(sent()) == [ANN, DI]
    site.console("result", "C2", "draw")
    gm.do("advance", step=3)
    mails = sent()
    assert ["Tata" in text_of(mails[each]) for each in (ANN, BO, CY)] == [True, True, False]


def test_a_scenario_goes_to_its_players_unless_it_is_too_large(site, gm, sent, monkeypatch):
    monkeypatch.setattr(compose, "MOST_ATTACHED_BYTES", 2**20)
    attack(gm)
    files = [upload("tata.cmb", b"both armies"), upload("film.bin", bytes(2**20 + 1))]
    gm.do("days/4/battles/C2/files", file=files)
    mails = sent()
    assert [each for each in sorted(mails) if "tata.cmb" in files_of(mails[each])] == [ANN, DI]
    assert "Too large for a mail, so please ask the GM for it: film.bin" in text_of(mails[DI])


def test_a_stand_in_is_told_and_so_is_the_commander(site, gm, sent):
    attack(gm)
    sent()
    site.console("result", "C2", "--stand-in", "Wiking=Cy")
    mails = sent()
    assert "You stand in for Wiking, which attacks at C2 Tata" in text_of(mails[CY])
    assert "day-04-kit-C2-axis.zip" in files_of(mails[CY])
    assert "Cy plays Wiking for you" in text_of(mails[ANN])


def test_a_player_gets_at_most_three_mails_a_day_and_misses_nothing(site, gm, postbox):
    """The console sends after every single thing that happens in a busy day."""
    gm.do("advance", step=2, force="yes")
    deeds = [
        lambda: gm.do("command/directive", to="axis", text="First word"),
        lambda: gm.do("command/directive", to="Wiking", text="Second word"),
        lambda: gm.do("clock/deadline", step=3, change="+2"),
        lambda: site.run_for(minutes=70),
        lambda: site("Wiking").do("forms", day=5, text=ATTACK),
        lambda: gm.do("advance", step=3, force="yes"),
        lambda: gm.do("days/5/battles/C2/files", file=upload("tata.cmb", b"both armies")),
        lambda: gm.do("clock/pause", why="Third word"),
    ]
    deliver(site.home)
    for deed in deeds:
        deed()
        deliver(site.home)
    counted = Counter(mail["To"] for mail in postbox.mails if "are in" not in mail["Subject"])
    assert max(counted.values()) == counted[ANN] == 3 and len(postbox.to(ANN)) == 4
    assert "a player gets at most three a day" in gm.text()
    site.time += timedelta(hours=24)
    deliver(site.home)
    told = " ".join(map(text_of, postbox.to(ANN)))
    assert all(word in told for word in ("First word", "Second word", "Third word", "tata.cmb"))
    assert len(postbox.to(ANN)) == 5


def test_the_gm_can_send_what_waits_for_a_later_mail(site, gm, sent):
    for word in ("One", "Two", "Three"):
        gm.do("command/directive", to="Wiking", text=word)
        assert bool(sent()) == (word != "Three")
    gm.do("outbox/again")
    assert "Three" in text_of(sent()[ANN])


def test_what_piled_up_while_nothing_was_sent_is_one_mail_for_today(site, gm, sent):
    gm.do("clock/deadline", step=2, change="+2")
    site.run_for(minutes=70)
    for step in (2, 3):
        gm.do("advance", step=step, force="yes")
    site.time += timedelta(days=5)
    mail = sent()[ANN]
    assert "day 6" in mail["Subject"] and "due soon" not in text_of(mail)
    assert [name for name in files_of(mail) if name.endswith("txt")] == ["day-6-orders-Wiking.txt"]


def test_a_hex_players_mail_has_the_form_for_their_turn(console, postbox):
    console("hex", "new", "fortress-holland", "--seed", "hex 1")
    console("hex", "seat", "Ann", "--side", "axis", "--email", ANN)
    console("hex", "seat", "Di", "--side", "allied")
    console("settings", *as_arguments(postbox.settings()))
    console("hex", "advance")
    console("hex", "advance")
    console("outbox", "--again")
    (mail,) = postbox.mails
    assert "it is your turn" in mail["Subject"]
    assert any(name.endswith("-orders-axis.xlsx") for name in files_of(mail))
