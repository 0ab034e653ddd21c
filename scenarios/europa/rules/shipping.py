"""E26.3b, E26.3d: moving ships, and loading and unloading them."""

from collections.abc import Sequence
from fractions import Fraction

from campaign.kernel.events import PUBLIC
from campaign.kernel.refusal import Fault, Refusal, refuse
from campaign.kernel.words import listing
from scenarios.europa.commands import Embark, Unload
from scenarios.europa.model.basics import exact
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.state import Task
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.agenda import Step
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.boxes import enter_box, leave_box
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import box_witnesses
from scenarios.europa.rules.mines import meets_danger, strikes_mine
from scenarios.europa.rules.movement import check_free
from scenarios.europa.rules.naval_combat import engage, naval_patrol
from scenarios.europa.rules.ownership import walk
from scenarios.europa.rules.routes import mps_left
from scenarios.europa.rules.ships import berth, damage_ship, passengers, room_aboard, ships_at
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.stacking import has_room
from scenarios.europa.rules.supply import deliver_supplies
from scenarios.europa.rules.voyages import check_port, check_way, is_interdicted, port_room


def port_mps(game: Game, unit: Unit) -> int:
    return game.charts.sea.mp * (2 if unit.has("c/m") else 1)


def place_of(game: Game, unit: Unit) -> str:
    """The hex or box that it is in, or that its ship is in."""
    return game.state.ships[unit.aboard].place if unit.aboard else unit.hex or unit.box


def supply_load(game: Game, supplies: int) -> Fraction:
    return Fraction(supplies, game.charts.sea.supplies_per_re)


@rule
def sailing_fault(game: Game, unit: Unit) -> Fault | None:
    """Why a title never lets this unit go by sea."""
    return None


@rule
def shore_fault(game: Game, unit: Unit, port: str) -> Fault | None:
    """Why a title does not let this unit go ashore in that port."""
    return None


def check_embarking(game: Game, units: Sequence[Unit]) -> None:
    check_free(game, units, "sea")
    for unit in units:
        if fault := sailing_fault(game, unit):
            raise Refusal(fault)
        if place_of(game, unit) != place_of(game, units[0]):
            raise refuse("Units that sail together must start in one place", "E26.1")
        if not unit.aboard and mps_left(game, unit) < port_mps(game, unit):
            raise refuse(f"{unit} needs {port_mps(game, unit)} MP to go by sea", "E26.1")


def has_steamed(game: Game, ship: Ship) -> bool:
    return bool(game.used(_voyage_of(game, ship)))


def _voyage_of(game: Game, ship: Ship) -> str:
    """Any voyage before the exploitation phase is the movement phase's one."""
    phase = "exploitation" if game.state.phase == "exploitation" else "movement"
    return f"steamed {phase} {ship.id}"


@rule
def check_steaming(game: Game, ships: Sequence[Ship], to: str) -> None:
    if box := game.boxes.get(to):
        check_port(game, box.name, Fraction(0))
    else:
        game.check_hex(to)
    if number := game.board.barred[game.side].get(to):
        raise refuse(f"{game.label(to)} is closed to this side's ships", number)
    for ship in ships:
        number = "E26.3b" if ship.kind == "carrier" else "E26.3d"
        if ship.kind == "carrier" and game.state.phase != "movement":
            raise refuse(f"{ship} is a carrier, and moves only in the movement phase", number)
        if has_steamed(game, ship):
            raise refuse(f"{ship} has already moved in this phase", number)
        if ship.place == to:
            raise refuse(f"{ship} is already at {game.label(to)}", number)
        check_way(game, ship.place, to, number)


def steam(game: Game, ships: Sequence[Ship], to: str) -> None:
    """They meet the dangers of the sea, then the enemy's aircraft, and then its ships."""
    for origin in dict.fromkeys(ship.place for ship in ships):
        names = listing(str(ship) for ship in ships if ship.place == origin)
        text = f"From {game.label(origin)} to {game.label(to)}: {names}"
        game.tell("sail", "E26.3d", text, at=to, unit=ships[0].id)
    for ship in ships:
        game.use(_voyage_of(game, ship), 1)
        berth(game, ship, to)
        if is_interdicted(game, ship.place, to, str(ship), ship.id):
            roll = game.roll(f"damage {ship.id}")
            game.tell("interdiction", "E26.3a", f"{ship} rolls {roll} for its hits", roll, at=to)
            damage_ship(game, ship, roll.value, "by interdiction", "E26.3a")
        if game.state.ships[ship.id].hex and meets_danger(game, ship.side, to, str(ship), ship.id):
            damage_ship(game, ship, 1, "in the danger zone", "E26.3g")
        cross_mines(game, ship, to)
    game.then(*after_voyage(game, to))


@rule
def after_voyage(game: Game, to: str) -> list[Task]:
    return [] if to in game.boxes else [naval_patrol(to), engage(to)]


def cross_mines(game: Game, ship: Ship, at: str) -> None:
    if game.state.ships[ship.id].hex and strikes_mine(game, ship.side, at, str(ship), ship.id):
        damage_ship(game, ship, 1, "by a mine", "E26.3f")


