"""The title's own status lines, as pages and papers show them."""

from collections.abc import Iterator

from campaign.kernel.words import listing
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import bulletin, special_markers
from scenarios.europa.rules.movement import rail_capacity
from scenarios.europa.rules.reinforcements import schedule_entry
from scenarios.europa.rules.routes import working_depots
from scenarios.europa.rules.weather import is_iced
from scenarios.europa.titles.weseruebung.amendment import (
    COUNTRIES,
    WESERUEBUNG,
    has_begun,
    has_capitulated,
)
from scenarios.europa.titles.weseruebung.arrivals import mobilizes
from scenarios.europa.titles.weseruebung.capitulation import diehards, keys_to
from scenarios.europa.titles.weseruebung.governments import Government, governments
from scenarios.europa.titles.weseruebung.shipping import FALL_OF_FRANCE, is_june
from scenarios.europa.titles.weseruebung.supply import dry_spell_at
from scenarios.europa.titles.weseruebung.victory import garrisons, shortfall

Markers = list[tuple[str, str]]
Bulletin = dict[str, list[str]]


@WESERUEBUNG.replaces(special_markers)
def on_the_map(usual: Usual[[], Markers], game: Game) -> Markers:
    seats = [each for each in governments(game) if each.place in game.board.number]
    return [
        *usual(game),
        *((each.place, f"{each.nation.title()} government") for each in seats),
        *((at, f"rail depot {res}") for at, res in working_depots(game, "allied").items()),
    ]


@WESERUEBUNG.replaces(bulletin)
def off_the_map(usual: Usual[[], Bulletin], game: Game) -> Bulletin:
    sections = {
        "Governments": [_whereabouts(game, each) for each in governments(game)],
        "Capitulation": [_resistance(game, nation) for nation in COUNTRIES],
        "Still to mobilize": list(_mobilization(game)),
        "Garrisons wanted": [
            f"{game.label(at)} needs {short} RE more"
            for at in garrisons(game)
            if (short := shortfall(game, at))
        ],
        "Rail capacity": [
            f"{country.title()}: {rail_capacity(game, 'allied', nation)} RE a turn"
            for nation, country in COUNTRIES.items()
        ],
        "Limits on Allied shipping": [_shipping_limit(game)],
        "Ice": [
            f"Rivers and lakes are frozen in zone {zone}"
            for zone in sorted(game.state.weather)
            if is_iced(game, zone)
        ],
    }
    return usual(game) | {heading: lines for heading, lines in sections.items() if lines}


def _whereabouts(game: Game, each: Government) -> str:
    place = game.label(each.place)
    words = {
        "unmoved": f"has not left {place}",
        "at home": f"is at {place}",
        "at sea": f"has escaped to sea, at {place}",
        "evacuated": f"is evacuated, at {place}",
        "captured": "is captured",
    }
    return f"{each.as_unit()} {words[each.standing]}"


def _resistance(game: Game, nation: str) -> str:
    country = COUNTRIES[nation].title()
    if has_capitulated(game, nation):
        return f"{country} has capitulated"
    places = game.map.place_at
    held = [places[at].name for at in keys_to(game, nation) if game.owns("allied", at)]
    return f"{country} holds out with {listing(held or map(str, diehards(game, nation)))}"


def _mobilization(game: Game) -> Iterator[str]:
    for unit in filter(mobilizes, game.state.units.values()):
        for at in schedule_entry(game, unit).zone[:1]:
            turns = (dry_spell_at(game, at) + 1) // 2
            hungry = f", in turn {turns} out of supply" if turns else ""
            remark = ", in Axis hands" if game.owns("axis", at) else hungry
            yield f"{unit} at {game.label(at)}{remark}"


def _shipping_limit(game: Game) -> str:
    if not has_begun(game, FALL_OF_FRANCE):
        return "British NTPs sail only while Allied forces are in, or bound for, Norway or Denmark"
    if is_june(game):
        return "British NTPs only take Allied units home, and no supplies come from Britain"
    most = game.terms.figures["summer_supply_ntps"]
    return f"British NTPs only take Allied units home, but {most} may carry supplies"
