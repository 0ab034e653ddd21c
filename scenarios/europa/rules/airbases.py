"""E17, E23: airbases, and the air units on them.

A base is a hex, a holding box or a carrier's id. Floatplanes use a hex's port, and not its airbase.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from campaign.kernel.events import PUBLIC
from campaign.kernel.refusal import Fault, refuse
from scenarios.europa.model.basics import Side
from scenarios.europa.model.board import spread
from scenarios.europa.model.units import AirUnit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import destroy_aircraft
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import box_witnesses

OUT_OF_REACH = 9_999


@rule
def airbase_size(game: Game, at: str) -> int:
    """Its capacity when undamaged; 0 where there is no airbase."""
    capacity, place = game.charts.air.capacity, game.map.place_at.get(at)
    has_field = at in game.terms.airfields or at in game.state.built_airfields
    return (capacity[place.kind] if place else 0) + (capacity["airfield"] if has_field else 0)


def airbase_capacity(game: Game, base: str, air: AirUnit | None = None) -> int:
    """What hits have left of it, for that kind of air unit."""
    if ship := game.state.ships.get(base):
        return max(0, ship.capacity - ship.deck_hits) if ship.kind == "carrier" else 0
    if box := game.boxes.get(base):
        return box.airbase
    if base not in game.board.number:
        return 0
    if air and air.is_floatplane:
        return max(0, game.map.ports.get(base, 0) - game.state.hits.get(f"port {base}", 0))
    return max(0, airbase_size(game, base) - game.state.hits.get(f"airbase {base}", 0))


def airbases(game: Game, side: Side) -> list[str]:
    """Those in hexes."""
    sites = {*game.map.place_at, *game.terms.airfields, *game.state.built_airfields}
    usable = (at for at in sites if game.owns(side, at) and at not in game.board.barred[side])
    return sorted(at for at in usable if airbase_size(game, at))


@rule
def bases_for(game: Game, air: AirUnit) -> list[str]:
    """Every base of its side that is of a kind that it can use."""
    side = air.side
    found = airbases(game, side)
    if air.is_floatplane:
        ports = game.map.ports.keys() - game.board.barred[side].keys()
        found = sorted(at for at in ports if game.owns(side, at))
    if "C" in air.counter.codes:
        found += [ship.id for ship in game.fleet(side) if ship.kind == "carrier"]
    return found + [box.name for box in game.boxes.values() if box.side == side and box.airbase]


def based_at(game: Game, base: str) -> list[AirUnit]:
    return [air for air in game.state.air.values() if air.base == base]


def is_aloft(game: Game, air: AirUnit) -> bool:
    """On a mission, or up to intercept the raids that are being flown."""
    intercepting = air.flown and air.side != game.side and game.state.phase == "air"
    return intercepting or any(air.id in mission.air for mission in game.state.missions)


def parked_at(game: Game, base: str) -> list[AirUnit]:
    return [air for air in based_at(game, base) if not is_aloft(game, air)]


def free_places(game: Game, base: str, air: AirUnit | None = None) -> int:
    """Room for more air units of that kind, counting those that are on their way."""
    missions = (m for m in game.state.missions if m.kind == "transfer")
    coming = (game.state.air[name] for m in missions if (m.base or m.hex) == base for name in m.air)
    rivals = [*based_at(game, base), *coming]
    room = airbase_capacity(game, base, air)
    if ship := game.state.ships.get(base):
        # A damaged deck still has room for all, so long as it can be landed on (E26.3b).
        room = room and ship.capacity
    elif base not in game.boxes:
        rivals = [other for other in rivals if other.is_floatplane == _floats(air)]
    return room - len(rivals)


def check_base(game: Game, flight: Sequence[AirUnit], base: str) -> None:
    """Whether these air units may come to stay there."""
    label, is_ship = game.label(base), base in game.state.ships
    for air in flight:
        number = "E26.3b" if is_ship else "E17.1" if air.is_floatplane else "E17"
        if base not in bases_for(game, air):
            raise refuse(f"{label} is not a friendly base of a kind that {air} can use", number)
        if free_places(game, base, air) < sum(_floats(other) == _floats(air) for other in flight):
            raise refuse(f"There is too little room for {air} at {label}", number)


@rule
def station(game: Game, air: AirUnit, base: str) -> None:
    if ship := game.state.ships.get(base):
        game.change(air, hex=ship.hex, status="on map" if ship.hex else "off map", aboard=base)
    elif base in game.boxes:
        game.change(air, hex="", status="off map", box=base)
    else:
        game.change(air, hex=base, status="on map")


def range_to(game: Game, air: AirUnit, place: str) -> int:
    """The hexes between its base and a hex, a box or a carrier."""
    if place == air.base:
        return 0
    ours, theirs = _gates(game, air.base), _gates(game, place)
    spans = (near + game.distance(a, b) + far for a, near in ours for b, far in theirs)
    return min(spans, default=OUT_OF_REACH)


def range_times(game: Game, mission: str) -> int:
    """How many times its range a unit may fly on a mission that its owner orders."""
    is_bombing = mission.startswith("bomb") or mission in ("ground support", "harassment")
    return game.charts.air.extended_range if is_bombing else 1


def hexes_in_range(game: Game, air: AirUnit, times: int = 1) -> frozenset[str]:
    """Those within so many times its range of its base, and that are open to its side."""
    board, reached = game.board, 0
    links = board.table(
        "flight", lambda: board.links((a, b) for a in board.number for b in board.around(a))
    )
    gates = _gates(game, air.base)
    for flown in range(air.counter.range * times + 1):
        reached |= spread(reached, links) | board.mask(at for at, far in gates if far == flown)
    return board.hexes(reached).difference(board.barred[air.side])


def hex_toward(game: Game, air: AirUnit, place: str) -> str:
    """The last hex of the map on the way to a base."""
    start = _gates(game, air.base)[0][0]
    return min(_gates(game, place), key=lambda gate: game.distance(start, gate[0]) + gate[1])[0]


def take_offs_left(game: Game, air: AirUnit) -> int:
    """At its base."""
    return airbase_capacity(game, air.base, air) - int(game.used(runway(air)))


def runway(air: AirUnit) -> str:
    """Air units with the same runway share its take-offs."""
    return f"{'water ' if air.is_floatplane and air.hex else ''}take-offs {air.base}"


@rule
def grounding(game: Game, air: AirUnit) -> Fault | None:
    """Why it can do nothing at all, not even escape."""
    if air.aboard and not air.hex:
        return Fault(f"{air} can do nothing while its carrier is off the map", "E26.3b")
    return None


@rule
def mission_fault(game: Game, air: AirUnit, mission: str, at: str) -> Fault | None:
    """Why it may not fly this mission. "interception" and "naval patrol" are asked about too."""
    if air.is_floatplane and mission == "drop":
        return Fault(f"{air} is a floatplane, so it cannot make a drop", "E17.1")
    return None


def is_ready(game: Game, air: AirUnit) -> bool:
    fit = air.operative and not air.flown and bool(air.base)
    return fit and take_offs_left(game, air) > 0 and not grounding(game, air)


def can_fly(game: Game, air: AirUnit, mission: str, at: str) -> bool:
    """Whether it could take off now for a hex. Interceptors have half their range."""
    return (
        is_ready(game, air)
        and range_to(game, air, at) * (2 if mission == "interception" else 1) <= air.counter.range
        and at not in game.board.barred[air.side]
        and not mission_fault(game, air, mission, at)
    )


def those_that_can_fly(
    game: Game, flight: Sequence[AirUnit], mission: str, at: str
) -> list[AirUnit]:
    """As many as their bases have take-offs for."""
    able: list[AirUnit] = []
    for air in flight:
        ahead = sum(runway(other) == runway(air) for other in able)
        if can_fly(game, air, mission, at) and take_offs_left(game, air) > ahead:
            able.append(air)
    return able


def take_off_from_base(game: Game, air: AirUnit) -> None:
    game.use(runway(air), 1)
    game.change(air, flown=True)


def recall(game: Game, air: AirUnit) -> None:
    """Take an air unit out of whatever mission it is on."""
    game.state.missions = [
        replace(mission, air=tuple(name for name in mission.air if name != air.id))
        for mission in game.state.missions
        if mission.air != (air.id,)
    ]


@rule
def repair_roll_needed(game: Game, air: AirUnit) -> int:
    """It is repaired on this roll or less."""
    return game.charts.air.repair


@rule
def repair_aircraft(game: Game) -> None:
    for air in game.air_force(game.side):
        if not air.operative and (air.hex or air.aboard or air.box in game.boxes):
            roll, needed = game.roll(f"repair {air.id}"), repair_roll_needed(game, air)
            mended = game.change(air, operative=roll.value <= needed).operative
            text = f"{air} is {'' if mended else 'not '}repaired: {roll}, needing {needed} or less"
            seen_by = box_witnesses(game, air.side) if not air.hex else (PUBLIC,)
            game.tell("repair", "E23", text, roll, at=air.hex, unit=air.id, seen_by=seen_by)


def flee_airbase(game: Game, at: str) -> None:
    """The hex has just changed hands."""
    for air in based_at(game, at):
        recall(game, air)
        reach = air.counter.range * game.charts.air.transfer_range
        havens = [
            base
            for base in bases_for(game, air)
            if range_to(game, air, base) <= reach and free_places(game, base, air) > 0
        ]
        if air.operative and havens and not grounding(game, air):
            roll = game.roll(f"escape {air.id}")
            game.tell("escape", "E23", f"{air} tries to escape: {roll}", roll, at=at, unit=air.id)
            if roll.value <= game.charts.air.escape:
                haven = min(havens, key=lambda base: range_to(game, air, base))
                station(game, air, haven)
                text = f"{air} escapes to {game.label(haven)}"
                game.tell("escape", "E23", text, at=haven, unit=air.id)
                continue
        destroy_aircraft(game, air, "with its airbase", "E23")


def divert(game: Game, carrier: str) -> None:
    """Nothing can land on this carrier now, so its units in the air need another base in range."""
    for air in (air for air in based_at(game, carrier) if is_aloft(game, air)):
        at = next((m.hex for m in game.state.missions if air.id in m.air), air.hex)
        aloft = replace(air, hex=at, aboard="")
        spans = {base: range_to(game, aloft, base) for base in bases_for(game, air)}
        near = (base for base, span in spans.items() if span <= air.counter.range)
        if havens := [b for b in near if b != carrier and free_places(game, b, air) > 0]:
            station(game, air, haven := min(havens, key=spans.__getitem__))
            text = f"{air} cannot land on {game.label(carrier)}, and will go to {game.label(haven)}"
            game.tell("escape", "E26.3b", text, at=haven, unit=air.id)
        else:
            recall(game, air)
            destroy_aircraft(game, air, "at sea, with nowhere to land", "E26.3b")


def _floats(air: AirUnit | None) -> bool:
    return air is not None and air.is_floatplane


def _gates(game: Game, place: str) -> list[tuple[str, int]]:
    """The hexes by which a place is reached, each with how far beyond it the place lies."""
    if ship := game.state.ships.get(place):
        return [(ship.hex, 0)] if ship.hex else []
    if box := game.boxes.get(place):
        return list(box.distances.items())
    return [(place, 0)] if place in game.board.number else []
