"""What a side has to carry its units, what it has used, and what its plans will need."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from campaign.kernel.words import name_order
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.movement import rail_capacity, rail_capacity_left
from scenarios.europa.rules.shipping import place_of
from scenarios.europa.rules.ships import room_aboard
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.voyages import fleets, fleets_due


class Capacity(NamedTuple):
    """In REs. `kind` is "sea", "ship" or "rail"."""

    kind: str
    name: str
    whole: int
    left: Fraction


class Wave(NamedTuple):
    """The units in one place that are bound for one beach, and their size as cargo."""

    beach: str
    place: str
    units: list[Unit]
    load: Fraction


def capacities(game: Game) -> Iterator[Capacity]:
    """The phasing side's."""
    side, due = game.side, fleets_due(game)
    for nation, points in fleets(game, side).items():
        if points or game.state.ships_sunk.get(nation):
            left = Fraction(0) if due else max(Fraction(0), points - game.used(f"sea {nation}"))
            name = f"{nation.title()} transports" + f", from {due}" * bool(due)
            yield Capacity("sea", name, points, left)
    for ship in sorted(game.fleet(side), key=lambda ship: name_order(ship.name)):
        if ship.carries_cargo:
            yield Capacity("ship", ship.name, ship.capacity, room_aboard(game, ship))
    for nation in dict.fromkeys(depot.nation for depot in game.terms.depots):
        if whole := rail_capacity(game, side, nation):
            name = f"{nation.title()} railways" if nation else "Railways"
            yield Capacity("rail", name, whole, rail_capacity_left(game, nation))


def waves(game: Game, side: str) -> list[Wave]:
    """The landings that the side has planned, as far as this position shows them."""
    found: dict[tuple[str, str], list[Unit]] = {}
    for name, plan in game.state.plans.items():
        if (unit := game.state.units[name]).side == side and (place := place_of(game, unit)):
            found.setdefault((plan.hex, place), []).append(unit)
    planned = (Wave(*where, units, cargo_size(game, units)) for where, units in found.items())
    return sorted(planned, key=lambda wave: name_order(game.label(wave.beach)))
