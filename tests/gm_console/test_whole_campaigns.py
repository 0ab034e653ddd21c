from random import Random

import pytest

from campaign.kernel.events import GM
from forms.clean_text import orders_text
from gm_console.desk.campaign import reports
from gm_console.desk.campaign.status import status
from gm_console.desk.core.actors import Actor
from gm_console.desk.home import open_home
from scenarios.random_play import random_orders
from tests.console import SMALL, pdf_text
from tests.play import random_result


def hand_in(console, chance):
    """Random orders or results, by the commands alone; the home is only read."""
    home = open_home(console.home)
    view = status(home, Actor(GM)).view
    home.close()
    if view.phase == "orders":
        drafts = [
            random_orders(view, dsu, chance) for dsu in view.dsus.values() if dsu.takes_orders
        ]
        notes = [f"Notes: {'Night attack.' * d.night} {'SMO.' * d.smo}\n" for d in drafts]
        if drafts:
            console.orders(
                "".join(orders_text(d) + note for d, note in zip(drafts, notes, strict=True))
            )
    for battle in view.battles.values():
        if not battle.settled:
            result = random_result(battle, chance)
            losses = [
                f"--loss={unit}.infantry={lost.infantry}" for unit, lost in result.losses.items()
            ]
            console("result", battle.sector, result.outcome, *losses)


def test_twelve_days_by_the_commands(console):
    console("new", "konrad-1945")
    console("seat", "Ann", "--dsu", "Wiking")
    console("seat", "Di", "--side", "soviet")
    chance = Random(1)
    while (record := console.json("status"))["phase"] != "over":
        hand_in(console, chance)
        console("advance")
    assert record["day"] == 12
    assert record["winner"] in ("axis", "soviet", "draw")
    assert console.points()["Di"] == (120 if record["winner"] == "soviet" else 60)
    console("reports", "-o", console.folder)
    assert "Wiking" in pdf_text((console.folder / "public/history.pdf").read_bytes())
    assert "history is whole" in console("verify")
    assert "match their keys" in console("verify", console.folder / "axis/dice.json")


@pytest.mark.parametrize("seed", range(6))
def test_undo_and_redo_give_the_same_states(console, seed):
    console("new", console.file("small.toml", SMALL.replace("tests", str(seed))))
    console("seat", "Ann", "--dsu", "Wiking")
    chance, records = Random(seed), []
    while not records or records[-1]["phase"] != "over":
        hand_in(console, chance)
        records.append(console.json("status"))
        if records[-1]["phase"] != "over":
            console("advance")
    back = chance.randrange(len(records) - 1)
    console("undo", "--to", back + 1, "--why", "Again")
    for record in records[back:-1]:
        assert console.json("status") == record
        console("advance")
    assert console.json("status") == records[-1]
    console("verify")


def test_the_demonstration(console):
    folder = console.folder / "shown"
    console("demo", "-o", folder)
    home = open_home(folder / "demo-home")
    days = reports.all_days(home, Actor(GM))
    home.close()
    kinds = {event.kind for day in days[:4] for event in day.events}
    assert {"initiative", "strategic move", "fatigue", "air strike"} <= kinds
    assert any(battle.time == "night" for day in days for battle in day.battles.values())
    assert {path.suffix for path in folder.glob("ladder.*")} == {".csv", ".xlsx", ".pdf", ".json"}
    assert {path.suffix for path in folder.glob("forms/*/*")} == {".csv", ".xlsx", ".txt"}
    for day in range(1, 5):
        assert len(list(folder.glob(f"*/day-0{day}-*.pdf"))) >= 4
    for view in days[:4]:
        for sector in view.battles:
            kit = {path.name for path in folder.glob(f"kits/day-0{view.day}-kit-{sector}-gm/*")}
            assert {"build-list.pdf", "battle.json", f"Day{view.day}-{sector}"} <= kit
    text = pdf_text((folder / "gm/day-01-report.pdf").read_bytes())
    assert [
        word for word in ("Tát", "Székesfehérvár", "Győr", "Толбухин") if word not in text
    ] == []
