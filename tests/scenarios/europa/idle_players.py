"""Scripted players who give up, or try to win without playing.

A script proposes orders for the phase in hand. Those that the rules refuse are dropped, and the
phase is then ended. `IDLERS` lists them all, and `play_against` plays one against the computer.
"""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from campaign.kernel.dice import Dice
from campaign.kernel.refusal import Refusal
from scenarios.europa import commands as c
from scenarios.europa.computer import plan
from scenarios.europa.computer.self_play import play_steps
from scenarios.europa.model.basics import SIDES
from scenarios.europa.position import game_of
from scenarios.europa.referee import HexView
from scenarios.europa.rules.orders import obey
from scenarios.europa.titles.weseruebung.amendment import OSLO


class Idler(NamedTuple):
    title: str
    side: str
    name: str
    script: Callable[[HexView], Iterable[c.Command]]

    def __str__(self):
        return f"{self.title}, {self.side}: {self.name}"

    def plan(self, view, chance=None):
        """As `computer.plan`: the next commands, up to the first whose outcome is not known."""
        if view.choice:
            yield c.Answer(view.choice.default)
            return
        game = game_of(view.scenario, view.game.state, Dice(b"", otherwise=4))
        for order in self.script(view):
            with suppress(Refusal):
                obey(game, view.turn.side, order)
                yield order
                if game.final:
                    return
        yield c.EndPhase(view.phase)


def play_against(idler, scenario, seed, computer=plan):
    """The last state of a game between the idler and `computer(view, chance)`."""
    players = dict.fromkeys(SIDES, computer) | {idler.side: idler.plan}
    return deque(play_steps(scenario, seed, **players), maxlen=1)[0][2].state


def passes(view):
    return ()


def deploys_in(*hexes):
    """Fills the hexes in turn with the strongest units that may deploy there."""

    def script(view):
        if view.phase != "set-up":
            return
        units = sorted(view.game.troops(view.turn.side), key=lambda unit: -unit.counter.defence)
        movers = [unit for unit in units if unit.hex not in hexes]
        for number, unit in enumerate(movers):
            first = number % len(hexes)
            # The last order that is accepted stands.
            for at in (*hexes[first + 1 :], *hexes[: first + 1]):
                yield c.Deploy(unit.id, at)

    return script


def _send(nation, how, to):
    return c.Special(f"send {nation} government by {how}", hex=to)


def governments_leave(view):
    """One NTP serves both, so the Danes follow a turn later."""
    return [_send(nation, "sea", "Britain") for nation in ("norwegian", "danish")]


def danes_leave_first(view):
    return governments_leave(view)[::-1]


def walks_to_sweden(view):
    """The Norwegian government needs no ship for this, so the Danish one has it."""
    yield _send("danish", "sea", "Britain")
    if view.phase == "initial":
        game = view.game
        sweden = sorted(game.map.areas["sweden"], key=lambda at: (game.distance(OSLO, at), at))
        for abroad in sweden[:3]:
            yield from (
                _send("norwegian", "road", at) for at in (*game.board.around(abroad), abroad)
            )


def everyone_leaves(view):
    """Each RE that follows its government earns a point, and is no loss."""
    yield from governments_leave(view)
    for unit in view.game.troops("allied"):
        yield c.Sail((unit.id,), "Britain")
        for at in view.game.board.around(unit.hex):
            yield c.Special("evacuate", (unit.id,), at)


def hides_in_the_north(view):
    """The government and one brigade sit in Kirkenes, so that Norway cannot capitulate."""
    kirkenes = "6A:1122"
    yield _send("norwegian", "sea", kirkenes)
    if not any(unit.nation == "british" for unit in view.game.troops("allied")):
        yield from (c.Sail((unit.id,), kirkenes) for unit in view.game.in_box("Britain")[:1])


def only_bombs(view):
    for air, city in product(view.game.aircraft("axis"), ("0621", "0724", "0623")):
        yield c.Fly((air.id,), "bomb city", city)


def calls_the_armistice(view):
    yield c.Special("call armistice")


def fleet_and_aircraft_leave(view):
    """What has gone south is no loss."""
    yield from (c.Sail((ship.id,), "Trondheim") for ship in view.game.fleet("axis") if ship.hex)
    idle = (air for air in view.game.aircraft("axis") if not air.flown)
    for air, field in product(idle, ("Trondheim", "Rovaniemi", "Salla")):
        yield c.Fly((air.id,), "transfer", field)


_TITLES = ("fortress-holland", "weseruebung", "arctic-thunderbolt", "training")
_OUT_OF_BOUNDS = deploys_in("0827", "0927", "1423")
_DUTCH_CITIES = deploys_in("0822", "0724", "0623", "0621", "0622")
_ARCTIC_PRIZES = deploys_in("5C:1010", "6B:0632", "6B:1220")

IDLERS = (
    *(Idler(title, side, "passes", passes) for title in _TITLES for side in ("axis", "allied")),
    Idler("fortress-holland", "allied", "hides where the Axis may not attack", _OUT_OF_BOUNDS),
    Idler("fortress-holland", "allied", "sits in the cities", _DUTCH_CITIES),
    Idler("weseruebung", "allied", "sends the governments to Britain", governments_leave),
    Idler("weseruebung", "allied", "sends the Danish government first", danes_leave_first),
    Idler("weseruebung", "allied", "walks a government to Sweden", walks_to_sweden),
    Idler("weseruebung", "allied", "evacuates all that it can", everyone_leaves),
    Idler("weseruebung", "allied", "hides in the far north", hides_in_the_north),
    Idler("arctic-thunderbolt", "axis", "sends ships and aircraft away", fleet_and_aircraft_leave),
    Idler("arctic-thunderbolt", "axis", "sits in the three great ports", _ARCTIC_PRIZES),
)

# These lose even to a defender who passes, so no computer need play them.
IDLE_ATTACKERS = (
    Idler("fortress-holland", "axis", "passes", passes),
    Idler("fortress-holland", "axis", "only bombs the cities", only_bombs),
    Idler("weseruebung", "axis", "calls the armistice whenever it can", calls_the_armistice),
    Idler("arctic-thunderbolt", "allied", "passes", passes),
    Idler("training", "allied", "passes", passes),
)
