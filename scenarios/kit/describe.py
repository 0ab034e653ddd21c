"""From a view and a set-up to `battle.json`."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any

from msgspec.structs import asdict

from campaign.battle import Fighter
from campaign.definition import Setting
from campaign.platoons import apportion, platoons_of
from campaign.units import ARMS, FORW, REAR, entrenchment
from campaign.view import BattleView, View
from scenarios.battlefield.field import INVENTED, Field
from scenarios.battlefield.setup import FieldSetup
from scenarios.kit import model
from scenarios.kit.positions import deploy
from scenarios.setup import Contingent, Party
from scenarios.zones import Zones

_PART_SPS, _MOST_PARTS = 10, 40

# Each unit's last battle, and how it went into it.
Earlier = dict[str, tuple[BattleView, Fighter]]


def describe(
    view: View, setup: FieldSetup, earlier: Iterable[BattleView] = (), files: Sequence[str] = ()
) -> model.Battle:
    """`earlier` are past battles as the same audience knows them, oldest first."""
    setting = view.setting
    last = {u.id: (battle, u) for battle in earlier for force in battle.forces for u in force.units}
    sides = [
        _side(setting, party, role, last)
        for role, party in (("attacker", setup.attacker), ("defender", setup.defender))
    ]
    for side in sides:
        deploy(side, setup)
    time: Any = setup.time
    return model.Battle(
        format=1,
        campaign=setting.name,
        audience=view.audience,
        day=setup.day,
        date=(setting.start + timedelta(days=setup.day - 1)).isoformat(),
        date_text=setup.date,
        time=time,
        turns=setup.turns,
        sector=model.Sector(setup.sector.id, setup.sector.name, setup.sector.terrain),
        forecast=view.forecast,
        conditions=setup.conditions,
        ground=setup.ground,
        visibility=setup.visibility,
        objectives=[model.Objective(s.name, *s.at, setup.objective_points) for s in setup.sites],
        thresholds=[model.Threshold(**asdict(band)) for band in setup.thresholds],
        zones=list(_zones(setup.zones)),
        rules=list(setup.notes),
        sides=sides,
        files=list(files),
        field=describe_field(setup.field),
    )


def describe_field(field: Field) -> model.Battlefield:
    places = [model.Place(**asdict(place)) for place in field.places]
    works = [model.Fieldwork(**asdict(work)) for work in field.fieldworks]
    return model.Battlefield(field.size, field.metres, field.hexes, places, works, INVENTED)


def _zones(zones: Zones) -> Iterator[model.Zone]:
    yield from (model.Zone("entry", edge, **asdict(area)) for edge, area in zones.entries.items())
    others: Any = {"no man's land": zones.no_mans_land, FORW: zones.forward, REAR: [zones.rear]}
    yield from (model.Zone(kind, "", **asdict(area)) for kind in others for area in others[kind])


def _side(setting: Setting, party: Party, role: Any, last: Earlier) -> model.Side:
    players = [model.Player(player.name, player.handle, player.email) for player in party.players]
    divisions = [_division(setting, contingent, last) for contingent in party.contingents]
    return model.Side(party.side, party.name, role, party.known, players, party.strikes, divisions)


def _division(setting: Setting, contingent: Contingent, last: Earlier) -> model.Division:
    force = contingent.force
    return model.Division(
        id=force.dsu,
        name=force.name or force.dsu,
        edge=force.edge,
        came_from=force.came_from,
        supplied=force.supplied,
        ammunition=contingent.ammunition,
        notes=force.notes,
        off_map=list(force.off_map),
        units=[_unit(setting, unit, last.get(unit.id)) for unit in force.units],
    )


def _unit(setting: Setting, unit: Fighter, last: tuple[BattleView, Fighter] | None) -> model.Unit:
    words: dict[str, Any] = {
        "type": unit.type or "attachment",
        "posture": unit.posture,
        "entrenchment": entrenchment(unit.dug_in, setting.rules) if unit.type else "",
    }
    return model.Unit(
        id=unit.id,
        name=unit.name or unit.id,
        strength={arm: unit.strength.of(arm) for arm in ARMS},
        morale=unit.morale or setting.rules.units.morale,
        fatigue=unit.fatigue,
        shattered=unit.shattered,
        motorized=unit.motorized,
        dug_in=unit.dug_in,
        tank_riders=unit.rider,
        transport_lent=unit.lent,
        transport_borrowed=unit.borrowed,
        has_platoons=bool(unit.platoons),
        platoons=list(_platoons(setting, unit)),
        last_battle=f"{last[0].sector} on day {last[0].day}" if last else "",
        changes=_changes(setting, last[1], unit) if last else [],
        **words,
    )


def _platoons(setting: Setting, unit: Fighter) -> Iterator[model.Platoon]:
    """Its own, and then in even parts whatever of its arms they do not account for."""
    left = {arm: unit.strength.of(arm) for arm in ARMS}
    for each in platoons_of(setting, unit):
        if each.sp:
            left[each.arm] -= each.sp
            kind = setting.equipment[each.equipment]
            yield model.Platoon(
                *(each.id, f"{unit.id}.{each.id}", each.battalion, each.company),
                *(kind.id, kind.name or kind.id, each.arm, kind.game_ids),
                *(each.sp, each.full, each.lender),
            )
    for arm, points in left.items():
        parts = min(_MOST_PARTS, -(-points // _PART_SPS))
        for number, sp in enumerate(apportion(points, [1] * parts), 1):
            name = f"{arm}{number}"
            yield model.Platoon(
                name, f"{unit.id}.{name}", "", "", "", arm.capitalize(), arm, {}, sp, sp
            )


def _changes(setting: Setting, then: Fighter, now: Fighter) -> list[model.Change]:
    was, has = _figures(setting, then), _figures(setting, now)
    return [
        model.Change(*what, was.get(what, 0), has.get(what, 0))
        for what in has | was
        if was.get(what, 0) != has.get(what, 0)
    ]


def _figures(setting: Setting, unit: Fighter) -> dict[tuple[str, str], int | str]:
    """By what each is, and its platoon if it has one."""
    figures: dict[tuple[str, str], int | str] = {
        ("morale", ""): unit.morale,
        ("posture", ""): unit.posture or "attacking",
        ("digging", ""): entrenchment(unit.dug_in, setting.rules) or "none",
    }
    if not unit.type:
        figures = {}
    if unit.platoons:
        names = {kind.id: kind.name or kind.id for kind in setting.equipment.values()}
        return figures | {(names[p.equipment], p.id): p.sp for p in platoons_of(setting, unit)}
    return figures | {(arm, ""): unit.strength.of(arm) for arm in ARMS}
