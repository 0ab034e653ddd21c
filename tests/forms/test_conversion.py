"""A GM's own conversion of sector battles."""

import re
from pathlib import Path

import msgspec
import pytest

from campaign.kernel.refusal import Refusal
from forms.conversion import read_conversion
from scenarios.sector_battle import Conversion, fight, standard_conversion, standard_text
from tests.positions import TANKS
from tests.scenarios.sector_battle.field import battle, scenario, strengths

LANDSCAPE = '[[landscape]]\nwords = ["x"]\nplaces = ["A", "B", "C"]\n'


def read(text):
    return read_conversion(text.encode(), "mine.toml")


def test_the_bundled_file_and_an_empty_one_are_the_standard():
    assert read(standard_text()) == read("# nothing") == standard_conversion()
    stored = msgspec.json.encode(standard_conversion())
    assert msgspec.json.decode(stored, type=Conversion) == standard_conversion()


def test_the_manuals_example_changes_the_battle():
    manual = (Path(__file__).parents[2] / "docs/sector-battles.md").read_text(encoding="utf-8")
    own = read(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    game = scenario(battle([TANKS], terrain="olive groves"), own)
    assert strengths(game) == (48, 24)
    assert (len(game.map.terrain_at), len(game.turns)) == (81, 8)
    assert len(game.map.terrain["woods"]) == 32
    assert fight(game, 1).state.verdict


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[worth]\narmor = 4", 2, "Did you mean armour?"),
        ("[worth]\narmour = 0", 2, "from 1 to 99"),
        ("[battle]\nhexes = 400", 2, "from 7 to 15"),
        ("[battle]\nnight = []", 2, "cannot have 0 turns"),
        ("[counters]\nfewest = 9", 2, "more than “most”"),
        ("[victory]\ndraw = -50", 2, "Give more than -33"),
        ("landscape = []", 1, "no landscape"),
        (LANDSCAPE, 1, "“cover” is missing"),
        (LANDSCAPE + "cover = { wood = 5 }", 4, "Did you mean woods?"),
        (LANDSCAPE + "cover = { Woods = 5 }", 4, "Write woods"),
        (LANDSCAPE + "cover = { woods = 60, rough = 60 }", 4, "120%"),
        (LANDSCAPE.replace('"C"', '"B"') + "cover = {}", 3, "all different"),
        ('[[ground]]\nwords = ["x"]\nweather = "muddy"', 3, "Did you mean mud?"),
        ("[charts.terrain]\nlake = {}", 2, "no closed terrain"),
        ("[charts.stacking]\nregular = { any_size = 0 }", 2, "do not fit"),
        ('[charts.combat]\nrows = [["AE"]]', 2, "1 results for 10 columns"),
        ("[worth\narmour = 1", 1, "not valid TOML"),
    ],
)
def test_a_fault_names_its_line_and_its_fix(text, line, words):
    with pytest.raises(Refusal) as refused:
        read(text)
    (fault,) = refused.value.faults
    assert "mine.toml" in fault.place
    assert f"line {line}" in fault.place
    assert words in f"{fault.text} {fault.fix}"
