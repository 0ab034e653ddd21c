"""How the full battle amends the Europa core. Its scenario has the same rules in words."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault
from campaign.kernel.words import counted, listing
from scenarios.europa.commands import Attack, Command
from scenarios.europa.model.basics import HALF, SIDES, Side, enemy
from scenarios.europa.model.terms import Level
from scenarios.europa.model.units import Mode, Unit
from scenarios.europa.rules import (
    agenda,
    combat,
    deployment,
    hooks,
    modifiers,
    movement,
    orders,
    ownership,
    scoring,
    sequence,
    strength,
    terrain,
    zones,
)
from scenarios.europa.rules.book import Amendment, Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.modifiers import Modifier
from scenarios.europa.rules.search import Route
from scenarios.europa.rules.stacking import check_room
from scenarios.europa.rules.strength import Factor, Fight, StrengthShare
from scenarios.europa.tactics import phases
from scenarios.europa.titles.full_battle import combat as assaults
from scenarios.europa.titles.full_battle import companies, computer, fire, fog, options
from scenarios.europa.titles.full_battle import orders as battle_orders
from scenarios.europa.titles.full_battle.figures import (
    LOSS_POINTS,
    OBJECTIVE_POINTS,
    ROAD,
    STRIKE,
    TRENCH,
    WATER,
    is_artillery,
    is_tank,
)
from scenarios.europa.titles.full_battle.ground import ground_of
from scenarios.europa.titles.full_battle.movement import reach_of, stacking
from scenarios.europa.titles.sector_battle import amendment as short
from scenarios.europa.titles.sector_battle.figures import WORKS

FULL_BATTLE = Amendment()

FULL_BATTLE.replaces(orders.procedure_for)(battle_orders.procedure_for)
FULL_BATTLE.replaces(sequence.open_phase)(short.trace_no_supply)
FULL_BATTLE.replaces(strength.is_supported)(short.all_are_supported)
FULL_BATTLE.replaces(terrain.frozen)(short.frozen_from_the_start)


@FULL_BATTLE.replaces(sequence.open_turn)
def open_turn(usual: Usual[[], None], game: Game) -> None:
    game.tell("turn", "F1", f"{game.turn.name} begins")
    if game.state.day == 1:
        game.state.weather = {game.terms.climate: game.terms.climate}
        defender = game.terms.deploys_first
        game.state.owners = dict.fromkeys(ground_of(game).objectives, defender)
    if game.turn.special == "set-up":
        return
    for side in SIDES:
        fog.lose_sight(game, side)
        fog.look_around(game, side)
    troops = game.troops(game.side)
    tanks = [unit.hex for unit in troops if is_tank(unit)]
    for unit in troops:
        # Guns that fired in defence are ready again.
        if unit.attacked:
            game.change(unit, attacked=False)
        if unit.sps and (company := game.scenario.companies[unit.id]).mounted:
            rides = any(game.distance(unit.hex, at) <= 1 for at in tanks)
            movement = company.mounted if rides else company.face.movement
            game.change(unit, counter=companies.counter_of(company, unit.sps, movement))


@FULL_BATTLE.replaces(sequence.close_turn)
def close_turn(usual: Usual[[], None], game: Game) -> None:
    """Disruption lasts to the end of a counter's next turn. `retreated` marks one that was
    disrupted in this one."""
    for unit in game.troops(game.side):
        if unit.disrupted:
            game.change(unit, disrupted=unit.retreated, retreated=False)
    usual(game)
    if _last_standing(game) and game.state.day < len(game.scenario.turns):
        scoring.end_game(game, "One side has no counter left")


def _last_standing(game: Game) -> Side | None:
    """Nobody, in a position from which a side's counters have been hidden."""
    standing = [side for side in SIDES if game.troops(side)]
    return standing[0] if len(standing) == 1 and fog.is_whole(game) else None


@FULL_BATTLE.replaces(scoring.victory_level)
def field_swept(usual: Usual[[Fraction], Level], game: Game, net: Fraction) -> Level:
    victory = game.terms.victory
    if side := _last_standing(game):
        return victory.levels[0 if side == victory.side else -1]
    return usual(game, net)


