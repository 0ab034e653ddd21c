"""Playing candidates out on a copy of what a side knows, with dice of its own making."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from campaign.kernel.dice import Dice
from campaign.kernel.refusal import Refusal
from scenarios.europa.commands import Command, EndPhase
from scenarios.europa.model.basics import enemy
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.orders import obey
from scenarios.europa.tactics.hard.appraisal import Plan, standing
from scenarios.europa.tactics.phases import Ideas


def imagine(game: Game, dice: Dice) -> Game:
    """A copy in which every choice is settled in the usual way, without asking."""
    trial = Game(game.scenario, game.state.fork(), game.rulebook, dice)
    trial.state.instructions = {}
    return trial


def try_order(trial: Game, order: Command) -> bool:
    """Whether the rules took it."""
    try:
        obey(trial, trial.side, order)
    except Refusal:
        return False
    return True


def best_plan(
    game: Game,
    plans: Sequence[Plan],
    tactics: Callable[[Game, Plan], Iterable[Ideas]],
    chance: Random,
) -> Plan:
    """Each is played until the enemy has replied to it, so from a set-up through the first turn.
    Every die falls on one middling face, so that luck favours none."""
    if len(plans) == 1:
        return plans[0]
    side, face, seed = game.side, chance.choice((3, 4)), chance.random()

    def outcome(plan: Plan) -> float:
        trial, luck = imagine(game, Dice(b"", otherwise=face)), Random(seed)
        for player, intention in (side, plan), (enemy(side), Plan()):
            while trial.side == player and not trial.state.verdict:
                for ideas in tactics(trial, intention._replace(looks_ahead=False)):
                    for idea in ideas(trial, luck):
                        try_order(trial, idea)
                try_order(trial, EndPhase())
        return standing(trial, side)

    return max(plans, key=outcome)
