"""How the hard level plays this title: what it values, and its tactics for each phase."""

from collections.abc import Sequence
from functools import partial

from scenarios.europa.model.basics import Phase, Side
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.supply_lines import open_ports
from scenarios.europa.tactics import air
from scenarios.europa.tactics.hard import battles, movement
from scenarios.europa.tactics.hard.appraisal import Plan, prize_values
from scenarios.europa.tactics.hard.aviation import support
from scenarios.europa.tactics.hard.phases import planned_ideas
from scenarios.europa.tactics.hard.tasks import errand
from scenarios.europa.tactics.manoeuvre import is_garrison
from scenarios.europa.tactics.phases import Ideas
from scenarios.europa.titles.weseruebung.amendment import (
    COUNTRIES,
    NARVIK,
    OSLO,
    WESERUEBUNG,
    has_capitulated,
)
from scenarios.europa.titles.weseruebung.capitulation import diehards, keys_to
from scenarios.europa.titles.weseruebung.computer import (
    allied_fleet,
    aviation,
    conquest,
    government_safety,
    invasion,
    land,
    rearguard,
)
from scenarios.europa.titles.weseruebung.computer.assessment import in_norway
from scenarios.europa.titles.weseruebung.governments import government

# A city keeps its country in the war, and a stack may be the last that does. Narvik also scores
# to the end, and Oslo feeds the Axis.
_CITY, _DIEHARDS = 20.0, 8.0
_GREAT_CITIES = {NARVIK: 45.0, OSLO: 60.0}
# Norway's army melts away once its government is captured.
_GOVERNMENT = 60.0


@WESERUEBUNG.replaces(prize_values)
def what_a_conquest_needs(usual: Usual[[], dict[str, float]], game: Game) -> dict[str, float]:
    values: dict[str, float] = {}
    for nation in (nation for nation in COUNTRIES if not has_capitulated(game, nation)):
        hunted = diehards(game, nation) if game.side == "axis" else []
        values |= {unit.hex: _DIEHARDS for unit in hunted}
        values |= {at: _GREAT_CITIES.get(at, _CITY) for at in keys_to(game, nation)}
    if (seat := government(game, "norwegian").place) in values:
        values[seat] += _GOVERNMENT
    return values


@WESERUEBUNG.replaces(movement.is_kept_back)
def for_a_landing_or_a_garrison(usual: Usual[[Unit], bool], game: Game, unit: Unit) -> bool:
    if unit.side == "allied":
        return False
    if in_norway(game, unit.hex) or has_capitulated(game, "danish"):
        return conquest.is_booked(game, unit) or is_garrison(game, unit)
    return conquest.is_booked(game, unit) or (unit.has("airborne") and usual(game, unit))


@WESERUEBUNG.replaces(errand)
def to_the_ships(usual: Usual[[Unit], Sequence[str]], game: Game, unit: Unit) -> Sequence[str]:
    if unit.side == "allied":
        return open_ports(game, "allied") if unit in rearguard.recalled(game) else ()
    if in_norway(game, unit.hex) or not has_capitulated(game, "danish"):
        return ()
    harbours = (at for at, capacity in game.map.ports.items() if capacity >= 5)
    return [at for at in harbours if game.owns("axis", at) and not in_norway(game, at)]


@WESERUEBUNG.replaces(planned_ideas)
def for_a_quick_conquest(
    usual: Usual[[Plan], tuple[Ideas, ...]], game: Game, plan: Plan
) -> tuple[Ideas, ...]:
    manoeuvre, attack = partial(movement.manoeuvre, plan), partial(battles.attack, plan)
    flying = (partial(support, plan), aviation.raid, air.escort)
    ideas: dict[tuple[Side, Phase], tuple[Ideas, ...]] = {
        ("axis", "set-up"): (conquest.prepare,),
        ("axis", "initial"): (conquest.call_armistice, conquest.plan_landings),
        ("axis", "movement"): (
            *(conquest.land, invasion.feed_the_outposts, conquest.ship_troops),
            *(land.assemble, manoeuvre),
        ),
        ("axis", "air"): (
            *(aviation.drop_paratroops, aviation.air_bridge),
            *(*flying, aviation.move_forward),
        ),
        ("axis", "combat"): (attack,),
        ("axis", "exploitation"): (manoeuvre,),
        ("allied", "initial"): (government_safety.keep_out_of_reach,),
        ("allied", "movement"): (
            *(rearguard.go_home, allied_fleet.send_troops, allied_fleet.send_supplies),
            *(allied_fleet.station_carriers, land.assemble, manoeuvre, rearguard.go_home),
        ),
        ("allied", "air"): flying,
        ("allied", "combat"): (attack,),
    }
    return ideas.get((game.side, game.state.phase), ())
