"""What a proposal is, and how to make thousands without judging each."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from campaign.kernel.refusal import Refusal
from scenarios.europa.commands import Command
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.orders import check, phases_for

# Up to this many targets are all judged in full.
_FEW = 40


class Action(NamedTuple):
    label: str
    hex: str | None
    command: Command


class Proposal(NamedTuple):
    """`title` is its group's. One that is `sure` needs no more judging."""

    title: str
    action: Action
    sure: bool = False


Proposals = Iterator[Proposal]


def at_place(game: Game, title: str, place: str, command: Command, how: str = "") -> Proposal:
    """`place` is a hex, a box or a ship."""
    at = place if place in game.board.number else None
    return Proposal(title, Action(f"{game.label(place)}{how}", at, command))


def plain(title: str, label: str, command: Command) -> Proposal:
    return Proposal(title, Action(label, None, command))


def is_legal(game: Game, command: Command) -> bool:
    return game.state.phase in phases_for(game, command) and passes(check, game, game.side, command)


def passes(test: Callable[..., object], *subjects: object) -> bool:
    try:
        test(*subjects)
    except Refusal:
        return False
    return True


def at_many(
    game: Game, title: str, hexes: Iterable[str], order: Callable[[str], Command]
) -> Proposals:
    """The caller has left out the hexes that are unfit in themselves. If there are many, a sample
    is judged, and only where that is mixed are the rest judged too."""
    targets = list(hexes)
    sure = False
    if len(targets) > _FEW:
        sample = [is_legal(game, order(at)) for at in targets[:: len(targets) // (_FEW // 2)]]
        if not any(sample):
            return
        sure = all(sample)
    for at in targets:
        yield Proposal(title, Action(game.map.label(at), at, order(at)), sure)
