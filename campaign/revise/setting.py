"""Edits of the calendar, the sides, the map, the rule tables and the equipment."""

from msgspec.structs import asdict, replace

from campaign.board import Sector
from campaign.definition import Side
from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.refusal import raise_any
from campaign.kernel.words import day_list, listing
from campaign.phases import MUSTER, ORDERS
from campaign.revise.edits import Edits
from campaign.tables import Rules

_SIDE = {
    "name": "name",
    "mark": "mark",
    "supply": "supply sectors",
    "sudden_death": "sudden-death sectors",
}
_SECTOR = {"name": "name", "terrain": "terrain", "points": "objective points"}
_MAP = {
    "closed": "the closed edges",
    "features": "the rivers and roads",
    "places": "the towns and villages",
    "origin": "the latitude and longitude",
}
_SHAPE_BATTLEFIELDS = ("features", "places")
_LISTS = {"weather": "the weather table", "aircraft": "the aircraft table"}
_USED_IN_BATTLE = ("battle", "ladder")


def revise_setting(edits: Edits) -> None:
    _need_same_frame(edits)
    _calendar(edits)
    sides = {key: _side(edits, side) for key, side in edits.setting.sides.items()}
    edits.setting = replace(edits.setting, sides=sides)
    _map(edits)
    edits.setting = replace(edits.setting, rules=_rules(edits))
    _equipment(edits)


def _need_same_frame(edits: Edits) -> None:
    """With other sides or sectors, nothing else can be compared."""
    copied, edited = edits.copy.setting, edits.edited.setting
    if copied.sides.keys() != edited.sides.keys():
        text = f"The sides are {listing(copied.sides)}, and the file has {listing(edited.sides)}"
        edits.refuse(text, "Keep their ids. Their names can change", "K1.1")
    was, new = copied.board, edited.board
    if odd := sorted(was.sectors.keys() ^ new.sectors.keys()):
        more = [f"{len(odd) - 8} more"] * (len(odd) > 8)
        text = f"No sector can come into play or leave it, as {listing([*odd[:8], *more])} would"
        edits.refuse(text, "Keep the map's shape as it was exported", "K1.1")
    elif (was.columns, was.rows) != (new.columns, new.rows):
        text = f"The map has {was.columns} columns and {was.rows} rows, which cannot change"
        edits.refuse(text, "Keep the map's shape as it was exported", "K1.1")
    raise_any(edits.faults)


def _calendar(edits: Edits) -> None:
    copied, edited, now = edits.copy.setting, edits.edited.setting, edits.setting
    today = edits.state.day
    if edited.first_day != copied.first_day:
        text = f"The file's first day was {copied.first_day}, and cannot become {edited.first_day}"
        edits.refuse(text, "Put it back. To play a day again, undo")
    if edits.is_due("the campaign's name", copied.name, edited.name, now.name):
        edits.tell_change(PUBLIC, "the campaign's name", now.name, edited.name)
        now = replace(now, name=edited.name)
    if edits.is_due("the date of day 1", copied.start, edited.start, now.start):
        if edits.state.phase != MUSTER:
            edits.refuse("The date of day 1 cannot change once play has begun", "Put it back")
        edits.tell_change(PUBLIC, "the date of day 1", now.date_of(1), edited.date_of(1))
        now = replace(now, start=edited.start)
    if edits.is_due("the last day", copied.last_day, edited.last_day, now.last_day):
        if edited.last_day < today:
            text = f"Day {edited.last_day} has closed, so it cannot be the last day"
            edits.refuse(text, f"Make it day {today} or later, or end the campaign now", "K12.1")
        edits.tell_change(PUBLIC, "the last day", f"day {now.last_day}", f"day {edited.last_day}")
        now = replace(now, last_day=edited.last_day)
    edits.setting = now


def _side(edits: Edits, side: Side) -> Side:
    copied, edited = edits.copy.setting.sides[side.id], edits.edited.setting.sides[side.id]
    whose = f"the {side.name} side's"
    for field, words in _SIDE.items():
        was, new = getattr(side, field), getattr(edited, field)
        if edits.is_due(f"{whose} {words}", getattr(copied, field), new, was):
            edits.tell_change(PUBLIC, f"{whose} {words}", was, new)
            side = replace(side, **{field: new})
    if edits.is_due(f"{whose} daily air strikes", copied.air, edited.air, side.air):
        spans = (f"{low}–{high}" for low, high in (side.air, edited.air))
        edits.tell_change(side.id, f"{whose} air strikes on days to come", *spans)
        side = replace(side, air=edited.air)
    return side


def _map(edits: Edits) -> None:
    copied, edited, board = (
        s.board for s in (edits.copy.setting, edits.edited.setting, edits.setting)
    )
    changes = {}
    for field, what in _MAP.items():
        new = getattr(edited, field)
        if edits.is_due(what, getattr(copied, field), new, getattr(board, field)):
            if field in _SHAPE_BATTLEFIELDS:
                _need_no_battle(edits, what)
            elif field == "closed" and edits.state.phase not in (MUSTER, ORDERS):
                text = "The closed edges cannot change while the day's moves are under way"
                edits.refuse(text, "Revise them once the day has closed", "K1.2")
            edges = listing("-".join(edge) for edge in edited.closed) or "none"
            edits.tell(PUBLIC, f"The GM changed {what}" + f" to {edges}" * (field == "closed"))
            changes[field] = new
    sectors = {key: _sector(edits, sector) for key, sector in board.sectors.items()}
    edits.setting = replace(edits.setting, board=replace(board, sectors=sectors, **changes))


