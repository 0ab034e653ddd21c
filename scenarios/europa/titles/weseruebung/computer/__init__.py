"""How the computer plays this title: its ideas for each side and phase, in the order tried."""

from scenarios.europa.model.basics import Phase, Side
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.tactics import air, attacks
from scenarios.europa.tactics.phases import Ideas, usual_ideas
from scenarios.europa.titles.weseruebung.amendment import WESERUEBUNG
from scenarios.europa.titles.weseruebung.computer import (
    allied_fleet,
    aviation,
    government_safety,
    hard,
    invasion,
    land,
)

__all__ = ["hard"]

_IDEAS: dict[tuple[Side, Phase], tuple[Ideas, ...]] = {
    ("axis", "initial"): (invasion.call_armistice, invasion.plan_landings),
    ("axis", "movement"): (
        *(invasion.land, invasion.feed_the_outposts, invasion.ship_troops),
        *(land.assemble, land.march, invasion.ship_troops),
    ),
    ("axis", "air"): (
        *(aviation.drop_paratroops, aviation.air_bridge, aviation.support_attacks),
        *(aviation.raid, air.escort, aviation.move_forward),
    ),
    ("axis", "combat"): (invasion.storm_the_beaches, attacks.attack),
    ("axis", "exploitation"): (land.march,),
    ("allied", "initial"): (government_safety.keep_out_of_reach,),
    ("allied", "movement"): (
        *(allied_fleet.go_home, allied_fleet.send_troops, allied_fleet.send_supplies),
        *(allied_fleet.station_carriers, land.assemble, land.march, allied_fleet.go_home),
    ),
    ("allied", "air"): (aviation.support_attacks, aviation.raid, air.escort),
    ("allied", "combat"): (attacks.attack,),
}


@WESERUEBUNG.replaces(usual_ideas)
def for_a_war_by_sea(usual: Usual[[], tuple[Ideas, ...]], game: Game) -> tuple[Ideas, ...]:
    return _IDEAS.get((game.side, game.state.phase), ())
