"""A battle's hex game, played through a real Dovecot. Wiking (Ann) attacks Guards (Di) at C2."""

import re

import pytest

from gm_console.desk.core.reply_keys import FIGHT, PLAY, ReplyKey, keys_in
from tests.by_mail import Club, address, files_of, key_of, text_of
from tests.console import ATTACK, DEFEND, HOLD, SMALL, pdf_text
from tests.web import Site

END = "end turn"
PLAYED = "Your orders were read as"


@pytest.fixture
def club(console, provider, monkeypatch):
    club = Club(console, provider, monkeypatch)
    console("new", console.file("small.toml", SMALL))
    club.connect()
    console("settings", "battles=hex", "battle_days=30")
    for name, seat in (("Ann", "--dsu=Wiking"), ("Di", "--dsu=Guards")):
        console("seat", name, seat, "--email", address(name))
    console("advance", "--roll", "weather=1", "--roll", "air axis=3")
    return club


def fight(club, size="short", orders=ATTACK + DEFEND):
    club.console("settings", f"battle_size={size}")
    club.console.orders(orders)
    club.console("advance")
    club.round()


def turn(club, sector="C2"):
    return club.console.json("hex", "--battle", sector, "status")["day"]


def all_that_was_sent(club, name):
    texts = []
    for mail in club.mails(name):
        files = {n: content for n, content in files_of(mail).items() if n.startswith("C2-")}
        texts += [text_of(mail), *(pdf_text(c) for n, c in files.items() if n.endswith(".pdf"))]
        texts += (content.decode() for n, content in files.items() if n.endswith(".txt"))
    return "\n".join(texts)


@pytest.mark.parametrize("key", [(PLAY, 4, 1), (FIGHT, 400, 3, "FBZ", 62)])
def test_a_key_reads_back(key):
    made = ReplyKey(*key[:3], "", *key[3:]).sealed("token", "")
    assert keys_in(f"Re: it [{str(made).lower()}]") == [made] and made.fits("token")
    assert not made._replace(fight="BBB", turn=1).fits("token")


def test_a_short_battle_is_fought_to_its_result(club):
    fight(club)
    forms = {"C2-turn-1-orders.txt", "C2-turn-1-orders.xlsx"}
    assert {"C2-set-up.pdf", *forms} <= set(files_of(club.last("Di")))
    assert forms.isdisjoint(files_of(club.last("Ann")))
    assert "not taken" in club.ask("Ann", END)
    for number, name in enumerate(["Di", "Ann"] + ["Ann", "Di"] * 4, 1):
        call = club.last(name)
        assert f"C2-turn-{number}-orders.xlsx" in files_of(call)
        assert PLAYED in club.ask(name, END)
    for name in ("Ann", "Di"):
        assert "It was fought as a hex game" in text_of(club.last(name))
        assert "C2-turn-10-report.pdf" in files_of(club.last(name))
    assert "has ended" in club.ask("Di", END, to=call)
    assert club.console.points() == {"Ann": 15, "Di": 25}


def test_orders_that_are_sent_twice_play_one_turn(club):
    club.console("unseat", "Di")
    fight(club)
    call = club.last("Ann")
    assert PLAYED in club.ask("Ann", END, to=call, In_Reply_To=None, References=None)
    assert "is for turn 2, and it is now turn 3" in club.ask("Ann", END, to=call)
    assert "not taken" in club.ask("Ann", "move Nobody to 0101")
    assert PLAYED in club.ask("Ann", END, subject="My go") and turn(club) == 5
    assert "The computer plays the rest" in club.ask("Ann", "Leave it to the computer.\n\nAnn")
    assert club.console.json("battle", "C2")["battles"]["C2"]["result"]


def test_a_reply_to_another_mail_must_name_its_turn(club):
    club.round()
    earlier = club.last("Di")
    fight(club)
    form = files_of(club.last("Di"))["C2-turn-1-orders.txt"] + b"end turn\n"
    assert "name no turn" in club.ask("Di", END, to=earlier) and turn(club) == 1
    assert keys_in(key_of(club.last("Di")))[0].turn == 1
    assert PLAYED in club.ask("Di", "Here it is", to=earlier, files={"orders.txt": form})
    assert "It is your go" in club.ask("Ann", "status")
    assert "C2-turn-2-orders.txt" in files_of(club.last("Ann"))
    assert PLAYED in club.ask("Ann", END)


