"""Replies, through a real Dovecot: who counts, what they can ask for, and what they hear."""

import io

import pytest
from imapclient import IMAPClient
from openpyxl import load_workbook

from gm_console.clock.network import tls
from gm_console.desk.inbox import dispatch
from gm_console.store.schema import IncomingMail, Revision, Upload
from tests.by_mail import Club, address, files_of, key_of, text_of
from tests.console import ATTACK, DEFEND, HOLD, SMALL
from tests.mail_servers import GM_ADDRESS, HOST, PASSWORD
from tests.web import Site, words

UNSURE = "Pz5: MOB C2\nGermania: DEF\nWestland: RES\nMaybe Germania should attack too"
TAKEN = [(4, "Wiking", "accepted")]


@pytest.fixture
def club(console, provider, monkeypatch):
    """Day 4's call has gone out, and its orders are due tomorrow at 20:00."""
    club = Club(console, provider, monkeypatch)
    console("new", console.file("small.toml", SMALL))
    club.connect()
    console("settings", "order_days=1")
    for name, seat in (("Ann", "--dsu=Wiking"), ("Bo", "--side=axis"), ("Di", "--dsu=Guards")):
        console("seat", name, seat, "--email", address(name))
    console("advance", "--roll", "weather=1", "--roll", "air axis=3")
    club.round()
    return club


@pytest.fixture
def battle(club):
    club.reply("Ann", ATTACK)
    club.reply("Di", DEFEND)
    club.console("advance")
    club.round()
    return club


@pytest.fixture
def gm(club):
    site = Site(club.console)
    site.home.now = club.now
    yield site("gm")
    site.home.close()


def test_a_reply_counts_and_gets_one_receipt_in_its_thread(club, database):
    call = club.last("Ann")
    assert key_of(call) in call["Message-ID"] and "Reply with your orders" in text_of(call)
    sent = club.reply("Ann", ATTACK, Reply_To="eve@example.org")
    assert "Ann: The orders of Wiking are in." in club.round()
    assert "No new mail." in club.round()
    (receipt,) = club.receipts_for(sent)
    assert club.mails("Ann") == [call, receipt] and not club.mails("Eve")
    assert "Pz5 MOB C2" in text_of(receipt) and receipt["Subject"] == sent["Subject"]
    assert receipt["References"].split() == [call["Message-ID"], sent["Message-ID"]]
    assert club.orders() == TAKEN


@pytest.mark.parametrize(
    "without", [{"subject": "My orders"}, {"In_Reply_To": None, "References": None}]
)
def test_the_key_is_enough_in_either_place(club, without):
    assert "are in" in club.ask("Ann", ATTACK, From="ANN@Example.org", **without)


def test_the_attached_form_is_filled_in_and_sent_back(club):
    form = files_of(club.last("Ann"))["day-4-orders-Wiking.txt"].decode()
    for rsu in ("Pz5", "Germania", "Westland"):
        form = form.replace(f"{rsu}:", f"{rsu}: RES", 1)
    assert "Pz5 RES" in club.ask("Ann", "Here you go", files={"orders.txt": form.encode()})


def test_a_question_is_answered_with_yes_and_only_once_it_was_put(club):
    call = club.last("Ann")
    club.reply("Ann", UNSURE)
    assert "before this question" in club.ask("Ann", "yes", to=call)
    assert "The best reading is" in text_of(club.mails("Ann")[1])
    assert club.orders() == [(4, "Wiking", "refused")]
    club.wait(days=2)
    assert "are in" in club.ask("Ann", "Hi,\n\nYes, thanks!\n\nAnn")
    assert "No question" in club.ask("Ann", "yes")
    assert club.orders() == [(4, "Wiking", "refused"), *TAKEN]


def test_the_address_alone_needs_a_yes_to_that_very_mail(club):
    call = club.last("Ann")
    for text in (ATTACK, HOLD):
        club.send("Ann", text)
    club.round()
    first, second = club.mails("Ann")[1:]
    assert "> Pz5: MOB C2" in text_of(first) and club.orders() == []
    assert "No question" in club.ask("Ann", "yes", to=call)
    assert "still waits" in club.ask("Ann", "What is this?", to=first)
    club.wait(days=2)
    assert "Pz5 MOB C2" in club.ask("Ann", "yes", to=first)
    assert "no longer waits" in club.ask("Ann", "yes", to=first)
    assert "does not count" in club.ask("Ann", "No", to=second)
    assert club.orders() == TAKEN


