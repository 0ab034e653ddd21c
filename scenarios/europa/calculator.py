"""The calculator: questions about a small position, answered by the rules that referee a game."""

import json
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from campaign.kernel.refusal import Refusal, raise_any, refuse
from campaign.kernel.words import listing
from scenarios.europa.commands import Attack
from scenarios.europa.model.basics import Phase, Side
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.state import Combat
from scenarios.europa.model.units import Unit
from scenarios.europa.offers.costs import percent
from scenarios.europa.position import game_of, opening_state
from scenarios.europa.rules.combat import check_attack, check_enemy_in, result_words
from scenarios.europa.rules.commandos import can_surprise, gain_surprise
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import remarks_on
from scenarios.europa.rules.landings import is_upset
from scenarios.europa.rules.modifiers import Modifier
from scenarios.europa.rules.movement import afford, check_free, route_through
from scenarios.europa.rules.odds import assess
from scenarios.europa.rules.overruns import assess_overrun
from scenarios.europa.rules.routes import mps_left
from scenarios.europa.rules.scoring import victory_level
from scenarios.europa.rules.sizes import size
from scenarios.europa.rules.stacking import fits, overstack, stacking_limit
from scenarios.europa.rules.strength import Fight
from scenarios.europa.rules.supply import has_full_supply, is_isolated
from scenarios.europa.rules.supply_lines import line_lengths
from scenarios.europa.rules.zones import has_zoc, zoc_of
from scenarios.europa.titles.options.drops import note_drop
from scenarios.europa.titles.options.overstack_attacks import lost_control
from scenarios.europa.titles.options.spoiling_attacks import SPOILING_ATTACKS, note_spoiling

Kind = Literal["attack", "overrun", "move", "stack", "zoc", "supply", "size", "victory"]
_Found = tuple[dict[str, Any], list[str]]


class Ask(Struct, frozen=True):
    """`subject` is the hex, the unit's id or the net points that the question is about."""

    kind: Kind
    subject: str
    place: str = ""
    by: tuple[str, ...] = ()
    path: tuple[str, ...] = ()
    roll: int | None = None
    amphibious: bool = False
    landing_roll: int | None = None
    surprise: str = ""
    spoiled: bool = False
    control_roll: int | None = None
    expect: dict[str, Any] = {}

    def __str__(self) -> str:
        by = f" by {listing(self.by)}" if self.by else ""
        path = f" through {', '.join(self.path)}" if self.path else ""
        return f"{self.kind} {self.subject}{by}{path}"


class HexCase(Struct, frozen=True):
    scenario: Scenario
    weather: str
    asks: tuple[Ask, ...]
    dropped: tuple[str, ...] = ()


class Calculation(Struct, frozen=True):
    """`values` is the answer's JSON. `misses` holds a sentence for each `expect` that failed."""

    question: str
    place: str
    values: dict[str, Any]
    steps: list[str]
    misses: list[str]


def answer(case: HexCase) -> list[Calculation]:
    """Every answer; or a refusal, naming each attack or overrun that makes no sense."""
    answers, faults = [], []
    for ask in case.asks:
        try:
            values, steps = _ANSWERERS[ask.kind](_position(case, ask), ask)
        except Refusal as refusal:
            faults += [replace(fault, place=ask.place) for fault in refusal.faults]
            continue
        misses = [
            f"{key} is {_shown(values.get(key))}, but {_shown(wanted)} was expected"
            for key, wanted in ask.expect.items()
            if _comparable(values.get(key)) != _comparable(wanted)
        ]
        answers.append(Calculation(str(ask), ask.place, values, steps, misses))
    raise_any(faults)
    return answers


def _position(case: HexCase, ask: Ask) -> Game:
    """A fresh position, in an ordinary turn of the side that the question is about."""
    scenario, state = case.scenario, opening_state(case.scenario)
    actor = state.units.get(ask.by[0] if ask.by else ask.subject)
    side: Side = actor.side if actor else "axis"
    phase: Phase = "combat" if ask.kind == "attack" else "movement"
    state.day = next(turn.day for turn in scenario.turns if turn.side == side and not turn.special)
    state.phase = phase
    state.weather = dict.fromkeys(state.weather, case.weather)
    state.owners = dict.fromkeys(scenario.board.land, side) | state.owners
    game = game_of(scenario, state)
    for name in case.dropped:
        note_drop(game, state.units[name])
    return game


def _attack(game: Game, ask: Ask) -> _Found:
    if ask.amphibious:
        upset = ask.landing_roll is not None and is_upset(game, ask.subject, ask.landing_roll)
        for unit in game.own_units(ask.by):
            game.change(unit, landing_at=ask.subject, seasick=upset)
    fight = check_attack(game, Attack(ask.by, ask.subject, ask.surprise))
    worked = assess(game, fight, *_earlier_rolls(game, ask, fight))
    result = worked.results[(ask.roll or 1) - 1] if ask.roll or worked.is_hopeless else None
    values = {
        "attack": str(worked.attack),
        "defence": str(worked.defence),
        "odds": worked.odds,
        "modifier": worked.modifier,
        "result": result,
        "chances": {result: str(chance) for result, chance in worked.chances.items()},
    }
    steps = list(worked.steps)
    if worked.is_hopeless:
        return values, [*steps, "The attacker is eliminated with no roll (E9.3)"]
    for each, chance in worked.chances.items():
        faces = listing((str(face) for face in worked.faces_of(each)), "or")
        words = result_words(game, fight, each)
        steps.append(f"{each} on {faces} ({percent(chance)}): {words} (E9.4)")
    if result:
        words = result_words(game, fight, result)
        steps.append(f"A roll of {ask.roll} {worked.modifier:+} is {result}, {words} (E9.4)")
    return values, steps


