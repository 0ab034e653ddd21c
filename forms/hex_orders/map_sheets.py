"""Settling which sheet of a joined map a bare hex number belongs to."""

from collections.abc import Callable, Sequence

from campaign.kernel.words import listing
from forms.hex_orders.cursor import Misread
from forms.hex_orders.lexicon import EITHER
from scenarios.europa.rules.airbases import range_to
from scenarios.europa.rules.waters import is_coast
from scenarios.europa.view import HexView

# The same number on two sheets is more than twice this far apart.
_NEARBY = 15
_ON_FOOT = ("move", "overrun", "attack", "seize bridge", "demolish", "repair")

Fit = Callable[[str], bool]


def settle(named: str, fits: Fit, at: int) -> str:
    """The one hex, of those that the words may mean, that makes sense in the order."""
    hexes = named.split(EITHER)
    if len(hexes) == 1:
        return named
    if len(sensible := list(filter(fits, hexes))) == 1:
        return sensible[0]
    text = f"The hex may be {listing(sensible or hexes, 'or')}"
    raise Misread(at, text, "Give its sheet as well as its number")


def fit_for(view: HexView, verb: str, names: Sequence[str]) -> Fit:
    """Where an order with this verb could send these pieces."""
    game = view.game
    starts = [view.units[name].hex for name in names if name in view.units]
    flight = [game.state.air[name] for name in names if name in view.air]
    if verb in _ON_FOOT:
        return lambda at: any(s and game.distance(s, at) <= _NEARBY for s in starts)
    if verb in ("fly", "airlift", "drop"):
        return lambda at: all(range_to(game, air, at) <= air.counter.range for air in flight)
    if verb in ("deploy", "reinforce"):
        postings = (view.scenario.schedule.get(name) for name in names)
        return set(game.map.hexes_of(a for p in postings if p for a in p.zone)).__contains__
    if verb == "ship" or (verb == "sail" and starts):
        return game.map.ports.__contains__
    if verb in ("plan landing", "lay mines", "bombard"):
        return lambda at: is_coast(game, at)
    return lambda at: True
