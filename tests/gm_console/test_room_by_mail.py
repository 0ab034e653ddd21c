"""The side's room for players who have only mail."""

import pytest

from forms.replies.posts import marked_post, whole_post
from forms.replies.words import Reply
from gm_console.store.schema import Post
from tests.by_mail import Club, address, files_of, is_receipt, text_of
from tests.console import ATTACK, DEFEND, HOLD, SMALL
from tests.pictures import picture

SEATS = {"Ann": "--dsu=Wiking", "Bo": "--side=axis", "Cy": "--dsu=Pape", "Di": "--dsu=Guards"}


@pytest.fixture
def club(console, provider, monkeypatch):
    """Day 4's call has gone out. There is no deadline."""
    club = Club(console, provider, monkeypatch)
    console("new", console.file("small.toml", SMALL))
    club.connect()
    for name, seat in SEATS.items():
        console("seat", name, seat, "--email", address(name))
    console("advance", "--roll", "weather=1")
    club.round()
    return club


def posts(club):
    return club.rows(Post.author, Post.text)


def test_the_room_is_read_and_answered_by_mail(club):
    assert "which the GM can read too" in text_of(club.last("Ann"))
    files = {"plan.png": picture(), "plan.pdf": b"%PDF"}
    receipt = club.ask("Ann", "Hello,\nRoom: Who takes C2?\nI go at 06:30.\nSoon.", files=files)
    assert "posted in the Axis room" in receipt and "only pictures are: plan.pdf" in receipt
    digest = club.last("Cy")
    assert "the Axis room" in digest["Subject"] and "> Who takes C2?" in text_of(digest)
    assert [content[:4] for content in files_of(digest).values()] == [b"\x89PNG"]
    club.ask("Cy", "Yes\n\nSent from my phone")
    assert posts(club) == [
        ("Ann (Wiking)", "Who takes C2?\nI go at 06:30.\nSoon."),
        ("Cy (Pape)", "Yes"),
    ]
    assert "> Yes" in club.ask("Bo", "And I agree.")
    assert "Who takes" not in "".join(map(text_of, club.mails("Di")))
    assert "Nothing has been posted" in club.ask("Di", "room")
    club.console("seat", "Ed", "--dsu=Pape", "--email", address("Ed"))
    had = len(club.mails("Cy"))
    club.round()
    assert all(words in club.ask("Ed", "Room, please") for words in ("Who takes", "I agree"))
    club.reply("Cy", "Room: Still here")
    club.wait(days=2)
    club.round()
    assert len(posts(club)) == 3 and not any("agree" in text_of(m) for m in club.mails("Cy")[had:])
    assert "Wiking at B2" in club.ask("Ann", "briefing")
    assert "K3 Orders" in club.ask("Ann", "Rules?")


def test_talk_never_takes_the_mail_of_a_reminder_or_a_battle(club):
    club.console("deadline", "+10")
    club.console.orders(ATTACK + DEFEND)

    def talk():
        for _ in range(4):
            club.console("room", "axis", f"Post number {len(posts(club))}.")
            club.round()

    talk()
    club.wait(hours=6)
    club.round()
    talk()
    club.console("advance", "--force")
    club.round()
    assert "You attack at C2" in text_of(club.last("Ann"))
    assert "due soon" in club.last("Cy")["Subject"]
    assert all(len(club.mails(name)) <= 3 for name in SEATS)
    assert "Not sent" not in club.console("outbox")
    club.wait(hours=25)
    club.round()
    for name in ("Ann", "Bo", "Cy"):
        text = "".join(map(text_of, club.mails(name)))
        assert [text.count(f"Post number {number}.") for number in range(8)] == [1] * 8


