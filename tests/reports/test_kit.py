import json
import re
from io import BytesIO
from pathlib import Path
from random import Random

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from openpyxl import load_workbook

from campaign.fog import view_for
from campaign.kernel.refusal import Refusal
from campaign.units import ARMS, Strength
from reports.kit.files import as_json, kit_files, schema_file
from reports.kit.printed import build_list_pdf
from reports.kit.template import Template, bundled_templates, fill
from reports.kit.workbook import build_list_workbook
from scenarios.battlefield.field import Fieldwork
from scenarios.battlefield.generate import generate
from scenarios.battlefield.setup import field_setup
from scenarios.kit.describe import describe
from tests.campaign.test_properties import KONRAD, with_other_secrets
from tests.kits import described, first_day, units_of
from tests.play import random_steps
from tests.reports.papers import fighting, text_of

DOCS = Path(__file__).parents[2] / "docs"


def contents(view, sector, field=None, earlier=()):
    """A workbook holds the time of its making, so its cells stand for it."""
    setup = field_setup(view, sector, field)
    files = kit_files(view, setup, describe(view, setup, earlier))
    return files | {"build-list.xlsx": cells(files["build-list.xlsx"])}


def cells(content):
    return {s.title: list(s.values) for s in load_workbook(BytesIO(content), read_only=True)}


def with_other_fighters(state, enemy):
    def changed(unit):
        weak = unit.platoons and replace(unit.platoons, now=(1,) * len(unit.platoons.now))
        return replace(unit, strength=Strength(3), morale=2, dug_in=5, platoons=weak, rider=True)

    for sector, battle in state.battles.items():
        forces = tuple(
            replace(f, fighters=tuple(map(changed, f.fighters[1:])), attachments=())
            if f.side == enemy
            else f
            for f in battle.forces
        )
        state.battles[sector] = replace(battle, forces=forces)
    return state


@settings(max_examples=4)
@given(seed=st.integers(0, 10**6), side=st.sampled_from(["axis", "soviet"]))
def test_a_sides_kit_does_not_change_with_the_enemys_secrets(seed, side):
    setting, chance, enemy = KONRAD.setting, Random(seed), KONRAD.setting.enemy(side)
    states = (step.state for _, step in random_steps(KONRAD, seed) if step.state.open_battles())
    real = [next(states) for _ in range(chance.randint(1, 4))]
    other = [with_other_fighters(with_other_secrets(setting, s, side, chance), enemy) for s in real]
    sector = chance.choice(real[-1].open_battles()).sector
    field = generate(setting, sector)
    mined = replace(field, fieldworks=(Fieldwork("minefield", enemy, 20, 35),))

    def kit(audience, states, field):
        *past, view = (view_for(audience, setting, state) for state in states)
        return contents(view, sector, field, [b for v in past for b in v.battles.values()])

    assert kit(side, real, field) == kit(side, other, mined)
    assert view_for("gm", setting, real[-1]).battles != view_for("gm", setting, other[-1]).battles


@pytest.mark.parametrize("audience", ["gm", "soviet"])
def test_battle_json_follows_the_published_schema(audience):
    assert (DOCS / "battle.schema.json").read_bytes() == schema_file()
    jsonschema.validate(json.loads(as_json(described("C1", audience))), json.loads(schema_file()))


def test_platoons_add_up_and_stand_apart_on_land_in_their_zones():
    battle = described()
    taken = []
    for side in battle.sides:
        kinds = ("entry",) if side.role == "attacker" else ("FORW", "REAR")
        zones = [zone for zone in battle.zones if zone.kind in kinds]
        for unit in (unit for division in side.divisions for unit in division.units):
            sums = {arm: sum(p.sp for p in unit.platoons if p.arm == arm) for arm in ARMS}
            assert sums == unit.strength
            for p in unit.platoons:
                assert any(
                    z.west <= p.column <= z.east and z.north <= p.row <= z.south for z in zones
                )
                assert battle.field.hexes[p.row - 1][p.column - 1][0] not in (
                    "river",
                    "out of play",
                )
                taken += [(p.column, p.row)] * (p.arm != "transport")
    assert len(set(taken)) == len(taken) > 100
    assert len({objective.name for objective in battle.objectives}) == 3


