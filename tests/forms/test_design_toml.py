import pytest

from campaign.kernel.refusal import Refusal
from forms.design.files import read_campaign
from tests.play import bundled
from tests.positions import campaign_of, dsu, position

BROKEN = """name = "Broken"
dayz = 3

[map]
rows = ["A A S",
        "A X S"]
closed = ["A1-C1"]

[[dsu]]
id = "Wiking"
side = "axis"
sector = "C1"
rsus = [
  { id = "Pz5", type = "armor", armour = [90, 80] },
  { id = "wiking", type = "foot", infantry = 0 },
]

[[dsu]]
id = "Guards"
side = "soviets"
sector = "Z9"
rsus = [{ id = "Gd1", type = "foot", infantry = 5, moral = 3 }]
"""


def faults_of(text):
    with pytest.raises(Refusal) as refusal:
        campaign_of(text)
    return [str(fault) for fault in refusal.value.faults]


def test_every_fault_is_named_with_its_line_and_fix():
    faults = faults_of(BROKEN)
    wanted = [
        (2, "Did you mean days?"),
        (6, "B2 has the mark “X”"),
        (7, "A1 and C1 share no edge"),
        (14, "Did you mean armour?"),
        (14, "current no more than full"),
        (15, "already that of a DSU"),
        (15, "would start destroyed"),
        (12, "which the other side owns"),
        (20, "Did you mean soviet?"),
        (21, "no sector in play “Z9”"),
        (22, "Did you mean morale?"),
    ]
    assert len(faults) == len(wanted)
    for fault, (line, words) in zip(faults, wanted, strict=True):
        assert fault.startswith(f"campaign.toml, line {line} ")
        assert words in fault


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (dsu("axis", "axis", "A1"), "already that of the side axis"),
        (dsu("X", "axis", "A1") + dsu("Y", "axis", "A1"), "already holds 2 DSUs"),
        ("[sides.third]\n[sides.axis]\n[sides.soviet]", "two sides"),
        ('[sides.axis]\nmark = "S"', "Both sides have the mark"),
        ("[sides.axis]\nair = [6, 2]", "[lowest, highest]"),
        ("[rules.initiative]\ndie = 1", "from 2 to"),
        ('[[rules.aircraft]]\nrolls = [2, 6]\nname = "jet"', "Start them at 1"),
        ('[[rules.special_days]]\ndays = [1]\nforecast = "cleer"', "Did you mean clear?"),
        ("name = “curly”", 'Replace “ and ” with a plain "'),
    ],
)
def test_a_fault_says_how_to_mend_it(part, words):
    assert words in " ".join(faults_of(position(["A S"], dsu("Blue", "axis", "A1"), part)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    text = position(["A S"], dsu("Blue", "axis", "A1"), top='name = "Győr"')
    saved = text.replace("\n", "\r\n").encode(encoding)
    assert read_campaign(saved, "campaign.toml") == campaign_of(text)


def test_other_sides_have_none_of_the_usual_special_days():
    setting = campaign_of(position(["R B"], "[sides.red]\n[sides.blue]", dsu("X", "red", "A1"))).setting
    assert (list(setting.sides), setting.rules.special_days) == (["red", "blue"], ())


def test_konrad_1945():
    campaign = bundled()
    assert sum(sector.points for sector in campaign.setting.board.sectors.values()) == 185
    assert (len(campaign.opening.dsus), campaign.setting.last_day) == (32, 12)
