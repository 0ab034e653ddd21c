"""From a campaign back to the tables of its file: the reverse of `build_campaign`."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec import json
from msgspec.structs import replace

from campaign.board import Board, Sector, sector_id
from campaign.definition import Setting, Side
from campaign.establishments import Equipment, Platoon, PlatoonSps
from campaign.platoons import fitted_to_arms, platoons_of
from campaign.state import Campaign
from campaign.units import ARMS, Attachment, Dsu, Rsu
from forms.design.platoons import usual_ids
from forms.design.sector_map import OUT_OF_PLAY

Document = dict[str, Any]


def document_of(campaign: Campaign) -> Document:
    """Every rule is spelt out, so that the file does not depend on the standard ones."""
    setting, state = campaign.setting, campaign.opening
    marks = {sector: setting.sides[side].mark for sector, side in state.owners.items()}
    rules = _plain(setting.rules)
    rules["special_days"] = [
        {"days": entry["days"]} | _given(**entry) for entry in rules["special_days"]
    ]
    return {
        "name": setting.name,
        "start": setting.start,
        "day": setting.first_day,
        "days": setting.last_day,
        **({} if campaign.seed is None else {"seed": campaign.seed}),
        "sides": {side.id: _side(side) for side in setting.sides.values()},
        "map": _map(setting.board, marks),
        "sectors": {
            sector.id: _given(name=sector.name, terrain=sector.terrain, points=sector.points)
            for sector in setting.board.sectors.values()
            if sector != Sector(sector.id, sector.column, sector.row)
        },
        **_given(
            equipment={kind.id: _equipment(kind) for kind in setting.equipment.values()},
            establishment=[
                _given(id=each.id, name=each.name, platoons=_rows(setting, each.platoons, "sp"))
                for each in setting.establishments.values()
                if each.shared
            ],
        ),
        "dsu": [_dsu(dsu, setting) for dsu in state.dsus.values()],
        "attachment": [_attachment(unit, setting) for unit in state.attachments.values()],
        "rules": rules,
    }


def _side(side: Side) -> Document:
    return _given(
        name=side.name,
        mark=side.mark,
        air=list(side.air),
        supply=list(side.supply),
        sudden_death=list(side.sudden_death),
    )


def _map(board: Board, marks: dict[str, str]) -> Document:
    rows = [
        " ".join(marks.get(sector_id(column, row), OUT_OF_PLAY) for column in range(board.columns))
        for row in range(board.rows)
    ]
    return _given(
        rows=rows,
        closed=["-".join(edge) for edge in board.closed],
        origin=_plain(board.origin),
        features=[_given(**feature) for feature in _plain(board.features)],
        places=_plain(board.places),
    )


def _dsu(dsu: Dsu, setting: Setting) -> Document:
    return _given(
        id=dsu.id,
        name=dsu.name != dsu.id and dsu.name,
        side=dsu.side,
        sector=dsu.sector if dsu.on_map else dsu.entry,
        arrives=dsu.arrives,
        dormant=dsu.dormant,
        fortified=dsu.fortified,
        rsus=[rsu_table(rsu, setting) for rsu in dsu.rsus],
    )


def rsu_table(rsu: Rsu, setting: Setting) -> Document:
    usual = setting.rules.units
    return _given(
        id=rsu.id,
        name=rsu.name,
        type=rsu.type,
        **_strengths(rsu, setting),
        morale=rsu.base_morale != usual.morale and rsu.base_morale,
        remo=rsu.base_remo != usual.remo and rsu.base_remo,
        fatigue=rsu.fatigue,
        dug_in=rsu.dug_in,
        shattered=rsu.shattered,
    )


def _attachment(unit: Attachment, setting: Setting) -> Document:
    return _given(
        id=unit.id, name=unit.name, side=unit.side, dsu=unit.dsu, **_strengths(unit, setting)
    )


def _equipment(kind: Equipment) -> Document:
    return (
        _given(name=kind.name != kind.id and kind.name, arm=kind.arm, sp=kind.sp)
        | {"worth": kind.worth}
        | _given(range=kind.range, game_ids=kind.game_ids)
    )


def _strengths(unit: Rsu | Attachment, setting: Setting) -> Document:
    """Where platoons' SPs have to be listed the arms are left out, so no figure stands twice."""
    if not unit.platoons:
        return _arms(unit)
    establishment = setting.establishments[unit.platoons.establishment]
    platoons = platoons_of(setting, unit)
    if not establishment.shared:
        return {"platoons": _rows(setting, platoons, "full")}
    fresh = PlatoonSps(unit.platoons.establishment, establishment.full)
    if not unit.platoons.full and unit.platoons.now == fitted_to_arms(setting, fresh, unit.now).now:
        return {"establishment": establishment.id, **_arms(unit)}
    changed = [
        {"id": platoon.id, "sp": [platoon.sp, platoon.full]}
        for platoon, usual in zip(platoons, establishment.full, strict=True)
        if (platoon.sp, platoon.full) != (usual, usual)
    ]
    return {"establishment": establishment.id, "platoons": changed}


def _rows(setting: Setting, platoons: Sequence[Platoon], full_key: str) -> list[Document]:
    """Like platoons share a row, unless one has an id that the reader would not give it."""
    ids = [platoon.id for platoon in platoons]
    named = ids != usual_ids([replace(platoon, id="") for platoon in platoons])
    rows = (
        _given(id=named and p.id, battalion=p.battalion, company=p.company, equipment=p.equipment)
        | _given(**{full_key: p.full != setting.equipment[p.equipment].sp and p.full})
        | ({"sp": p.sp} if p.sp != p.full else {})
        for p in platoons
    )
    runs = ((row, len(list(run))) for row, run in groupby(rows))
    return [row | _given(count=copies > 1 and copies) for row, copies in runs]


def _arms(unit: Rsu | Attachment) -> Document:
    pairs = {arm: [unit.now.of(arm), unit.full.of(arm)] for arm in ARMS}
    return {arm: full if now == full else [now, full] for arm, (now, full) in pairs.items()}


def _given(**values: object) -> Document:
    """The keys that say something: a file leaves out what is empty, 0 or false."""
    return {key: value for key, value in values.items() if value}


def _plain(value: object) -> Any:
    """Structs as dicts and tuples as lists, as a parser would give them."""
    return json.decode(json.encode(value))
