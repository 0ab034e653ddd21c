"""E9.6: retreats."""

from msgspec.structs import replace

from scenarios.europa.model.basics import enemy
from scenarios.europa.model.state import Choice, Option
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.aftermath import current_battle
from scenarios.europa.rules.agenda import Step, decide
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import eliminate, reduce, take_off
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import may_end_up_in
from scenarios.europa.rules.ownership import walk
from scenarios.europa.rules.stacking import has_room
from scenarios.europa.rules.supply import supplied_hexes
from scenarios.europa.rules.terrain import exits, mover_of
from scenarios.europa.rules.zones import zones

Paths = dict[str, tuple[str, ...]]


@rule
def zoc_hinders_retreat(game: Game, unit: Unit, at: str) -> bool:
    return at in zones(game, enemy(unit.side))


@rule
def refuges(game: Game, unit: Unit) -> list[str]:
    """Neutral hexes next door into which it may retreat, and so leave play."""
    return []


@rule
def take_refuge(game: Game, unit: Unit, at: str) -> None:
    take_off(game, unit, "withdrawn")
    game.tell("withdrawal", "E9.6", f"{unit} is interned in {at}", at=at, unit=unit.id)


def retreat_paths(game: Game, unit: Unit, fought_over: str) -> Paths:
    """The hexes of the best kind that is open, each with the way to it."""
    mover, foe = mover_of(game, unit), enemy(unit.side)

    def onward(here: str) -> list[str]:
        free = (at for at in exits(game, mover, here) if game.holder(at) != foe)
        return [at for at in free if at != fought_over and may_end_up_in(game, unit, at, "retreat")]

    seen: set[str] = {unit.hex}
    front: Paths = {unit.hex: ()}
    while front:
        front = {
            at: (*path, at)
            for here, path in front.items()
            for at in onward(here)
            if at not in seen and not zoc_hinders_retreat(game, unit, at)
        }
        if roomy := {at: path for at, path in front.items() if has_room(game, at, [unit])}:
            return roomy
        seen.update(front)
    remnant = replace(unit, counter=unit.cadre or unit.counter)
    return {at: (at,) for at in onward(unit.hex) if has_room(game, at, [remnant])}


@Step
def retreat(game: Game, _: str) -> None:
    battle = current_battle(game)
    if not (units := game.still_on_map(battle.retreating)):
        return
    unit, *rest = units
    paths = {} if unit.landing_at else retreat_paths(game, unit, battle.hex)
    abroad = [] if unit.landing_at else refuges(game, unit)
    end = _pick(game, unit, paths, abroad) if paths or abroad else ""
    game.state.battle = replace(
        battle,
        attackers=tuple(name for name in battle.attackers if name != unit.id),
        retreating=tuple(other.id for other in rest),
    )
    game.then(retreat())
    if unit.landing_at:
        eliminate(game, unit, "on the beach", "E26.2")
    elif not end:
        eliminate(game, unit, "with nowhere to retreat", "E9.6")
    elif end in abroad:
        take_refuge(game, unit, end)
    elif not zoc_hinders_retreat(game, unit, end) or reduce(game, unit, "in an enemy ZOC", "E9.6"):
        text = f"{unit} retreats to {game.map.label(end)}"
        game.tell("retreat", "E9.6", text, at=end, unit=unit.id)
        walk(game, unit, paths[end], retreated=unit.retreated or unit.side != game.side)


def _pick(game: Game, unit: Unit, paths: Paths, abroad: list[str]) -> str:
    supplied = supplied_hexes(game, unit.side, unit.nation)
    foes = {other.hex for other in game.troops(enemy(unit.side))}

    def safety(at: str) -> tuple[bool, int, bool, str]:
        threats = sum(game.distance(at, other) == 1 for other in foes)
        return game.board.holds(supplied, at), -threats, bool(game.stack(at)), at

    options = tuple(Option(at, game.map.label(at)) for at in sorted(paths))
    options += tuple(Option(at, f"{at}, leaving play") for at in abroad)
    prompt = f"{unit} must retreat from {game.map.label(unit.hex)}. Pick a hex"
    survives = unit.cadre or not all(zoc_hinders_retreat(game, unit, at) for at in paths)
    default = (max(paths, key=safety) if paths and (survives or not abroad) else abroad[0],)
    choice = Choice(unit.side, "retreat", prompt, options, 1, 1, default, "E9.6", unit.hex)
    return decide(game, choice)[0]