def test_the_build_list_has_every_platoon_in_the_editors_order():
    battle = described()
    sheets = cells(build_list_workbook(battle))
    rows = sheets["Attacker"][1:] + sheets["Defender"][1:]
    assert [(row[1], row[4], row[7]) for row in rows] == [
        (unit.id, p.id, p.sp) for unit in units_of(battle) for p in unit.platoons
    ]
    text = text_of(build_list_pdf(view_for("gm", *first_day()), battle))
    asked = ["Date", "Turns", "Ground", "Visibility", "Objective 1", "the attacker", "the defender"]
    assert sorted(asked, key=text.index) == asked
    assert "PzKpfw V Panther 3 1a–1c: 3/5 each" in text


def test_a_regiment_with_no_platoons_is_listed_by_its_arms():
    files = contents(fighting().view("gm"), "C2")
    assert ("Gds217", "Infantry", 713) in [
        (row[1], row[5], row[7]) for row in files["build-list.xlsx"]["Defender"]
    ]
    unit = json.loads(files["battle.json"])["sides"][1]["divisions"][0]["units"][0]
    assert (unit["has_platoons"], sum(p["sp"] for p in unit["platoons"])) == (False, 713)


def written(source):
    return {file.name: file for file in fill(Template("mine", source), described())}


def test_a_template_chooses_its_files_encodings_and_line_ends():
    files = written(
        '{% call file("a.scn", "latin-1", line_ends="crlf") %}\nGyőr é Дон\n{% endcall %}\n'
        '{% call file(sector.id ~ ".txt", "utf-16") %}{{ battle.turns }}{% endcall %}'
    )
    assert (files["a.scn"].content, files["a.scn"].respelt) == (b"Gyor \xe9 Don\r\n", "őДно")
    assert files["C1.txt"].content == "20".encode("utf-16")
    assert written("{{ attacker.name }}\n")["mine.txt"].content == b"Axis\n"


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("{% for x in %}", "Expected an expression"),
        ("{{ turms }}", "'turms' is undefined"),
        ("{{ sector.nmae }}", "nothing here named 'nmae'"),
        ("{{ 1 // 0 }}", "by zero"),
        ("{{ sector.__class__.__name__ }}", "unsafe"),
        ('{% include "other" %}', "cannot include"),
        ('{% call file("../up.txt") %}{% endcall %}', "not a bare file name"),
        ('{% call file("nul") %}{% endcall %}', "not a bare file name"),
        ('{% call file("a", "hex") %}{% endcall %}', "no encoding"),
        ('stray\n{% call file("a") %}{% endcall %}', "outside every file"),
        ('{% for _ in range(99999) %}{{ "x" * 999 }}{% endfor %}', "limit of 5 MB"),
        ('{{ "x" * 2000000000 }}', "512 MB of memory"),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "without end"),
        ("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", "5 sec"),
        ('{{ fail("No id") }}', "No id"),
    ],
)
def test_a_fault_names_its_line(source, fault):
    with pytest.raises(Refusal, match=f"Template mine, line 3.*{re.escape(fault)}"):
        written("\n\n" + source)


def test_forum_gives_each_side_its_own_briefing_and_attaches_neither():
    attacker, defender = fill(bundled_templates()["forum"], described())
    assert (attacker.attach, defender.attach) == (False, False)
    assert b"Panther" in attacker.content
    assert b"Panther" not in defender.content


def test_lgeneral_keeps_its_signs_out_of_names_and_uses_the_gms_ids():
    battle = json.loads(as_json(described()))
    battle["campaign"] = "Blood & iron = war\n>"
    battle["sides"][0]["divisions"][0]["units"][0]["platoons"][0]["game_ids"] = {"lgeneral": "133"}
    (file,) = fill(bundled_templates()["lgeneral"], battle)
    lines = file.content.decode("latin-1").split("\n")
    assert (lines[0], lines.count("id=133")) == ("@", 1)
    assert lines[2].startswith("desc=Blood + iron - war >, ")
    assert next(line for line in lines if line.startswith("tiles=")).count("&") == 42 * 42 - 1