@FULL_BATTLE.replaces(scoring.end_game)
def count_the_losses(usual: Usual[[str], None], game: Game, why: str) -> None:
    """Not before the end, since the points would tell a side what its enemy has left."""
    attacker, figures = game.terms.victory.side, game.terms.figures
    for at in (at for at in game.state.owners if game.owns(attacker, at)):
        scoring.award(game, attacker, figures[OBJECTIVE_POINTS], f"holding {game.label(at)}", "F9")
    for side in SIDES if fog.is_whole(game) else ():
        share = companies.share_lost(game.scenario, game.state, enemy(side))
        points = round(share * figures[LOSS_POINTS])
        scoring.award(game, side, points, f"destroying {share:.0%} of the enemy's worth", "F9")
    usual(game, why)


@FULL_BATTLE.replaces(ownership.capture)
def only_objectives_are_held(
    usual: Usual[[Side, str], None], game: Game, side: Side, at: str
) -> None:
    """A front line would show where hidden counters have been."""


@FULL_BATTLE.replaces(deployment.check_placing)
def room_to_set_up(
    usual: Usual[..., None], game: Game, piece: object, at: str, number: str
) -> None:
    if isinstance(piece, Unit):
        check_room(game, at, [piece])


@FULL_BATTLE.replaces(terrain.gait)
def gait(usual: Usual[[Unit], str], game: Game, unit: Unit) -> str:
    return "motor" if unit.has("c/m") else "other"


@FULL_BATTLE.replaces(terrain.step_cost)
def quick_roads(
    usual: Usual[[terrain.Mover, str, str], int | None],
    game: Game,
    mover: terrain.Mover,
    here: str,
    there: str,
) -> int | None:
    if terrain.on_road(game, here, there):
        return game.terms.figures[ROAD]
    return usual(game, mover, here, there)


@FULL_BATTLE.replaces(movement.movement_fault)
def fighting_ends_a_move(
    usual: Usual[[Unit, str], Fault | None], game: Game, unit: Unit, mode: str
) -> Fault | None:
    if mode != "ordinary" or unit.attacked:
        return Fault(f"{unit} cannot move so in this turn", "F3")
    return None


@FULL_BATTLE.replaces(movement.group_routes)
def hexes_with_room(
    usual: Usual[[Sequence[Unit], Mode], Mapping[str, Route]],
    game: Game,
    units: Sequence[Unit],
    mode: Mode,
) -> Mapping[str, Route]:
    """Where any of them could go, since those that cannot will go as near as they can."""
    found: dict[str, Route] = {}
    for unit in units if mode == "ordinary" else ():
        found = {**reach_of(game, unit).routes, **found}
    return {at: route for at, route in found.items() if len(game.stack(at)) < stacking(game)}


@FULL_BATTLE.replaces(zones.has_zoc)
def all_but_guns(usual: Usual[[Unit], bool], game: Game, unit: Unit) -> bool:
    return not is_artillery(unit)


@FULL_BATTLE.replaces(combat.attack_fault)
def attack_fault(
    usual: Usual[[Unit, str], Fault | None], game: Game, unit: Unit, at: str
) -> Fault | None:
    return assaults.assault_fault(game, unit, at)


@FULL_BATTLE.replaces(combat.check_attack)
def check_attack(usual: Usual[[Attack], Fight], game: Game, order: Attack) -> Fight:
    return assaults.fight_of(game, order.hex, assaults.check_attack(game, order))


@FULL_BATTLE.replaces(strength.attack_factors)
def from_boats(
    usual: Usual[[Unit, Fight], list[Factor]], game: Game, unit: Unit, fight: Fight
) -> list[Factor]:
    afloat = game.map.terrain_at[unit.hex] == WATER
    return usual(game, unit, fight) + [Factor(HALF, "from the river", "F5")] * afloat


@FULL_BATTLE.replaces(strength.defence_factors)
def positions(
    usual: Usual[[Unit, Fight], list[Factor]], game: Game, unit: Unit, fight: Fight
) -> list[Factor]:
    factors = usual(game, unit, fight)
    if game.map.terrain_at[unit.hex] == WATER:
        factors.append(Factor(HALF, "in the river", "F5"))
    works = WORKS[-1] if (TRENCH, unit.hex, unit.side) in fog.fieldworks(game) else unit.works
    if works:
        factors.append(Factor(Fraction(game.terms.figures[works], 100), f"in {works}", "F8"))
    return factors


