"""Wherever people read where the day stands, they read its deadline, or why none runs."""

from tests.console import pdf_text

DUE = "Friday 8 January, 20:00 (UTC)"


def test_the_orders_deadline_is_in_status_and_on_paper(site, opened):
    opened("deadline", "2038-01-08 20:00")
    ann = site("Wiking")
    assert f"Orders are due {DUE}." in opened("status")
    for paper in ("days/4/report.pdf", "order-form.pdf", "handover.pdf"):
        assert f"Orders are due {DUE}." in pdf_text(ann.get(paper).data), paper
    opened("advance", "--force")
    opened("deadline", "2038-01-08 20:00")
    assert "due Friday" not in pdf_text(ann.get("days/4/report.pdf").data)


def test_so_is_a_battles(fighting):
    fighting("deadline", "2038-01-08 20:00", "--battle", "C2")
    fighting("reports", "-o", fighting.folder / "out")
    said = f"The result at C2 Tata is due {DUE}."
    assert said in fighting("status")
    for paper in ("day-04-report.pdf", "day-04-setup-C2.pdf"):
        assert said in pdf_text((fighting.folder / "out/soviet" / paper).read_bytes())


def test_players_are_told_why_the_clock_is_paused(site, opened):
    opened("deadline", "2038-01-08 20:00")
    site("gm").do("clock/pause", why="Back on <Monday>")
    assert "The GM says: Back on <Monday>" in site("Wiking").text()
    opened("deadline", "pause", "--why", "Back on Tuesday")
    assert "no deadline runs. The GM says: Back on Tuesday." in opened("status", "--as", "axis")
    assert DUE not in opened("status")
    opened("deadline", "resume")
    opened("settings", "order_days=2")
    opened("undo", "--why", "A test")
    assert "The GM undid a step." in site("Wiking").text()


def test_a_hex_game_shows_its_deadline_too(console):
    console("hex", "new", "arctic-thunderbolt")
    console("deadline", "2038-01-08 20:00")
    console("hex", "reports", "-o", console.folder / "out")
    assert f"Due {DUE}." in console("hex", "status")
    assert f"Due {DUE}." in pdf_text((console.folder / "out/public/turn-01.pdf").read_bytes())


def test_sign_up_is_not_offered_after_the_end(site, opened):
    stranger = site("sign_up")
    assert "<form" in stranger.get().text
    opened("end", "--why", "A test")
    assert "<form" not in stranger.get().text
    assert "is over It takes no more players" in stranger.text()
    assert "Sign-up" not in site("gm").text("seats")
