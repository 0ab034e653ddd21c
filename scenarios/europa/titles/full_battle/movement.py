"""F1, F3: setting up and moving, a company or a battalion at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing
from scenarios.europa.commands import Deploy, Move
from scenarios.europa.model.basics import SIDES, Side, enemy, exact
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import derived
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.movement import afford, route_through
from scenarios.europa.rules.routes import routes
from scenarios.europa.rules.search import Route
from scenarios.europa.rules.stacking import check_room
from scenarios.europa.rules.terrain import crossing
from scenarios.europa.titles.full_battle import fog
from scenarios.europa.titles.full_battle.companies import hurt, named_units
from scenarios.europa.titles.full_battle.figures import MINE_LOSS, MINEFIELD, WATER
from scenarios.europa.titles.full_battle.ground import NO_WAY, ground_of, march_costs

_MOST_POSITIONS = 8
_NEAR = 5  # hexes within which the way to a goal is judged as the crow flies


class Reach(NamedTuple):
    routes: Mapping[str, Route]
    mask: int


def reach_of(game: Game, unit: Unit) -> Reach:
    """Where a counter could go, full hexes included, in a position that its side knows."""
    if unit.attacked:
        return Reach({}, 0)
    frozen, known = _against_the_enemy(game, unit.side)
    key = unit.hex, unit.has("c/m"), unit.counter.movement, unit.spent
    if (found := known.get(key)) is None:
        ways = routes(frozen, unit, "ordinary")
        found = known[key] = Reach(ways, sum(map(ground_of(game).bit.__getitem__, ways)))
    return found


@derived
def _against_the_enemy(game: Game, side: Side) -> tuple[Game, dict[object, Reach]]:
    """Routes depend on the enemy alone, so they outlast a side's own moves."""
    positions: dict[object, tuple[Game, dict[object, Reach]]] = game.board.table(Reach, dict)
    key = (side, *((foe.hex, foe.counter.type) for foe in game.troops(enemy(side))))
    if (found := positions.get(key)) is None:
        if len(positions) >= _MOST_POSITIONS:
            positions.clear()
        found = positions[key] = Game(game.scenario, game.state.fork(), game.rulebook), {}
    return found


def stacking(game: Game) -> int:
    return game.charts.stacking["regular"].any_size


def check_deploy(game: Game, order: Deploy) -> dict[str, str]:
    """The hex for each company: the one named if it has room, or else the nearest that has."""
    units = named_units(game, [order.unit])
    game.check_hex(order.hex)
    zones = {unit.id: game.scenario.schedule[unit.id].zone for unit in units}
    allowed = {name: game.map.hexes_of(zone) for name, zone in zones.items()}
    if not any(order.hex in hexes for hexes in allowed.values()):
        where = listing(zones[units[0].id], "or")
        raise refuse(f"{order.unit} must set up in {where}", "F1", fix="Pick a marked hex")
    ground = ground_of(game)
    crowd = Counter(unit.hex for unit in game.troops(game.side) if unit.id not in zones)
    found = {}
    for name, hexes in allowed.items():
        found[name] = min(
            hexes,
            key=lambda at: (
                crowd[at] >= stacking(game),
                ground.distance(at, order.hex),
                -ground.shelter[at],
            ),
        )
        crowd[found[name]] += 1
    return found


def deploy(game: Game, order: Deploy, found: dict[str, str]) -> None:
    for name, at in found.items():
        unit = game.change(game.state.units[name], hex=at)
        text = f"{unit} sets up in {game.map.label(at)}"
        fog.tell_side(game, unit.side, "deploy", "F1", text, unit)


def check_move(game: Game, order: Move) -> dict[str, Route]:
    """Each goes as near to the hex as it can. Those that can get no nearer stay where they are."""
    units = named_units(game, order.units)
    for stop in (*order.via, order.to):
        game.check_hex(stop)
    if order.mode != "ordinary":
        raise refuse("All movement in a sector battle is ordinary", "F3")
    if not (free := [unit for unit in units if not unit.attacked]):
        raise refuse(f"{_names(units)} fought in this turn, and cannot move again", "F3")
    if order.via:
        check_room(game, order.to, free)
        stops = (*order.via, order.to)
        ways = ((unit, route_through(game, unit, stops, order.mode)) for unit in free)
        return {unit.id: afford(game, unit, route, order.mode) for unit, route in ways}
    if not (found := _formation(game, free, order.to)):
        text = f"{_names(free)} can get no nearer to {game.map.label(order.to)}"
        raise refuse(text, "F3", fix=f"A hex holds {stacking(game)} counters, and needs MPs left")
    return found


def _names(units: Iterable[Unit]) -> str:
    return listing(map(str, units))