def test_an_address_is_asked_three_times_a_day(club):
    for number in range(5):
        club.send("Ann", f"{ATTACK}Try {number}")
    club.round()
    assert len(club.mails("Ann")) == 1 + 3 and club.fates() == ["asked"] * 3 + ["waiting"] * 2
    club.wait(hours=24)
    asked = club.send("Ann", ATTACK)
    club.round()
    assert len(club.receipts_for(asked)) == 1


def test_the_key_alone_waits_for_the_gm(club, gm):
    before = len(club.provider.smtp.mails)
    sent = club.reply("Ann", f"{ATTACK}<b>bold</b>", From="ann@work.example.org")
    assert "--take N" in club.round()
    assert len(club.provider.smtp.mails) == before and club.orders() == []
    assert "1 mail waits" in gm.text() and "<b>bold</b>" in gm.text("inbox")
    assert "<b>bold" not in gm.get("inbox").text
    club.wait(days=2)
    assert "The orders of Wiking are in" in gm.do("inbox/take", mail=1)
    assert "no longer waits" in words(gm.post("inbox/take", mail=1))
    club.round()
    assert [receipt["To"] for receipt in club.receipts_for(sent)] == [address("Ann")]
    assert club.orders() == TAKEN


def test_a_key_dies_with_its_day_and_with_its_seat(club):
    anns, dis = club.last("Ann"), club.last("Di")
    club.console("advance", "--force")
    club.console("seat", "Eve", "--dsu=Guards", "--email", address("Eve"))
    club.round()
    assert key_of(club.last("Ann")) != key_of(anns)
    club.reply("Di", DEFEND, to=dis)
    assert "count for day 5" in club.ask("Ann", HOLD, to=anns)
    assert club.fates() == ["asked"] and club.orders() == []
    assert "for day 5 are in" in club.ask("Ann", "yes")


def test_other_mail_is_not_stored_and_none_is_marked(club):
    club.provider.imap.put(GM_ADDRESS, club.write("Ann", "Old news"), club.time.replace(day=20))
    club.send("Aunt", "Pz5: MOB C2", subject="Re: [KPCBBBBBBBBBBBG]")
    club.deliver(b"\xff\xfe no headers at all")
    club.deliver(b"From: =?x?q?=ZZ?= <<(((@\nSubject: =?utf-99?b?!?=\n\n")
    club.deliver(club.last("Ann"))
    club.reply("Ann", ATTACK)
    club.round()
    assert club.fates() == ["taken"]
    with IMAPClient(HOST, club.provider.imap.ssl_port, ssl_context=tls()) as client:
        client.login(GM_ADDRESS, PASSWORD)
        assert client.select_folder("INBOX")[b"EXISTS"] == len(client.search("UNSEEN")) == 6


@pytest.mark.parametrize(
    "sign",
    [{"Auto_Submitted": "auto-replied"}, {"Precedence": "auto_reply"}, {"Return_Path": "<>"}],
)
def test_an_automatic_reply_is_never_answered(club, sign):
    club.reply("Ann", ATTACK, **sign)
    club.send("Ann", "I am away", **sign)
    club.round()
    assert (len(club.mails("Ann")), club.fates(), club.orders()) == (1, ["automatic"], [])


def test_a_machine_that_answers_every_receipt_is_not_answered_for_ever(club, monkeypatch):
    monkeypatch.setattr("gm_console.desk.inbox.receipts.MOST_RECEIPTS", 2)
    for _ in range(3):
        club.reply("Ann", "I am fishing")
        said = club.round()
    assert len(club.mails("Ann")) == 1 + 2 and "it got none" in said


def test_a_bounce_marks_the_address_until_it_is_changed(club, gm):
    club.bounce(club.last("Di"), action="delayed")
    club.bounce(club.last("Ann"))
    assert "Mail to Ann bounces" in club.round()
    assert gm.text("seats").count("bounces") == 1 and "550 5.1.1 No such user" in gm.text("seats")
    club.console("seat", "Ann", "--dsu=Wiking", "--email", "ann@example.net")
    assert "bounces" not in gm.text("seats")


def test_words_for_the_gm_are_put_before_the_gm(club):
    assert "No orders were found" in club.ask("Ann", "I am ill, please find a stand-in.")
    assert "> I am ill" in club.round()
    assert "I am ill" not in club.round("--dismiss", 1)


