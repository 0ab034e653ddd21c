"""Which rule judges each order, and when it may be given."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from campaign.kernel.refusal import Refusal, refuse
from campaign.kernel.words import listing, pick
from scenarios.europa import commands
from scenarios.europa.commands import (
    Answer,
    Command,
    EndPhase,
    EndTurn,
    Instruct,
    Reinforce,
    Sail,
    Special,
)
from scenarios.europa.model.basics import Side
from scenarios.europa.rules import (
    air_transport,
    breakdowns,
    combat,
    commandos,
    deployment,
    engineering,
    gunfire,
    landings,
    mines,
    missions,
    movement,
    overruns,
    reinforcements,
    replacements,
    sea,
    sequence,
    shipping,
)
from scenarios.europa.rules.agenda import answer, instruct, run_agenda
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game, citation
from scenarios.europa.rules.hooks import special_orders

Order = TypeVar("Order")
Found = TypeVar("Found")


class Procedure(NamedTuple, Generic[Order, Found]):
    """`check` changes nothing, and hands what it worked out to `carry_out`, which cannot fail."""

    phases: tuple[str, ...]
    check: Callable[[Game, Order], Found]
    carry_out: Callable[[Game, Order, Found], None]


_SET_UP, _INITIAL, _MOVEMENT, _AIR = ("set-up",), ("initial",), ("movement",), ("air",)
_MOVING = ("movement", "exploitation")

_PROCEDURES: dict[type, Procedure[Any, Any]] = {
    commands.Deploy: Procedure(_SET_UP, deployment.check_deploy, deployment.deploy),
    commands.Reinforce: Procedure((), reinforcements.check_reinforce, reinforcements.reinforce),
    commands.Replace: Procedure(_INITIAL, replacements.check_replace, replacements.rebuild),
    commands.Build: Procedure(_INITIAL, engineering.check_build, engineering.build),
    commands.PlanLanding: Procedure(_SET_UP + _INITIAL, landings.check_plan, landings.plan),
    commands.BreakDown: Procedure(
        _SET_UP + _MOVEMENT, breakdowns.check_break_down, breakdowns.break_down
    ),
    commands.Assemble: Procedure(
        _SET_UP + _MOVEMENT, breakdowns.check_assemble, breakdowns.assemble
    ),
    commands.Move: Procedure(_MOVING, movement.check_move, movement.move),
    commands.Overrun: Procedure(_MOVING, overruns.check_overrun, overruns.overrun),
    commands.Demolish: Procedure(_MOVEMENT, engineering.check_demolish, engineering.demolish),
    commands.Repair: Procedure(_MOVEMENT, engineering.check_repair, engineering.repair),
    commands.Sail: Procedure(_MOVEMENT, sea.check_sail, sea.sail),
    commands.ShipSupplies: Procedure(_MOVEMENT, sea.check_ship_supplies, sea.ship_supplies),
    commands.Embark: Procedure(_SET_UP + _MOVEMENT, shipping.check_embark, shipping.embark),
    commands.Unload: Procedure(_SET_UP + _MOVEMENT, shipping.check_unload, shipping.unload),
    commands.LayMines: Procedure(_SET_UP, mines.check_lay_mines, mines.lay_mines),
    commands.Bombard: Procedure(("movement", "combat"), gunfire.check_bombard, gunfire.bombard),
    commands.Land: Procedure(_MOVEMENT, landings.check_land, landings.land),
    commands.Fly: Procedure(_AIR, missions.check_fly, missions.fly),
    commands.Airlift: Procedure(_AIR, air_transport.check_airlift, air_transport.load),
    commands.Drop: Procedure(_AIR, air_transport.check_drop, air_transport.load),
    commands.SeizeBridge: Procedure(("movement", "combat"), commandos.check_seize, commandos.seize),
    commands.Attack: Procedure(("combat",), combat.check_attack, combat.attack),
}


@rule
def phases_for(game: Game, command: Command) -> tuple[str, ...]:
    match command:
        case Sail(names) if any(name in game.state.ships for name in names):
            return _MOVING
        case Reinforce():
            return reinforcements.arrival_phases(game, command)
        case EndPhase(phase) if phase:
            return (phase,)
        case Answer() | Instruct() | EndPhase() | EndTurn():
            return (game.state.phase,)
    return procedure_for(game, command).phases


@rule
def procedure_for(game: Game, command: Command) -> Procedure[Any, Any]:
    if not isinstance(command, Special):
        return _PROCEDURES[type(command)]
    known = special_orders(game)
    order = known[pick(command.verb, known, "order in this game called")]
    return Procedure(order.phases, order.check, order.carry_out)


def check_running(game: Game) -> None:
    if game.state.verdict:
        raise refuse(f"The game is over: {game.state.verdict.level}", "E4")


def check_go(game: Game, side: Side) -> None:
    """Whether a side may give orders now."""
    check_running(game)
    if choice := game.state.choice:
        raise refuse(
            f"A choice is awaited from {game.terms.side_phrase(choice.side)}: {choice.kind}", "E4"
        )
    if side != game.side:
        raise refuse(f"It is the turn of {game.terms.side_phrase(game.side)}", "E4")


def check(game: Game, side: Side, command: Command) -> object:
    """Refuse an order of the phasing side that is not legal now. It rolls and changes nothing."""
    try:
        return _check(game, side, command)
    except Refusal as refusal:
        cited = (replace(fault, rule=citation(game, fault.rule)) for fault in refusal.faults)
        raise Refusal(*cited) from None


def _check(game: Game, side: Side, command: Command) -> object:
    check_go(game, side)
    if game.state.phase not in (phases := phases_for(game, command)):
        text = f"That order belongs in the {listing(phases, 'or')} phase"
        raise refuse(f"{text}, and this is the {game.state.phase} phase", "E4")
    if isinstance(command, Answer | Instruct | EndPhase | EndTurn):
        return None
    return procedure_for(game, command).check(game, command)


def obey(game: Game, side: Side, command: Command) -> None:
    """Carry out a command and all that follows from it, as far as the next awaited choice."""
    check_running(game)
    match command:
        case Instruct():
            instruct(game, side, command)
        case Answer():
            answer(game, side, command)
        case EndPhase():
            check(game, side, command)
            game.then(sequence.end_phase())
        case EndTurn():
            check(game, side, command)
            game.then(sequence.end_turn(str(game.state.day)))
        case _:
            found = check(game, side, command)
            procedure_for(game, command).carry_out(game, command, found)
    run_agenda(game)
