"""All that the panel's templates are given."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from campaign.kernel.words import listing, name_order
from gm_console.web.hex_board import offers, rows
from gm_console.web.hex_board.guide import Guide
from gm_console.web.hex_board.marks import KEYS, elsewhere, overlays
from gm_console.web.hex_board.rows import Link
from gm_console.web.hex_board.selection import Selection, order_text
from gm_console.web.templating import drawn
from reports.hexes.chart_rows import level_rows, stacking_words, terrain_effects
from reports.hexes.mixed_numbers import mixed, rewriter
from reports.hexes.terrain import spoken
from reports.hexes.web_map import counter_svg
from scenarios.europa import transport
from scenarios.europa.cautions import open_attacks
from scenarios.europa.commands import Instruct
from scenarios.europa.forecasts import LandingForecast, landing_forecast
from scenarios.europa.model.state import Option
from scenarios.europa.offers.costs import percent
from scenarios.europa.rules.scoring import net_points
from scenarios.europa.rules.stacking import stacking_limit
from scenarios.europa.rules.voyages import port_room
from scenarios.europa.view import HexView


class Transport(NamedTuple):
    """`needed` and `left` are REs of naval transport points; ships have holds of their own."""

    capacities: list[transport.Capacity]
    waves: list[tuple[transport.Wave, str]]
    needed: Fraction
    left: Fraction

    @property
    def is_short(self) -> bool:
        return self.needed > self.left and any(each.kind == "sea" for each in self.capacities)


def wording(view: HexView) -> dict[str, Any]:
    """What any panel needs, the replay's too."""
    return {
        "say": rewriter(view),
        "mixed": mixed,
        "percent": percent,
        "counter": drawn(counter_svg),
        "label": view.game.label,
        "side_name": view.scenario.terms.side_label,
    }


def panel_parts(chosen: Selection) -> dict[str, Any]:
    view = chosen.view
    own = view.audience if view.audience in view.points else None
    return {
        "own": own,
        "is_awaited": view.awaited is not None and view.audience in (view.awaited, GM),
        "weather": _weather(view),
        "net": net_points(view.game),
        "levels": list(level_rows(view.scenario.terms.victory)),
        "objectives": sorted(
            (each for each in view.scenario.terms.victory.objectives if each.points),
            key=lambda each: name_order(view.game.label(each.hex)),
        ),
        "answers": _answers(view),
        "guide": Guide(view),
        "ground_facts": list(_ground_facts(view, chosen.at)) if chosen.at else [],
        "rows": rows.rows(chosen),
        "quick_picks": rows.quick_picks(chosen),
        "escorts": rows.escorts(chosen),
        "forces": rows.forces(chosen, own or view.turn.side),
        "landings": list(_landings(chosen)),
        "aiming": offers.aiming(chosen),
        "offers": offers.for_picked(chosen),
        "side_offers": offers.for_side(chosen) if chosen.may_act else None,
        "endings": offers.endings(chosen),
        "transport": _transport(chosen),
        "attacks": _attacks(chosen),
        "boxes": sorted(view.boxes.values(), key=lambda box: name_order(box.name)),
        "overlays": overlays(view),
        "overlay_key": KEYS.get(chosen.overlay.partition("-")[0], ()),
        "elsewhere": elsewhere(chosen),
        "order_text": order_text,
        "Instruct": Instruct,
    }


def _answers(view: HexView) -> list[Option]:
    """A pair, such as yes and no, keeps its order."""
    options = list(view.choice.options) if view.choice else []
    return sorted(options, key=lambda each: name_order(each.label)) if options[2:] else options


def _weather(view: HexView) -> str:
    zones: dict[str, list[str]] = {}
    for zone, weather in sorted(view.weather.items()):
        zones.setdefault(weather, []).append(zone)
    if len(zones) == 1:
        return f"{next(iter(zones)).capitalize()} weather."
    return f"Weather: {'; '.join(f'{kind} in {listing(each)}' for kind, each in zones.items())}."


def _ground_facts(view: HexView, at: str) -> Iterator[str]:
    game, terrain = view.game, view.game.terrain(at)
    yield spoken(game.terrain_name(at)) + ", Arctic" * (at in game.board.arctic)
    if at in view.owners:
        yield f"{game.terms.side_label(view.owners[at])} owned"
    if terrain.die:
        yield f"die {terrain.die:+}"
    if terrain.attack != "1":
        yield terrain_effects(terrain)
    if at in game.board.land:
        yield f"stacks {stacking_words(stacking_limit(game, at))}"
    if at in game.map.ports:
        room = f", {port_room(game, at)} left" * game.owns(game.side, at)
        yield f"a port for {game.map.ports[at]} RE{room}"
    yield from view.markers.get(at, ())


def _landings(chosen: Selection) -> Iterator[LandingForecast]:
    """Those of the picked units, and those that are bound for the chosen hex."""
    game = chosen.view.game
    for wave in transport.waves(game, game.side) if chosen.may_act else ():
        units = [u for u in wave.units if wave.beach == chosen.at or u.id in chosen.picked]
        # With no room at the beach there are no odds, and the order to land says so.
        with suppress(Refusal):
            if units:
                yield landing_forecast(game, units, wave.beach)


def _transport(chosen: Selection) -> Transport | None:
    game = chosen.view.game
    if not chosen.may_act or chosen.view.phase not in ("set-up", "initial", "movement"):
        return None
    capacities, waves = list(transport.capacities(game)), transport.waves(game, game.side)
    links = [(w, chosen.link_to(w.place, [unit.id for unit in w.units])) for w in waves]
    needed = sum((wave.load for wave in waves), Fraction(0))
    left = sum((each.left for each in capacities if each.kind == "sea"), Fraction(0))
    return Transport(capacities, links, needed, left) if capacities or waves else None


def _attacks(chosen: Selection) -> list[Link]:
    view = chosen.view
    hexes = open_attacks(view) if chosen.may_act and view.phase == "combat" else []
    links = (Link(view.game.label(at), chosen.link_to(at)) for at in hexes)
    return sorted(links, key=lambda link: name_order(link.label))
