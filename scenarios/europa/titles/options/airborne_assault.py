"""Drops on enemy units: the overrun, and what becomes of troops that leave the enemy standing."""

from campaign.kernel.words import listing
from scenarios.europa.model.basics import exact
from scenarios.europa.model.state import Combat
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.aftermath import advance
from scenarios.europa.rules.agenda import Step
from scenarios.europa.rules.air_transport import may_drop_on_enemy
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import last_chances
from scenarios.europa.rules.overruns import assess_overrun, eliminate_defenders
from scenarios.europa.rules.ownership import walk
from scenarios.europa.rules.retreats import retreat
from scenarios.europa.rules.sequence import close_phase


def allow_assaults(switch: Switch) -> None:
    @switch.replaces(may_drop_on_enemy)
    def if_combat_follows(usual: Usual[[], bool], game: Game) -> bool:
        return "combat" in game.turn.phases

    @switch.replaces(close_phase)
    def no_hex_stays_shared(usual: Usual[[], None], game: Game) -> None:
        if game.state.phase == "combat":
            game.then(*map(end_assault, sorted({unit.hex for unit in _amid_enemy(game)})))
        usual(game)

    @switch.replaces(last_chances)
    def warn(usual: Usual[[str], list[str]], game: Game, phase: str) -> list[str]:
        idle = (unit for unit in _amid_enemy(game) if phase == "combat" and game.stack(unit.hex))
        return usual(game, phase) + [
            f"{unit} has not attacked {game.label(unit.hex)}, and will have to retreat from it."
            for unit in idle
            if unit.hex not in game.state.attacked_hexes
        ]


def _amid_enemy(game: Game, at: str = "") -> list[Unit]:
    return [unit for unit in game.troops(game.side) if unit.amid_enemy and at in ("", unit.hex)]


def try_overrun(game: Game, at: str, number: str) -> None:
    """It costs nothing, so it is made whenever the odds allow."""
    if not (units := _amid_enemy(game, at)):
        return
    worked = assess_overrun(game, at, units)
    least = min(exact(odds) for odds, _ in game.charts.movement.overrun)
    if worked.attack and worked.attack >= least * worked.defence:
        eliminate_defenders(game, at, units, worked)
        for unit in units:
            walk(game, unit, [at])
    else:
        names, label = listing(map(str, units)), game.label(at)
        text = f"Down among the enemy at {label}, to attack in the combat phase or retreat: {names}"
        game.tell("drop", number, text, at=at, unit=units[0].id)


@Step
def end_assault(game: Game, at: str) -> None:
    """They hold the hex if the enemy has gone, and otherwise retreat."""
    names = tuple(unit.id for unit in _amid_enemy(game, at))
    game.state.battle = Combat(at, (), retreating=names if game.stack(at) else ())
    game.then(retreat(), advance())
