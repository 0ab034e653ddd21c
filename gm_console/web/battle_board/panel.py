"""All that the panel of a full battle is given."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from campaign.kernel.events import GM, Event
from campaign.kernel.words import counted
from gm_console.web.battle_board.selection import BattleSelection
from gm_console.web.battle_board.target import target_of
from gm_console.web.hex_board.news import News
from gm_console.web.hex_board.rows import Link, Row
from gm_console.web.hex_board.selection import order_text
from reports.hexes.chart_rows import level_rows
from reports.hexes.mixed_numbers import mixed
from reports.hexes.terrain import spoken
from scenarios.europa.commands import EndTurn
from scenarios.europa.model.basics import SIDES
from scenarios.europa.model.units import Unit
from scenarios.europa.titles.full_battle import fire
from scenarios.europa.titles.full_battle.companies import share_lost
from scenarios.europa.titles.full_battle.figures import LEVELS, SIGHT, SURPRISE_TURNS, is_artillery
from scenarios.europa.titles.full_battle.ground import ground_of
from scenarios.europa.view import HexView

# What the news tells at once: of the reader's own order, and of the enemy's whole turn.
_OF_A_TURN = ("verdict", "undo", "ruling", "capture", "combat", "loss", "bombing")
_OF_AN_ORDER = (*_OF_A_TURN, "skipped", "halt", "sighting", "casualties", "support")


class Battalion(NamedTuple):
    name: str
    address: str
    facts: str
    is_waiting: bool


def news_of(view: HexView, events: Sequence[Event]) -> News:
    told = [event for event in events if event.shown_to(view.audience)]
    kinds = _OF_AN_ORDER if all(event.day == view.day for event in told) else _OF_A_TURN
    first = sorted((e for e in told if e.kind in kinds), key=lambda e: not News.is_result(e))
    return News(first or [e for e in told if e.day == view.day and e.kind != "working"][-2:], told)


def panel_parts(chosen: BattleSelection) -> dict[str, Any]:
    view = chosen.view
    game, own = view.game, next((side for side in SIDES if side == view.audience), None)
    battalions, target = list(_battalions(chosen)), target_of(chosen) if chosen.at_enemy else None
    return {
        "own": own,
        "is_awaited": view.awaited is not None and view.audience in (view.awaited, GM),
        "attacks": (own or game.side) == game.terms.victory.side,
        "is_first_turn": view.day <= 2 * len(SIDES),
        "weather": _conditions(view),
        "ground_facts": list(_ground_facts(view, chosen.at)) if chosen.at else [],
        "rows": [_row(chosen, unit) for unit in _listed(chosen)],
        "quick_picks": list(_quick_picks(chosen)),
        "target": target,
        "attackers": [_row(chosen, unit) for unit in target.able] if target else [],
        "battalions": battalions,
        "next_up": _next(chosen, battalions),
        "enemies": _enemies(chosen),
        "objectives": [(at, view.owners[at]) for at in ground_of(game).objectives],
        "lost": round(100 * share_lost(view.scenario, game.state, own)) if own else None,
        "strikes": len(fire.strikes_left(game)) if chosen.may_act else 0,
        "levels": list(level_rows(game.terms.victory)),
        "elsewhere": {"key": "at", "ask": _carried(chosen)},
        "end_turn": order_text(EndTurn()),
        "order_text": order_text,
    }


def _carried(chosen: BattleSelection) -> dict[str, object]:
    """What the next click on the map takes along."""
    return {} if chosen.at_enemy else {"with": chosen.picked, "was": chosen.at}


def _conditions(view: HexView) -> str:
    terms = view.scenario.terms
    ground = "" if terms.climate == "clear" else f"{terms.climate.capitalize()}. "
    night = "Night. " * bool(terms.figures[SURPRISE_TURNS])
    return f"{night}{ground}Sight {counted(terms.figures[SIGHT], 'hex', 'hexes')}."


def _ground_facts(view: HexView, at: str) -> Iterator[str]:
    game = view.game
    yield spoken(game.terrain_name(at))
    if level := ground_of(game).level[at]:
        yield LEVELS[level - 1]
    if die := game.terrain(at).die:
        yield f"{die:+} on an attacker's die"
    if at in view.owners:
        yield f"an objective, held by {game.terms.side_phrase(view.owners[at])}"
    yield from view.markers.get(at, ())


def _listed(chosen: BattleSelection) -> list[Unit]:
    here = chosen.view.game.stack(chosen.at)
    units = here if chosen.at_enemy else (*chosen.units, *here)
    return list({unit.id: unit for unit in units}.values())


def _row(chosen: BattleSelection, unit: Unit) -> Row:
    piece, is_picked = chosen.view.units[unit.id], unit.id in chosen.picked
    marks = [mark for mark in piece.marks if mark not in ("retreated", unit.equipment)]
    marks = ["fired" if mark == "attacked" and is_artillery(unit) else mark for mark in marks]
    facts = unit.equipment
    if unit.id not in chosen.at_command:
        return Row(piece, facts + ", shown at full strength" * (not unit.sps), marks, False)
    if not (chosen.is_set_up or chosen.at_enemy):
        facts += f"; {mixed(piece.mps_left)} MP left"
    others = [name for name in chosen.picked if name != unit.id]
    toggle = chosen.address(unit=(others or "") if is_picked else [*others, unit.id])
    is_alone = chosen.at_enemy or chosen.picked == [unit.id]
    alone = "" if is_alone else chosen.link_to(unit.hex, [unit.id])
    return Row(piece, facts, marks, is_picked, alone, toggle)


def _quick_picks(chosen: BattleSelection) -> Iterator[Link]:
    shown = {unit.id for unit in _listed(chosen)}
    for name, members in () if chosen.at_enemy else chosen.battalions.items():
        ids = [unit.id for unit in members]
        if len(ids) > 1 and shown.intersection(ids) and set(ids) != set(chosen.picked):
            yield Link(f"all of {name}", chosen.address(unit=ids))


def _battalions(chosen: BattleSelection) -> Iterator[Battalion]:
    for name, members in chosen.battalions.items():
        first = max(members, key=lambda unit: (chosen.is_free(unit), not unit.moved_by))
        is_waiting = not (first.moved_by or first.attacked)
        fought = "fired" if is_artillery(first) else "fought"
        state = fought if first.attacked else "moved" if first.moved_by else first.works
        strength = sum(unit.counter.attack for unit in members)
        facts = filter(None, (f"{len(members)} × {first.counter.type}, strength {strength}", state))
        address = chosen.link_to(first.hex, chosen.party_of(first))
        yield Battalion(name, address, "; ".join(facts), is_waiting)


def _next(chosen: BattleSelection, battalions: list[Battalion]) -> Battalion | None:
    """The first that still waits, after the one that is picked."""
    picked = (
        number
        for number, members in enumerate(chosen.battalions.values(), 1)
        if not chosen.at_enemy and any(unit.id in chosen.picked for unit in members)
    )
    start = next(picked, 0)
    return next((b for b in (*battalions[start:], *battalions[:start]) if b.is_waiting), None)


def _enemies(chosen: BattleSelection) -> list[Link]:
    game = chosen.view.game
    held = [at for at in sorted(game.stacks) if game.holder(at) != game.side]
    return [Link(game.label(at), chosen.link_to(at)) for at in held if not chosen.is_set_up]
