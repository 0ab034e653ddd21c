"""How a sector battle amends the Europa core. Its scenario has the same rules in words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

from campaign.kernel.refusal import Fault
from campaign.kernel.words import listing
from scenarios.europa.commands import Command
from scenarios.europa.model.basics import SIDES, Side
from scenarios.europa.model.state import Task
from scenarios.europa.model.terms import Level
from scenarios.europa.model.units import Unit
from scenarios.europa.rules import (
    agenda,
    combat,
    hooks,
    modifiers,
    movement,
    retreats,
    scoring,
    sequence,
    strength,
    terrain,
    zones,
)
from scenarios.europa.rules.book import Amendment, Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.modifiers import Modifier
from scenarios.europa.rules.ownership import walk
from scenarios.europa.rules.strength import Factor, Fight
from scenarios.europa.titles.sector_battle import air_strikes, tactics
from scenarios.europa.titles.sector_battle.figures import ENGAGED, SURPRISE, WORKS, strikes_of

SECTOR_BATTLE = Amendment(figures=(*WORKS, SURPRISE))

_CHOICES = ("losses", "retreat", "advance")


@SECTOR_BATTLE.replaces(sequence.open_turn)
def open_turn(usual: Usual[[], None], game: Game) -> None:
    """The weather is the campaign's, and disruption outlasts the opening of a turn."""
    game.tell("turn", "B1", f"{game.turn.name} begins")
    if game.state.day == 1:
        game.state.weather = {game.terms.climate: game.terms.climate}
        game.state.secrets = {side: tuple(map(str, strikes_of(game.terms, side))) for side in SIDES}
        game.changed()


@SECTOR_BATTLE.replaces(sequence.open_phase)
def trace_no_supply(usual: Usual[[], None], game: Game) -> None:
    return None


@SECTOR_BATTLE.replaces(sequence.close_turn)
def close_turn(usual: Usual[[], None], game: Game) -> None:
    usual(game)
    for unit in game.troops(game.side):
        if game.state.phase == "set-up" and _works(unit) and unit.hex not in game.state.forts:
            game.state.forts.append(unit.hex)
        if unit.disrupted:
            walk(game, unit, [unit.hex], disrupted=False)
    if _last_standing(game) and game.state.day < len(game.scenario.turns):
        scoring.end_game(game, "One side has no counter left")


@SECTOR_BATTLE.replaces(scoring.victory_level)
def field_swept(usual: Usual[[Fraction], Level], game: Game, net: Fraction) -> Level:
    """A very weak side has too few counters to give a major victory's points."""
    victory = game.terms.victory
    if side := _last_standing(game):
        return victory.levels[0 if side == victory.side else -1]
    return usual(game, net)


def _last_standing(game: Game) -> Side | None:
    standing = [side for side in SIDES if game.troops(side)]
    return standing[0] if len(standing) == 1 else None


def _works(unit: Unit) -> str:
    return next(filter(unit.has, WORKS), "")


@SECTOR_BATTLE.replaces(movement.movement_fault)
def ordinary_only(
    usual: Usual[[Unit, str], Fault | None], game: Game, unit: Unit, mode: str
) -> Fault | None:
    if mode != "ordinary":
        return Fault("All movement in a sector battle is ordinary", "B1")
    return usual(game, unit, mode)


@SECTOR_BATTLE.replaces(terrain.frozen)
def frozen_from_the_start(usual: Usual[[str], bool], game: Game, at: str) -> bool:
    return game.weather(at).freezing


@SECTOR_BATTLE.replaces(zones.has_zoc)
def all_have_zones(usual: Usual[[Unit], bool], game: Game, unit: Unit) -> bool:
    return True


@SECTOR_BATTLE.replaces(strength.is_supported)
def all_are_supported(
    usual: Usual[[Unit, Sequence[Unit]], bool], game: Game, unit: Unit, comrades: Sequence[Unit]
) -> bool:
    return True


@SECTOR_BATTLE.replaces(retreats.zoc_hinders_retreat)
def friends_cover_a_retreat(
    usual: Usual[[Unit, str], bool], game: Game, unit: Unit, at: str
) -> bool:
    return game.holder(at) != unit.side and usual(game, unit, at)


@SECTOR_BATTLE.replaces(strength.defence_factors)
def positions(
    usual: Usual[[Unit, Fight], list[Factor]], game: Game, unit: Unit, fight: Fight
) -> list[Factor]:
    factors = usual(game, unit, fight)
    if fight.hex in game.state.forts and (works := _works(unit)):
        return [*factors, Factor(Fraction(game.terms.figures[works], 100), f"in {works}", "B4")]
    return factors


@SECTOR_BATTLE.replaces(modifiers.die_modifiers)
def night_surprise(
    usual: Usual[[Fight], list[Modifier]], game: Game, fight: Fight
) -> list[Modifier]:
    found, bonus = usual(game, fight), game.terms.figures[SURPRISE]
    if bonus and game.turn.special == game.terms.special_turns[0].id:
        return [*found, Modifier(bonus, "surprise by night", "B6")]
    return found


@SECTOR_BATTLE.replaces(combat.before_combat)
def count_the_engaged(usual: Usual[[str], list[Task]], game: Game, at: str) -> list[Task]:
    attackers = game.state.battle.attackers if game.state.battle else ()
    game.note(ENGAGED, *attackers, *(unit.id for unit in game.stack(at)))
    return usual(game, at)


@SECTOR_BATTLE.replaces(agenda.choice_kinds)
def ground_choices(
    usual: Usual[[], dict[str, agenda.ChoiceKind]], game: Game
) -> dict[str, agenda.ChoiceKind]:
    return {kind: how for kind, how in usual(game).items() if kind in _CHOICES}


@SECTOR_BATTLE.replaces(hooks.special_orders)
def strikes(
    usual: Usual[[], dict[str, hooks.SpecialOrder]], game: Game
) -> dict[str, hooks.SpecialOrder]:
    return usual(game) | {air_strikes.VERB: air_strikes.STRIKE}


@SECTOR_BATTLE.replaces(hooks.special_markers)
def dug_in(usual: Usual[[], list[tuple[str, str]]], game: Game) -> list[tuple[str, str]]:
    """Until the defender has set up, its positions go where its counters do."""
    diggers = (unit for unit in game.troops(game.terms.deploys_first) if _works(unit))
    manned = (unit for unit in diggers if game.state.day == 1 or unit.hex in game.state.forts)
    return [*usual(game), *dict.fromkeys((unit.hex, _works(unit)) for unit in manned)]


@SECTOR_BATTLE.replaces(hooks.bulletin)
def standing(usual: Usual[[], dict[str, list[str]]], game: Game) -> dict[str, list[str]]:
    terms = game.terms
    holders = [
        f"{game.map.label(each.hex)}: {terms.side_label(game.state.owners[each.hex])}"
        for each in terms.victory.objectives
    ]
    air = [
        f"{terms.side_label(side)}: {len(left)} left, hitting on {listing(left)} or more"
        for side, left in game.state.secrets.items()
        if left
    ]
    return usual(game) | {"Objectives": holders} | ({"Air strikes": air} if air else {})


@SECTOR_BATTLE.replaces(hooks.special_ideas)
def own_tactics(
    usual: Usual[[Random], Iterator[Command]], game: Game, chance: Random
) -> Iterator[Command]:
    return tactics.play_phase(game)
