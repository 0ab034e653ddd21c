"""How the hard level plays this title: what it values, and its tactics for each phase."""

from collections.abc import Iterator
from functools import partial
from random import Random

from scenarios.europa.commands import Command, Deploy
from scenarios.europa.model.basics import Phase, Side, enemy
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.sizes import size
from scenarios.europa.rules.terrain import on_road
from scenarios.europa.tactics import air, arrivals
from scenarios.europa.tactics.hard import battles, movement
from scenarios.europa.tactics.hard.appraisal import (
    Plan,
    Pressure,
    pressure,
    prize_values,
    unit_value,
)
from scenarios.europa.tactics.hard.aviation import support
from scenarios.europa.tactics.hard.forecast import army_of
from scenarios.europa.tactics.hard.phases import planned_ideas
from scenarios.europa.tactics.phases import Ideas
from scenarios.europa.titles.arctic_thunderbolt.amendment import (
    ALTA,
    ARCTIC_THUNDERBOLT,
    NARVIK,
    PETSAMO,
    is_soviet,
)
from scenarios.europa.titles.arctic_thunderbolt.computer import (
    assault,
    aviation,
    defence,
    expedition,
)
from scenarios.europa.titles.arctic_thunderbolt.victory import prizes

# What the Axis expects from the sea at any port, and what it is worth to bar the road to Narvik.
_FROM_THE_SEA, _GATE = Pressure(12, 0.6), 25.0


def _gates(game: Game) -> list[str]:
    return [at for at in game.board.around(NARVIK) if on_road(game, NARVIK, at)]


@ARCTIC_THUNDERBOLT.replaces(prize_values)
def what_both_sides_score(usual: Usual[[], dict[str, float]], game: Game) -> dict[str, float]:
    ours, theirs = prizes(game, "allied"), prizes(game, "axis")
    is_barred = game.side == "axis" and game.owns("axis", NARVIK)
    gates = dict.fromkeys(_gates(game) if is_barred else (), _GATE)
    return gates | {at: ours[at] + theirs[at] for at in ours}


@ARCTIC_THUNDERBOLT.replaces(unit_value)
def and_what_a_loss_scores(usual: Usual[[Unit], float], game: Game, unit: Unit) -> float:
    points = 0 if is_soviet(unit) else game.terms.figures[f"{enemy(unit.side)}_ground"]
    return usual(game, unit) + points * float(size(game, unit))


@ARCTIC_THUNDERBOLT.replaces(pressure)
def and_from_the_sea(
    usual: Usual[[Side, str], Pressure], game: Game, side: Side, at: str
) -> Pressure:
    by_land = usual(game, side, at)
    if side == "axis":
        return by_land
    return Pressure(*map(max, by_land, _FROM_THE_SEA))


@ARCTIC_THUNDERBOLT.replaces(army_of)
def east_and_west(usual: Usual[[Unit], str], game: Game, unit: Unit) -> str:
    return "soviet" if is_soviet(unit) else usual(game, unit)


def _garrison(game: Game, chance: Random) -> Iterator[Command]:
    """The strongest division and regiment go to Narvik, and the next to Petsamo and Alta."""
    posts = [NARVIK, PETSAMO, ALTA, *_gates(game)]
    ranked = sorted(game.troops("axis"), key=lambda u: (-u.counter.defence, u.hex in posts))
    divisions = [unit for unit in ranked if unit.is_division]
    others = [unit for unit in ranked if not unit.is_division and unit.counter.defence]
    moves = [*zip(divisions, posts, strict=False), *zip(others, posts[:3], strict=False)]
    # A hex has room for a division only once the one that was there has gone.
    for unit, at in moves * len(posts):
        if game.state.units[unit.id].hex != at:
            yield Deploy(unit.id, at)


@ARCTIC_THUNDERBOLT.replaces(planned_ideas)
def for_the_great_ports(
    usual: Usual[[Plan], tuple[Ideas, ...]], game: Game, plan: Plan
) -> tuple[Ideas, ...]:
    manoeuvre, attack = partial(movement.manoeuvre, plan), partial(battles.attack, plan)
    flying = (partial(support, plan), assault.bomb_ships, air.escort)
    ideas: dict[tuple[Side, Phase], tuple[Ideas, ...]] = {
        ("allied", "set-up"): (assault.plan_landings,),
        ("allied", "initial"): (aviation.make_good, arrivals.rebuild, assault.plan_landings),
        ("allied", "movement"): (
            *(assault.station_warships, expedition.invade, aviation.ferry, assault.follow_up),
            *(aviation.send_points, manoeuvre),
        ),
        ("allied", "air"): (*flying, aviation.fly_in),
        ("allied", "combat"): (attack,),
        ("allied", "exploitation"): (expedition.sail_home,),
        ("axis", "set-up"): (_garrison, defence.lay_mines),
        ("axis", "initial"): (aviation.make_good, arrivals.rebuild, arrivals.fortify),
        ("axis", "movement"): (defence.save_the_fleet, manoeuvre),
        ("axis", "air"): flying,
        ("axis", "combat"): (attack,),
    }
    return ideas.get((game.side, game.state.phase), ())
