"""Making positions: the opening one, one ready for the rules, and one as an audience knows it."""

from msgspec.structs import replace

from campaign.kernel.dice import Dice
from campaign.kernel.events import GM
from scenarios.europa.model.basics import SIDES
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.state import HexState
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import conceal
from scenarios.europa.titles import rulebook_for

FORMAT = 1


def opening_state(scenario: Scenario) -> HexState:
    terms, land = scenario.terms, scenario.board.land
    owners = {
        at: side for side, areas in terms.owners.items() for at in scenario.map.hexes_of(areas)
    }
    owners |= {unit.hex: unit.side for unit in scenario.units if unit.hex}
    return HexState(
        format=FORMAT,
        day=1,
        phase="set-up",
        units={unit.id: unit for unit in scenario.units},
        air={air.id: air for air in scenario.air},
        owners={at: side for at, side in owners.items() if at in land},
        weather=dict.fromkeys((terms.climate, *terms.zones), "clear"),
        points=dict.fromkeys(SIDES, "0"),
        ships={ship.id: ship for ship in scenario.ships},
        forts=list(terms.forts),
        mines=dict(terms.sea.mines),
        secrets=dict(scenario.secrets),
    )


def game_of(scenario: Scenario, state: HexState, dice: Dice | None = None) -> Game:
    """The rules at work on a copy of the state."""
    return Game(scenario, state.fork(), rulebook_for(scenario.title, scenario.options), dice)


def rehearsal(game: Game) -> Game:
    """A copy on which to try something out. Nobody is asked a choice, and its dice are not the
    game's: every one shows a 3."""
    trial = Game(game.scenario, game.state.fork(), game.rulebook, Dice(b"", otherwise=3))
    trial.state.instructions = {
        side: {kind: policy for kind, policy in given.items() if policy != "ask"}
        for side, given in game.state.instructions.items()
    }
    return trial


def as_known_to(audience: str, scenario: Scenario, state: HexState) -> Game:
    """The position without the secrets of others."""
    game = game_of(scenario, state)
    if audience != GM:
        known = game.state
        known.instructions = {s: given for s, given in known.instructions.items() if s == audience}
        known.plans = {
            n: plan for n, plan in known.plans.items() if known.units[n].side == audience
        }
        known.mines = {
            s: laid if s == audience else tuple(at for at in laid if at in known.found_mines)
            for s, laid in known.mines.items()
            if s == audience or any(at in known.found_mines for at in laid)
        }
        known.secrets = {s: notes for s, notes in known.secrets.items() if s == audience}
        conceal(game, audience)
        if game.side != audience:
            known.form = []
            if known.battle:
                known.battle = replace(known.battle, surprise="", advance=None)
    return game
