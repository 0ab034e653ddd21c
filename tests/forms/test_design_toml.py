from datetime import date
from pathlib import Path

import pytest
from msgspec.structs import replace

from campaign.kernel.refusal import Refusal
from forms.design.files import Design, read_campaign, read_design, write_design
from forms.design.rule_tables import bounds
from scenarios.bundled import standard
from tests.play import bundled
from tests.positions import campaign_of, dsu, position

BROKEN = """name = "Broken"
dayss = 3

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
    setting = campaign_of(
        position(["R B"], "[sides.red]\n[sides.blue]", dsu("X", "red", "A1"))
    ).setting
    assert (list(setting.sides), setting.rules.special_days) == (["red", "blue"], ())


def test_konrad_1945():
    campaign = bundled()
    assert sum(sector.points for sector in campaign.setting.board.sectors.values()) == 185
    assert (len(campaign.opening.dsus), campaign.setting.last_day) == (32, 12)


def test_a_file_copied_from_a_chat_reads_the_same():
    text = position(["A S"], dsu("Blue", "axis", "A1"))
    copied = text.replace(" = ", " =\xa0").replace('"foot"', '"Foot."')
    assert campaign_of(f"```toml\n{copied}\n```\n") == campaign_of(text)


def test_an_empty_file_and_a_quoted_number_are_called_so():
    assert "The file is empty" in faults_of("\n")[0]
    quoted = position(["A S"], dsu("Blue", "axis", "A1"), top='days = "6"')
    assert faults_of(quoted)[0].endswith("without quotes.")


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("", "The Soviet side has no DSU"),
        ("", "can only be drawn"),
        (dsu("X", "axis", "A1", more="arrives = 13"), "after the last day"),
        (dsu("X", "axis", "C1", more="arrives = 6"), "to arrive in C1, which the other side owns"),
        ('[sides.axis]\nsupply = ["C1"]', "from C1, which it does not own"),
        ('[sides.axis]\nsupply = ["C1"]', "Blue stands in A1, out of supply"),
        ('[sides.axis]\nsudden_death = ["B1"]', "already holds B1"),
        ("[[rules.special_days]]\ndays = [20]", "day 20 come after the last day"),
        ("[rules.battle]\nminor_victory = 500", "do not rise"),
        ("[rules.battle]\nammunition = 1", "Ammunition is 1%"),
        (dsu("b1", "axis", "A1"), "The id b1 also names a sector"),
        ('[sectors.B1]\nterrain = "Forrest"', "of B1 has no known word, so it is fought over as"),
        ('[sectors.B1]\nterrain = "woded hills"', "has no effect. Did you mean wooded?"),
        ('[sectors.B1]\nterrain = "puszta"', "Add a word such as open, rolling"),
    ],
)
def test_a_legal_but_odd_design_is_warned_of(part, words):
    text = position(["A A S"], dsu("Blue", "axis", "A1"), part)
    assert words in " ".join(map(str, read_design(text.encode(), "c.toml").warnings))


@pytest.mark.parametrize("terrain", ["Dense forest", "low hills", "farmland", "open plains"])
def test_a_terrain_in_the_designers_own_words_is_not_warned_of(terrain):
    text = position(["A S"], dsu("Blue", "axis", "A1"), f'[sectors.B1]\nterrain = "{terrain}"')
    assert "terrain" not in " ".join(map(str, read_design(text.encode(), "c.toml").warnings))


def test_the_weather_of_1945_on_another_front_is_warned_of():
    def warned(campaign):
        content = write_design(Design(campaign), "toml")
        return "January 1945" in " ".join(map(str, read_design(content, "c.toml").warnings))

    def changed(campaign, **changes):
        return replace(campaign, setting=replace(campaign.setting, **changes))

    konrad, desert = bundled("konrad-1945"), bundled("crusader-1941")
    assert not warned(konrad) and not warned(desert)
    assert warned(changed(konrad, start=date(1943, 7, 5)))
    rules = replace(desert.setting.rules, weather=konrad.setting.rules.weather, special_days=())
    assert warned(changed(desert, rules=rules, start=date(1942, 1, 21)))


def test_the_reference_in_the_manual_is_true():
    manual = (Path(__file__).parents[2] / "docs/designing.md").read_text(encoding="utf-8")
    example = campaign_of(manual.partition("```toml")[2].partition("```")[0])
    assert read_campaign(write_design(Design(example), "xlsx"), "copy") == example
    for group, table in standard()["rules"].items():
        for key, usual in table.items() if isinstance(table, dict) else ():
            assert "| `{}` | {} | {:,} to {:,} |".format(key, usual, *bounds(group, key)) in manual
