"""Fighting, building and breaking down."""

from typing import get_args

from scenarios.europa import commands
from scenarios.europa.commands import Installation
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.units import Unit
from scenarios.europa.offers.proposals import Proposals, at_place, plain
from scenarios.europa.queries import attackers_of
from scenarios.europa.rules.game import Game
from scenarios.europa.view import HexView


def fighting(view: HexView, unit: Unit) -> Proposals:
    game, alone = view.game, (unit.id,)
    stack = tuple(other.id for other in game.stack(unit.hex))
    for at in dict.fromkeys(filter(None, (*game.board.around(unit.hex), unit.landing_at))):
        yield at_place(game, "Seize the bridge to", at, commands.SeizeBridge(unit.id, at))
        if game.holder(at) != enemy(unit.side):
            continue
        yield at_place(game, "Overrun", at, commands.Overrun(alone, at))
        if stack != alone:
            yield at_place(game, "Overrun with the whole stack", at, commands.Overrun(stack, at))
        yield at_place(game, "Attack", at, commands.Attack(alone, at))
        if unit.id in (everyone := tuple(attackers_of(view, at))):
            if everyone != alone:
                yield at_place(game, "Attack with all who can", at, commands.Attack(everyone, at))
            surprise = commands.Attack(everyone, at, unit.id)
            yield at_place(game, "Lead a surprise attack", at, surprise)


def working(game: Game, unit: Unit) -> Proposals:
    yield plain("Build", "A fort", commands.Build(unit.id, "fort"))
    yield plain("Build", "An airfield", commands.Build(unit.id, "airfield"))
    for job in (commands.Demolish, commands.Repair):
        for what in get_args(Installation):
            if what != "bridge":
                yield plain(job.__name__, f"The {what}", job(unit.id, what))
        for at in game.board.around(unit.hex):
            yield at_place(game, f"{job.__name__} the bridge to", at, job(unit.id, "bridge", at))


def regrouping(game: Game, unit: Unit) -> Proposals:
    yield plain("Break down", "Into its parts", commands.BreakDown(unit.id))
    for division in game.state.units.values():
        if unit.id in division.parts:
            yield plain("Assemble", division.name, commands.Assemble(division.id))