@FULL_BATTLE.replaces(strength.defence_shares)
def supporting_fire(
    usual: Usual[[Fight], list[StrengthShare]], game: Game, fight: Fight
) -> list[StrengthShare]:
    half = [Factor(HALF, "firing in defence", "F6")]
    return usual(game, fight) + [
        StrengthShare(str(gun), gun.counter.attack, half, gun.counter.attack * HALF)
        for gun in fire.defensive_fire(game, fight.hex, fight.defenders)
    ]


@FULL_BATTLE.replaces(modifiers.die_modifiers)
def own_modifiers(
    usual: Usual[[Fight], list[Modifier]], game: Game, fight: Fight
) -> list[Modifier]:
    """Guns afar count for neither side's share of armour."""
    troops = [unit for unit in fight.attackers if not is_artillery(unit)]
    return [*usual(game, fight._replace(attackers=troops)), *assaults.modifiers(game, fight)]


@FULL_BATTLE.replaces(agenda.choice_kinds)
def no_choices(
    usual: Usual[[], dict[str, agenda.ChoiceKind]], game: Game
) -> dict[str, agenda.ChoiceKind]:
    """A turn never waits for the other side."""
    return {}


@FULL_BATTLE.replaces(hooks.special_orders)
def special_orders(
    usual: Usual[[], dict[str, hooks.SpecialOrder]], game: Game
) -> dict[str, hooks.SpecialOrder]:
    return battle_orders.SPECIAL_ORDERS


@FULL_BATTLE.replaces(hooks.battalions)
def battalions(
    usual: Usual[[], dict[str, tuple[str, ...]]], game: Game
) -> dict[str, tuple[str, ...]]:
    return companies.battalions(game)


@FULL_BATTLE.replaces(hooks.conceal)
def conceal(usual: Usual[[str], None], game: Game, audience: str) -> None:
    if audience != GM:
        fog.hide(game, audience)


@FULL_BATTLE.replaces(hooks.special_marks)
def marks(usual: Usual[[Unit], list[str]], game: Game, unit: Unit) -> list[str]:
    found = [unit.equipment, unit.works]
    if company := game.scenario.companies.get(unit.id):
        opening = counted(company.troops(company.opening_sps), "SP")
        found.append(f"{company.troops(unit.sps)} of {opening}")
        if company.range:
            found += (f"range {company.range}", f"{counted(unit.rounds, 'round')} of fire")
        if company.mounted:
            found.append("tank riders")
    return list(filter(None, found))


@FULL_BATTLE.replaces(hooks.special_markers)
def markers(usual: Usual[[], list[tuple[str, str]]], game: Game) -> list[tuple[str, str]]:
    dug = ((unit.hex, unit.works) for unit in game.state.units.values() if unit.works)
    return [*dict.fromkeys(dug), *((at, kind) for kind, at, _ in fog.fieldworks(game))]


@FULL_BATTLE.replaces(hooks.bulletin)
def standing(usual: Usual[[], dict[str, list[str]]], game: Game) -> dict[str, list[str]]:
    label = game.terms.side_label
    holders = [f"{game.map.label(at)}: {label(side)}" for at, side in game.state.owners.items()]
    air = []
    for side, kept in game.state.secrets.items():
        if needs := [entry.split()[1] for entry in kept if entry.startswith(STRIKE)]:
            air.append(f"{label(side)}: {len(needs)} left, hitting on {listing(needs)} or more")
    return {"Objectives": holders} | ({"Air strikes": air} if air else {})


@FULL_BATTLE.replaces(hooks.last_chances)
def left_undone(usual: Usual[[str], list[str]], game: Game, phase: str) -> list[str]:
    empty = (at for at in game.state.owners if game.owns(game.side, at) and not game.stack(at))
    found = [f"Nobody stands on {game.label(at)}, which you hold." for at in empty]
    if good := options.good_attacks(game):
        found.append(f"You could still attack {listing(map(game.label, good))} at good odds.")
    return found


@FULL_BATTLE.replaces(hooks.special_ideas)
def own_tactics(
    usual: Usual[[Random], Iterator[Command]], game: Game, chance: Random
) -> Iterator[Command]:
    return computer.ideas(game)


@FULL_BATTLE.replaces(phases.usual_ideas)
def no_other_tactics(
    usual: Usual[[], tuple[phases.Ideas, ...]], game: Game
) -> tuple[phases.Ideas, ...]:
    return ()