def test_a_full_battle_keeps_its_fog(club):
    fight(club, "full")
    club.ask("Di", END)
    ann, di = all_that_was_sent(club, "Ann"), all_that_was_sent(club, "Di")
    assert ("1/Germania" in ann, "Gd217" in ann) == (True, False)
    assert ("1/Gd217" in di, "Germania" in di) == (True, False)
    sighted = " ".join(re.findall("Enemy sighted.*", club.ask("Ann", END)))
    club.ask("Ann", "status")
    assert "not taken" in club.ask("Di", "Axis orders, turn 3\nend turn")
    texts = (sighted, all_that_was_sent(club, "Ann"), di)
    seen, told, in_the_field = (set(re.findall(r"\d+/Gd217", text)) for text in texts)
    assert seen == told < in_the_field and turn(club) == 3


def test_two_commanders_each_send_their_own_part(club):
    club.console("seat", "Cy", "--dsu=Pape", "--email", address("Cy"))
    club.console.orders("DSU: Pape\nPz10: MOB B2\nKG271: RES\n" + HOLD + DEFEND)
    club.console("advance")
    fight(club, "full", "DSU: Pape\nPz10: MOB C2\nKG271: RES\n" + ATTACK + DEFEND)
    club.ask("Di", END)
    assert "it waits for Cy" in club.ask("Ann", END) and turn(club) == 2
    assert PLAYED in club.ask("Cy", END) and turn(club) == 3


def test_a_player_of_two_battles_has_a_mail_for_each(club):
    club.console("unseat", "Di")
    club.console("seat", "Di", "--side=soviet", "--email", address("Di"))
    club.console("seat", "Cy", "--dsu=Pape", "--email", address("Cy"))
    for _ in range(2):
        club.console.orders(HOLD + DEFEND + "DSU: Pape\nPz10: DEF\nKG271: RES\n")
        club.console("advance")
    club.console.orders("DSU: Latecomer\nLate1: MOB C1\n")
    fight(club, orders=ATTACK + DEFEND + "DSU: Pape\nPz10: MOB C1\nKG271: RES\n")
    calls = {s: m for m in club.mails("Di") for s in ("C1", "C2") if f"at {s} is" in m["Subject"]}
    assert {name[:2] for name in files_of(calls["C2"]) if "turn" in name} == {"C2"}
    assert PLAYED in club.ask("Di", END, to=calls["C2"])
    assert (turn(club, "C1") < 3, turn(club), set(calls)) == (True, 2, {"C1", "C2"})


def test_a_game_that_is_made_afresh_takes_no_orders_for_the_old_one(club):
    fight(club)
    old = club.last("Di")
    club.console("battle", "C2", "--size", "short", "--again")
    assert "has ended" in club.ask("Di", END, to=old) and turn(club) == 1
    assert PLAYED in club.ask("Di", END)


def test_the_gm_passes_for_nobody_whose_turn_lies_unread_and_an_undo_is_told(club):
    fight(club)
    club.reply("Di", END)
    assert "nothing was done" in club.console.refused("hex", "--battle", "C2", "advance")
    club.round()
    club.console("hex", "--battle", "C2", "undo", "--why", "A slip")
    club.round()
    assert "A slip" in text_of(club.last("Di")) and turn(club) == 1
    assert PLAYED in club.ask("Di", END)


def test_the_reminder_of_a_stalled_battle_can_be_answered_with_the_turn(club):
    club.console("settings", "stall_days=2")
    fight(club)
    club.wait(days=3)
    club.round()
    assert "has stalled" in club.last("Di")["Subject"]
    assert PLAYED in club.ask("Di", END)


def test_a_stand_in_gets_the_map_and_plays_in_the_commanders_place(club):
    fight(club)
    call, site = club.last("Di"), Site(club.console)
    site.home.now = club.now
    club.console("roster", club.console.file("r.csv", f"Player,Email\nEve,{address('Eve')}"))
    site("gm").do("days/4/battles/C2/stand-in", {"for": "Guards", "offer": "yes"})
    site.home.close()
    club.round()
    club.reply("Eve", "Yes")
    club.round()
    (papers,) = (mail for mail in club.mails("Eve") if "you stand in" in mail["Subject"])
    assert {"C2-set-up.pdf", "C2-turn-1-orders.txt"} <= set(files_of(papers))
    assert "no longer yours" in club.ask("Di", END, to=call)
    assert PLAYED in club.ask("Eve", END, to=papers) and turn(club) == 2


def test_after_a_restore_each_turn_is_played_again_once(club, tmp_path):
    club.console("unseat", "Di")
    fight(club)
    club.console("backup", backup := tmp_path / "turn-2.konrad")
    for _ in range(3):
        club.ask("Ann", END)
    assert turn(club) == 7
    club.console("restore", backup, "--replace")
    for _ in range(3):
        club.round()
    assert turn(club) == 7 and club.fates() == ["taken"] * 3
