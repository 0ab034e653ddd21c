"""A small coast for the tests of the sea.

Rows 1 to 3 are sea, and Britain lies beyond column 9. A fjord runs from 0405 to the port at 0605.
"""

from msgspec.structs import replace

from scenarios.europa.model.ships import Ship
from tests.scenarios.europa.sandbox import Sandbox, sandbox, town

SHORE = {
    "terrain": {"sea": [f"0{row}0{column}" for row in (1, 2, 3) for column in range(1, 10)]},
    "named_hexsides": {"waterways": ["0405/0505", "0505/0605"]},
    "place": [
        town("0401", port=10),
        town("0403", "point", port=2),
        town("0409", port=10),
        town("0605", port=5),
        town("0808"),
    ],
}
BRITAIN = {"name": "Britain", "side": "allied", "port": True, "edge": ["0109", "0209", "0309"]}
LONDON = {"name": "London", "side": "allied", "airbase": 2, "distances": {"0109": 10}}
IN_BRITAIN = {"status": "off map", "box": "Britain"}
SIDES = {"axis": "german", "allied": "british"}


def ship(name, kind, at="", side="allied", strength=4, **ratings):
    where = {"hex": at} if at else IN_BRITAIN
    return Ship(name, name, side, SIDES[side], kind, strength, **ratings, **where)


def aboard(name, at=""):
    return {"aboard": name, "status": "on map" if at else "off map"}


def harbour(*pieces, turn="axis", phase="movement", held=(), points=6, **sea):
    """`held` are the Allies' hexes, and the other keywords go in the scenario's [sea] table."""
    setting = {key: sea.pop(key) for key in ("weather", "schedule", "antiaircraft") if key in sea}
    fleet = tuple(piece for piece in pieces if isinstance(piece, Ship))
    shipping = {side: {"points": points, "landings": True} for side in SIDES}
    sea = {"boxes": [BRITAIN, LONDON]} | sea
    first = sandbox(*pieces, ground=SHORE, shipping=shipping, sea=sea, **setting)
    box = Sandbox(replace(first.scenario, ships=fleet))
    box.state.weather = first.state.weather
    box.state.owners |= dict.fromkeys(held, "allied")
    return box.jump(3 if turn == "axis" else 4, phase)
