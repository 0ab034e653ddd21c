"""What a player should be asked about before an order is taken: what it gives up for good."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign.kernel.refusal import Refusal
from campaign.kernel.words import counted, listing
from scenarios.europa.commands import Command, EndPhase, EndTurn, Move, Special
from scenarios.europa.model.basics import enemy
from scenarios.europa.offers.proposals import after, is_legal
from scenarios.europa.queries import attackers_of
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import last_chances
from scenarios.europa.rules.stacking import has_room, overstack
from scenarios.europa.view import HexView


class Caution(NamedTuple):
    """`deed` is a command, such as "End the turn". With no `effects` there is nothing to ask."""

    deed: str = ""
    effects: Sequence[str] = ()


def caution_for(view: HexView, command: Command) -> Caution:
    """Nothing is asked about an order that will be refused anyway."""
    game = view.game
    if not isinstance(command, EndPhase | EndTurn | Move | Special):
        return Caution()
    try:
        if not is_legal(game, command):
            return Caution()
        match command:
            case Move():
                return Caution("Move into overstack", list(_overstacking(game, command)))
            case Special():
                ends = after(game, (command,)).state.verdict
                return Caution("End the game", ["The game is over at once."] if ends else [])
    except Refusal:
        return Caution()
    if isinstance(command, EndTurn):
        return Caution("End the turn", list(_ending_turn(view)))
    return Caution(f"End the {view.phase} phase", list(_ending_phase(view)))


def open_attacks(view: HexView) -> list[str]:
    """The enemy's hexes that the phasing side could still attack."""
    game = view.game
    held = (at for at in game.stacks if game.holder(at) == enemy(game.side))
    return [at for at in held if at not in game.state.attacked_hexes and attackers_of(view, at)]


def _overstacking(game: Game, order: Move) -> Iterator[str]:
    # In a full battle, those who find no room stop short.
    if not game.scenario.is_by_companies and not has_room(
        game, order.to, game.own_units(order.units)
    ):
        over = overstack(after(game, (order,)), order.to)
        names = listing(sorted(str(game.state.units[name]) for name in over))
        yield f"{game.label(order.to)} will be over its stacking limit."
        yield f"{names} will neither attack nor help to defend, and still share the losses."


def _ending_phase(view: HexView) -> Iterator[str]:
    yield from _lost_with(view, view.phase)
    if view.phase == view.turn.phases[-1] and (undone := list(_undone(view))):
        yield from undone
        yield "This is the turn's last phase, and its end cannot be taken back."


def _ending_turn(view: HexView) -> Iterator[str]:
    rest = view.turn.phases[view.turn.phases.index(view.phase) :]
    if later := rest[1:]:
        yield f"You give up the {listing(later)} {'phases' if later[1:] else 'phase'} of this turn."
    for phase in rest:
        yield from _lost_with(view, phase)
    yield from _undone(view)
    yield "The end of a turn cannot be taken back."


def _lost_with(view: HexView, phase: str) -> Iterator[str]:
    game = view.game
    yield from last_chances(game, phase)
    if phase == "combat":
        afloat = (
            u for u in game.troops(game.side) if u.landing_at and u.hex not in game.board.land
        )
        for beach in dict.fromkeys(unit.landing_at for unit in afloat if not unit.attacked):
            yield f"The landing at {game.label(beach)} has not attacked, and will sail home."


def _undone(view: HexView) -> Iterator[str]:
    if view.phase in ("movement", "exploitation"):
        ours = (
            view.units[unit.id] for unit in view.game.troops(view.turn.side) if unit.spent == "0"
        )
        if idle := sum(unit.mps_left > 0 for unit in ours):
            yield f"{counted(idle, 'unit')} could still move."
    if view.phase == "combat" and (hexes := open_attacks(view)):
        yield f"You could still attack {listing(sorted(map(view.game.label, hexes)))}."