def _sector(edits: Edits, sector: Sector) -> Sector:
    key, label, state = sector.id, sector.label, edits.state
    copied, edited = (each.setting.board.sectors[key] for each in (edits.copy, edits.edited))
    is_contested = key in state.battles and not state.battles[key].settled
    for field, words in _SECTOR.items():
        what, was, new = f"the {words} of {label}", getattr(sector, field), getattr(edited, field)
        if edits.is_due(what, getattr(copied, field), new, was):
            if is_contested and field == "terrain":
                edits.refuse_in_battle(f"The terrain of {label}", key)
            edits.tell_change(PUBLIC, what, was, new)
            sector = replace(sector, **{field: new})
    owner = edits.edited.opening.owners[key]
    if edits.is_due(
        f"the owner of {label}", edits.copy.opening.owners[key], owner, state.owners[key]
    ):
        state.owners[key] = owner
        edits.tell(
            PUBLIC, f"The GM gave {label} to the {edits.setting.sides[owner].name} side", key
        )
    return sector


def _rules(edits: Edits) -> Rules:
    copied, edited, rules = (
        s.rules for s in (edits.copy.setting, edits.edited.setting, edits.setting)
    )
    changes = {}
    for name, now in asdict(rules).items():
        old, new = getattr(copied, name), getattr(edited, name)
        if name in _LISTS:
            if edits.is_due(_LISTS[name], old, new, now):
                edits.tell(PUBLIC, f"The GM changed {_LISTS[name]}")
                changes[name] = new
        elif name != "special_days":
            changes[name] = replace(now, **_numbers(edits, name, *map(asdict, (old, new, now))))
    rules = _special_days(edits, replace(rules, **changes))
    forecasts = {forecast.name for forecast in rules.weather}
    if edits.state.forecast and edits.state.forecast not in forecasts:
        text = f"Today's forecast is {edits.state.forecast}, so the weather table must keep it"
        edits.refuse(text, "Take it out on a day that has another forecast", "K4.1")
    return rules


def _numbers(
    edits: Edits, table: str, copied: dict[str, int], edited: dict[str, int], now: dict[str, int]
) -> dict[str, int]:
    changes = {}
    for key, new in edited.items():
        what = f"the rule number “{table}: {key.replace('_', ' ')}”"
        if edits.is_due(what, copied[key], new, now[key]):
            if table in _USED_IN_BATTLE:
                _need_no_battle(edits, what)
            edits.tell_change(PUBLIC, what, now[key], new)
            changes[key] = new
    return changes


def _special_days(edits: Edits, rules: Rules) -> Rules:
    """They name forecasts and conditions, so they go together with the weather table."""
    copied, edited, state = edits.copy.setting.rules, edits.edited.setting.rules, edits.state
    lists = copied.special_days, edited.special_days, rules.special_days
    is_due = edits.is_due("the special days", *lists)
    if rules.weather != edited.weather and is_due:
        edits.outdated("the special days, with a weather table")
    elif rules.weather != edits.setting.rules.weather and lists[2] not in lists[:2]:
        edits.outdated("the weather table, with a list of special days")
    if not is_due:
        return rules
    listed = sorted({day for entry in (*lists[1], *lists[2]) for day in entry.days})
    days = [day for day in listed if edited.special(day) != rules.special(day)]
    for day in days:
        is_rolled = edited.special(day).forecast != rules.special(day).forecast
        if day < state.day:
            text = f"Day {day} has closed, so its special rules cannot change"
            edits.refuse(text, "Put them back", "K2.2")
        elif day == state.day and state.phase != MUSTER and (is_rolled or state.phase != ORDERS):
            text = f"Day {day} has begun, and it is too late for this change to its special rules"
            edits.refuse(text, "Put them back, or undo first", "K2.2")
    if days:
        edits.tell(PUBLIC, f"The GM changed the special rules for {day_list(days)}")
    return replace(rules, special_days=edited.special_days)


def _equipment(edits: Edits) -> None:
    """A kind that the file drops is kept, since past battles name it."""
    copied, edited = edits.copy.setting.equipment, edits.edited.setting.equipment
    equipment = dict(edits.setting.equipment)
    added: list[str] = []
    changed: list[str] = []
    for key, kind in edited.items():
        if edits.is_due(f"the equipment {key}", copied.get(key), kind, equipment.get(key)):
            (changed if key in equipment else added).append(key)
            equipment[key] = kind
    for battle in edits.state.open_battles() if changed else ():
        units = (unit for force in battle.forces for unit in force.units)
        lists = (
            edits.setting.establishments[u.platoons.establishment] for u in units if u.platoons
        )
        used = {platoon.equipment for each in lists for platoon in each.platoons}
        for key in (key for key in changed if key in used):
            if replace(equipment[key], game_ids={}) != replace(copied[key], game_ids={}):
                edits.refuse_in_battle(f"The equipment {key}", battle.sector)
    for deed, keys in (("added", added), ("changed", changed)):
        if keys:
            edits.tell(GM, f"The GM {deed} equipment: {listing(keys)}")
    edits.setting = replace(edits.setting, equipment=equipment)


def _need_no_battle(edits: Edits, what: str) -> None:
    for battle in edits.state.open_battles()[:1]:
        edits.refuse_in_battle(what[0].upper() + what[1:], battle.sector)
