"""Werewolf partisans: one attack a month in each district of Greater Germany."""

from collections.abc import Iterator
from random import Random

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import Command, Special
from scenarios.europa.model.hexes import hexside
from scenarios.europa.rules.bombing import damage, full_capacity
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.commandos import success_result
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import (
    SpecialOffer,
    SpecialOrder,
    bulletin,
    special_ideas,
    special_orders,
)
from scenarios.europa.rules.terrain import has_bridge, on_road

WEREWOLF = Switch(
    "werewolf",
    "Werewolf partisans",
    "Once a month in each district of Greater Germany, Axis partisans may strike an Allied hex.",
)

_RULE, _STRUCK = WEREWOLF.rule, "partisans have struck"
_TARGETS = ("port", "airbase", "bridge")


def _districts(game: Game) -> dict[str, str]:
    """The district of each hex of Greater Germany."""
    declared = game.terms.house.districts.items()
    return game.board.table(
        "districts",
        lambda: {at: name for name, areas in declared for at in game.map.hexes_of(areas)},
    )


def _this_month(game: Game, district: str) -> str:
    month, _, year = game.turn.date.split()
    return f"{district} in {month} {year}"


def _bridges(game: Game, at: str) -> list[str]:
    ends = (
        to for to in game.board.around(at) if has_bridge(game, at, to) and on_road(game, at, to)
    )
    return sorted(hexside(at, to) for to in ends)


def _is_there(game: Game, target: str, at: str) -> bool:
    if target == "bridge":
        return bool(_bridges(game, at))
    return game.state.hits.get(f"{target} {at}", 0) < full_capacity(game, target, at)


def _check(game: Game, order: Special) -> str:
    target, at = order.verb.split()[-1].lower(), order.hex
    game.check_hex(at)
    if game.side != "axis":
        raise refuse("Only the Axis has partisans", _RULE)
    if at not in _districts(game) or not game.owns("allied", at):
        raise refuse(f"{game.map.label(at)} is not an Allied hex of Greater Germany", _RULE)
    if (month := _this_month(game, _districts(game)[at])) in game.noted(_STRUCK):
        raise refuse(f"Partisans have already struck in {month}", _RULE)
    if not _is_there(game, target, at):
        raise refuse(f"{game.map.label(at)} has no {target} left to attack", _RULE)
    return target


def _strike(game: Game, order: Special, target: str) -> None:
    at = order.hex
    game.note(_STRUCK, _this_month(game, _districts(game)[at]))
    modifier = game.charts.house.werewolf.guarded if game.holder(at) == "allied" else 0
    roll = game.roll(f"partisans {at}")
    succeeds = success_result(game, roll.value + modifier) == "S"
    text = f"Partisans attack the {target} at {game.map.label(at)} with {roll} {modifier:+}"
    game.tell("partisans", _RULE, f"{text}, and {'succeed' if succeeds else 'fail'}", roll, at=at)
    if succeeds and target == "bridge":
        game.state.broken_bridges.append(edge := _bridges(game, at)[0])
        game.changed()
        game.tell("damage", _RULE, f"The bridge {edge} is broken", at=at)
    elif succeeds:
        damage(game, target, at)


def _chances(game: Game, target: str) -> Iterator[Special]:
    for at in _districts(game) if game.side == "axis" else ():
        if game.owns("allied", at) and _is_there(game, target, at):
            yield Special(f"sabotage {target}", hex=at)


def _order(target: str) -> SpecialOrder:
    def offers(game: Game, name: str) -> Iterator[SpecialOffer]:
        for order in () if name else _chances(game, target):
            yield SpecialOffer(
                f"Partisans: attack the {target} at", game.map.label(order.hex), order
            )

    return SpecialOrder(f"sabotage {target} HEX", ("movement",), _check, _strike, offers)


@WEREWOLF.replaces(special_orders)
def add_the_orders(
    usual: Usual[[], dict[str, SpecialOrder]], game: Game
) -> dict[str, SpecialOrder]:
    targets = _TARGETS if game.terms.house.districts else ()
    return usual(game) | {f"sabotage {target}": _order(target) for target in targets}


@WEREWOLF.replaces(special_ideas)
def strike_where_unguarded(
    usual: Usual[[Random], Iterator[Command]], game: Game, chance: Random
) -> Iterator[Command]:
    yield from usual(game, chance)
    if game.state.phase == "movement":
        ideas = [order for target in _TARGETS for order in _chances(game, target)]
        yield from sorted(ideas, key=lambda order: bool(game.stack(order.hex)))


@WEREWOLF.replaces(bulletin)
def tell_of_them(usual: Usual[[], dict[str, list[str]]], game: Game) -> dict[str, list[str]]:
    struck = game.noted(_STRUCK)
    lines = [
        f"{name}: {'have struck' if _this_month(game, name) in struck else 'may strike'} this month"
        for name in game.terms.house.districts
    ]
    return usual(game) | ({f"Partisans ({_RULE})": lines} if lines else {})
