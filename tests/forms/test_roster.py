import pytest

from campaign.kernel.refusal import Refusal
from forms.design.files import Design, read_design, write_design
from forms.roster import RosterLine, read_roster
from tests.console import SMALL
from tests.positions import campaign_of


def players(text):
    return [(line.player, line.seat, line.email) for line in read_roster(text.encode(), "r.csv")]


@pytest.mark.parametrize(
    "text",
    [
        "Player,DSU,Email\nAnn,Wiking,a@example.org\nBo,,\n",
        "Our players\n\nE-mail:;Name;Division\na@example.org;Ann;Wiking\n\n-;Bo;n/a\n;;Pape\n",
        "```csv\nPlayer,Seat,Mail,Paid\nAnn,Wiking,a@example.org,yes\nBo\n```\n",
        "Name,Player,DSU,Email\n5th,Ann,Wiking,a@example.org\nName,Player,DSU,Email\n,Bo,,\n",
    ],
)
def test_a_roster_as_people_keep_it(text):
    assert players(text) == [("Ann", "Wiking", "a@example.org"), ("Bo", "", "")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Player,Emial\nAnn,a@example.org\n", "cell B1: The heading “Emial”.*mean Email"),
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
    assert read_roster(content, "w") == [line] == list(read_design(content, "w").roster)


def test_an_empty_roster_sheet_is_not_made_up_for_by_another():
    with pytest.raises(Refusal, match="No players"):
        read_roster(write_design(Design(campaign_of(SMALL)), "xlsx"), "w")
