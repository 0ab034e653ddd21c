"""Arrivals, replacements, deployment, a title's own orders, and ending the phase."""

from collections.abc import Sequence
from functools import partial

from campaign.kernel.words import listing
from scenarios.europa import commands
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.offers import sea
from scenarios.europa.offers.proposals import (
    Action,
    Proposal,
    Proposals,
    at_many,
    at_place,
    impossible,
    is_legal,
    minor,
    or_why_not,
    passes,
    plain,
)
from scenarios.europa.rules.deployment import check_placing
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import special_orders
from scenarios.europa.rules.reinforcements import has_come, schedule_entry, waiting, ways_in
from scenarios.europa.rules.replacements import replacement_cost, replacement_hexes
from scenarios.europa.rules.stacking import has_room

DEPLOY = "Deploy"


def for_side(game: Game) -> Proposals:
    phase = game.state.phase
    for piece in waiting(game):
        yield from minor(arrivals(game, piece))
    for unit in game.state.units.values():
        if unit.side == game.side:
            yield from minor(rebuilding(game, unit))
    yield from sea.for_side(game)
    yield from minor(_special(game, ""))
    yield plain("End", f"End the {phase} phase", commands.EndPhase(phase))
    if phase != game.turn.phases[-1]:
        yield plain("End", "End the turn", commands.EndTurn())


def arrivals(game: Game, piece: Unit | AirUnit) -> Proposals:
    posting = schedule_entry(game, piece)
    price = "" if posting.cost is None else f" for {posting.cost} VP"
    title = f"Bring on {piece} ({piece.counter}){price}"
    if posting.arrives and posting.cost is None and not has_come(game, posting.arrives):
        if game.state.phase == "initial":
            reason = f"Not due until {posting.arrives}"
            yield impossible(f"Bring on {piece}", commands.Reinforce(piece.id, ""), reason)
        return
    for order in ways_in(game, piece):
        yield at_place(
            game, title, order.hex, order, "" if order.by == "land" else f" by {order.by}"
        )


def rebuilding(game: Game, unit: Unit) -> Proposals:
    if game.state.phase == "initial" and (unit.full_strength or unit.status == "eliminated"):
        title = f"Rebuild {unit} (cost {replacement_cost(unit)})"
        sites = [unit.hex] if unit.hex else replacement_hexes(game, unit)
        found = (at_place(game, title, at, commands.Replace(unit.id, at)) for at in sites)
        nowhere = impossible(title, commands.Replace(unit.id, ""), "No city is open for its return")
        yield from or_why_not(game, found, nowhere)


def deploying(game: Game, pieces: Sequence[Unit | AirUnit]) -> Proposals:
    *others, last = pieces
    zones = [set(game.map.hexes_of(schedule_entry(game, piece).zone)) for piece in pieces]
    troops = [piece for piece in pieces if isinstance(piece, Unit)]
    hexes = [
        at
        for at in sorted(set.intersection(*zones) - {last.hex})
        if at in game.board.number
        and all(passes(check_placing, game, piece, at, "") for piece in pieces)
        and has_room(game, at, troops)
    ]
    fixed = [str(piece) for piece, zone in zip(pieces, zones, strict=True) if not zone]
    reason = f"{listing(fixed)} must start here" if fixed else "No other hex of the zone has room"
    found = at_many(
        game,
        DEPLOY,
        hexes,
        partial(commands.Deploy, last.id),
        lambda at: tuple(commands.Deploy(piece.id, at) for piece in others),
    )
    return or_why_not(game, found, impossible(DEPLOY, commands.Deploy(last.id, ""), reason))


def special_for(game: Game, names: Sequence[str]) -> Proposals:
    """Where the same thing is offered to several pieces, one order has them all do it."""
    alike: dict[tuple[str, str], dict[commands.Command, Proposal]] = {}
    for each in (each for name in names for each in _special(game, name)):
        alike.setdefault((each.title, each.action.label), {})[each.action.command] = each
    for offers in alike.values():
        legal = [each for order, each in offers.items() if is_legal(game, order)]
        if not legal:
            yield from offers.values()
            continue
        *first, last = legal
        before = tuple(each.action.command for each in first)
        note = f"By {len(legal)} of the {len(names)} picked" * (1 < len(offers) != len(legal))
        yield last._replace(action=last.action._replace(before=before, note=note), sure=True)


def _special(game: Game, name: str) -> Proposals:
    for kind in special_orders(game).values():
        if game.state.phase in kind.phases:
            for title, label, order in kind.offers(game, name):
                at = order.hex if order.hex in game.board.number else None
                yield Proposal(title, Action(label, at, order))
