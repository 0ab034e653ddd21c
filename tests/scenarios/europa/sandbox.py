"""Small positions for the tests, played through the real referee."""

from functools import cache

import msgspec
import pytest
from msgspec.structs import replace

from campaign.kernel.dice import Dice
from campaign.kernel.refusal import Refusal
from forms.hex_scenario import load_scenario
from forms.hex_scenario.forces import cadre_of
from forms.hex_scenario.loader import charts_of
from scenarios.europa.commands import EndPhase, EndTurn, Instruct
from scenarios.europa.model.hexmap import Map
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.terms import Terms
from scenarios.europa.model.units import AirUnit, Unit, parse_air_counter, parse_counter
from scenarios.europa.position import game_of
from scenarios.europa.queries import attack_preview, reach
from scenarios.europa.referee import HexState, apply, awaited, play_turn, start, view_for

CHARTS = charts_of("core")
EVERYWHERE = [f"row {row}" for row in range(1, 10)]


@cache
def title(name, *options):
    return load_scenario(name, options)


def holland():
    return title("fortress-holland")


def axis(name, counter, at="", **marks):
    return _piece(name, "axis", marks.pop("nation", "german"), counter, at, marks)


def allied(name, counter, at="", **marks):
    return _piece(name, "allied", marks.pop("nation", "british"), counter, at, marks)


def _piece(name, side, nation, text, at, marks):
    if text.rpartition("/")[2].isdigit():
        return AirUnit(name, name, side, nation, parse_air_counter(text), at, **marks)
    counter = parse_counter(text, CHARTS.types)
    cadre = cadre_of(counter, marks.pop("cadre", ""), CHARTS)
    return Unit(name, name, side, nation, counter, at, cadre=cadre, **marks)


def town(at, kind="dot", port=0):
    return {"name": f"Town {at}", "hex": at, "kind": kind, "port": port}


def dice(rolls=None, otherwise=4):
    given = {label: [v] if isinstance(v, int) else v for label, v in (rolls or {}).items()}
    return Dice(b"", given=given, otherwise=otherwise)


class Sandbox:
    """A game whose state the test may also set by hand. Every die not given shows 4."""

    def __init__(self, scenario):
        self.scenario = scenario
        self.state, self.events = start(scenario)

    @property
    def side(self):
        return awaited(self.scenario, self.state)

    @property
    def view(self):
        return view_for(self.side or "gm", self.scenario, self.state)

    @property
    def game(self):
        return game_of(self.scenario, self.state)

    def __getitem__(self, name):
        return self._kind_of(name)[name]

    def _kind_of(self, name):
        state = self.state
        return next(pieces for pieces in (state.units, state.air, state.ships) if name in pieces)

    def set(self, name, **changes):
        self._kind_of(name)[name] = replace(self[name], **changes)

    def put(self, name, at, **marks):
        self.set(name, hex=at, status="on map", box="", **marks)
        if name not in self.state.ships:
            self.set(name, aboard="")
            self.state.owners[at] = self[name].side

    def remove(self, *names):
        for name in names:
            self.set(name, hex="", status="withdrawn")

    def own(self, side, *hexes):
        self.state.owners |= dict.fromkeys(hexes, side)

    def begin(self, day, rolls=None):
        """Open a player turn as the referee does, by ending the one before."""
        self.jump(day - 1, self.scenario.turns[day - 2].phases[-1]).end_phase(rolls)
        return self

    def jump(self, day, phase):
        self.state.day, self.state.phase = day, phase
        return self

    def do(self, command, rolls=None, side=None):
        return self._keep(apply(self.scenario, self.state, side or self.side, command, dice(rolls)))

    def send(self, *commands, rolls=None, side=None):
        side = side or self.side
        return self._keep(play_turn(self.scenario, self.state, side, commands, dice(rolls)))

    def end_phase(self, rolls=None):
        return self.do(EndPhase(), rolls)

    def end_turns(self, count=1, rolls=None):
        for _ in range(count):
            self.do(EndTurn(), rolls)

    def instruct(self, side, kind, policy):
        self.do(Instruct(kind, policy), side=side)

    def refusal(self, command, side=None):
        """The rule under which a command is refused, having changed nothing."""
        before = msgspec.json.encode(self.state)
        with pytest.raises(Refusal) as caught:
            self.do(command, side=side)
        assert msgspec.json.encode(self.state) == before
        return caught.value.faults[0].rule

    def costs(self, name, mode="ordinary"):
        return {at: route.cost for at, route in reach(self.view, [name], mode).items()}

    def preview(self, at, *names):
        return attack_preview(self.view, at, names)

    def told(self, kind):
        return [event.text for event in self.events if event.kind == kind]

    def _keep(self, outcome):
        # Every position that a test reaches must survive being stored.
        self.state = msgspec.json.decode(msgspec.json.encode(outcome.state), type=HexState)
        assert self.state == outcome.state
        self.events = outcome.events
        return outcome


def sandbox(*pieces, phase="movement", weather="clear", ground=None, schedule=None, **terms):
    """The Axis July I turn on a clear 9 by 9 map. Unless the test says otherwise, the Axis owns
    every hex that the Allies do not stand in, and every hex is a supply source for its owner."""
    charts = terms.pop("charts", CHARTS)
    sources = [{"name": side, "side": side, "hexes": EVERYWHERE} for side in ("axis", "allied")]
    usual = {"name": "Test", "first_turn": "Jul I 40", "last_turn": "Sep II 40"}
    usual |= {"owners": {"axis": EVERYWHERE}, "sources": sources}
    blank = {"name": "Test", "rows": [1, 9], "columns": [1, 9]}
    box = Sandbox(
        Scenario(
            msgspec.convert(usual | terms, Terms),
            msgspec.convert(blank | (ground or {}), Map),
            charts,
            tuple(piece for piece in pieces if isinstance(piece, Unit)),
            tuple(piece for piece in pieces if isinstance(piece, AirUnit)),
            schedule or {},
        )
    )
    box.state.weather["D"] = weather
    return box.jump(3, phase)
