"""E26.1, E26.3a: naval transport points, the ports that they use, and interdiction."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from campaign.kernel.refusal import refuse
from scenarios.europa.model.basics import NOTHING, Side, date_number, enemy, exact
from scenarios.europa.model.charts import climb
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import eliminate
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.mines import meets_danger, strikes_mine
from scenarios.europa.rules.scoring import award
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.supply_lines import port_capacity
from scenarios.europa.rules.waters import approaches, has_way, rings


class Voyage(NamedTuple):
    """Its ends are hexes or boxes, and one that is empty is left out of account. `load` is in REs
    of transport: the units' first, and then the supplies'."""

    origin: str
    to: str
    load: Fraction
    units: Sequence[Unit] = ()
    supplies: int = 0
    landing: bool = False

    @property
    def ports(self) -> list[str]:
        return [place for place in (self.origin, "" if self.landing else self.to) if place]


class VoyageOutcome(NamedTuple):
    """The units that drowned, the supplies that arrived, and the NTPs that were sunk."""

    lost: list[Unit]
    supplies: int
    sunk: int


def fleets(game: Game, side: Side) -> dict[str, int]:
    """The NTPs still afloat, by nation. Those of no nation go by the side's name."""
    listed = {fleet.nation: fleet.points for fleet in game.terms.sea.fleets if fleet.side == side}
    if not listed and side in game.terms.shipping:
        listed = {side: game.terms.shipping[side].points}
    return {name: points - game.state.ships_sunk.get(name, 0) for name, points in listed.items()}


def fleets_due(game: Game) -> str:
    """The date for which the side's NTPs still wait, if any. They then miss the special turns."""
    shipping, turn = game.terms.shipping.get(game.side), game.turn
    since = (shipping and shipping.since) or ""
    return since if since and (turn.special or date_number(turn.date) < date_number(since)) else ""


@rule
def fleets_for(game: Game, voyage: Voyage) -> dict[str, int]:
    """The NTPs that may make this voyage."""
    return {} if fleets_due(game) else fleets(game, game.side)


def points_left(game: Game, voyage: Voyage) -> dict[str, Fraction]:
    usable = fleets_for(game, voyage).items()
    return {name: max(NOTHING, points - game.used(f"sea {name}")) for name, points in usable}


def port_room(game: Game, at: str) -> Fraction:
    return port_capacity(game, game.side, at) - game.used(f"port {at}")


def check_port(game: Game, place: str, load: Fraction) -> None:
    if box := game.boxes.get(place):
        if not box.port or box.side != game.side:
            raise refuse(f"{place} is not a friendly port", "E26.1")
        return
    game.check_hex(place)
    if place not in game.map.ports or not game.is_friendly(game.side, place):
        raise refuse(f"{game.map.label(place)} is not a friendly port", "E26.1")
    if load > (room := port_room(game, place)):
        text = f"The port of {game.map.label(place)} can handle {room} RE more, not {load}"
        raise refuse(text, "E26.1")


def check_way(game: Game, origin: str, to: str, number: str) -> None:
    if not has_way(game, origin, to):
        text = f"There is no way by sea from {game.label(origin)} to {game.label(to)}"
        raise refuse(text, number)


def check_passage(game: Game, voyage: Voyage) -> Voyage:
    if voyage.load > (left := sum(points_left(game, voyage).values())):
        text = f"The voyage needs {voyage.load} RE of naval transport, and {left} is left"
        raise refuse(text, "E26.1")
    for place in voyage.ports:
        check_port(game, place, voyage.load)
    if voyage.origin and voyage.to and game.terms.sea.zones:
        check_way(game, voyage.origin, voyage.to, "E26.1")
    return voyage


def plan_voyage(game: Game, origin: str, to: str, load: Fraction | int) -> Voyage:
    """For cargo that is neither units nor supplies."""
    return check_passage(game, Voyage(origin, to, Fraction(load)))


@rule
def book(game: Game, voyage: Voyage) -> list[tuple[str, Fraction]]:
    """Gives the nation and the load of each NTP that sails. The ships lie in their ports, and can
    be bombed there, until the side's next turn."""
    holds, wanted = [], voyage.load
    for nation, left in points_left(game, voyage).items():
        while taken := min(wanted, left, Fraction(1)):
            holds.append((nation, taken))
            game.use(f"sea {nation}", taken)
            wanted, left = wanted - taken, left - taken
    for at in voyage.ports:
        if at not in game.boxes:
            game.use(f"port {at}", voyage.load)
            if at not in game.state.ships_in:
                game.state.ships_in.append(at)
    return holds


