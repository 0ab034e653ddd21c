"""A name is not an identity: each game has its own people, and only the ladder joins them."""

import json
from contextlib import closing
from zipfile import ZipFile

import pytest
from sqlalchemy import select

from gm_console.desk.home import open_home
from gm_console.store.schema import Game, Person
from tests.console import ATTACK, DEFEND, SMALL, Console
from tests.promises.keep_home import HOMES
from tests.web import Site, Visitor

LIVE, OTHER = ("--campaign", "small"), ("--campaign", "other")
SAM = ("Sam Soviet", "--side", "soviet", "--email", "sam@example.org")


def addresses(console, name):
    """By the game's id; under None, as the organiser entered them."""
    query = select(Game.slug, Person.email).select_from(Person).outerjoin(Game)
    with closing(open_home(console.home)) as home, home.reading() as session:
        return dict(session.execute(query.where(Person.key == name.casefold())).all())


def visit(site, game, whose):
    links = site.console.json(*game, "links")
    return Visitor(site.app, links.get(whose) or links["seats"][whose])


def signed_up(site, game, **details):
    visitor = visit(site, game, "sign_up")
    visitor.root = visitor.post("sign-up", details).request.path
    return visitor


@pytest.fixture
def two(mustered):
    mustered("seat", *SAM)
    mustered("new", mustered.folder / "small.toml", "--id", "other")
    return mustered


def test_signing_up_elsewhere_under_an_oacs_name_redirects_no_mail(site, two, database):
    stranger = signed_up(site, OTHER, name="Sam Soviet", email="sam@example.org")
    assert "thief@example.org" in stranger.do("you", email="thief@example.org")
    assert addresses(two, "Sam Soviet") == {
        "small": "sam@example.org",
        "other": "thief@example.org",
    }


def test_signing_up_tells_nothing_of_who_plays_in_another_game(site, two):
    assert "sam@example.org" not in signed_up(site, OTHER, name="Sam Soviet").get("you").text
    assert visit(site, LIVE, "sign_up").post("sign-up", name="sam soviet").status_code == 422


def test_seating_a_namesake_neither_reads_nor_changes_the_others_details(site, two):
    two(*OTHER, "seat", "sam soviet", "--dsu", "Guards")
    assert "sam@example.org" not in visit(site, OTHER, "gm").text("seats")
    two(*OTHER, "seat", "sam soviet", "--dsu", "Guards", "--email", "new@example.org")
    two(*OTHER, "seat", "Ed", "--dsu", "Pape", "--handle", "di45")
    assert addresses(two, "Sam Soviet") == {"small": "sam@example.org", "other": "new@example.org"}


def test_a_trial_copy_with_another_roster_leaves_the_live_game_alone(two):
    import openpyxl

    two(*LIVE, "export", "-o", file := two.folder / "trial.xlsx")
    book = openpyxl.load_workbook(file)
    for cell in (cell for row in book["Roster"] for cell in row if cell.value == "sam@example.org"):
        cell.value = "test@example.org"
    book.save(file)
    two("new", file)
    assert addresses(two, "Sam Soviet") == {"small": "sam@example.org", "trial": "test@example.org"}


def test_a_hex_game_an_entry_and_a_round_each_keep_their_own_address(site, two):
    two("hex", "new", "training")
    two("hex", "seat", "Sam Soviet", "--side", "axis", "--email", "hex@example.org")
    two("tournament", "new", "Cup")
    two("tournament", "enter", "Sam Soviet", "--email", "cup@example.org")
    two("tournament", "enter", "Ed")
    two("tournament", "pair", "training", "--start")
    (table,) = two.json("tournament", "links")["games"]
    Visitor(site.app, table["seats"]["Sam Soviet"]).do("you", email="round@example.org")
    assert addresses(two, "Sam Soviet") == {
        "small": "sam@example.org",
        "training": "hex@example.org",
        None: "cup@example.org",
        table["game"]: "round@example.org",
    }


def test_a_hand_over_brings_its_own_people_and_no_other_games(two, tmp_path):
    two(*OTHER, "seat", "Sam Soviet", "--dsu", "Guards", "--email", "other@example.org")
    two(*OTHER, "backup", file := tmp_path / "other.konrad", "--hand-over")
    with ZipFile(file) as archive:
        assert not any(b"sam@example.org" in archive.read(name) for name in archive.namelist())
    two("restore", file, "--id", "third")
    assert addresses(two, "Sam Soviet")["third"] == "other@example.org"


def test_a_restore_of_one_game_keeps_the_address_that_was_given_since(site, mustered):
    mustered("backup", file := mustered.folder / "small.konrad", "--one-game")
    site("Wiking").do("you", email="moved@example.org")
    mustered("restore", file, "--replace")
    assert addresses(mustered, "Ann") == {"small": "moved@example.org"}


def test_an_address_can_be_removed_by_its_owner_or_the_gm(site, mustered):
    ann = site("Wiking")
    assert "ann@example.org" in ann.do("you", time_zone="Europe/Budapest")
    assert "no address for you" in ann.do("you", email="", time_zone="")
    assert 'value="Europe/Budapest">\n    <small' not in ann.get("you").text
    mustered("seat", "Bo", "--side", "axis")
    assert addresses(mustered, "Ann") | {"Bo": addresses(mustered, "Bo")["small"]} == {
        "small": "",
        "Bo": "bo@example.org",
    }
    mustered("seat", "Bo", "--side", "axis", "--email", "none")
    assert addresses(mustered, "Bo") == {"small": ""}


