"""Driving the command line in this process, on a small campaign."""

import io
import json

from click.testing import CliRunner
from pypdf import PdfReader

from gm_console.cli.root import konrad

SMALL = """
name = "Bridge at Tát"
day = 4
days = 6
seed = "tests"

[sides.axis]
supply = ["A1"]

[map]
rows = ["A A S S", "A A S S"]

[sectors]
C1 = { name = "Dunaalmás", points = 5 }
C2 = { name = "Tata", points = 10 }

[[dsu]]
id = "Wiking"
side = "axis"
sector = "B2"
rsus = [
  { id = "Pz5", type = "armour", armour = 44 },
  { id = "Germania", type = "motorized", infantry = 100, transport = 100, fatigue = 2 },
  { id = "Westland", type = "foot", infantry = 100 },
]

[[dsu]]
id = "Pape"
side = "axis"
sector = "B1"
rsus = [
  { id = "Pz10", type = "armour", armour = 30 },
  { id = "KG271", type = "foot", infantry = 60 },
]

[[dsu]]
id = "Guards"
side = "soviet"
sector = "C2"
rsus = [
  { id = "Gd217", type = "foot", infantry = 90 },
  { id = "Gd230", type = "foot", infantry = 90 },
]

[[dsu]]
id = "Latecomer"
side = "soviet"
sector = "D1"
arrives = 6
rsus = [{ id = "Late1", type = "foot", infantry = 77 }]

[[attachment]]
id = "Tiger503"
side = "axis"
armour = 13

[[attachment]]
id = "Katyusha"
side = "soviet"
guns = 24
"""
ATTACK = "DSU: Wiking\nPz5: MOB C2\nGermania: MOB C2\nWestland: RES\n"
HOLD = "DSU: Wiking\nPz5: DEF\nGermania: RES\nWestland: DEF REAR\n"
DEFEND = "DSU: Guards\nGd217: DEF\nGd230: RES\n"


class Console:
    """`console("status")` must succeed and gives the output; `console.refused(...)` must not."""

    def __init__(self, folder):
        self.folder = folder
        self.home = folder / "home"

    def run(self, *arguments, text=None):
        arguments = ["--home", str(self.home), *map(str, arguments)]
        return CliRunner().invoke(konrad, arguments, input=text, catch_exceptions=False)

    def __call__(self, *arguments, text=None):
        result = self.run(*arguments, text=text)
        assert result.exit_code == 0, result.output
        return result.stdout

    def refused(self, *arguments, text=None):
        result = self.run(*arguments, text=text)
        assert result.exit_code == 1, result.output
        return result.stderr

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def file(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def orders(self, text):
        return self("orders", "-", "--again", text=text)

    def points(self, *arguments):
        return {row["player"]: row["points"] for row in self.json("ladder", *arguments)["players"]}


def pdf_text(content):
    pages = PdfReader(io.BytesIO(content)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())
