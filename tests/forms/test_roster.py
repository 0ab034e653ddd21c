import json

import pytest
from msgspec.structs import replace

from campaign.kernel.refusal import Refusal
from forms.design.files import Design, read_design, write_design
from forms.roster import RosterLine, read_roster
from tests.console import SMALL, Console
from tests.forms.position import SAMPLES
from tests.positions import campaign_of


def players(text):
    lines = read_roster(text.encode(), "r.csv").lines
    return [(line.player, line.seat, line.email) for line in lines]


def warnings(text):
    return "\n".join(read_roster(text.encode(), "r.csv").warnings)


@pytest.mark.parametrize(
    "text",
    [
        "Player,DSU,Email\nAnn,Wiking,a@example.org\nBo,,\n",
        "Our players\n\nE-mail:;Name;Division\na@example.org;Ann;Wiking\n\n-;Bo;n/a\n;;Pape\n",
        "```csv\nPlayer,Seat,Mail,Paid\nAnn,Wiking,a@example.org,yes\nBo\n```\n",
        "Name,Player,DSU,Email\n5th,Ann,Wiking,a@example.org\nName,Player,DSU,Email\n,Bo,,\n",
        "Player,DSU,Emial\nAnn,Wiking,mailto:a@example.org\nBo\n",
        "Player,DSU\nAnn (a@example.org),Wiking\nBo\n",
        'Player,DSU,Email\n,Wiking,"""Ann"" <a@example.org>"\nBo\n',
        "What's your name?,Your division,How do we reach you?\nAnn,Wiking,a@example.org\nBo\n",
        "Email,Name,DSU,Contact\nanonymous,Ann,Wiking,a@example.org\nanonymous,Bo\n",
    ],
)
def test_a_roster_as_people_keep_it(text):
    assert players(text) == [("Ann", "Wiking", "a@example.org"), ("Bo", "", "")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Player,Divison\nAnn,Wiking\n", "cell B1: The heading “Divison”.*mean Seat"),
        ("Player,Handle\nJo,jo1\nJO,jo2\n", "Jo is listed as jo1 and jo2"),
        ("Player,DSU,DSU\nAnn,Wiking,Pape\n", "cell C1: Two columns"),
        ("DSU,Side\nWiking,axis\n", "No players were found"),
    ],
)
def test_a_column_is_never_lost_in_silence(text, words):
    with pytest.raises(Refusal, match=words):
        players(text)


def test_the_roster_of_a_campaign_workbook():
    line = RosterLine("w, sheet Roster, cell A4", "=Ann", "Wiking", role="reserve", handle="007")
    content = write_design(Design(campaign_of(SMALL), (line,)), "xlsx")
    (read,) = read_roster(content, "w").lines
    assert (replace(read, places=()), (read,)) == (line, tuple(read_design(content, "w").roster))


def test_an_empty_roster_sheet_is_not_made_up_for_by_another():
    with pytest.raises(Refusal, match="No players"):
        read_roster(write_design(Design(campaign_of(SMALL)), "xlsx"), "w")


@pytest.mark.parametrize(
    "text",
    [
        "First name,Last name\nAnn,Sample\n",
        "Surname,Name\nSample,Ann\n",
        "Name,Surname\nAnn Sample,Sample\n",
        "Player,Given name,Family name\n,Ann,Sample\n",
    ],
)
def test_a_name_in_two_columns(text):
    assert (players(text), warnings(text)) == ([("Ann Sample", "", "")], "")


@pytest.mark.parametrize(
    ("first", "second", "seat"),
    [
        ("1/2/2027 10:00", "1/3/2027 10:00", "96Inf"),
        ("2027/01/03 9:00", "2027/01/02 10:00", "Wiking"),
        ("2027/01/02 1:00:00 PM GMT+1", "2027/01/02 11:00:00 AM GMT+1", "Wiking"),
    ],
)
def test_the_later_of_two_answers_counts(first, second, seat):
    text = f"Timestamp,Name,DSU,Email\n{first},Ann,Wiking,a@example.org\n{second},ann,96Inf,\n"
    assert [line[1:] for line in players(text)] == [(seat, "a@example.org")]
    assert f"This answer, for {seat}, counts" in warnings(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Player,Paid\nAnn,yes\n", "cell B1: The column “Paid” is not read"),
        ("Player,Notes\nAnn,away in May\n", "cell B1: The column “Notes” is not read"),
        ("Player,Login\nAnn,a@example.org\n", "Addresses are taken from the column “Login”"),
        ("Player,Work,Email\nAnn,b@example.org,a@example.org\n", "b@example.org, is not kept"),
        ("Player,DSU\nAnn,Wiking\nAnn,Pape\n", "Ann is listed for Wiking and Pape"),
        (
            "Player,Email\nAnn,a@example.org\nAnn S,A@example.org\n",
            "Ann and Ann S have one address",
        ),
    ],
)
def test_what_is_left_out_or_doubtful_is_named(text, words):
    assert words in warnings(text)


ROSTERS = json.loads((SAMPLES / "rosters" / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ROSTERS)
def test_sample_roster(name, tmp_path):
    console, expected, path = Console(tmp_path), ROSTERS[name], SAMPLES / "rosters" / name
    console("new", SAMPLES / "campaign.toml")
    said = (console.refused if "refused" in expected else console)("roster", path)
    named = expected.get("refused") or expected.get("warned", ())
    assert [word for word in named if word not in said] == []
    console("export", "-o", book := tmp_path / "design.xlsx")
    seated = {line.seat: line for line in read_design(book.read_bytes(), "").roster}
    assert len(seated) == len(expected.get("seated", ())) + ("warned" in expected)
    for seat, person in expected.get("seated", {}).items():
        assert {key: getattr(seated[seat], key) for key in person} == person
    assert ("Windows-1250" in said) == ("1250" in name)


def test_a_second_roster_does_not_merge_namesakes_in_silence(tmp_path):
    console = Console(tmp_path)
    console("new", SAMPLES / "campaign.toml")
    console("roster", console.file("a.csv", "Player,DSU\nJo <jo1@example.org>,Wiking\n"))
    said = console("roster", console.file("b.csv", "Player,DSU\nJo <jo2@example.org>,96Inf\n"))
    assert "from jo1@example.org to jo2@example.org" in said
