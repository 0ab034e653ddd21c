"""F5: attacks. The core works out the odds; the results are SPs lost, retreats and disruption."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal
from campaign.kernel.words import listing
from scenarios.europa.commands import Attack
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.charts import Result
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.modifiers import Modifier
from scenarios.europa.rules.odds import Assessment, assess
from scenarios.europa.rules.strength import Fight, fight_for
from scenarios.europa.rules.terrain import exits, mover_of
from scenarios.europa.titles.full_battle import fire, fog
from scenarios.europa.titles.full_battle.companies import hurt, named_units
from scenarios.europa.titles.full_battle.figures import (
    CUT_OFF,
    SURPRISE,
    SURPRISE_TURNS,
    WATER,
    WIRE,
    is_artillery,
    loss_figure,
)
from scenarios.europa.titles.full_battle.ground import ground_of
from scenarios.europa.titles.full_battle.movement import go, stacking

RETREATS, DISRUPTS_ATTACKER, DISRUPTS_DEFENDER = (
    ("EX", "DR", "DH", "DE"),
    ("AE", "AH"),
    ("DH", "DE"),
)

# Attackers beyond these odds are not exposed to more fire.
EXPOSED_ODDS = 2
SIDES_OF_A_PINCER = 3


class Assault(NamedTuple):
    """Who joins an attack, and why the others that it names cannot."""

    units: list[str]
    left_out: list[Fault]


def assault_fault(game: Game, unit: Unit, at: str) -> Fault | None:
    if is_artillery(unit):
        return fire.fire_fault(game, unit, at)
    if unit.attacked:
        return Fault(f"{unit} has already attacked in this turn", "F5")
    if at not in exits(game, mover_of(game, unit), unit.hex):
        return Fault(f"{unit} is not next to {game.map.label(at)}", "F5", fix="Move it there first")
    return None


def check_attack(game: Game, order: Attack) -> Assault:
    """An objective may be attacked on suspicion, so that a form can order it in advance."""
    units, at = named_units(game, order.units), order.hex
    if at not in ground_of(game).objectives:
        fire.check_target(game, at, "F5")
    elif game.owns(game.side, at):
        return Assault([], [Fault(f"{game.map.label(at)} is yours, so nobody attacks it", "F5")])
    faults = {unit.id: assault_fault(game, unit, at) for unit in units}
    able = [unit for unit in units if not faults[unit.id]]
    guns = sorted(filter(is_artillery, able), key=lambda gun: -gun.counter.attack)
    troops = [unit for unit in able if not is_artillery(unit)]
    if not troops:
        alone = Fault("Guns cannot attack alone", "F6", fix=f"Write “shell {at} with” the guns")
        raise Refusal(*filter(None, faults.values()), *([alone] if guns else []))
    for gun in guns[len(troops) :]:
        faults[gun.id] = Fault(f"{gun} holds its fire: one battery supports each company", "F6")
    joining = [unit.id for unit in (*troops, *guns) if not faults[unit.id]]
    return Assault(joining, [fault for fault in faults.values() if fault])


def fight_of(game: Game, at: str, assault: Assault) -> Fight:
    return fight_for(game, at, game.still_on_map(assault.units))


def modifiers(game: Game, fight: Fight) -> Iterator[Modifier]:
    """Those that the core lacks."""
    level, figures = ground_of(game).level, game.terms.figures
    hexes = {unit.hex for unit in fight.attackers if not is_artillery(unit)}
    if all(level[at] < level[fight.hex] for at in hexes):
        yield Modifier(-1, "higher ground", "F5")
    if len(hexes) >= SIDES_OF_A_PINCER:
        yield Modifier(1, f"attacking from {len(hexes)} hexes", "F5")
    if (WIRE, fight.hex, enemy(game.side)) in fog.fieldworks(game):
        yield Modifier(-1, "wire", "F8")
    if surprises(game):
        yield Modifier(figures[SURPRISE], "surprise by night", "F5")


def surprises(game: Game) -> bool:
    turn = (game.state.day - 1) // 2
    return game.side == game.terms.victory.side and turn <= game.terms.figures[SURPRISE_TURNS]


def loss_shares(game: Game, result: Result, odds: float) -> tuple[float, float]:
    """Of the SPs of the attacking companies, and of the defenders."""
    attacker, defender = (
        game.terms.figures[loss_figure(result, role)] / 100 for role in ("attacker", "defender")
    )
    return attacker * min(1.0, EXPOSED_ODDS / odds), defender * min(1.0, odds)


def attack(game: Game, order: Attack, assault: Assault) -> None:
    at, own = order.hex, (game.side, GM)
    for fault in assault.left_out:
        game.tell("skipped", fault.rule, fault.text, at=at, seen_by=own)
    if not assault.units:
        return
    fight = fight_of(game, at, assault)
    troops = [unit for unit in fight.attackers if not is_artillery(unit)]
    for unit in troops:
        game.change(unit, attacked=True)
    if game.holder(at) == enemy(game.side):
        text = f"Attack on {game.map.label(at)} by {listing(map(str, troops))}"
        game.tell("attack", "F5", text, at=at, seen_by=fire.BOTH)
        _resolve(game, fight, troops)
    if not game.stack(at):
        _advance(game, at, game.still_on_map(unit.id for unit in troops), order.advance)


def _resolve(game: Game, fight: Fight, troops: Sequence[Unit]) -> None:
    at, worked = fight.hex, assess(game, fight)
    support = fire.defensive_fire(game, at, fight.defenders)
    for guns, role in (([*filter(is_artillery, fight.attackers)], "attack"), (support, "defence")):
        if guns:
            fire.open_fire(game, guns)
            fire.tell_of_guns(game, "support", guns, f"The {role} is supported by GUNS", at)
    _show_working(game, at, worked)
    roll = game.roll(f"combat {at}")
    result = worked.results[roll.value - 1]
    who, where = game.terms.side_label(game.side), game.map.label(at)
    text = f"{who} attack on {where} at {worked.odds}, a roll of {roll} {worked.modifier:+}"
    words = game.charts.combat.words[result]
    game.tell("combat", "F5", f"{text}: {words}", roll, at=at, seen_by=fire.BOTH)
    game.state.combats += 1
    defenders = list(game.stack(at))
    shaken = troops if result in DISRUPTS_ATTACKER else defenders * (result in DISRUPTS_DEFENDER)
    for unit in shaken:
        game.change(unit, disrupted=True, retreated=unit.side == game.side)
    ours, theirs = loss_shares(
        game, result, float(worked.attack / max(worked.defence, Fraction(1)))
    )
    hurt(game, troops, ours, "in the attack")
    hurt(game, defenders, theirs, "in defence")
    for unit in list(game.stack(at)) if result in RETREATS else ():
        _retreat(game, unit)


def _show_working(game: Game, at: str, worked: Assessment) -> None:
    """True figures are each side's own."""
    lines = (
        *((f"Attack, {share}", (game.side, GM)) for share in worked.attackers),
        *((f"Defence, {share}", (enemy(game.side), GM)) for share in worked.defenders),
        *((str(modifier), fire.BOTH) for modifier in worked.modifiers),
    )
    for text, readers in lines:
        game.tell("working", "", text, at=at, seen_by=readers)


