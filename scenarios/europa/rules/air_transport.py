"""E20, E24: carrying and dropping units and supplies."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from campaign.kernel.refusal import raise_any, refuse
from scenarios.europa.commands import Airlift, Drop
from scenarios.europa.model.basics import enemy, exact
from scenarios.europa.model.state import Mission
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.airbases import airbase_capacity
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import eliminate
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.missions import flight_faults, launch
from scenarios.europa.rules.movement import check_free
from scenarios.europa.rules.ownership import walk
from scenarios.europa.rules.sizes import total_size
from scenarios.europa.rules.stacking import check_room
from scenarios.europa.rules.supply import deliver_supplies, supplied_hexes
from scenarios.europa.rules.zones import zones


@rule
def check_airlift(game: Game, order: Airlift) -> Mission:
    _check_load(game, order)
    flight = game.own_air(order.air)
    dropping = any(m.kind == "drop" and m.hex == order.hex and m.cargo for m in game.state.missions)
    if any(air.is_floatplane and not airbase_capacity(game, order.hex, air) for air in flight):
        raise refuse(f"Floatplanes need a port, and {game.map.label(order.hex)} has none", "E17.1")
    has_base = all(airbase_capacity(game, order.hex, air) for air in flight)
    if not has_base or not (game.owns(game.side, order.hex) or dropping):
        text = f"{game.map.label(order.hex)} is neither a friendly airbase nor one under a drop"
        raise refuse(text, "E20")
    return Mission(game.side, "airlift", order.hex, order.air, order.units, order.supplies)


@rule
def check_drop(game: Game, order: Drop) -> Mission:
    for unit in _check_load(game, order):
        if not unit.has("airborne"):
            raise refuse(f"{unit} is not airborne, so it cannot be dropped", "E24")
    if order.hex not in game.board.land or not game.terrain(order.hex).mp.get("other"):
        raise refuse(f"Nothing can be dropped in {game.map.label(order.hex)}", "E24")
    if order.supplies and not game.owns(game.side, order.hex):
        raise refuse("Supplies can be dropped only in a friendly hex", "E24")
    return Mission(game.side, "drop", order.hex, order.air, order.units, order.supplies)


@rule
def may_drop_on_enemy(game: Game) -> bool:
    return False


def _check_load(game: Game, order: Airlift | Drop) -> list[Unit]:
    flight, at = game.own_air(order.air), order.hex
    game.check_hex(at)
    raise_any(flight_faults(game, flight, "drop" if isinstance(order, Drop) else "airlift", at))
    base = flight[0].base
    if not all(air.is_transport and air.base == base for air in flight) or base == at:
        raise refuse(
            "Cargo needs transport aircraft from one airbase, flying to another hex", "E20"
        )
    is_held = game.holder(at) == enemy(game.side)
    is_assault = isinstance(order, Drop) and not order.supplies and may_drop_on_enemy(game)
    if is_held and not is_assault:
        raise refuse(f"{game.map.label(at)} holds enemy units", "E6.1")
    if order.supplies < 0 or not (order.units or order.supplies):
        raise refuse("The order must name some cargo", "E20")
    fed = supplied_hexes(game, game.side, None) if order.supplies else 0
    if order.supplies and base in game.board.number and not game.board.holds(fed, base):
        raise refuse(
            f"Supplies can be loaded only at an airbase in supply, and {base} is not", "E20"
        )
    units = game.own_troops(order.units) if order.units else []
    check_free(game, units, "air")
    for unit in units:
        if (unit.hex or unit.box) != base or unit.moved_by == "air":
            raise refuse(f"{unit} is not waiting at the transports' airbase, {base}", "E20")
        if unit.has("heavy") or unit.is_division:
            raise refuse(f"{unit} is too large or too heavily equipped to fly", "E20")
    load, room = total_size(game, units) + order.supplies, exact(game.charts.air.load) * len(flight)
    if load > room:
        raise refuse(f"The load is {load} RE, and the transports carry {room}", "E20")
    bound = (name for m in game.state.missions if m.hex == at for name in m.cargo)
    check_room(game, at, [*units, *_in_play(game, bound)])
    return units


def load(game: Game, order: Airlift | Drop, mission: Mission) -> None:
    for unit in _in_play(game, mission.cargo):
        game.change(unit, moved_by="air")
    launch(game, mission)


@rule
def is_open_to(game: Game, air: AirUnit, at: str) -> bool:
    """Whether a transport that arrives over a hex can land there."""
    return bool(airbase_capacity(game, at, air)) and game.owns(air.side, at)


def unload(game: Game, mission: Mission, through: Sequence[str], shot_down: int) -> None:
    """Cargo goes into the transports in order, and shares the fate of the places that were lost."""
    at, each = mission.hex, exact(game.charts.air.load)
    flight = (game.state.air[name] for name in mission.air)
    if mission.kind == "airlift" and not all(is_open_to(game, air, at) for air in flight):
        game.tell("airlift", "E20", f"{game.map.label(at)} is not open, so the airlift turns back")
        through = ()
    arriving, surviving = each * len(through), each * (len(mission.air) - shot_down)
    units = _in_play(game, mission.cargo)
    for count, unit in enumerate(units, 1):
        loaded = total_size(game, units[:count])
        if loaded > surviving:
            eliminate(game, unit, "with its transport", "E20")
        elif loaded > arriving:
            game.tell("airlift", "E20", f"{unit} is carried back to base", unit=unit.id)
        elif mission.kind == "drop":
            jump(game, unit, at)
        else:
            game.tell(
                "airlift", "E20", f"{unit} lands at {game.map.label(at)}", at=at, unit=unit.id
            )
            walk(game, unit, [at], status="on map")
    if (supplies := min(Fraction(mission.supplies), arriving - total_size(game, units))) > 0:
        deliver_supplies(game, at, supplies)
        game.tell("supply", "E20", f"{supplies} RE of supplies reach {game.map.label(at)}", at=at)


def _in_play(game: Game, names: Iterable[str]) -> list[Unit]:
    return [unit for name in names if (unit := game.state.units[name]).hex or unit.box]


@rule
def drop_modifier(game: Game, unit: Unit, at: str) -> int:
    in_zoc = at in zones(game, enemy(unit.side)) or game.holder(at) == enemy(unit.side)
    return -in_zoc - (game.terrain_name(at) != "clear") - game.weather(at).poor


@rule
def jump(game: Game, unit: Unit, at: str) -> None:
    chart, roll, modifier = (
        game.charts.air,
        game.roll(f"drop {unit.id}"),
        drop_modifier(game, unit, at),
    )
    lost = roll.value + modifier <= chart.drop_lost
    disrupted = roll.value + modifier <= chart.drop_disrupted
    fate = "is lost" if lost else "is disrupted" if disrupted else "lands well"
    text = f"{unit} drops on {game.map.label(at)} with {roll} {modifier:+}, and {fate}"
    game.tell("drop", "E24", text, roll, at=at, unit=unit.id)
    if lost:
        eliminate(game, unit, "in the drop", "E24")
    elif game.holder(at) == enemy(unit.side):
        game.change(unit, hex=at, status="on map", disrupted=disrupted, amid_enemy=True)
    else:
        walk(game, unit, [at], status="on map", disrupted=disrupted)


@rule
def after_drops(game: Game, at: str) -> None:
    """All that drop on a hex are down, and no airlift has yet landed there."""