def test_status_tells_only_the_askers_own(club):
    club.reply("Di", DEFEND)
    club.reply("Ann", ATTACK)
    told = club.ask("Ann", "Where do things stand?")
    assert "Pz5 MOB C2" in told and "Saturday 27 March, 20:00" in told and "Gd217" not in told
    assert {"day-4-report.pdf", "day-4-orders-Wiking.xlsx"} < set(files_of(club.last("Ann")))
    assert "Pape" in club.ask("Bo", "status") and "Guards" not in text_of(club.last("Bo"))


def test_an_oac_gives_air_attachments_a_directive_and_orders_in_one_mail(club):
    told = club.ask(
        "Bo",
        "Hello\nair Wiking 3\nAir strikes: 1 for Pape\nattach Tiger503 to Wiking\n"
        "attach Katyusha to Pape\nDirective Wiking: Take Tata.\n\nPz5 MOB C2 would be best.\n"
        "DSU: Pape\nPz10: RES\nKG271: DEF\n\nCheers\nBo",
    )
    assert "Wiking 3, Pape 1" in told and "Tiger503 is with Wiking" in told
    assert "There is no attachment “Katyusha”" in told
    assert "Take Tata.\n\nPz5 MOB C2 would be best." in text_of(club.last("Ann"))
    assert club.orders() == [(4, "Pape", "accepted")]
    club.ask("Ann", "air Wiking 4\nDirective: all rest")
    assert [k for (k,) in club.rows(Revision.kind)].count("air") == 1


def test_an_oac_sends_the_whole_sides_workbook(club):
    book = load_workbook(io.BytesIO(files_of(club.last("Bo"))["day-4-orders-axis.xlsx"]))
    sheet = book.worksheets[0]
    column = next(c.column for row in sheet.rows for c in row if c.value == "Order")
    for row in sheet.rows:
        if {c.value for c in row} & {"Pz5", "Germania", "Westland", "Pz10", "KG271"}:
            row[column - 1].value = "RES"
    book.save(filled := io.BytesIO())
    told = club.ask("Bo", "air Wiking 1", files={"axis.xlsx": filled.getvalue()})
    assert sorted(club.orders()) == [(4, "Pape", "accepted"), *TAKEN] and "Wiking 1" in told


def test_returns_and_files_settle_a_battle(battle):
    pictures = {"image.png": b"\x89PNG end screen", "turn.sav": b"saved"}
    assert "Kept for the GM" in battle.ask("Ann", "", files={"first.sav": b"half way"})
    assert "Your report is in" in battle.ask(
        "Ann", "Result: minor victory\nPz5 lost 7 armour", files=pictures
    )
    assert {"image.png", "turn.sav", "first.sav"} < {n for (n,) in battle.rows(Upload.name)}
    call = next(mail for mail in battle.mails("Di") if "battles" in mail["Subject"])
    book = load_workbook(io.BytesIO(files_of(call)["day-4-result-C2.xlsx"]))
    for row in book.worksheets[0].rows:
        if str(row[0].value).startswith("Result"):
            row[1].value = "Axis minor victory"
    book.save(filled := io.BytesIO())
    assert "result is entered" in battle.ask("Di", "", files={"result.xlsx": filled.getvalue()})


def test_orders_that_come_during_the_battles_are_late_and_no_return(battle):
    call = battle.mails("Ann")[0]
    assert "too late" in battle.ask("Ann", f"{HOLD}Notes: we lost enough", to=call)


def test_a_stand_in_takes_an_offer_and_makes_the_return(battle, gm):
    battle.console("roster", battle.console.file("r.csv", "Player,Email\nEd,ed@example.org"))
    gm.do("days/4/battles/C2/stand-in", {"for": "Guards", "offer": "yes"})
    battle.round()
    battle.ask("Ed", "Yes")
    assert "Your report is in" in battle.ask("Ed", "Result: draw\nNo losses")


def test_a_comrade_takes_a_battle_and_marks_its_turns(battle):
    console = battle.console
    console("seat", "Cy", "--dsu=Pape", "--email", address("Cy"))
    console("battle", "C2", "--hand", "Wiking=Cy")
    battle.round()
    assert "Cy stands in for Wiking" in battle.ask("Cy", "Yes please")
    assert "turn 3 at C2 is marked" in battle.ask("Cy", "Hello,\n\nI have played turn 3.\n\nCy")
    assert "turn 3 at C2 is marked" in battle.ask("Di", "C2 turn 3")
    assert "is marked" not in battle.ask("Cy", "I cannot play turn 4")
    assert "turn 4 of 20, waiting for the Axis side" in console("battle", "C2")


