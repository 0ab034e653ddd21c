"""Steps that may have to wait for a player, and the choices that they ask.

What is left to do is a list of tasks in the state, so a game can be stored in the middle of a
combat. A step asks at most one choice, before it changes anything: if the player must be asked,
the step is simply run again with the answer.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing, shortened, suggestion
from scenarios.europa.commands import Answer, Instruct, Policy
from scenarios.europa.model.basics import Side
from scenarios.europa.model.state import Choice, Task
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game, citation

MUST_PICK: tuple[Policy, ...] = ("usual", "ask")
MAY_DECLINE: tuple[Policy, ...] = ("usual", "ask", "always", "never")

_STEPS: dict[str, Callable[[Game, str], None]] = {}


class ChoiceKind(NamedTuple):
    """`usual` says what is done for a side that has given no other instruction."""

    usual: str
    policies: tuple[Policy, ...]


class _Waiting(Exception):
    """A step cannot go on until a player answers."""


class Step:
    """Marks a function as a step. Calling the result makes a task, and runs nothing yet."""

    def __init__(self, run: Callable[[Game, str], None]) -> None:
        self._name = run.__name__
        if _STEPS.setdefault(self._name, run) is not run:
            raise ValueError(f"Two steps are called {self._name}")

    def __call__(self, subject: str = "") -> Task:
        return Task(self._name, subject)


@rule
def choice_kinds(game: Game) -> dict[str, ChoiceKind]:
    kinds = {
        "losses": ChoiceKind("lose as little strength as the result allows", MUST_PICK),
        "retreat": ChoiceKind("go toward supply and friends, and away from the enemy", MUST_PICK),
        "advance": ChoiceKind("advance with the strongest half of the attackers", MAY_DECLINE),
        "interception": ChoiceKind("intercept unless the escort is the stronger", MAY_DECLINE),
        "defensive support": ChoiceKind("support the hex that is most in danger", MAY_DECLINE),
        "reaction": ChoiceKind("move toward a landing, but hold cities", MAY_DECLINE),
    }
    if game.scenario.ships:
        kinds["target"] = ChoiceKind("hit what is worth most, or nearest its end", MUST_PICK)
    if game.terms.sea.naval_patrol:
        kinds["naval patrol"] = ChoiceKind("send every bomber that is in range", MAY_DECLINE)
    return kinds


def policy_of(game: Game, side: Side, kind: str) -> Policy:
    return game.state.instructions.get(side, {}).get(kind, "usual")


def decide(game: Game, choice: Choice) -> tuple[str, ...]:
    """The options picked, by the player or by their standing instructions."""
    ids = tuple(option.id for option in choice.options)
    if len(ids) <= choice.fewest:
        return ids
    # Even an instruction that is followed silently shows something of the opponent's secrets.
    game.final |= choice.side != game.side
    if game.answer is not None:
        picks, game.answer = game.answer, None
        return picks
    match policy_of(game, choice.side, choice.kind):
        case "ask":
            game.state.choice = replace(choice, rule=citation(game, choice.rule))
            raise _Waiting
        case "always":
            return tuple(dict.fromkeys((*choice.default, *ids)))[: choice.most]
        case "never":
            return ()
        case "usual":
            return choice.default


def run_agenda(game: Game) -> None:
    state = game.state
    while state.agenda and not state.choice:
        task = state.agenda.pop(0)
        game.changed()
        try:
            _STEPS[task.step](game, task.subject)
        except _Waiting:
            game.then(task)
    game.changed()


def answer(game: Game, side: Side, order: Answer) -> None:
    choice = game.state.choice
    if choice is None or choice.side != side:
        raise refuse(f"No choice is awaited from {game.terms.side_phrase(side)}", "E4")
    labels = {option.id: option.label for option in choice.options}
    for pick in order.picks:
        if pick not in labels:
            text = f"“{shortened(pick)}” is not one of the options"
            raise refuse(text, choice.rule, fix=suggestion(pick, labels))
    picks = tuple(dict.fromkeys(order.picks))
    if not choice.fewest <= len(picks) <= choice.most:
        span = listing(map(str, sorted({choice.fewest, choice.most})), "to")
        raise refuse(f"Pick {span} of the options, not {len(picks)}", choice.rule)
    game.state.choice, game.answer = None, picks
    game.final |= side != game.side


def instruct(game: Game, side: Side, order: Instruct) -> None:
    kinds = choice_kinds(game)
    if order.kind not in kinds:
        text = f"There is no kind of choice “{shortened(order.kind)}”"
        raise refuse(text, fix=suggestion(order.kind, kinds))
    if order.policy not in (allowed := kinds[order.kind].policies):
        text = f"The instruction for {order.kind} cannot be “{order.policy}”"
        raise refuse(text, fix=f"Use {listing(allowed, 'or')}")
    given = game.state.instructions
    given[side] = given.get(side, {}) | {order.kind: order.policy}
    whose = game.terms.side_phrase(side)
    text = f"The standing instruction of {whose} for {order.kind} is now “{order.policy}”"
    game.tell("instruction", "", text, seen_by=(side, GM))
