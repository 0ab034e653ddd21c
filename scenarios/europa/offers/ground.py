"""Fighting, building and breaking down."""

from collections.abc import Sequence
from typing import get_args

from campaign.kernel.words import listing
from scenarios.europa import commands
from scenarios.europa.commands import Installation
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.units import Unit
from scenarios.europa.offers.proposals import (
    Action,
    Proposal,
    Proposals,
    at_place,
    impossible,
    is_legal,
    minor,
    or_why_not,
    plain,
)
from scenarios.europa.queries import attackers_of
from scenarios.europa.rules.commandos import can_surprise
from scenarios.europa.rules.game import Game
from scenarios.europa.view import HexView


def fighting(view: HexView, units: Sequence[Unit]) -> Proposals:
    game, party = view.game, tuple(unit.id for unit in units)
    around = game.board.around(units[0].hex)
    near = dict.fromkeys(filter(None, (*around, units[0].hex, *(u.landing_at for u in units))))
    held = [at for at in near if game.holder(at) == enemy(units[0].side)]
    for kind in (commands.Attack, commands.Overrun):
        title = kind.__name__
        nobody = impossible(title, kind(party, around[0]), "No enemy is in sight next to this hex")
        aimed = (at_place(game, title, at, kind(party, at)) for at in held)
        yield from or_why_not(game, aimed, nobody._replace(minor=True))
    stack = tuple(other.id for other in game.stack(units[0].hex))
    for at in held:
        if set(stack) != set(party) and is_legal(game, overrun := commands.Overrun(stack, at)):
            yield at_place(game, "Overrun with the whole stack", at, overrun)
        everyone = tuple(attackers_of(view, at))
        if set(party) < set(everyone) and is_legal(game, attack := commands.Attack(everyone, at)):
            yield at_place(game, "Attack with all who can", at, attack)
        for unit in (unit for unit in units if unit.id in everyone and can_surprise(game, unit)):
            surprise = commands.Attack(everyone, at, unit.id)
            yield at_place(game, "Lead a surprise attack", at, surprise)


def working(game: Game, units: Sequence[Unit]) -> Proposals:
    """One unit is enough for any job, so it falls to the first that can do it."""
    return minor(job for unit in units for job in _jobs(game, unit))


def _jobs(game: Game, unit: Unit) -> Proposals:
    yield plain("Build", "A fort", commands.Build(unit.id, "fort"))
    yield plain("Build", "An airfield", commands.Build(unit.id, "airfield"))
    for job in (commands.Demolish, commands.Repair):
        for what in get_args(Installation):
            if what != "bridge":
                yield plain(job.__name__, f"The {what}", job(unit.id, what))
        for at in game.board.around(unit.hex):
            order = job(unit.id, "bridge", at)
            yield plain(job.__name__, f"The bridge to {game.label(at)}", order)
    for at in dict.fromkeys(filter(None, (*game.board.around(unit.hex), unit.landing_at))):
        yield at_place(game, "Seize a bridge", at, commands.SeizeBridge(unit.id, at))


def regrouping(game: Game, units: Sequence[Unit]) -> Proposals:
    if whole := [unit for unit in units if unit.parts]:
        *first, last = (commands.BreakDown(unit.id) for unit in whole)
        label = "Into its parts" if len(units) == 1 else listing(map(str, whole))
        yield Proposal("Break down", Action(label, None, last, tuple(first)), minor=True)
    for division in divisions_of(game, units):
        order = commands.Assemble(division.id)
        yield plain("Assemble", division.name, order)._replace(minor=True)


def divisions_of(game: Game, units: Sequence[Unit]) -> list[Unit]:
    """The broken-down divisions that any of these units belongs to."""
    names = {unit.id for unit in units}
    return [
        division for division in game.state.units.values() if names.intersection(division.parts)
    ]