def test_a_player_volunteers_and_the_oac_hands_them_a_battle(battle):
    console = battle.console
    console("seat", "Cy", "--dsu=Pape", "--email", address("Cy"))
    battle.round()
    assert "Cy (willing)" not in battle.ask("Bo", "status")
    assert "may hand you any battle" in battle.ask("Cy", "Hi,\n\nI'll take any battle.\n\nCy")
    assert "Cy (willing)" in battle.ask("Bo", "status")
    assert "This was not taken" in battle.ask("Bo", "hand Guards' battle to Cy")
    assert "Cy stands in for Wiking" in battle.ask("Bo", "Hand Wiking’s battle to Cy.")
    assert "must ask before" in battle.ask("Cy", "Ask me first, please")
    assert "may hand you" not in battle.ask("Cy", "I cannot take any battle")


def test_a_mail_past_the_limit_is_not_fetched_and_its_sender_is_told(club, monkeypatch):
    monkeypatch.setattr("gm_console.clock.inbox.MOST_MAIL_BYTES", 50_000)
    assert "limit of 30 MB" in club.ask("Ann", ATTACK, files={"film.mov": bytes(50_000)})
    assert club.orders() == []


def test_a_fault_of_konrads_own_undoes_the_mail_and_stops_no_other(club, monkeypatch, database):
    real = dispatch.answer

    def failing(request):
        answer = real(request)
        return 1 / 0 if request.actor.name == "Ann" else answer

    monkeypatch.setattr(dispatch, "answer", failing)
    club.reply("Ann", ATTACK)
    club.reply("Di", DEFEND)
    assert "a fault of its own" in club.round()
    assert club.orders() == [(4, "Guards", "accepted")]
    monkeypatch.setattr(dispatch, "answer", real)
    club.round("--take", 1)
    assert club.orders()[1:] == TAKEN


def test_a_mail_counts_by_when_it_was_received(club):
    club.console("settings", "go_on_at_deadline=yes")
    club.wait(hours=34, minutes=50)
    club.reply("Ann", HOLD)
    club.wait(minutes=20)
    club.reply("Di", DEFEND, Date="Fri, 26 Mar 2027 10:00:00 +0000")
    club.wait(days=3)
    club.round()
    assert club.orders() == [*TAKEN, (4, "Guards", "held")]
    assert club.console.json("status")["day"] == 5


@pytest.mark.parametrize("answers", [True, False])
@pytest.mark.parametrize("has_key", [True, False])
def test_a_question_that_is_put_after_the_deadline_has_time_for_its_yes(club, has_key, answers):
    club.console("settings", "go_on_at_deadline=yes")
    club.reply("Ann", UNSURE) if has_key else club.send("Ann", ATTACK)
    club.wait(days=2)
    club.round()
    assert club.console.json("status")["phase"] == "orders"
    assert ["late" in club.last(name)["Subject"] for name in ("Ann", "Di")] == [False, True]
    if answers:
        club.reply("Ann", "yes")
    club.wait(hours=1 if answers else 13)
    club.round()
    status = club.console.json("status")
    assert (status["day"], status["phase"]) == ((4, "day battles") if answers else (5, "orders"))


def test_a_day_with_all_in_goes_on_only_once_the_mailbox_is_read(club):
    club.console("settings", "go_on_when_all_in=yes")
    club.ask("Ann", HOLD)
    club.reply("Ann", ATTACK)
    club.wait(hours=5)
    club.console.orders(DEFEND + "DSU: Pape\nPz10: DEF\nKG271: RES\n")
    assert club.console.json("status")["day"] == 4
    club.round()
    assert club.console.json("status")["phase"] == "day battles"


def test_orders_given_while_a_mail_lay_unread_stand(club):
    club.reply("Ann", ATTACK)
    club.wait(hours=1)
    club.console.orders(HOLD)
    club.round()
    assert "Later orders from GM stand" in text_of(club.last("Ann"))


def test_the_day_waits_for_a_mailbox_that_cannot_be_read(club, gm):
    club.console("settings", "go_on_at_deadline=yes", "imap_password=wrong")
    club.reply("Ann", HOLD)
    club.wait(days=2)
    for command in (["mail"], ["advance", "--force"]):
        assert "refused the user name or the password" in club.console.refused(*command)
    assert "The day waits until the mailbox can be read" in gm.text()
    assert "The day waits" in club.console("status") and club.console.json("status")["day"] == 4
    club.console("advance", "--force", "--without-mail")
    club.console("settings", f"imap_password={PASSWORD}")
    club.round()
    assert club.orders() == [(4, "Wiking", "held")] and "can be read" not in gm.text()


