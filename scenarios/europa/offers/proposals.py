"""What a proposal is, and how to make thousands without judging each."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from campaign.kernel.refusal import Refusal
from scenarios.europa.commands import Command
from scenarios.europa.position import rehearsal
from scenarios.europa.rules.book import derived
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.orders import check, obey, phases_for

# Up to this many targets are all judged in full.
_FEW = 40


class Action(NamedTuple):
    """The commands `before` are given first, as part of the same order. `note` says what it costs
    and risks, and `tag` says the most of that in the few letters that fit on a hex."""

    label: str
    hex: str | None
    command: Command
    before: tuple[Command, ...] = ()
    note: str = ""
    tag: str = ""

    @property
    def commands(self) -> tuple[Command, ...]:
        return (*self.before, self.command)


class Proposal(NamedTuple):
    """`title` is its group's. One that is `sure` needs no more judging.

    One with a `reason` is never offered, and says why its group is empty, unless the phase alone
    explains that. A group that is `minor` is seldom missed when it is empty.
    """

    title: str
    action: Action
    sure: bool = False
    reason: str = ""
    minor: bool = False


Proposals = Iterator[Proposal]


def at_place(game: Game, title: str, place: str, command: Command, how: str = "") -> Proposal:
    """`place` is a hex, a box or a ship."""
    at = place if place in game.board.number else None
    return Proposal(title, Action(f"{game.label(place)}{how}", at, command))


def plain(title: str, label: str, command: Command) -> Proposal:
    return Proposal(title, Action(label, None, command))


def impossible(title: str, command: Command, reason: str) -> Proposal:
    """`command` is any of its kind."""
    return Proposal(title, Action("", None, command), reason=reason.removesuffix("."))


def or_why_not(game: Game, proposals: Iterable[Proposal], fallback: Proposal) -> Proposals:
    """The fallback stands in for them if there are none, or if this is not its phase."""
    is_due = game.state.phase in phases_for(game, fallback.action.command)
    return iter(
        (is_due and list(proposals)) or [fallback._replace(minor=fallback.minor or not is_due)]
    )


def minor(proposals: Iterable[Proposal]) -> Proposals:
    return (each._replace(minor=True) for each in proposals)


def amended(
    proposals: Iterable[Proposal], before: Iterable[Command] = (), note: str = ""
) -> Proposals:
    first = tuple(before)
    for each in proposals:
        yield each._replace(action=each.action._replace(before=first, note=note))


def judge(game: Game, command: Command, before: tuple[Command, ...] = ()) -> object:
    """What the rules work out for a command, or their refusal."""
    return check(after(game, before) if before else game, game.side, command)


@derived
def after(game: Game, commands: tuple[Command, ...]) -> Game:
    trial = rehearsal(game)
    for command in commands:
        obey(trial, trial.side, command)
    return trial


def is_legal(game: Game, command: Command, before: tuple[Command, ...] = ()) -> bool:
    return game.state.phase in phases_for(game, command) and passes(judge, game, command, before)


def passes(test: Callable[..., object], *subjects: object) -> bool:
    try:
        test(*subjects)
    except Refusal:
        return False
    return True


def at_many(
    game: Game,
    title: str,
    hexes: Iterable[str],
    order: Callable[[str], Command],
    before: Callable[[str], tuple[Command, ...]] = lambda at: (),
) -> Proposals:
    """The caller has left out the hexes that are unfit in themselves. If there are many, a sample
    is judged, and only where that is mixed are the rest judged too."""
    targets = list(hexes)
    sure = False
    if len(targets) > _FEW:
        sample = targets[:: len(targets) // (_FEW // 2)]
        legal = [is_legal(game, order(at), before(at)) for at in sample]
        targets, sure = targets if any(legal) else sample, all(legal)
    for at in targets:
        yield Proposal(title, Action(game.map.label(at), at, order(at), before(at)), sure)
