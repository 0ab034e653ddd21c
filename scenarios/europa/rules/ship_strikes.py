"""E26.3c: air attacks on ships."""

from scenarios.europa.model.basics import Side, enemy
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.state import Choice, Option, Task
from scenarios.europa.model.units import AirUnit
from scenarios.europa.rules.agenda import Step, decide
from scenarios.europa.rules.airbases import airbase_capacity, divert, parked_at
from scenarios.europa.rules.casualties import destroy_aircraft
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.ships import damage_ship, is_in_port, passengers, ships_at


def makes_contact(game: Game, at: str, who: str, number: str) -> bool:
    roll, needed = game.roll(f"contact {at}"), game.terms.sea.contact_roll
    fate = "finds" if roll.value >= needed else "does not find"
    game.tell("contact", number, f"{who} {fate} the ships: {roll}, needing {needed}", roll, at=at)
    return roll.value >= needed


def note_contact(game: Game, side: Side, at: str, found: bool = True) -> None:
    game.state.used[_search(game, side, at)] = "1" if found else "-1"


def are_found(game: Game, side: Side, at: str) -> bool:
    """One roll serves all that a side sends to a hex in a phase. Only carriers can hide in port."""
    ships = ships_at(game, enemy(side), at)
    if all(is_in_port(game, ship) and ship.kind != "carrier" for ship in ships):
        return True
    if not game.used(_search(game, side, at)):
        who = f"The force over {game.map.label(at)}"
        note_contact(game, side, at, makes_contact(game, at, who, "E26.3c"))
    return game.used(_search(game, side, at)) > 0


def hit_task(bomber: Side, at: str) -> Task:
    return hit_ship(f"{bomber} {at}")


@Step
def hit_ship(game: Game, subject: str) -> None:
    side: Side = "axis" if subject.startswith("axis") else "allied"
    at = subject.partition(" ")[2]
    if not (ships := ships_at(game, enemy(side), at)):
        return

    def worth(ship: Ship) -> tuple[float, int]:
        cargo = sum(unit.counter.defence for unit in passengers(game, ship))
        return (ship.gunnery + 2 * ship.capacity + cargo) / (ship.strength - ship.hits), ship.hits

    options = tuple(Option(ship.id, f"{ship} ({ship.counter})") for ship in ships)
    prompt = f"The bombers over {game.map.label(at)} have scored a hit. Pick the ship"
    default = (max(ships, key=worth).id,)
    (name,) = decide(game, Choice(side, "target", prompt, options, 1, 1, default, "E26.3c", at))
    ship = game.state.ships[name]
    if ship.kind == "carrier":
        game.change(ship, deck_hits=ship.deck_hits + 1)
        game.then(hit_deck(name))
        if not airbase_capacity(game, name):
            divert(game, name)
    damage_ship(game, ship, 1, "by bombing", "E26.3c")


@Step
def hit_deck(game: Game, name: str) -> None:
    ship = game.state.ships[name]
    if parked := parked_at(game, name):
        options = tuple(Option(air.id, f"{air} ({air.counter})") for air in parked)
        prompt, default = f"Pick the air unit that is hit aboard {ship}", (best_prey(parked).id,)
        side = enemy(ship.side)
        choice = Choice(side, "target", prompt, options, 1, 1, default, "E26.3c", ship.hex)
        hit_parked(game, game.state.air[decide(game, choice)[0]], "E26.3c")


def best_prey(parked: list[AirUnit]) -> AirUnit:
    """A unit that is already inoperative, or else the strongest."""
    return min(parked, key=lambda air: (air.operative, -air.counter.attack))


def hit_parked(game: Game, air: AirUnit, number: str) -> None:
    if air.operative:
        game.change(air, operative=False)
        game.tell("damage", number, f"{air} is made inoperative", at=air.hex, unit=air.id)
    else:
        destroy_aircraft(game, air, "on deck" if air.aboard else "on the ground", number)


def _search(game: Game, side: Side, at: str) -> str:
    return f"search {side} {game.state.phase} {at}"
