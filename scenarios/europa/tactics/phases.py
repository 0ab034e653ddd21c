"""Which tactics the computer tries in each phase."""

from collections.abc import Callable, Iterator
from random import Random

from scenarios.europa.commands import Command
from scenarios.europa.model.basics import Phase
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.tactics import air, arrivals, attacks, manoeuvre

Ideas = Callable[[Game, Random], Iterator[Command]]

_IDEAS: dict[Phase, tuple[Ideas, ...]] = {
    "set-up": (manoeuvre.deploy,),
    "initial": (arrivals.rebuild, arrivals.fortify),
    "movement": (arrivals.call_up, manoeuvre.manoeuvre),
    "air": (arrivals.call_up, air.drop, air.airlift, air.strike, air.escort),
    "combat": (attacks.attack,),
    "exploitation": (manoeuvre.manoeuvre,),
}


@rule
def usual_ideas(game: Game) -> tuple[Ideas, ...]:
    return _IDEAS[game.state.phase]