def test_who_signs_up_under_an_expected_name_does_not_get_that_players_seat(site, mustered):
    stranger = signed_up(site, LIVE, name="Flo", email="thief@example.org")
    told = mustered("seat", "Flo", "--side", "soviet", "--email", "flo@example.org")
    assert stranger.get().status_code == 403
    assert "If a stranger may have signed up" in told


def play_a_draw(console, slug, *wiking):
    game = ("--campaign", slug)
    console("new", console.file("small.toml", SMALL), "--id", slug)
    console(*game, "seat", *wiking, "--dsu", "Wiking")
    console(*game, "advance", "--roll", "weather=1")
    console(*game, "orders", "-", text=ATTACK + DEFEND)
    console(*game, "advance")
    console(*game, "result", "C2", "draw")
    console(*game, "advance")


def lines(console, *game):
    return [(row["handle"], row["points"]) for row in console.json(*game, "ladder")["players"]]


def doubts(console):
    return [pair["doubt"] for pair in console.json("tournament", "names")["names"] if pair["doubt"]]


@pytest.mark.parametrize(
    ("first", "second", "ladder", "doubt"),
    [
        ("--email a@example.org", "--email A@example.org", [("Sam", 40)], ""),
        ("--handle s1 --email a@example.org", "--handle S1", [("s1", 40)], ""),
        ("--email a@example.org", "--email b@example.org", [("Sam", 40)], "different mail"),
        ("", "", [("Sam", 40)], "Nothing but the name"),
        ("", "--handle s2", [("s2", 40)], "Only one gave a handle"),
        ("--handle s1", "--handle s2", [("s1", 20), ("s2", 20)], "handles are s2 and s1"),
    ],
)
def test_the_ladder_joins_namesakes_and_says_when_in_doubt(console, first, second, ladder, doubt):
    play_a_draw(console, "a", "Sam", *first.split())
    play_a_draw(console, "b", "sam", *second.split())
    assert lines(console) == ladder
    assert [doubt in each for each in doubts(console)] == [True] * bool(doubt)
    assert ("In doubt: 1 pair" in console("ladder")) == bool(doubt)


def test_the_organiser_settles_a_doubt_either_way(console, database):
    play_a_draw(console, "a", "Sam", "--email", "a@example.org")
    play_a_draw(console, "b", "Sam", "--email", "b@example.org")
    site = Site(console)
    organiser = Visitor(site.app, console.json("links")["organiser"])
    page = organiser.text()
    assert "Sam (b) and Sam (a) share a line" in page and "@example.org" not in page
    assert "One person, or two?" not in organiser.do("ladder/names", one="Sam (b)")
    assert lines(console) == [("Sam", 20), ("Sam (b)", 20)]
    assert lines(console, "--campaign", "b") == [("Sam", 20)]
    console("--campaign", "b", "backup", file := console.folder / "b.konrad", "--one-game")
    console("restore", file, "--replace")
    assert len(lines(console)) == 2
    organiser.do("ladder/names", one="Sam (b)", other="Sam (a)")
    assert (lines(console), doubts(console)) == ([("Sam", 40)], [])
    assert "name Sam (b)" in console.refused("tournament", "part", "Sam")
    site.home.close()


def test_two_spellings_with_one_handle_are_put_to_the_organiser(console):
    play_a_draw(console, "a", "Sam", "--handle", "s1")
    play_a_draw(console, "b", "Samuel", "--handle", "s1")
    assert doubts(console) == ["The names differ, but they have the same handle."]
    console("tournament", "merge", "Samuel (b)", "Sam (a)")
    assert (lines(console), doubts(console)) == ([("s1", 40)], [])
    assert "history is whole" in console("--campaign", "b", "verify")


def test_a_stranger_who_signs_up_cannot_put_a_handle_on_anothers_points(console):
    console("new", console.file("small.toml", SMALL), "--id", "other")
    site = Site(console)
    signed_up(site, OTHER, name="Sam", handle="thief")
    site.home.close()
    play_a_draw(console, "a", "Sam")
    assert lines(console) == lines(console, "--campaign", "a") == [("Sam", 20)]


@pytest.mark.parametrize("source", ["home", "backup"])
def test_the_people_of_the_first_release_are_shared_out_among_its_games(tmp_path, source):
    ZipFile(HOMES / "1.0.0.zip").extractall(tmp_path)
    console = Console(tmp_path)
    if source == "backup":
        console.home = tmp_path / "restored"
        console("restore", tmp_path / "whole.konrad")
    found = addresses(console, "Sample Ann")
    assert {"small", "holland", "north", None} <= found.keys()
    assert set(found.values()) == {"ann@example.org"}
    site = Site(console)
    link = json.loads((tmp_path / "expected.json").read_text())["links"]["Wiking"]
    Visitor(site.app, link).do("you", email="moved@example.org")
    site.home.close()
    assert addresses(console, "Sample Ann") == found | {"small": "moved@example.org"}


def test_an_empty_address_by_command_says_that_it_removes_none(mustered):
    seat = ("seat", "Zed", "--dsu", "Pape")
    assert "--email none" not in mustered(*seat)
    assert "`--email none` removes one" in mustered(*seat, "--email", "")
