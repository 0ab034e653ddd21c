"""All that may be done now but moving, as ready-made commands, so that a page needs no rules.

Candidates are proposed freely here, and only those that the rules accept are offered.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple, get_args

from campaign.kernel.events import GM
from campaign.kernel.words import listing, pick
from scenarios.europa import commands
from scenarios.europa.commands import Command, Errand, Installation
from scenarios.europa.model.basics import enemy, exact
from scenarios.europa.model.state import Choice
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.queries import attackers_of, faults_of
from scenarios.europa.rules.airbases import based_at, is_ready
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import special_orders
from scenarios.europa.rules.landings import offshore
from scenarios.europa.rules.missions import targets
from scenarios.europa.rules.reinforcements import posting_of, waiting, ways_in
from scenarios.europa.rules.replacements import replacement_cost, replacement_hexes
from scenarios.europa.rules.sizes import total_size
from scenarios.europa.view import HexView


class Action(NamedTuple):
    label: str
    hex: str | None
    command: Command


class Group(NamedTuple):
    """One kind of thing to do, such as "Bomb port", with an action for each target."""

    title: str
    actions: list[Action]


# A group's title, and an action for it.
_Proposals = Iterator[tuple[str, Action]]


def actions(view: HexView, unit_id: str | None = None) -> list[Group]:
    """What a ground or air unit may do, or with None the side as a whole: answers, arrivals,
    replacements, supplies, ending the phase and standing instructions. Moves are in `reach`."""
    if view.verdict:
        return []
    proposals: list[tuple[str, Action]] = []
    if view.audience in (view.awaited, GM):
        if view.choice:
            proposals += _answers(view.game, view.choice) if unit_id is None else ()
        else:
            ideas = _for_side(view.game) if unit_id is None else _for_piece(view, unit_id)
            proposals += (idea for idea in ideas if not faults_of(view, idea[1].command))
    if unit_id is None and view.audience != GM:
        proposals += _instructions(view)
    groups: dict[str, list[Action]] = {}
    for title, action in proposals:
        groups.setdefault(title, []).append(action)
    return [Group(*group) for group in groups.items()]


def _at(game: Game, title: str, at: str, command: Command, how: str = "") -> tuple[str, Action]:
    return title, Action(f"{game.map.label(at)}{how}", at, command)


def _plain(title: str, label: str, command: Command) -> tuple[str, Action]:
    return title, Action(label, None, command)


def _answers(game: Game, choice: Choice) -> _Proposals:
    """The usual answer, none, each option alone, and all. Any other mix is an `Answer` too."""
    labels = {option.id: option.label for option in choice.options}
    for picks in dict.fromkeys([choice.default, (), *((name,) for name in labels), tuple(labels)]):
        if choice.fewest <= len(picks) <= choice.most:
            label = listing(labels[name] for name in picks) or "None"
            at = picks[0] if len(picks) == 1 and picks[0] in game.board.number else None
            yield choice.prompt, Action(label, at, commands.Answer(picks))


def _instructions(view: HexView) -> _Proposals:
    for given in view.instructions.values():
        for kind, (now, usual, policies) in given.items():
            for policy in policies:
                if policy != now:
                    label = f"Usual: {usual}" if policy == "usual" else policy.capitalize()
                    title = f"Standing instruction: {kind} (now {now})"
                    yield _plain(title, label, commands.Instruct(kind, policy))


def _for_side(game: Game) -> _Proposals:
    phase = game.state.phase
    for piece in waiting(game):
        yield from _arrivals(game, piece)
    for unit in game.state.units.values():
        if unit.side == game.side:
            yield from _rebuilding(game, unit)
    lot = game.charts.sea.supplies_per_re
    for port in game.map.ports:
        yield _at(game, f"Ship {lot} RE of supplies", port, commands.ShipSupplies(lot, port))
    yield from _special(game, "")
    yield _plain("End", f"End the {phase} phase", commands.EndPhase(phase))
    if phase != game.turn.phases[-1]:
        yield _plain("End", "End the turn", commands.EndTurn())


def _special(game: Game, unit_id: str) -> _Proposals:
    for kind in special_orders(game).values():
        if game.state.phase in kind.phases:
            for title, label, order in kind.offers(game, unit_id):
                at = order.hex if order.hex in game.board.number else None
                yield title, Action(label, at, order)


def _arrivals(game: Game, piece: Unit | AirUnit) -> _Proposals:
    cost = posting_of(game, piece).cost
    title = f"Bring on {piece} ({piece.counter})" + ("" if cost is None else f" for {cost} VP")
    for order in ways_in(game, piece):
        yield _at(game, title, order.hex, order, "" if order.by == "land" else f" by {order.by}")


def _rebuilding(game: Game, unit: Unit) -> _Proposals:
    if unit.full_strength or unit.status == "eliminated":
        title = f"Rebuild {unit} (cost {replacement_cost(unit)})"
        for at in [unit.hex] if unit.hex else replacement_hexes(game, unit):
            yield _at(game, title, at, commands.Replace(unit.id, at))


def _for_piece(view: HexView, name: str) -> _Proposals:
    game, state = view.game, view.game.state
    name = pick(name, (*state.units, *state.air), "unit")
    piece = state.units.get(name) or state.air[name]
    if piece.side != game.side:
        return
    if piece.status == "waiting":
        yield from _arrivals(game, piece)
    if isinstance(piece, Unit):
        yield from _rebuilding(game, piece)
    yield from _special(game, name)
    if not piece.hex:
        return
    if state.phase == "set-up":
        for at in game.map.hexes_of(posting_of(game, piece).zone):
            if at != piece.hex:
                yield _at(game, "Deploy", at, commands.Deploy(name, at))
    if isinstance(piece, Unit):
        yield from _fighting(view, piece)
        yield from _working(game, piece)
        yield from _voyaging(game, piece)
    elif state.phase == "air":
        yield from _flying(game, piece)


def _fighting(view: HexView, unit: Unit) -> _Proposals:
    game, alone = view.game, (unit.id,)
    stack = tuple(other.id for other in game.stack(unit.hex))
    for at in game.board.around(unit.hex):
        yield _at(game, "Seize the bridge to", at, commands.SeizeBridge(unit.id, at))
        if game.holder(at) != enemy(unit.side):
            continue
        yield _at(game, "Overrun", at, commands.Overrun(alone, at))
        if stack != alone:
            yield _at(game, "Overrun with the whole stack", at, commands.Overrun(stack, at))
        yield _at(game, "Attack", at, commands.Attack(alone, at))
        if unit.id in (everyone := tuple(attackers_of(view, at))):
            if everyone != alone:
                yield _at(game, "Attack with all who can", at, commands.Attack(everyone, at))
            yield _at(game, "Lead a surprise attack", at, commands.Attack(everyone, at, unit.id))


def _working(game: Game, unit: Unit) -> _Proposals:
    yield _plain("Build", "A fort", commands.Build(unit.id, "fort"))
    yield _plain("Build", "An airfield", commands.Build(unit.id, "airfield"))
    for job in (commands.Demolish, commands.Repair):
        for what in get_args(Installation):
            if what != "bridge":
                yield _plain(job.__name__, f"The {what}", job(unit.id, what))
        for at in game.board.around(unit.hex):
            yield _at(game, f"{job.__name__} the bridge to", at, job(unit.id, "bridge", at))
    yield _plain("Break down", "Into its parts", commands.BreakDown(unit.id))
    for division in game.state.units.values():
        if unit.id in division.parts:
            yield _plain("Assemble", division.name, commands.Assemble(division.id))


def _voyaging(game: Game, unit: Unit) -> _Proposals:
    for port in game.map.ports:
        yield _at(game, "Sail", port, commands.Sail((unit.id,), port))
    if (shipping := game.terms.shipping.get(unit.side)) and shipping.landings:
        for at in sorted(at for at in game.board.land if offshore(game, at)):
            yield _at(game, "Plan a landing", at, commands.PlanLanding(unit.id, at))
    if planned := game.state.plans.get(unit.id):
        yield _at(game, "Land", planned.hex, commands.Land(unit.id))
    if game.state.phase == "air":
        ready = [
            air for air in based_at(game, unit.hex) if air.is_transport and is_ready(game, air)
        ]
        for air in ready[:1]:
            yield from _carrying(game, air, [unit])


def _flying(game: Game, air: AirUnit) -> _Proposals:
    company = tuple(
        other.id
        for other in game.aircraft(air.side)
        if other.counter.type == air.counter.type and is_ready(game, other)
    )
    for mission in get_args(Errand):
        for at in sorted(targets(game, mission)):
            yield _at(game, mission.capitalize(), at, commands.Fly((air.id,), mission, at))
            if mission.startswith("bomb") and air.id in company and len(company) > 1:
                title = f"{mission.capitalize()} with all {len(company)} of its type"
                yield _at(game, title, at, commands.Fly(company, mission, at))
    if air.is_transport:
        yield from _carrying(game, air, [])
        for cargo in _loads(game, air):
            yield from _carrying(game, air, cargo)


def _loads(game: Game, air: AirUnit) -> Iterable[list[Unit]]:
    light = [unit for unit in game.stack(air.hex) if not (unit.has("heavy") or unit.is_division)]
    groups = (list(group) for count in (1, 2) for group in combinations(light, count))
    return (group for group in groups if total_size(game, group) <= exact(game.charts.air.load))


def _carrying(game: Game, air: AirUnit, cargo: list[Unit]) -> _Proposals:
    names, supplies = tuple(unit.id for unit in cargo), 0 if cargo else 1
    what = listing(map(str, cargo)) or "supplies"
    for at in sorted(
        at for at in game.board.land if game.distance(air.hex, at) <= air.counter.range
    ):
        if at in game.map.place_at or at in (*game.terms.airfields, *game.state.built_airfields):
            yield _at(game, f"Airlift {what}", at, commands.Airlift((air.id,), at, names, supplies))
        if all(unit.has("airborne") for unit in cargo):
            yield _at(game, f"Drop {what}", at, commands.Drop((air.id,), at, names, supplies))