def make_voyage(game: Game, voyage: Voyage) -> VoyageOutcome:
    """Cargo fills the NTPs in order, and a unit is lost if any part of it is."""
    wrecks, start = [], NOTHING
    for count, (nation, taken) in enumerate(book(game, voyage), 1):
        if _is_harmed(game, voyage, f"NTP {count} for {game.label(voyage.to)}"):
            wrecks.append((start, start + taken))
            lose_transport(game, game.side, nation, voyage.to)
            # It is gone from the fleet, so it must not count as used as well.
            game.use(f"sea {nation}", -taken)
        start += taken
    spans = list(_stowage(game, voyage))
    wet = [any(low < end and begin < high for low, high in wrecks) for begin, end in spans]
    lost = [unit for unit, drowned in zip(voyage.units, wet, strict=False) if drowned]
    for unit in lost:
        eliminate(game, unit, "at sea", "E26.3a")
    if spoilt := sum(wet[len(voyage.units) :]):
        game.tell("loss", "E26.3a", f"{spoilt} RE of supplies are lost at sea", at=voyage.to)
    return VoyageOutcome(lost, voyage.supplies - spoilt, len(wrecks))


@rule
def lose_transport(game: Game, side: Side, nation: str, at: str) -> None:
    game.state.ships_sunk[nation] = game.state.ships_sunk.get(nation, 0) + 1
    whose = "" if nation == side else f"{nation.title()} "
    game.tell("loss", "E26.1", f"A {whose}naval transport point is sunk", at=at)
    award(game, enemy(side), exact(game.terms.sea.loss.get("NTP", "0")), "sinking an NTP", "E26.1")


@rule
def damage_number(game: Game, side: Side, origin: str, to: str) -> int | None:
    """The least two dice on which interdiction harms a vessel; none where there is none."""
    if to not in game.board.number or to in game.terms.sea.safe_ports:
        return None
    for zone in game.terms.sea.zones:
        water = _zone_mask(game, zone.name, zone.hexes)
        if game.board.holds(water, to):
            return climb(zone.interdiction.get(side, ()), _hexes_crossed(game, water, origin, to))
    return None


def is_interdicted(game: Game, origin: str, to: str, vessel: str, label: str) -> bool:
    if (needed := damage_number(game, game.side, origin, to)) is None:
        return False
    rolls = game.roll_two(f"interdiction {label}")
    total = sum(roll.value for roll in rolls)
    fate = "is hit" if total >= needed else "gets through"
    text = f"{vessel} rolls {total} against interdiction, which harms on {needed}, and {fate}"
    game.tell("interdiction", "E26.3a", text, *rolls, at=to)
    return total >= needed


def _is_harmed(game: Game, voyage: Voyage, vessel: str) -> bool:
    to = voyage.to
    return (
        is_interdicted(game, voyage.origin, to, vessel, to)
        or meets_danger(game, game.side, to, vessel, to)
        or strikes_mine(game, game.side, to, vessel, to)
    )


def _stowage(game: Game, voyage: Voyage) -> Iterator[tuple[Fraction, Fraction]]:
    """Where each unit, and then each RE of supplies, begins and ends in the load."""
    sizes = [cargo_size(game, [unit]) for unit in voyage.units]
    if voyage.supplies:
        sizes += [(voyage.load - sum(sizes)) / voyage.supplies] * voyage.supplies
    start = NOTHING
    for size in sizes:
        yield start, start + size
        start += size


def _zone_mask(game: Game, name: str, areas: Sequence[str]) -> int:
    return game.board.table(("sea zone", name), lambda: game.board.mask(game.map.hexes_of(areas)))


def _hexes_crossed(game: Game, zone: int, origin: str, to: str) -> int:
    """Ships keep out of the zone of their destination for as long as they can."""
    start = approaches(game, origin) if origin else 0
    if origin in game.boxes or not start & zone:
        start |= ~zone
    for count, ring in enumerate(rings(game, to)):
        if found := ring & start:
            # Coming from off the map, they cross the hex at its edge as well.
            return count + (origin in game.boxes and not found & ~zone)
    return 0
