"""From a campaign back to the tables of its file: the reverse of `build_campaign`."""

from typing import Any

from msgspec import json

from campaign.board import Board, Sector, sector_id
from campaign.definition import Side
from campaign.state import Campaign
from campaign.tables import UnitRules
from campaign.units import ARMS, Attachment, Dsu, Rsu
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
        "dsu": [_dsu(dsu, setting.rules.units) for dsu in state.dsus.values()],
        "attachment": [_attachment(unit) for unit in state.attachments.values()],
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
    )


def _dsu(dsu: Dsu, usual: UnitRules) -> Document:
    return _given(
        id=dsu.id,
        name=dsu.name != dsu.id and dsu.name,
        side=dsu.side,
        sector=dsu.sector if dsu.on_map else dsu.entry,
        arrives=dsu.arrives,
        dormant=dsu.dormant,
        fortified=dsu.fortified,
        rsus=[_rsu(rsu, usual) for rsu in dsu.rsus],
    )


def _rsu(rsu: Rsu, usual: UnitRules) -> Document:
    return _given(
        id=rsu.id,
        name=rsu.name,
        type=rsu.type,
        **_strengths(rsu),
        morale=rsu.base_morale != usual.morale and rsu.base_morale,
        remo=rsu.base_remo != usual.remo and rsu.base_remo,
        fatigue=rsu.fatigue,
        dug_in=rsu.dug_in,
        shattered=rsu.shattered,
    )


def _attachment(unit: Attachment) -> Document:
    return _given(id=unit.id, name=unit.name, side=unit.side, dsu=unit.dsu, **_strengths(unit))


def _strengths(unit: Rsu | Attachment) -> Document:
    pairs = {arm: [unit.now.of(arm), unit.full.of(arm)] for arm in ARMS}
    return {arm: full if now == full else [now, full] for arm, (now, full) in pairs.items()}


def _given(**values: object) -> Document:
    """The keys that say something: a file leaves out what is empty, 0 or false."""
    return {key: value for key, value in values.items() if value}


def _plain(value: object) -> Any:
    """Structs as dicts and tuples as lists, as a parser would give them."""
    return json.decode(json.encode(value))
