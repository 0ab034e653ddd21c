"""Questions about a view. None rolls a die or knows more than the view does."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scenarios.europa.commands import Attack
from scenarios.europa.model.basics import Side
from scenarios.europa.model.units import Mode
from scenarios.europa.rules.combat import attack_fault, check_attack, check_enemy_in
from scenarios.europa.rules.movement import group_routes
from scenarios.europa.rules.odds import Assessment, assess
from scenarios.europa.rules.overruns import OverrunAssessment, assess_overrun
from scenarios.europa.rules.search import Route
from scenarios.europa.rules.supply import supplied_hexes, unisolated_hexes
from scenarios.europa.rules.supply_lines import full_sources
from scenarios.europa.rules.zones import zones
from scenarios.europa.view import HexView


class SupplyPicture(NamedTuple):
    """Where a unit would be in full supply; where it would at least not be isolated."""

    sources: tuple[str, ...]
    supplied: frozenset[str]
    unisolated: frozenset[str]


def reach(view: HexView, unit_ids: Sequence[str], mode: Mode = "ordinary") -> Mapping[str, Route]:
    """Every hex that `Move(unit_ids, hex, mode)` could take these units of the phasing side to,
    with its cost and path. It is empty outside the two phases in which units move."""
    units = view.game.own_units(unit_ids)
    if view.phase not in ("movement", "exploitation") or view.choice or view.verdict:
        return {}
    return group_routes(view.game, units, mode)


def attackers_of(view: HexView, at: str) -> list[str]:
    """The phasing side's units that could join an attack on a hex."""
    game = view.game
    game.check_hex(at)
    return [u.id for u in game.beside(at) if u.side == game.side and not attack_fault(game, u, at)]


def attack_preview(view: HexView, at: str, unit_ids: Sequence[str]) -> Assessment:
    """Strengths, odds, modifiers and chances, in any phase; a refusal if it could not be made."""
    return assess(view.game, check_attack(view.game, Attack(tuple(unit_ids), at)))


def overrun_preview(view: HexView, at: str, unit_ids: Sequence[str]) -> OverrunAssessment:
    units = view.game.own_units(unit_ids)
    check_enemy_in(view.game, at, "E13")
    return assess_overrun(view.game, at, units)


def supply_picture(view: HexView, side: Side, nation: str | None = None) -> SupplyPicture:
    """With no nation, from the full sources of all the side's nations together."""
    game, hexes = view.game, view.game.board.hexes
    return SupplyPicture(
        full_sources(game, side, nation),
        hexes(supplied_hexes(game, side, nation)),
        hexes(unisolated_hexes(game, side, nation)),
    )


def zoc_picture(view: HexView, side: Side) -> dict[str, bool]:
    """The hexes in that side's ZOCs: true for a full ZOC, false for a reduced one."""
    return dict(zones(view.game, side))
