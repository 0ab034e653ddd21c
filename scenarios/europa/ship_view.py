"""A ship, as pages and papers show it."""

from msgspec import Struct

from campaign.kernel.words import counted
from scenarios.europa.model.basics import Side
from scenarios.europa.model.ships import Ship, ShipKind
from scenarios.europa.model.units import AirUnit, Status, Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import unseen


class ShipView(Struct, frozen=True):
    """`cargo` has the ids of the ground and air units aboard. `capacity` and `gunnery` are what
    its hits have left."""

    id: str
    name: str
    side: Side
    nation: str
    kind: ShipKind
    counter: str
    hex: str
    box: str
    status: Status
    strength: int
    hits: int
    capacity: int
    aa: int
    gunnery: int
    cargo: tuple[str, ...]
    supplies: int
    marks: tuple[str, ...]
    arrives: str


def ship_view(game: Game, ship: Ship) -> ShipView:
    pieces: list[Unit | AirUnit] = [*game.state.units.values(), *game.state.air.values()]
    posting, hidden = game.scenario.schedule.get(ship.id), unseen(game)
    marks = {
        counted(ship.hits, "hit"): ship.hits,
        f"firing on {ship.target}": ship.target,
        "out of shells": ship.spent and not ship.target,
    }
    return ShipView(
        id=ship.id,
        name=ship.name,
        side=ship.side,
        nation=ship.nation,
        kind=ship.kind,
        counter=ship.counter,
        hex=ship.hex,
        box=ship.box,
        status=ship.status,
        strength=ship.strength,
        hits=ship.hits,
        capacity=max(0, ship.capacity - ship.deck_hits),
        aa=ship.aa,
        gunnery=ship.firepower,
        cargo=tuple(p.id for p in pieces if p.aboard == ship.id and p.id not in hidden),
        supplies=ship.supplies,
        marks=tuple(mark for mark, holds in marks.items() if holds),
        arrives=posting.arrives if posting else "",
    )
