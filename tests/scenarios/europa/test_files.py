"""Scenario folders and calculator cases, good and bad."""

import pytest

from campaign.kernel.refusal import Refusal
from forms.hex_case import read_hex_case
from forms.hex_scenario import load_scenario
from scenarios.europa.calculator import answer
from scenarios.europa.computer import play_game
from scenarios.europa.referee import bundled_titles
from tests.scenarios.europa.sandbox import holland

ON_HOLLAND = 'rules = "fortress-holland"\n'
TWO_UNITS = """
unit = [
  { id = "a", side = "axis", counter = "7-6 Inf XX", hex = "0403" },
  { id = "d", side = "allied", counter = "2-8* Inf X", hex = "0404" },
]
"""


def load(folder, **files):
    for name, text in ({"scenario": ON_HOLLAND} | files).items():
        (folder / f"{name}.toml").write_text(text, encoding="utf-8")
    return load_scenario(folder)


def faults(read, *arguments, **files):
    with pytest.raises(Refusal) as caught:
        read(*arguments, **files)
    return [str(fault) for fault in caught.value.faults]


def test_the_bundled_data_says_that_it_is_reconstructed():
    assert "fortress-holland" in bundled_titles()
    scenario = holland()
    notes = (scenario.terms.note, scenario.map.note, scenario.charts.note, scenario.forces_note)
    assert all("reconstruction" in note for note in notes)
    assert faults(load_scenario, "fortress-holand")[0].endswith("Did you mean fortress-holland?")


def test_a_folder_replaces_single_values_of_a_title(tmp_path):
    charts = "[terrain]\nwoods = { die = -3 }"
    scenario = load(tmp_path, scenario=ON_HOLLAND + 'last_turn = "May II 40"', charts=charts)
    woods = scenario.charts.terrain["woods"]
    assert (woods.die, woods.mp["motor"], scenario.turns[-1].date) == (-3, 2, "May II 40")
    assert scenario.units == holland().units


def test_a_scenario_of_ones_own_is_played_with_no_python(tmp_path):
    scenario = load(
        tmp_path,
        scenario='name = "Duel"\nfirst_turn = "Jul I 40"\nlast_turn = "Jul I 40"\n'
        'sources = [{ name = "Home", side = "axis", hexes = ["0403"] }]\n'
        'victory = { objectives = [{ hex = "0404", points = 5 }] }',
        map='name = "Field"\nrows = [1, 6]\ncolumns = [1, 6]',
        forces=TWO_UNITS.replace(" }", ', nation = "ruritanian" }').replace("7-6", "20-6"),
    )
    game = play_game(scenario, 1)
    assert (game.turns, game.winner, game.points["axis"]) == (1, "axis", 6)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("charts", "[air]\nrepare = 2\nescape = 'x'", ["Did you mean repair?", "line 3"]),
        ("charts", "[combat]\nrows = [['DE']]", ["1 results for 13 columns"]),
        (
            "charts",
            "[weather]\nfog = { die = 1 }",
            ["“overland” is", "“arctic_overland” is", "“road” is"],
        ),
        ("map", "name = 'x'\nrows = [1]", ["a list of 2", "“columns” is missing"]),
        (
            "map",
            "name = 'x'\nrows = [1, 2]\ncolumns = [1, 3]\nterrain.wood = ['0303']\n"
            "hexsides.river = ['0101/0103']\nlines.road = [['0101', '0103']]",
            ["no hex “0303”", "Did you mean woods?", "no hexside", "not neighbours"],
        ),
        (
            "forces",
            "[[unit]]\nid = 'a'\nside = 'axis'\nnation = 'german'\ncounter = '2-6 Imf III'\n"
            "[[unit]]\nid = 'b'\nside = 'axis'\nnation = 'german'\ncounter = 'big'\nhex = '1219'",
            ["never comes into play", "Did you mean Inf?", "line 6 (unit b)"],
        ),
        (
            "forces",
            "unit = [{id = 'a', side = 'axis', nation = 'german', counter = '2-6 Inf III', "
            "hex = '1025'}]",
            ["closed to a (FH33C)", "no ground unit"],
        ),
        ("scenario", ON_HOLLAND + "forts = ['9999']\nlast_turn = 'June'", ["no hex", "May I 40"]),
        ("scenario", ON_HOLLAND + "options = ['x']\nclimate = 'Z'", ["no option", "weather zone"]),
        ("scenario", "rules = [", ["not valid TOML"]),
    ],
)
def test_every_fault_is_named_with_its_file(tmp_path, name, text, expected):
    found = [fault for fault in faults(load, tmp_path, **{name: text}) if f"{name}.toml" in fault]
    assert len(found) == len(expected), found
    for fault, words in zip(found, expected, strict=True):
        assert words in fault


def test_one_run_names_the_faults_of_shape_in_all_files_and_none_that_only_follows(tmp_path):
    found = faults(
        load,
        tmp_path,
        scenario=ON_HOLLAND + "last_trun = 'May II 40'",
        charts="[terrain]\nheath = { die = 'x' }",
        map="name = 'x'\nrows = [1]\ncolumns = [1, 3]\nterrain.heath = ['0101']",
        forces=TWO_UNITS.replace('side = "axis"', 'nation = "german"').replace(
            'side = "allied"', 'side = "allied", nation = "dutch"'
        ),
    )
    expected = ["a whole number", "a list of 2", "Did you mean last_turn?", "“side” is missing"]
    assert len(found) == len(expected), found
    assert all(words in fault for fault, words in zip(found, expected, strict=True))


def ask(text):
    return answer(read_hex_case((TWO_UNITS + text).encode(), "case.toml"))


def test_the_calculator_explains_itself_and_reports_a_miss():
    (found,) = ask(
        'map.rough = ["0404"]\n[[ask]]\nattack = "0404"\nby = ["a"]\nroll = 5\nexpect.odds = "4:1"'
    )
    assert found.values["result"] == "DR"
    assert {"7 against 2 is 3:1 (E9.3)", "-1 for rough (E9.4)"} <= set(found.steps)
    assert found.misses == ['odds is "3:1", but "4:1" was expected']


def test_the_calculators_other_questions():
    asks = ['stack = "0403"', 'size = "a"', 'zoc = "a"', 'supply = "d"', "victory = -1"]
    asks += [
        'move = "a"\npath = ["0402", "0403", "0404"]',
        'attack = "0404"\nby = ["a"]\namphibious = true',
    ]
    *plain, landing = ask(
        'map.sea = ["0402/0401", "0303"]\n' + "".join(f"[[ask]]\n{a}\n" for a in asks)
    )
    assert [each.values for each in plain] == [
        {"allowed": True},
        {"re": "3"},
        {"hexes": ["0304", "0402", "0404", "0503", "0504"]},
        {"supplied": False, "isolated": True},
        {"level": "Allied victory"},
        {"cost": "2", "allowed": False},
    ]
    assert (landing.values["attack"], landing.values["result"]) == ("7/4", None)


def test_a_bad_case_is_refused_with_its_places():
    found = faults(ask, 'map.ruff = []\n[[ask]]\nmove = "x"\npath = ["1010"]\n[[ask]]\nroll = 1')
    assert [fault.split(":")[0].split("(")[1] for fault in found] == [
        "map > ruff)",
        "ask 1 > move)",
        "ask 1 > path)",
        "ask 2)",
    ]
    assert "no enemy unit in 0101 (E9.1)" in faults(ask, '[[ask]]\nattack = "0101"\nby = ["a"]')[0]