def _formation(game: Game, units: Sequence[Unit], goal: str) -> dict[str, Route]:
    ground, most = ground_of(game), stacking(game)
    crowd = Counter(unit.hex for unit in game.troops(game.side))
    found = {}
    for unit in sorted(units, key=lambda u: (ground.distance(u.hex, goal), -u.counter.defence)):
        ways = reach_of(game, unit).routes
        crowd[unit.hex] -= 1
        close = [at for at in (goal, *ground.around[goal]) if at in ways or at == unit.hex]
        if roomy := [at for at in close if crowd[at] < most]:
            end = min(roomy, key=_closing_up(game, unit, goal, crowd))
        else:
            roomy = [at for at in ways if crowd[at] < most]
            end = min((unit.hex, *roomy), key=_way_left(game, unit, goal))
        crowd[end] += 1
        if end != unit.hex:
            found[unit.id] = ways[end]
    return found


def _way_left(game: Game, unit: Unit, goal: str) -> Callable[[str], int]:
    ground = ground_of(game)
    if ground.distance(unit.hex, goal) <= _NEAR and not game.map.hexsides[WATER]:
        return lambda at: 2 * ground.distance(at, goal) - ground.shelter[at]
    costs = march_costs(game, unit, goal)
    return lambda at: costs.get(at, NO_WAY)


def _closing_up(
    game: Game, unit: Unit, goal: str, crowd: Counter[str]
) -> Callable[[str], tuple[int, ...]]:
    """Ranks a goal and the hexes around it. Attackers spread out, and others look for cover."""
    ground, hostile = ground_of(game), game.holder(goal) == enemy(unit.side)

    def rank(at: str) -> tuple[int, ...]:
        wet = game.map.terrain_at[at] == WATER or bool(crossing(game, at, goal))
        return (
            at != goal,
            at != unit.hex,
            wet,
            crowd[at] if hostile else 0,
            -ground.shelter[at] - ground.level[at],
            ground.distance(at, unit.hex),
        )

    return rank


def move(game: Game, order: Move, found: dict[str, Route]) -> None:
    """A counter halts beside an enemy that its side did not see when the order was given."""
    ground, foe = ground_of(game), enemy(game.side)
    ambush = 0
    for hidden in game.troops(foe):
        if hidden.id not in game.state.seen:
            ambush |= ground.within(hidden.hex, 1)
    mines = {at for kind, at, side in fog.fieldworks(game) if (kind, side) == (MINEFIELD, foe)}
    for name, route in found.items():
        unit, path = game.state.units[name], list(route.path)
        stops = (n for n, at in enumerate(path) if ambush & ground.bit[at] or at in mines)
        del path[next(stops, len(path)) + 1 :]
        while path and len(game.stack(path[-1])) >= stacking(game):
            path.pop()
        halted = len(path) < len(route.path)
        game.final |= halted
        spent = Fraction(unit.counter.movement) if halted else exact(unit.spent) + route.cost
        game.change(unit, spent=str(spent), moved_by=order.mode)
        if path:
            end = game.map.label(path[-1])
            how = (
                f"runs into the enemy at {end}"
                if halted
                else f"moves to {end}, for {route.cost} MP"
            )
            text = f"{unit} leaves {game.map.label(unit.hex)} and {how}"
            kind = "halt" if halted else "move"
            fog.tell_side(game, unit.side, kind, "F3", text, replace(unit, hex=path[-1]))
            go(game, unit, path)
        else:
            fog.tell_side(game, unit.side, "halt", "F3", f"{unit} is held up in {unit.hex}", unit)
        if path and path[-1] in mines:
            game.final = True
            game.change(unit, spent=str(unit.counter.movement))
            hurt(game, [unit], game.terms.figures[MINE_LOSS] / 100, "to mines")


def go(game: Game, unit: Unit, path: Sequence[str], *, in_view: bool = False) -> None:
    """Puts a counter at the end of a path. Each side sees what it can of the other meanwhile."""
    ground, seen, foe = ground_of(game), game.state.seen, enemy(unit.side)
    moved = game.change(unit, hex=path[-1], works="")
    if not in_view:
        watched = fog.watched(game, foe)
        glimpses = [unit.hex] * (unit.id in seen) + [at for at in path if watched & ground.bit[at]]
        if unit.id in seen:
            seen.remove(unit.id)
        if glimpses:
            _report_movement(game, moved, glimpses)
    fog.look_around(game, unit.side, path)
    fog.find_fieldworks(game, unit.side, path)
    if moved.hex in ground.objectives and not game.owns(unit.side, moved.hex):
        game.state.owners[moved.hex] = unit.side
        text = f"{game.map.label(moved.hex)} falls to {game.terms.side_phrase(unit.side)}"
        game.tell("capture", "F9", text, at=moved.hex, seen_by=(*SIDES, GM))
        fog.reveal(game, [moved], "sighted")


def _report_movement(game: Game, unit: Unit, glimpses: Sequence[str]) -> None:
    first, last = game.map.label(glimpses[0]), game.map.label(glimpses[-1])
    if stays := glimpses[-1] == unit.hex:
        game.state.seen.append(unit.id)
        what = f"moves from {first} to {last}" if first != last else f"comes into sight in {last}"
    else:
        what = f"is lost from sight beyond {last}"
    text = f"Enemy {fog.described(unit)} {what}"
    watcher = (enemy(unit.side),)
    game.tell("sighting", "F4", text, at=glimpses[-1], unit=unit.id * stays, seen_by=watcher)
