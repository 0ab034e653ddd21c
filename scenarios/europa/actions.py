"""All that may be done now but moving, as ready-made commands, so that a page needs no rules.

Candidates are proposed freely, here and in `offers`, and only those that the rules accept are kept.
"""

from functools import partial
from typing import NamedTuple

from campaign.kernel.events import GM
from campaign.kernel.words import listing, pick
from scenarios.europa import commands
from scenarios.europa.model.state import Choice
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.offers import air, ground, sea
from scenarios.europa.offers.proposals import (
    Action,
    Proposal,
    Proposals,
    at_many,
    at_place,
    is_legal,
    passes,
    plain,
)
from scenarios.europa.rules.deployment import check_placing
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import special_orders
from scenarios.europa.rules.reinforcements import has_come, schedule_entry, waiting, ways_in
from scenarios.europa.rules.replacements import replacement_cost, replacement_hexes
from scenarios.europa.view import HexView

__all__ = ["Action", "ActionGroup", "actions"]


class ActionGroup(NamedTuple):
    """One kind of thing to do, such as "Bomb port", with an action for each target."""

    title: str
    actions: list[Action]


def actions(view: HexView, unit_id: str | None = None) -> list[ActionGroup]:
    """What a ground unit, an air unit or a ship may do, or with None the side as a whole: answers,
    arrivals, replacements, supplies, mines, ending the phase and standing instructions. Moves by
    land are in `reach`."""
    if view.verdict:
        return []
    proposals: list[Proposal] = []
    if view.audience in (view.awaited, GM):
        game = view.game
        if view.choice:
            proposals += _answers(game, view.choice) if unit_id is None else ()
        else:
            ideas = _for_side(game) if unit_id is None else _for_piece(view, unit_id)
            proposals += (i for i in ideas if i.sure or is_legal(game, i.action.command))
    if unit_id is None and view.audience != GM:
        proposals += _instructions(view)
    groups: dict[str, list[Action]] = {}
    for title, action, _ in proposals:
        groups.setdefault(title, []).append(action)
    return [ActionGroup(*group) for group in groups.items()]


def _answers(game: Game, choice: Choice) -> Proposals:
    """The usual answer, none, each option alone, and all. Any other mix is an `Answer` too."""
    labels = {option.id: option.label for option in choice.options}
    for picks in dict.fromkeys([choice.default, (), *((name,) for name in labels), tuple(labels)]):
        if choice.fewest <= len(picks) <= choice.most:
            label = listing(labels[name] for name in picks) or "None"
            at = picks[0] if len(picks) == 1 and picks[0] in game.board.number else None
            yield Proposal(choice.prompt, Action(label, at, commands.Answer(picks)))


def _instructions(view: HexView) -> Proposals:
    for given in view.instructions.values():
        for kind, (now, usual, policies) in given.items():
            for policy in policies:
                if policy != now:
                    label = f"Usual: {usual}" if policy == "usual" else policy.capitalize()
                    title = f"Standing instruction: {kind} (now {now})"
                    yield plain(title, label, commands.Instruct(kind, policy))


def _for_side(game: Game) -> Proposals:
    phase = game.state.phase
    for piece in waiting(game):
        yield from _arrivals(game, piece)
    for unit in game.state.units.values():
        if unit.side == game.side:
            yield from _rebuilding(game, unit)
    yield from sea.for_side(game)
    yield from _special(game, "")
    yield plain("End", f"End the {phase} phase", commands.EndPhase(phase))
    if phase != game.turn.phases[-1]:
        yield plain("End", "End the turn", commands.EndTurn())


def _special(game: Game, unit_id: str) -> Proposals:
    for kind in special_orders(game).values():
        if game.state.phase in kind.phases:
            for title, label, order in kind.offers(game, unit_id):
                at = order.hex if order.hex in game.board.number else None
                yield Proposal(title, Action(label, at, order))


def _arrivals(game: Game, piece: Unit | AirUnit) -> Proposals:
    posting = schedule_entry(game, piece)
    if posting.arrives and posting.cost is None and not has_come(game, posting.arrives):
        return
    price = "" if posting.cost is None else f" for {posting.cost} VP"
    for order in ways_in(game, piece):
        how = "" if order.by == "land" else f" by {order.by}"
        yield at_place(game, f"Bring on {piece} ({piece.counter}){price}", order.hex, order, how)


def _rebuilding(game: Game, unit: Unit) -> Proposals:
    if game.state.phase == "initial" and (unit.full_strength or unit.status == "eliminated"):
        title = f"Rebuild {unit} (cost {replacement_cost(unit)})"
        for at in [unit.hex] if unit.hex else replacement_hexes(game, unit):
            yield at_place(game, title, at, commands.Replace(unit.id, at))


def _deploying(game: Game, piece: Unit | AirUnit) -> Proposals:
    zone = game.map.hexes_of(schedule_entry(game, piece).zone)
    sites = (at for at in zone if at != piece.hex and passes(check_placing, game, piece, at, ""))
    hexes = (at for at in sites if at in game.board.number)
    yield from at_many(game, "Deploy", hexes, partial(commands.Deploy, piece.id))


def _for_piece(view: HexView, name: str) -> Proposals:
    game, state = view.game, view.game.state
    name = pick(name, (*state.units, *state.air, *state.ships), "unit")
    if ship := state.ships.get(name):
        if ship.side == game.side:
            yield from sea.for_ship(game, ship)
            yield from _special(game, name)
        return
    piece = state.units.get(name) or state.air[name]
    if piece.side != game.side:
        return
    if piece.status == "waiting":
        yield from _arrivals(game, piece)
    if isinstance(piece, Unit):
        yield from _rebuilding(game, piece)
    yield from _special(game, name)
    if state.phase == "set-up" and piece.hex:
        yield from _deploying(game, piece)
    if isinstance(piece, AirUnit):
        yield from air.flying(game, piece) if state.phase == "air" else ()
    elif piece.status in ("on map", "off map"):
        if piece.hex:
            yield from ground.fighting(view, piece)
            yield from ground.working(game, piece)
        yield from ground.regrouping(game, piece)
        yield from sea.for_unit(game, piece)
        yield from air.being_flown(game, piece) if state.phase == "air" else ()
