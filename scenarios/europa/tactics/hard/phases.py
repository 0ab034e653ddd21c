"""The plans that the hard level weighs, and the tactics that carry one out in each phase."""

from functools import partial

from scenarios.europa.model.basics import Phase
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.tactics import air, arrivals
from scenarios.europa.tactics.hard import aviation, battles, movement
from scenarios.europa.tactics.hard.appraisal import Plan
from scenarios.europa.tactics.phases import Ideas, usual_ideas


@rule
def candidate_plans(game: Game, last: Plan) -> list[Plan]:
    """Where there are several, each is played out before one is chosen. `last` is that of the
    side's turn before, if it is remembered."""
    return [Plan()]


@rule
def planned_ideas(game: Game, plan: Plan) -> tuple[Ideas, ...]:
    """A title that has tactics of its own, and none for this level, plays by those."""
    if usual_ideas in game.rulebook:
        return usual_ideas(game)
    manoeuvre = partial(movement.manoeuvre, plan)
    flying = (partial(aviation.fly_troops, plan), partial(aviation.support, plan))
    ideas: dict[Phase, tuple[Ideas, ...]] = {
        "movement": (arrivals.call_up, manoeuvre),
        "air": (arrivals.call_up, *flying, air.airlift, air.strike, air.escort),
        "combat": (partial(battles.attack, plan),),
        "exploitation": (manoeuvre,),
    }
    return ideas.get(game.state.phase) or usual_ideas(game)
