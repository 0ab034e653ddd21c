"""How the computer plays this title: its ideas for each side and phase, in the order tried."""

from scenarios.europa.model.basics import Phase, Side
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.tactics import air, arrivals, attacks, manoeuvre
from scenarios.europa.tactics.goals import is_attacking, objectives
from scenarios.europa.tactics.manoeuvre import is_garrison
from scenarios.europa.tactics.phases import Ideas, usual_ideas
from scenarios.europa.titles.arctic_thunderbolt.amendment import (
    ALTA,
    ARCTIC_THUNDERBOLT,
    NARVIK,
    PETSAMO,
)
from scenarios.europa.titles.arctic_thunderbolt.computer import aviation, defence, expedition, hard
from scenarios.europa.titles.arctic_thunderbolt.victory import prizes

__all__ = ["hard"]

_FLYING = (air.strike, air.escort)
_IDEAS: dict[tuple[Side, Phase], tuple[Ideas, ...]] = {
    ("allied", "set-up"): (expedition.plan_landings,),
    ("allied", "initial"): (aviation.make_good, arrivals.rebuild, expedition.plan_landings),
    ("allied", "movement"): (
        *(expedition.invade, expedition.give_gunfire, aviation.ferry, expedition.follow_up),
        *(aviation.send_points, manoeuvre.manoeuvre),
    ),
    ("allied", "air"): (*_FLYING, aviation.fly_in),
    ("allied", "combat"): (expedition.attack_apart, attacks.attack),
    ("allied", "exploitation"): (expedition.sail_home,),
    ("axis", "set-up"): (defence.lay_mines,),
    ("axis", "initial"): (aviation.make_good, arrivals.rebuild, arrivals.fortify),
    ("axis", "movement"): (defence.save_the_fleet, manoeuvre.manoeuvre),
    ("axis", "air"): _FLYING,
    ("axis", "combat"): (attacks.attack,),
}


@ARCTIC_THUNDERBOLT.replaces(usual_ideas)
def for_a_war_by_sea(usual: Usual[[], tuple[Ideas, ...]], game: Game) -> tuple[Ideas, ...]:
    return _IDEAS.get((game.side, game.state.phase), ())


@ARCTIC_THUNDERBOLT.replaces(objectives)
def the_ports(usual: Usual[[Side], tuple[str, ...]], game: Game, owner: Side) -> tuple[str, ...]:
    return tuple(at for at in prizes(game, owner) if game.owns(owner, at))


@ARCTIC_THUNDERBOLT.replaces(is_attacking)
def always_the_allies(usual: Usual[[], bool], game: Game) -> bool:
    return game.side == "allied"


@ARCTIC_THUNDERBOLT.replaces(is_garrison)
def only_where_threatened(usual: Usual[[Unit], bool], game: Game, unit: Unit) -> bool:
    """The Allies leave quiet ports empty, and the Axis holds on to the three great prizes."""
    if unit.side == "axis":
        return unit.hex in (NARVIK, ALTA, PETSAMO) and usual(game, unit)
    near = (foe for foe in game.troops("axis") if game.distance(foe.hex, unit.hex) <= 3)
    return usual(game, unit) and any(near) and not unit.is_division