def test_orders_and_talk_are_told_apart(club):
    club.console("room", "axis", "Pz5: MOB C1")
    club.round()
    digest = club.last("Ann")
    assert "gives no order" in club.ask("Ann", "What about this?\nPz5: MOB C2", to=digest)
    assert club.orders() == []
    assert "are in" in club.ask("Ann", HOLD, to=digest)
    both = club.ask("Ann", f"{ATTACK}\nRoom: I attack after all.")
    assert "Pz5 MOB C2" in both and "posted in the Axis room" in both
    assert len(club.orders()) == 2 and posts(club)[2:] == [("Ann (Wiking)", "I attack after all.")]


def test_a_reply_to_the_room_can_mark_a_turn_or_hand_a_battle_over(club):
    club.console.orders(ATTACK + DEFEND)
    club.console("advance", "--force")
    club.round()
    for name in ("Ann", "Bo"):
        club.ask(name, "room")
    anns, bos = club.last("Ann"), club.last("Bo")
    assert "marked as played" in club.ask("Ann", "Played turn 1", to=anns)
    assert "Cy is asked" in club.ask("Bo", "hand Wiking's battle to Cy", to=bos)
    talk = [("Ann", "Turn 2", anns), ("Ann", "hand Wiking's battle to Cy", anns)]
    for name, text, to in [*talk, ("Bo", "Ready", bos)]:
        assert "posted in the Axis room" in club.ask(name, text, to=to)
    assert len(posts(club)) == 3


@pytest.mark.parametrize(
    ("below", "told"),
    [
        ("As Guderian wrote:\nKlotzen.\n\nWe won.", "“As Guderian wrote:” and 2 more lines."),
        ("--\nThe second part", "“The second part”."),
        ("> A saying\nWe won.", "“> A saying”."),
        ("\nSent from my phone", None),
    ],
)
def test_the_receipt_names_the_senders_words_that_were_not_posted(club, below, told):
    receipt = club.ask("Ann", f"AAR: Tata\nWe went in.\n{below}")
    assert f"a quotation: {told}" in receipt if told else "Not posted" not in receipt


def test_news_and_reports_go_as_they_stand_when_the_mail_leaves(club):
    club.console("news", "Blue secret", "--to", "soviet")
    club.console("post", club.console.json("news")["posts"][0]["key"], "--remove")
    club.round()
    assert len(club.mails("Di")) == 1
    club.console("news", "No play at Easter.")
    club.console.orders(ATTACK + DEFEND)
    club.console("advance", "--force")
    club.round()
    assert all("Easter" in text_of(club.last(name)) for name in SEATS)
    receipt = club.ask("Ann", "After-action report: Into Tata\nResult: draw, and a fine one.")
    assert "filed under your battle at C2, on day 4" in receipt
    assert club.rows(Post.title)[-1] == ("Into Tata",)
    assert not any(map(is_receipt, club.mails("Bo")))


@pytest.mark.parametrize(
    ("below", "kept"),
    [
        ("\n-- \nAnn Sample", ""),
        ("\n\ngm@example.org 09:00\nOld words\nReply “status” to hear", ""),
        ("\n\nAt 06:30 sharp:\nwe go", "\n\nAt 06:30 sharp:\nwe go"),
    ],
)
def test_what_of_a_mail_is_posted(below, kept):
    reply = Reply("Re: room", f"Room: We hold.{below}".split("\n"), [0], [])
    assert marked_post(reply).text == f"We hold.{kept}"
    assert whole_post(reply).text == f"Room: We hold.{kept}"


@pytest.mark.parametrize(
    "heading",
    [
        "On Fri, 26 Mar 2027 at 09:00, The GM <\ngm@example.org> wrote:",
        "On Fri, 26 Mar 2027 at 09:00, The GM\n<gm@example.org> wrote:",
        "-----Original Message-----\nFrom: The GM\nSent: 26 March 2027 09:00\nSubject: The room",
    ],
)
def test_the_mail_that_is_answered_is_left_out_without_a_word(heading):
    mailed = whole_post(Reply("Re: room", f"We hold.\n\n{heading}\n\n> Old".split("\n"), [0], []))
    assert (mailed.text, mailed.left_out) == ("We hold.", [])
