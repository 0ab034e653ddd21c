"""All that is needed to build a sector battle's scenario (K7.5), as far as a view knows it."""

from collections import Counter

from msgspec import Struct

from campaign.battle import (
    DRAW,
    MAJOR_LOSS,
    MAJOR_VICTORY,
    MINOR_LOSS,
    MINOR_VICTORY,
    NIGHT,
    Fighter,
    Force,
)
from campaign.board import Sector
from campaign.definition import Setting
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing, shortened
from campaign.platoons import platoons_of
from campaign.tables import BattleRules
from campaign.view import BattleView, Player, View
from scenarios.zones import Zones, lay_out


class Contingent(Struct, frozen=True):
    """One DSU's force, with its ammunition in per cent.

    `equipment` is by unit, such as "Panther (38), StuG (12)", and empty for one with no platoons.
    """

    force: Force
    ammunition: int
    equipment: dict[str, str]


class Party(Struct, frozen=True):
    """One side of the battle. Of an enemy only the players are known, and `known` is false."""

    side: str
    name: str
    players: tuple[Player, ...]
    known: bool
    contingents: tuple[Contingent, ...]
    strikes: dict[str, int]


class Threshold(Struct, frozen=True):
    """The attacker's net points that give an outcome. None is no limit."""

    outcome: str
    least: int | None
    most: int | None


class Setup(Struct, frozen=True):
    sector: Sector
    day: int
    date: str
    time: str
    conditions: str
    ground: str
    visibility: int
    zones: Zones
    attacker: Party
    defender: Party
    turns: int
    objectives: int
    objective_points: int
    thresholds: tuple[Threshold, ...]
    notes: tuple[str, ...]


def battle_setup(view: View, sector: str, table: BattleRules | None = None) -> Setup:
    """`table` stands in for the campaign's own figures."""
    battle = view.battles.get(sector)
    if battle is None:
        fix = f"Use {listing(view.battles, 'or')}" if view.battles else ""
        raise refuse(f"Day {view.day} has no battle in “{shortened(sector)}”", "K7.5", fix=fix)
    if not battle.edges:
        raise refuse("A battle's set-up is for its two sides and the GM alone", "K10.1")
    table, night = table or view.setting.rules.battle, battle.time == NIGHT
    return Setup(
        sector=view.setting.board.sectors[sector],
        day=battle.day,
        date=view.setting.date_of(battle.day),
        time=battle.time,
        conditions=battle.conditions,
        ground=battle.ground,
        visibility=battle.visibility,
        zones=lay_out(table.hexes, table.no_mans_land, battle.edges),
        attacker=_party(view, battle, battle.attacker),
        defender=_party(view, battle, battle.defender),
        turns=table.night_turns if night else table.day_turns,
        objectives=table.objectives,
        objective_points=table.objective_points,
        thresholds=_thresholds(table),
        notes=_standing_notes(night),
    )


def _party(view: View, battle: BattleView, side: str) -> Party:
    table = view.setting.rules.battle
    return Party(
        side=side,
        name=view.setting.sides[side].name,
        players=battle.players.get(side, ()),
        known=view.sees_all or view.audience == side,
        contingents=tuple(
            Contingent(
                force,
                table.ammunition if force.supplied else table.ammunition_out_of_supply,
                {unit.id: _equipment(view.setting, unit) for unit in force.units},
            )
            for force in battle.forces_of(side)
        ),
        strikes=dict(Counter(battle.strikes.get(side, ()))),
    )


def _equipment(setting: Setting, unit: Fighter) -> str:
    sps: Counter[str] = Counter()
    for platoon in platoons_of(setting, unit):
        sps[setting.equipment[platoon.equipment].name or platoon.equipment] += platoon.sp
    return ", ".join(f"{name} ({points})" for name, points in sps.items() if points)


def _thresholds(table: BattleRules) -> tuple[Threshold, ...]:
    """Best first. An outcome that the campaign's figures leave no room for is left out."""
    bands = (
        Threshold(MAJOR_VICTORY, table.major_victory, None),
        Threshold(MINOR_VICTORY, table.minor_victory, table.major_victory - 1),
        Threshold(DRAW, table.minor_loss, table.minor_victory - 1),
        Threshold(MINOR_LOSS, table.major_loss, table.minor_loss - 1),
        Threshold(MAJOR_LOSS, None, table.major_loss - 1),
    )
    return tuple(b for b in bands if b.least is None or b.most is None or b.least <= b.most)


def _standing_notes(night: bool) -> tuple[str, ...]:
    notes = (
        "The defender sets up first.",
        "Nobody sets up in no man's land.",
        "No unit may leave the map, except transport armed with at most a light machine gun.",
    )
    return (*notes, "No starshells may be fired at night.") if night else notes