@pytest.mark.parametrize("answer", ["250 OK", "451 Try later", "550 Not today"])
def test_no_deadline_runs_before_its_call_has_gone_out(club, answer):
    club.console("advance", "--force")
    club.console("settings", "go_on_at_deadline=yes")
    if answer != "250 OK":
        club.provider.smtp.answer = answer
        club.round()
        club.wait(hours=40)
        club.round()
        club.wait(hours=-40)
    club.wait(hours=47)
    club.provider.smtp.answer = "250 OK"
    club.console("outbox", "--again")
    club.round()
    assert club.console.json("status")["day"] == 5
    assert "Orders are due Monday 29 March, 20:00" in text_of(club.last("Ann"))
    club.wait(hours=36)
    club.round()
    assert club.console.json("status")["day"] == 6


def test_the_page_reads_the_mailbox_before_a_step_or_asks(club, gm):
    club.reply("Ann", ATTACK)
    club.reply("Di", DEFEND)
    club.console("settings", "imap_password=wrong")
    asked = words(gm.post("advance", step=2, force="yes", _key="one"))
    assert "go on without reading the mailbox" in asked and club.orders() == []
    club.console("settings", f"imap_password={PASSWORD}")
    assert "day 4: day battles" in gm.do("advance", step=2)


def test_a_mail_whose_player_has_left_cannot_be_taken(club):
    club.reply("Ann", ATTACK, From="ann@work.example.org")
    club.round()
    club.console("unseat", "Ann")
    assert "Ann has left" in club.console.refused("mail", "--take", 1)


def test_a_renumbered_mailbox_doubles_and_loses_nothing(club):
    club.ask("Ann", ATTACK)
    club.reply("Di", DEFEND)
    club.provider.imap.renumber(GM_ADDRESS)
    club.round()
    assert club.orders() == [*TAKEN, (4, "Guards", "accepted")] and len(club.mails("Ann")) == 2


def test_after_a_restore_each_mail_counts_once_at_its_own_step(club, tmp_path, database):
    club.ask("Di", DEFEND)
    club.console("backup", backup := tmp_path / "day-4.konrad")
    club.ask("Ann", UNSURE.replace("MOB C2", "RES"))
    club.ask("Ann", "yes")
    club.console("advance")
    club.round()
    club.ask("Ann", HOLD)
    orders, sent = club.orders(), len(club.provider.smtp.mails)
    unread = club.reply("Di", DEFEND)
    club.console("restore", backup, "--replace")
    assert "Held since a restore: 2 notices" in club.round()
    assert club.orders() == orders[:3] and len(club.provider.smtp.mails) == sent
    club.console("advance")
    club.round()
    assert club.orders() == [*orders, (5, "Guards", "accepted")]
    assert len(club.receipts_for(unread)) == 1


def test_two_games_share_a_mailbox_and_a_player(club):
    first, other = club.last("Ann"), ("--campaign", "other")
    club.console("new", club.console.file("other.toml", SMALL.replace("Bridge at Tát", "Other")))
    club.connect(*other)
    club.console(*other, "seat", "Ann", "--dsu=Guards", "--email", address("Ann"))
    club.console(*other, "advance")
    club.round()
    club.reply("Ann", DEFEND)
    club.ask("Ann", ATTACK, to=first)
    club.send("Ann", "Secret plan")
    club.round()
    assert "several games" in text_of(club.last("Ann"))
    rows = club.rows(IncomingMail.game_id, IncomingMail.words)
    assert rows == [(2, DEFEND.strip()), (1, ATTACK.strip()), (2, "")]


def test_a_hex_turn_is_played_by_mail(console, provider, monkeypatch):
    club = Club(console, provider, monkeypatch)
    console("hex", "new", "fortress-holland", "--seed", "hex 1")
    club.connect()
    for name, side in (("Ann", "axis"), ("Di", "allied")):
        console("hex", "seat", name, "--side", side, "--email", address(name))
    console("hex", "advance")
    club.round()
    day = console.json("hex", "status")["day"]
    name = next(name for name in ("Ann", "Di") if "your turn" in club.last(name)["Subject"])
    assert "is awaited" in club.ask(name, "status") and files_of(club.last(name))
    assert "not taken" in club.ask(name, "move 999 to 9999")
    club.reply(name, "end turn")
    assert "nothing was done" in console.refused("hex", "advance")
    assert console.json("hex", "status")["day"] == day + 1
    club.round()
    assert any("Your orders were read as" in text_of(mail) for mail in club.mails(name))
