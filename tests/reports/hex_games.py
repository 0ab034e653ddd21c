"""Hex games to draw."""

from functools import cache

from forms.hex_scenario import load_scenario
from scenarios.europa.computer.self_play import play_steps
from scenarios.europa.model.hexmap import City, Map
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.terms import Terms
from scenarios.europa.model.units import Unit, parse_counter
from scenarios.europa.referee import start, view_for

INVASION = 3
AWKWARD = '<b>Győr & "Ор"</b>'


@cache
def holland():
    return load_scenario("fortress-holland")


def plain(name="Plain", size=6, charts=None, **features):
    """A square map with no drawing. Its name is also that of its town, nation and units."""
    charts, span = charts or holland().charts, (0, size - 1)
    counter = parse_counter("4-6 Inf XX", charts.types)
    return Scenario(
        Terms(name, "May I 40", "May I 40", owners={"axis": ("row 2",), "allied": ("row 3",)}),
        Map(name, span, span, note=name, places=(City(name, "0303"),), **features),
        charts,
        units=(
            Unit("red", name, "axis", name, counter, "0202"),
            Unit("blue", name, "allied", name, counter, "0303"),
        ),
    )


def opening(scenario, audience="public"):
    return view_for(audience, scenario, *start(scenario))


@cache
def after(day):
    """Fortress Holland between computer players: the state once that turn is over, and all the
    events so far."""
    events = []
    for _, _, outcome in play_steps(holland(), seed=1):
        events += outcome.events
        if outcome.state.day > day:
            break
    return outcome.state, events
