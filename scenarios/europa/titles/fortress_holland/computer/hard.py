"""How the hard level plays this title: what it values, its plans and its deployments."""

from collections.abc import Iterator
from functools import partial
from random import Random

from scenarios.europa.commands import Command, Deploy
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.reinforcements import schedule_entry
from scenarios.europa.rules.stacking import has_room
from scenarios.europa.tactics.air import awaits_transport
from scenarios.europa.tactics.arrivals import rebuild
from scenarios.europa.tactics.goals import FAR, marches, objectives
from scenarios.europa.tactics.hard.appraisal import Plan, holding_strength, prize_values
from scenarios.europa.tactics.hard.forecast import expected_defence
from scenarios.europa.tactics.hard.phases import candidate_plans, planned_ideas
from scenarios.europa.tactics.hard.tasks import Approaches, flank_guard
from scenarios.europa.tactics.phases import Ideas
from scenarios.europa.titles.fortress_holland.amendment import FORTRESS_HOLLAND
from scenarios.europa.titles.fortress_holland.computer.encirclement import (
    break_the_ring,
    seize_the_bridges,
)

AMSTERDAM, UTRECHT, ROTTERDAM, CAUSEWAY, BREDA = "0621", "0822", "0724", "0419", "0924"
ROERMOND = "1322"
# A map of the GM's own may lack them.
_LANDMARKS = {AMSTERDAM, UTRECHT, ROTTERDAM, CAUSEWAY, BREDA, ROERMOND}
# The ways into the Fortress: over the causeway, or by the Moerdijk through the army of Brabant,
# which plays for the surrender roll.
_THRUSTS = (
    Plan(AMSTERDAM, CAUSEWAY),
    Plan(ROTTERDAM, BREDA, ("1021", "1022", "1122", "1123"), flank=ROERMOND),
)
# Two cities end the game.
_CITY = 40.0
# What the threat of a flood adds to a defence.
_FLOOD = 1.6
# A city that is harder than the softest by more strength and MPs than this is not tried.
_CLOSE = 2
# The MPs of infantry.
_ON_FOOT = 6


@FORTRESS_HOLLAND.replaces(prize_values)
def the_fortress(usual: Usual[[], dict[str, float]], game: Game) -> dict[str, float]:
    return dict.fromkeys(usual(game), _CITY)


@FORTRESS_HOLLAND.replaces(expected_defence)
def behind_the_dykes(usual: Usual[[str], float], game: Game, at: str) -> float:
    may_flood = game.side == "axis" and game.turn.special != "invasion"
    is_polder = may_flood and game.terrain_name(at) == "canal_intensive"
    return usual(game, at) * (_FLOOD if is_polder else 1)


@FORTRESS_HOLLAND.replaces(candidate_plans)
def one_great_drive(usual: Usual[[Plan], list[Plan]], game: Game, last: Plan) -> list[Plan]:
    """The Axis picks its way in as it deploys, and tries every city until it has one. It then
    picks between the two softest for its second."""
    if game.side == "allied":
        return usual(game, last)
    if game.turn.special and last.main:
        return [last]
    if game.turn.special:
        return list(_THRUSTS) if game.board.land >= _LANDMARKS else [Plan()]
    if not objectives(game, "axis"):
        return [Plan()]

    def effort(city: str) -> float:
        to_go = marches(game, "axis", [city])
        nearest = sorted(to_go.get(unit.hex, FAR) for unit in game.troops("axis"))[:8]
        return sum(map(holding_strength, game.stack(city))) + sum(nearest) / 8

    efforts = sorted((effort(at), at) for at in objectives(game, "allied"))[:2]
    return [Plan(at) for each, at in efforts if each <= efforts[0][0] + _CLOSE] or [Plan()]


@FORTRESS_HOLLAND.replaces(planned_ideas)
def with_a_deployment(
    usual: Usual[[Plan], tuple[Ideas, ...]], game: Game, plan: Plan
) -> tuple[Ideas, ...]:
    if (game.side, game.state.phase) == ("axis", "initial"):
        return (rebuild,)
    if (game.turn.special, game.state.phase, plan.main) == ("invasion", "air", ROTTERDAM):
        return (partial(seize_the_bridges, plan), *usual(game, plan))
    if game.turn.special == "reaction":
        return (*usual(game, plan), break_the_ring)
    if game.state.phase != "set-up":
        return usual(game, plan)
    return (partial(_form_up, plan),) if game.side == "axis" else (_man_the_fortress,)


def _form_up(plan: Plan, game: Game, chance: Random) -> Iterator[Command]:
    """The fast troops start nearest to the way in, and the infantry on the road to Utrecht."""
    if not plan.main:
        return
    approaches = Approaches(game)
    units = [unit for unit in game.troops("axis") if not awaits_transport(game, unit)]
    guard = flank_guard(game, plan, units)
    for unit in sorted(units, key=lambda unit: -unit.counter.attack):
        goal = plan.by_way_of if unit.counter.movement > _ON_FOOT else UTRECHT
        to_go = approaches.to(plan.flank if unit == guard else goal, unit)
        zone = game.map.hexes_of(schedule_entry(game, unit).zone)
        sites = sorted((at for at in zone if at in to_go), key=to_go.__getitem__)
        if (at := next((at for at in sites if has_room(game, at, [unit])), unit.hex)) != unit.hex:
            yield Deploy(unit.id, at)


def _man_the_fortress(game: Game, chance: Random) -> Iterator[Command]:
    """Each city gets a division from a part of the line that has two. The Light Division
    guards the causeway, which is the shortest way to Amsterdam."""

    def divisions(at: str) -> list[Unit]:
        return [unit for unit in game.stack(at) if unit.is_division and unit.nation == "dutch"]

    for city in objectives(game, "allied"):
        spare = [unit for at in list(game.stacks) for unit in divisions(at)[1:]]
        if spare and not divisions(city):
            yield Deploy(min(spare, key=lambda unit: game.distance(unit.hex, city)).id, city)
    fast = (unit for at in list(game.stacks) for unit in divisions(at) if unit.has("light"))
    if guard := next(fast, None):
        yield Deploy(guard.id, CAUSEWAY)