def _retreat(game: Game, unit: Unit) -> None:
    """One hex, or past a friend's that is full. Only an enemy that it sees can cut it off."""
    ground, mover, foe = ground_of(game), mover_of(game, unit), enemy(unit.side)
    foes = [u.hex for u in game.troops(foe) if u.id in game.state.seen]

    def onward(here: str) -> list[str]:
        steps = exits(game, mover, here).items()
        open_ones = (at for at, cost in steps if cost <= unit.counter.movement)
        return [at for at in open_ones if game.holder(at) != foe and at != unit.hex]

    def pressure(at: str) -> int:
        return sum(ground.distance(at, there) == 1 for there in foes)

    def rank(path: tuple[str, ...]) -> tuple[int, ...]:
        end = path[-1]
        exposed = bool(pressure(end)) and not game.stack(end)
        is_wet, is_goal = game.map.terrain_at[end] == WATER, end in ground.objectives
        return exposed, is_wet, not is_goal, len(path), pressure(end), -ground.shelter[end]

    paths: list[tuple[str, ...]] = [(at,) for at in onward(unit.hex)]
    paths += [(at, on) for (at,) in paths if game.stack(at) for on in onward(at)]
    if not (paths := [path for path in paths if len(game.stack(path[-1])) < stacking(game)]):
        hurt(game, [unit], 1, "by surrender, having no retreat")
        return
    path = min(paths, key=rank)
    cut_off = rank(path)[0]
    text = f"{unit} retreats to {game.map.label(path[-1])}"
    game.tell("retreat", "F5", text, at=path[-1], unit=unit.id, seen_by=fire.BOTH)
    go(game, unit, path, in_view=True)
    if cut_off:
        hurt(game, [unit], game.terms.figures[CUT_OFF] / 100, "retreating under fire")


def _advance(game: Game, at: str, victors: list[Unit], named: tuple[str, ...] | None) -> None:
    """Unless the order says who, the strongest that hold neither an objective nor their works."""
    objectives = ground_of(game).objectives
    companies = game.scenario.companies
    if named is not None:
        going = [u for u in victors if u.id in named or companies[u.id].battalion in named]
    else:
        going = [
            u for u in victors if u.hex not in objectives and (at in objectives or not u.works)
        ]
    for unit in sorted(going, key=lambda unit: -unit.counter.defence)[: stacking(game)]:
        text = f"{unit} advances into {game.map.label(at)}"
        seen = unit.id in game.state.seen
        readers = fire.BOTH if seen else (unit.side, GM)
        game.tell("advance", "F5", text, at=at, unit=unit.id, seen_by=readers)
        go(game, unit, [at], in_view=seen)
