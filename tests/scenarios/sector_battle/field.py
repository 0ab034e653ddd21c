"""One battle, brought about by the campaign's own rules: Red attacks Blue in B2."""

from campaign.day import advance
from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice
from campaign.orders import Draft, Line
from campaign.phases import ORDERS
from scenarios.europa import referee
from scenarios.europa.commands import EndTurn
from scenarios.sector_battle import scenario_of
from tests.positions import FOOT, campaign_of, dsu, position
from tools.quick_model.samples import Sample

COMING_FROM = {"west": "A2", "north": "B1", "east": "C2", "south": "B3"}
RESTING = 'type = "foot", infantry = 1'


def battle(
    attack=(FOOT,),
    defence=(FOOT,),
    *,
    edges=("west",),
    postures=(),
    terrain="open",
    night=False,
    supplied=True,
    more="",
):
    """A Red DSU with the `attack` regiments comes from each edge. Every DSU has one more
    regiment, in reserve. All dice show 3, so the day is clear and cold."""
    reds = {f"Red{edge[0].upper()}": COMING_FROM[edge] for edge in edges}
    campaign = campaign_of(
        position(
            ["A A A", "A S A", "A A A"],
            f'[sectors]\nB2 = {{ name = "Tata", terrain = "{terrain}" }}',
            "[rules.units]\nstacking = 4",
            *(dsu(name, "axis", sector, *attack, RESTING) for name, sector in reds.items()),
            dsu("Blue", "soviet", "B2", *defence, RESTING),
            more,
        )
    )
    setting, state, dice = campaign.setting, campaign.opening, Dice(b"", otherwise=3)
    while state.phase != ORDERS:
        state = advance(setting, state, dice).state
    # Blue is surrounded, so that any edge can be tried, but it need not go hungry for that.
    state.dsus["Blue"].supplied = supplied
    inbox = Inbox(setting, state)
    for name in reds:
        lines = [Line(f"{name}{n + 1}", "MOB", ("B2",)) for n in range(len(attack))]
        inbox.give_orders(Draft(name, (*lines, Line(f"{name}{len(lines) + 1}", "RES")), night))
    postures = postures or ["FORW"] * len(defence)
    lines = [Line(f"Blue{n}", f"DEF {posture}") for n, posture in enumerate(postures, 1)]
    inbox.give_orders(Draft("Blue", (*lines, Line(f"Blue{len(lines) + 1}", "RES"))))
    state = advance(setting, inbox.state, dice).state
    return Sample(setting, state, state.battles["B2"], "test")


def scenario(sample, conversion=None):
    return scenario_of(sample.setup, sample.setting.rules, conversion)


def seen_by(side, sample):
    return view_for(side, sample.setting, sample.state)


def strengths(game):
    """The attacker's points, and the defender's."""
    return tuple(
        sum(unit.counter.attack for unit in game.units if unit.id.startswith(role))
        for role in ("att", "def")
    )


class Table:
    """A battle played by hand."""

    def __init__(self, game):
        self.game = game
        self.state, self.events = referee.start(game)

    def do(self, *commands, roll=3):
        for command in commands:
            side, dice = referee.awaited(self.game, self.state), Dice(b"", otherwise=roll)
            self.state, events, *_ = referee.apply(self.game, self.state, side, command, dice)
            self.events += events
        return self

    def skip(self, turns):
        return self.do(*[EndTurn()] * turns)

    def view(self, audience="gm"):
        return referee.view_for(audience, self.game, self.state, self.events)
