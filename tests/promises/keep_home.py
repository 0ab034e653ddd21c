"""`python -m tests.promises.keep_home` stores a home of this release, for all later ones to open.

Run it for a release that changes the schema or a format. Never change or remove one that is kept.
"""

import json
import tempfile
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tests.console import ATTACK, DEFEND, HOLD, SMALL, Console
from tests.pictures import picture

HOMES = Path(__file__).with_name("homes")
QUESTIONS = (
    "--campaign small status",
    "--campaign small ladder",
    "--campaign small hex --battle C2 status",
    "--campaign holland hex status",
    "--campaign north hex status",
    "tournament ladder",
    "--campaign desert status",
    "--campaign desert forces",
    "--campaign desert field B2",
    "--campaign desert room afrika",
    "--campaign company battle",
    "--campaign company hex --battle C2 status",
)


def fill(console):
    """A campaign in mid-day with a battle on its map, two hex games in mid-turn, a tournament."""
    console("new", console.file("small.toml", SMALL))
    console("seat", "Sample Ann", "--dsu", "Wiking", "--email", "ann@example.org")
    console("seat", "Sample Di", "--dsu", "Guards")
    console("advance", "--roll", "weather=1")
    console.orders(ATTACK + DEFEND)
    console("advance")
    console("result", "C2", "minor loss", "--loss", "Germania.infantry=9")
    console("advance")
    console("ladder", "-o", console.folder / "ladder.csv")
    console.orders(HOLD)
    console("advance", "--force")
    console("undo", "--why", "A sample")
    console.orders("Pz5: MOB C2\nWestland: MOB C2\nGermania: RES\n" + DEFEND)
    console("advance")
    console("battle", "C2", "--by", "hex")
    console("hex", "--battle", "C2", "advance")
    for game, title, turn in (
        ("holland", "fortress-holland", "instruct advance: ask\nattack 1121 with 9pz, de254"),
        ("north", "weseruebung", "plan landing of r307 at Bergen\nland r307"),
    ):
        console("hex", "new", title, "--id", game, "--seed", "kept", "--option", "commandos")
        for command in (("seat", "Sample Ann", "--side", "axis"), ("advance",), ("advance",)):
            console("--campaign", game, "hex", *command)
        console("--campaign", game, "hex", "orders", "-", "--side", "axis", text=turn)
    console("tournament", "new", "Sample Cup")
    console("tournament", "add", "small", "holland")
    console("tournament", "enter", "Sample Ann", "Sample Di", "Sample Bo")
    console("tournament", "pair", "training", "--start")
    console("tournament", "adjust", "Sample Bo", 5, "--why", "A sample")
    fill_a_revised_campaign(console)
    fill_a_full_battle(console)


def fill_a_revised_campaign(console):
    """Platoons, a revision, a repainted battlefield, a template, a map's picture and posts."""
    desert, red = ("--campaign", "desert"), console.folder / "red.png"
    red.write_bytes(picture(size=(600, 400)))
    console("new", "crusader-1941", "--id", "desert")
    console(*desert, "advance")
    console(*desert, "revise", "--add-days", 1, "--objective", "B2=15", "--why", "A sample")
    console(*desert, "field", "B2", "--paint", "woods=3,3 4,3")
    console(*desert, "template", "add", "forum")
    console(*desert, "map", red)
    console(*desert, "room", "afrika", "Who takes **B2**?", "--picture", red)
    console(*desert, "news", "A sample")


def fill_a_full_battle(console):
    company = ("--campaign", "company")
    console("new", console.folder / "small.toml", "--id", "company")
    console(*company, "seat", "Sample Ann", "--dsu", "Wiking")
    console(*company, "settings", "battles=hex", "battle_size=full")
    console(*company, "advance", "--roll", "weather=1")
    console(*company, "orders", "-", text=ATTACK + DEFEND)
    console(*company, "advance")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        console = Console(Path(scratch))
        fill(console)
        answers = {question: console.json(*question.split()) for question in QUESTIONS}
        links = console.json("--campaign", "small", "links")["seats"]
        console("backup", console.folder / "whole.konrad")
        with ZipFile(HOMES / f"{version('konrad-gm')}.zip", "x", ZIP_DEFLATED) as kept:
            kept.writestr("expected.json", json.dumps({"answers": answers, "links": links}))
            for file in (console.folder / "whole.konrad", *console.home.rglob("*")):
                kept.write(file, file.relative_to(scratch))