@rule
def check_embark(game: Game, order: Embark) -> list[Unit]:
    (ship,) = game.own_ships([order.ship])
    if order.supplies < 0 or not (order.units or order.supplies):
        raise refuse("The order must name some cargo", "E26.3d")
    units = game.own_troops(order.units) if order.units else []
    check_embarking(game, units)
    for unit in units:
        if unit.aboard == ship.id:
            raise refuse(f"{unit} is already aboard {ship}", "E26.3d")
        if place_of(game, unit) != ship.place:
            raise refuse(f"{unit} is not with {ship}, at {game.label(ship.place)}", "E26.3d")
    load = cargo_size(game, units) + supply_load(game, order.supplies)
    if load > (room := room_aboard(game, ship)):
        raise refuse(f"{ship} has room for {room} RE, and the load is {load}", "E26.3d")
    if ashore := [unit for unit in units if not unit.aboard]:
        check_port(game, ship.place, cargo_size(game, ashore))
    if ship.hex and order.supplies > (afloat := sum(s.supplies for s in _consorts(game, ship))):
        text = f"Supplies are loaded off the map, or from other ships, and those here have {afloat}"
        raise refuse(text, "E26.3d")
    return units


def embark(game: Game, order: Embark, units: list[Unit]) -> None:
    ship = game.state.ships[order.ship]
    for unit in units:
        take_aboard(game, unit, ship)
    draw_supplies(game, _consorts(game, ship) if ship.hex else [], order.supplies)
    game.change(ship, supplies=ship.supplies + order.supplies)
    cargo = [*map(str, units), *([f"{order.supplies} RE of supplies"] if order.supplies else [])]
    seen_by = box_witnesses(game, ship.side) if ship.box else (PUBLIC,)
    text = f"{ship} takes on {listing(cargo)}"
    game.tell("embark", "E26.3d", text, at=ship.hex, unit=ship.id, seen_by=seen_by)


def take_aboard(game: Game, unit: Unit, ship: Ship) -> None:
    if unit.box:
        leave_box(game, unit)
    elif unit.hex:
        game.use(f"port {unit.hex}", cargo_size(game, [unit]))
        game.state.building.pop(unit.id, None)
    game.change(unit, hex="", status="off map", aboard=ship.id)


def draw_supplies(game: Game, ships: Sequence[Ship], wanted: int) -> None:
    for ship in ships:
        held = game.state.ships[ship.id].supplies
        game.change(ship, supplies=held - min(wanted, held))
        wanted -= min(wanted, held)


@rule
def check_unload(game: Game, order: Unload) -> list[Ship]:
    ships = game.own_ships(order.ships)
    for ship in ships:
        sizes = [cargo_size(game, [unit]) for unit in passengers(game, ship)]
        sizes += [supply_load(game, 1)] if ship.supplies else []
        if not sizes:
            raise refuse(f"{ship} has nothing aboard", "E26.3d")
        check_port(game, ship.place, min(sizes))
    return ships


def unload(game: Game, order: Unload, ships: list[Ship]) -> None:
    for ship in ships:
        game.then(*(go_ashore(unit.id) for unit in passengers(game, ship)), land_stores(ship.id))


@Step
def go_ashore(game: Game, name: str) -> None:
    """A unit that its port or its hex has no room for stays aboard."""
    unit = game.state.units[name]
    if not unit.aboard:
        return
    place, load = place_of(game, unit), cargo_size(game, [unit])
    if place in game.boxes:
        enter_box(game, unit, place)
    elif fault := shore_fault(game, unit, place):
        game.tell("unload", fault.rule, f"{unit} stays aboard. {fault.text}", at=place, unit=name)
        return
    elif load <= port_room(game, place) and has_room(game, place, [unit]):
        game.use(f"port {place}", load)
        spent = str(exact(unit.spent) + min(Fraction(port_mps(game, unit)), mps_left(game, unit)))
        walk(game, game.change(unit, status="on map"), [place], spent=spent, moved_by="sea")
    else:
        text = f"{unit} stays aboard: {game.label(place)} has no room for it"
        game.tell("unload", "E26.3d", text, at=place, unit=name)
        return
    game.tell("unload", "E26.3d", f"{unit} goes ashore at {game.label(place)}", at=place, unit=name)


@Step
def land_stores(game: Game, name: str) -> None:
    ship = game.state.ships[name]
    landed = ship.supplies
    if ship.hex and (landed := min(landed, int(port_room(game, ship.hex) / supply_load(game, 1)))):
        game.use(f"port {ship.hex}", supply_load(game, landed))
        deliver_supplies(game, ship.hex, landed)
        text = f"{landed} RE of supplies are landed at {game.label(ship.hex)}"
        game.tell("supply", "E26.3d", text, at=ship.hex)
    game.change(ship, supplies=ship.supplies - landed)


def _consorts(game: Game, ship: Ship) -> list[Ship]:
    return [other for other in ships_at(game, ship.side, ship.place) if other.id != ship.id]
