"""The shape of `battle.json`. Its JSON Schema is made from these types, docstrings and all."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json

Arms = Annotated[dict[str, int], Meta(description="SPs of infantry, armour, guns and transport")]
HexNumber = Annotated[int, Meta(description="From 1, in the north-west")]


class Platoon(Struct):
    """A platoon with SPs left. `tag` names it in the campaign, as UNIT.PLATOON.

    `game_ids` gives its equipment's id in each tactical game for which the GM has entered one.
    `column` and `row` are a hex of its set-up zone. No two platoons have the same hex while the
    zone has room, except that transport stands with the others. `lender` is set for borrowed
    transport.
    """

    id: str
    tag: str
    battalion: str
    company: str
    equipment: str
    equipment_name: str
    arm: str
    game_ids: dict[str, str]
    sp: int
    full: int
    lender: str = ""
    column: HexNumber = 0
    row: HexNumber = 0


class Change(Struct):
    """One thing that differs from the unit's last battle: its state, or the SPs of an arm or of a
    `platoon`. For a platoon, `what` is the name of its equipment."""

    what: str
    platoon: str
    was: int | str
    now: int | str


class Unit(Struct):
    """A regiment or attachment that fights. `morale` is after fatigue.

    If `has_platoons` is false the campaign keeps none for it, and `platoons` is its arms cut into
    even parts. `last_battle` is such as "C2 on day 3", or empty if this is its first.
    """

    id: str
    name: str
    type: Literal["foot", "motorized", "armour", "attachment"]
    strength: Arms
    morale: int
    fatigue: int
    shattered: bool
    motorized: bool
    posture: Literal["FORW", "REAR", ""]
    dug_in: Annotated[int, Meta(description="Days of digging")]
    entrenchment: Literal["trenches", "improved positions", ""]
    tank_riders: bool
    transport_lent: int
    transport_borrowed: int
    has_platoons: bool
    platoons: list[Platoon]
    last_battle: str
    changes: list[Change]


class Division(Struct):
    """A DSU. Only an attacker has an entry `edge`. Its regiments `off_map` do not fight."""

    id: str
    name: str
    edge: str
    came_from: str
    supplied: bool
    ammunition: Annotated[int, Meta(description="Per cent")]
    notes: str
    off_map: list[str]
    units: list[Unit]


class Player(Struct):
    """Someone who commands in the battle."""

    name: str
    handle: str
    email: str


class Side(Struct):
    """In a side's kit the enemy is not `known`, and has players but no air or divisions."""

    id: str
    name: str
    role: Literal["attacker", "defender"]
    known: bool
    players: list[Player]
    air: Annotated[dict[str, int], Meta(description="Air strikes, by type of aircraft")]
    divisions: list[Division]


class Place(Struct):
    """A town or village."""

    name: str
    column: HexNumber
    row: HexNumber


class Objective(Struct):
    """A hex that the defender holds at the start."""

    name: str
    column: HexNumber
    row: HexNumber
    points: int


class Fieldwork(Struct):
    """A trench, wire or minefield. A side's kit has only its own."""

    kind: str
    side: str
    column: HexNumber
    row: HexNumber


class Battlefield(Struct):
    """`hexes[row - 1][column - 1]` is a hex's words. Hexes stand in columns, and odd columns lie
    half a hex lower. The first word is clear, woods, rough, marsh, village, town, river, lake or
    out of play. Then may come hill, heights or summit, and stream, track, road, bridge and
    fortification."""

    size: int
    metres: Annotated[int, Meta(description="The width of a hex")]
    hexes: tuple[tuple[tuple[str, ...], ...], ...]
    places: list[Place]
    fieldworks: list[Fieldwork]
    note: str


class Zone(Struct):
    """A rectangle of hexes, its bounds included. Only an entry zone has an `edge`."""

    kind: Literal["entry", "no man's land", "FORW", "REAR"]
    edge: str
    west: HexNumber
    north: HexNumber
    east: HexNumber
    south: HexNumber


class Threshold(Struct):
    """The attacker's net points that give an outcome. Null is no limit."""

    outcome: str
    least: int | None
    most: int | None


class Sector(Struct):
    """Where the battle is fought."""

    id: str
    name: str
    terrain: str


class Battle(Struct):
    """All that is needed to build one battle in a tactical game, as far as `audience` knows it.

    `sides` are the attacker and then the defender. Later releases may add keys, and keep these.
    """

    format: Literal[1]
    campaign: str
    audience: Annotated[str, Meta(description="gm, or the id of a side")]
    day: int
    date: Annotated[str, Meta(description="Such as 1945-01-04")]
    date_text: str
    time: Literal["day", "night"]
    turns: int
    sector: Sector
    forecast: str
    conditions: str
    ground: str
    visibility: Annotated[int, Meta(description="In hexes")]
    objectives: list[Objective]
    thresholds: list[Threshold]
    zones: list[Zone]
    rules: list[str]
    sides: list[Side]
    files: Annotated[list[str], Meta(description="The sector's files that the kit holds")]
    field: Battlefield


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **json.schema(Battle)}