def _earlier_rolls(game: Game, ask: Ask, fight: Fight) -> Iterator[Modifier]:
    """What the question says has come of the rolls before the combat die."""
    if ask.surprise or ask.spoiled:
        game.state.battle = Combat(ask.subject, ask.by, ask.surprise)
    if ask.spoiled:
        if not any(can_surprise(game, unit) for unit in fight.defenders):
            raise refuse("No defender could make a spoiling attack", SPOILING_ATTACKS.rule)
        note_spoiling(game, ask.subject)
    if ask.surprise:
        yield gain_surprise(game, game.state.units[ask.surprise])
    if ask.control_roll:
        yield from lost_control(game, fight, ask.control_roll)


def _overrun(game: Game, ask: Ask) -> _Found:
    units = game.own_units(ask.by)
    check_enemy_in(game, ask.subject, "E13")
    worked = assess_overrun(game, ask.subject, units)
    return {"allowed": worked.allowed}, [
        *worked.steps,
        *(f"{f.text} ({f.rule})" for f in worked.faults),
    ]


def _move(game: Game, ask: Ask) -> _Found:
    unit, cost = _unit(game, ask), Fraction(0)
    steps = remarks_on(game, unit, "movement")
    try:
        for count, at in enumerate(ask.path, 1):
            route = route_through(game, unit, ask.path[:count], "ordinary")
            steps.append(f"Entering {at} costs {route.cost - cost} MP (E6.1)")
            cost = route.cost
        check_free(game, [unit], "ordinary")
        if afford(game, unit, route, "ordinary").cost < cost:
            steps.append(f"{unit} may always move one hex, for all its MPs (E6.1)")
        else:
            steps.append(f"That is {cost} of the {mps_left(game, unit)} MP that {unit} has (E6.1)")
    except Refusal as refusal:
        steps += (f"{fault.text} ({fault.rule})" for fault in refusal.faults)
        return {"cost": str(cost), "allowed": False}, steps
    return {"cost": str(cost), "allowed": True}, steps


def _stack(game: Game, ask: Ask) -> _Found:
    at = ask.subject
    limit, over = stacking_limit(game, at), sorted(overstack(game, at))
    steps = [
        f"{at} holds {limit.any_size} of any size, {limit.non_divisional} non-divisional "
        f"and {limit.artillery} artillery (E8)",
        f"In overstack: {listing(over) or 'none'} (E8)",
    ]
    return {"allowed": fits(game, at, game.stack(at))}, steps


def _zoc(game: Game, ask: Ask) -> _Found:
    unit = _unit(game, ask)
    step = "has a ZOC in the hexes that it could enter" if has_zoc(game, unit) else "has no ZOC"
    return {"hexes": sorted(zoc_of(game, unit))}, [f"{unit} {step} (E5)"]


def _supply(game: Game, ask: Ask) -> _Found:
    unit = _unit(game, ask)
    supplied, isolated = has_full_supply(game, unit), is_isolated(game, unit)
    overland, road = line_lengths(game, unit.hex)
    steps = [
        f"{'A' if supplied else 'No'} line of up to {overland} hexes overland, {road} by road "
        "and any length by rail reaches a source (E12.1)",
        f"{'No' if isolated else 'An'} overland line of any length reaches a source (E3.5)",
    ]
    return {"supplied": supplied, "isolated": isolated}, steps


def _size(game: Game, ask: Ask) -> _Found:
    unit = _unit(game, ask)
    res = size(game, unit)
    usual = f"{unit} ({unit.counter}) is {res} RE (E3.2)"
    return {"re": str(res)}, remarks_on(game, unit, "size") or [usual]


def _victory(game: Game, ask: Ask) -> _Found:
    level, side = victory_level(game, Fraction(ask.subject)).name, game.terms.victory.side
    return {"level": level}, [f"{ask.subject} net {side.title()} points is: {level}"]


def _unit(game: Game, ask: Ask) -> Unit:
    return game.state.units[ask.subject]


def _comparable(value: object) -> object:
    """A whole fraction may be expected with or without quotes."""
    return str(value) if type(value) is int else value


def _shown(value: object) -> str:
    return json.dumps(value, default=str)


_ANSWERERS: dict[Kind, Callable[[Game, Ask], _Found]] = {
    "attack": _attack,
    "overrun": _overrun,
    "move": _move,
    "stack": _stack,
    "zoc": _zoc,
    "supply": _supply,
    "size": _size,
    "victory": _victory,
}
