"""The host's role, the organiser's link, and archived games."""

import pytest

from tests.console import ATTACK
from tests.web import Site, Visitor, words


def test_a_gm_can_neither_see_nor_revoke_the_homes_links(site):
    gm, before = site("gm"), site.console.json("links")
    for role in ("organiser", "host"):
        assert site(role).token not in gm.get("seats").text
        assert gm.post("links/revoke", whose=role).status_code == 403
        assert gm.post("games/revoke", link=role).status_code == 403
    assert site.console.json("links") == before


@pytest.mark.parametrize("whose", ["host", "organiser", "gm"])
def test_the_host_revokes_a_link_in_the_browser_or_by_command(site, whose):
    old = site(whose)
    site("host").do("games/revoke", link=f"{whose} small")
    second = site(whose)
    assert (old.get().status_code, second.get().status_code) == (403, 200)
    site.console("links", "--revoke", whose)
    assert (second.get().status_code, site(whose).get().status_code) == (403, 200)


def test_the_first_link_makes_a_campaign_and_then_lists_it(console):
    console("tournament", "new", "Cup")
    site = Site(console)
    host = Visitor(site.app, console("links").split()[-1])
    assert "Make the campaign" in host.text()
    host.do("new", bundled="konrad-1945")
    console("hex", "new", "training")
    page, games = host.get().text, console.json("games")["games"]
    assert [game["id"] for game in games] == ["konrad-1945", "training"]
    assert all(game["gm"] in page for game in games)
    assert host.token in console("links")
    site.home.close()


def test_an_archived_game_can_be_read_but_not_played(site, opened, database):
    opened("settings", "order_days=1", "go_on_at_deadline=yes")
    opened("deadline", "2027-03-26 12:15")
    host, ann = site("host"), site("Wiking")
    assert "is archived" in host.do("games/archive", game="small")
    assert "This game is archived" in ann.text()
    assert "is archived, so nothing was done" in words(ann.post("forms", text=ATTACK, day=4))
    assert site("sign_up").post("sign-up", name="Flo").status_code == 422
    assert "archived" in opened.refused("advance", "--force")
    assert "small" not in site.app.test_client().get("/").text
    site.run_for(minutes=30)
    assert opened.json("status")["day"] == 4
    opened("links", "--revoke", "Wiking")
    assert ann.get().status_code == 403
    host.do("games/archive", game="small", undo="yes")
    opened.orders(ATTACK)


def test_commands_pass_over_an_archived_game_and_the_ladder_keeps_its_points(fighting):
    fighting("result", "C2", "draw")
    fighting("advance")
    fighting("backup", file := fighting.folder / "small.konrad", "--one-game")
    fighting("archive", "small")
    fighting("restore", file, "--replace")
    fighting("new", "konrad-1945")
    assert fighting.json("status")["phase"] == "muster"
    assert fighting.points() == {"Ann": 20, "Di": 20}
    assert "(archived)" in fighting("games")


def test_a_restore_keeps_this_homes_host_and_lets_in_no_other(site, mustered):
    old = site("host")
    mustered("backup", file := mustered.folder / "all.konrad")
    mustered("links", "--revoke", "host")
    new = site("host")
    mustered("restore", file, "--replace")
    assert (old.get().status_code, new.get().status_code) == (403, 200)
