"""The hexes to tint in a full battle, and what a click on each does."""

from collections.abc import Iterator

from gm_console.web.battle_board.selection import BattleSelection
from gm_console.web.hex_board.marks import Mark
from gm_console.web.hex_board.news import News
from gm_console.web.hex_board.selection import order_text
from reports.hexes.mixed_numbers import mixed
from scenarios.europa import queries
from scenarios.europa.model.basics import SIDES, enemy
from scenarios.europa.titles.full_battle import fog, options
from scenarios.europa.titles.full_battle.figures import is_artillery
from scenarios.europa.titles.full_battle.ground import ground_of
from scenarios.europa.view import HexView


def marks(chosen: BattleSelection, news: News) -> list[Mark]:
    view, found = chosen.view, list(ground_marks(chosen.view))
    if chosen.at_enemy:
        found += (Mark(at, "attacker") for at in {unit.hex for unit in chosen.units})
    elif chosen.picked:
        found += _set_up(chosen) if chosen.is_set_up else _ways_on(chosen)
        found += (Mark(at, "attacker") for at in {unit.hex for unit in chosen.units})
    else:
        found += (Mark(at, "news") for at in news.places)
        waiting = (u for u in chosen.at_command.values() if not (u.moved_by or u.attacked))
        found += (Mark(at, "ready") for at in {u.hex for u in waiting} if view.phase != "set-up")
    return [*found, Mark(chosen.at, "chosen")] if chosen.at else found


def ground_marks(view: HexView) -> Iterator[Mark]:
    """The objectives, and the fog over the hexes in which an enemy could be hiding."""
    game = view.game
    ground, side = ground_of(game), next((each for each in SIDES if each == view.audience), None)
    if side and view.phase != "set-up":
        watched = fog.watched(game, side)
        hidden = (at for at, bit in ground.bit.items() if not watched & bit)
        yield from (Mark(at, "fog") for at in hidden if at not in game.stacks)
    yield from (Mark(at, "objective") for at in ground.objectives)


def _set_up(chosen: BattleSelection) -> Iterator[Mark]:
    game = chosen.view.game
    zones = [game.map.hexes_of(game.scenario.schedule[name].zone) for name in chosen.picked]
    for at in sorted(set(zones[0]).intersection(*zones)):
        # A click on friends more often means to pick them, so joining them takes a second.
        order = "" if at in game.stacks else order_text(*chosen.going_to(chosen.picked, at))
        yield Mark(at, "reach", order=order)


def _ways_on(chosen: BattleSelection) -> Iterator[Mark]:
    view, game = chosen.view, chosen.view.game
    for at, route in queries.reach(view, chosen.picked).items():
        order = "" if at in game.stacks else order_text(*chosen.going_to(chosen.picked, at))
        yield Mark(at, "reach", mixed(route.cost), order)
    troops = [unit for unit in chosen.units if not is_artillery(unit)]
    for at in {unit.hex for unit in game.troops(enemy(game.side))}:
        if (
            options.usual_attackers(game, at, troops)
            or options.could_close_with(game, at, troops)
            or options.could_shell(game, at, chosen.units)
        ):
            yield Mark(at, "target")
