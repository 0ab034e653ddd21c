"""Checks of a well-formed scenario against the rules, such as a unit that starts at sea."""

from collections.abc import Iterator, Sequence

from campaign.kernel.refusal import Refusal
from forms.hex_scenario.maps import check_known
from forms.toml.reader import Path, TomlSection
from scenarios.europa.model.basics import SIDES, date_number
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.position import game_of, opening_state
from scenarios.europa.rules.deployment import check_placing

_Piece = Unit | AirUnit


def check_ground(scenario: Scenario, top: TomlSection) -> None:
    """Of map.toml."""
    hexmap, land = scenario.map, scenario.board.land
    for name, hexes in hexmap.terrain.items():
        for index, at in enumerate(hexes):
            if (other := hexmap.terrain_at[at]) != name:
                text = f"{at} is listed as both {name} and {other}"
                top.fault(("terrain", name, index), text, "Keep one of them")
    for index, place in enumerate(hexmap.places):
        if place.hex not in land:
            top.fault(("place", index), _afloat(scenario, place.hex), "Put it on land")


def check_deployment(scenario: Scenario, top: TomlSection) -> None:
    """Each unit must be able to stand where it starts, by the rules of the set-up."""
    game = game_of(scenario, opening_state(scenario))
    for path, piece in _entries(scenario, top):
        if not piece.hex or piece.aboard:
            continue
        if piece.hex not in scenario.board.land:
            top.fault(path, _afloat(scenario, piece.hex), f"Start {piece} on land", "E6.1")
            continue
        if foes := [unit for unit in game.stack(piece.hex) if unit.side != piece.side]:
            text = f"{piece} starts in {piece.hex} with {foes[0]}, of the other side"
            top.fault(path, text, "Move one of them", "E6.1")
            continue
        try:
            check_placing(game, game.change(piece, hex=""), piece.hex, "E4")
        except Refusal as refusal:
            for fault in refusal.faults:
                top.fault(path, fault.text, fault.fix or "Give it another “hex”", fault.rule)
        game.change(piece, hex=piece.hex)


def check_schedule(scenario: Scenario, top: TomlSection) -> None:
    """Of forces.toml."""
    first, last = scenario.terms.first_turn, scenario.terms.last_turn
    for path, piece in _entries(scenario, top):
        posting = scenario.schedule[piece.id]
        if posting.arrives and date_number(posting.arrives) > date_number(last):
            text = f"{piece} arrives on {posting.arrives}, after the last turn ({last})"
            top.fault((*path, "arrives"), text, "Bring it in sooner, or leave it out")
        start = posting.arrives or first
        if posting.leaves and date_number(posting.leaves) <= date_number(start):
            text = f"{piece} leaves on {posting.leaves}, and is not in play before {start}"
            top.fault((*path, "leaves"), text, "Give a later turn")
        zone = scenario.map.hexes_of(posting.zone)
        is_on_map = zone and all(at in scenario.map.terrain_at for at in zone)
        if is_on_map and scenario.board.land.isdisjoint(zone):
            top.fault((*path, "zone"), f"The zone of {piece} has no land", "Name some")


def check_sides(scenario: Scenario, top: TomlSection) -> None:
    for side in SIDES:
        if not any(unit.side == side for unit in scenario.units):
            top.fault((), f"The {side.title()} side has no ground unit", "Add a [[unit]] for it")


def check_settings(scenario: Scenario, top: TomlSection) -> None:
    """Of scenario.toml."""
    terms, land = scenario.terms, scenario.board.land
    sites: dict[Path, str] = {
        **{("forts", n): at for n, at in enumerate(terms.forts)},
        **{("airfields", n): at for n, at in enumerate(terms.airfields)},
        **{("depots", n): depot.hex for n, depot in enumerate(terms.depots)},
        **{("victory", "objectives", n): o.hex for n, o in enumerate(terms.victory.objectives)},
    }
    for path, at in sites.items():
        if at not in land:
            top.fault(path, _afloat(scenario, at), "Give a hex of land")
    for index, source in enumerate(terms.sources):
        if source.hexes and land.isdisjoint(scenario.map.hexes_of(source.hexes)):
            top.fault(("sources", index), f"The source {source.name} has no land", "Name some")
    axis, allied = (set(scenario.map.hexes_of(terms.owners.get(side, ()))) for side in SIDES)
    if shared := sorted(axis & allied & land):
        text = f"Both sides own {shared[0]}" + (", and other hexes" if shared[1:] else "")
        top.fault("owners", text, "Give each hex to one side")
    span = range(date_number(terms.first_turn), date_number(terms.last_turn) + 1)
    for index, grant in enumerate(terms.replacements):
        if date_number(grant.date) not in span:
            text = f"{grant.date} is not a turn of this scenario"
            top.fault(
                ("replacements", index), text, f"Give {terms.first_turn} to {terms.last_turn}"
            )


def check_references(scenario: Scenario, top: TomlSection) -> None:
    """The nations and units that scenario.toml names must be in the order of battle."""
    terms, house = scenario.terms, scenario.terms.house
    pieces: list[_Piece] = [*scenario.units, *scenario.air]
    nations = {piece.nation for piece in pieces}
    named: list[tuple[Path, str]] = [
        *((("replacements", n), grant.nation) for n, grant in enumerate(terms.replacements)),
        *((("sources", n), nation) for n, s in enumerate(terms.sources) for nation in s.nations),
        *((("victory", "loss_by_nation", n), n) for n in terms.victory.loss_by_nation),
    ]
    for path, nation in named:
        check_known(top, path, nation, nations, "unit of the nation")
    axis = [piece.id for piece in pieces if piece.side == "axis"]
    _check_ids(top, ("house", "denmark", "garrison"), house.denmark.garrison, axis, "Axis unit")
    if house.strategic_air:
        planes = [air.id for air in scenario.air if air.side == "axis" and air.hex]
        path = ("house", "strategic_air", "units")
        _check_ids(top, path, house.strategic_air.units, planes, "Axis air unit on the map")
    for index, garrison in enumerate(house.garrisons):
        path = ("house", "garrisons", index, "units")
        ours = {unit.id: unit for unit in scenario.units if unit.side == garrison.side}
        _check_ids(top, path, garrison.units, list(ours), "ground unit of that side")
        posts = {*scenario.map.place_at, *terms.forts}
        posts.intersection_update(scenario.map.hexes_of(garrison.district))
        for unit in (ours[name] for name in garrison.units if name in ours):
            if unit.hex and unit.hex not in posts:
                text = f"{unit} starts in {unit.hex}, which is no city or fort of its district"
                top.fault(path, text, "Start it in one")
    for index, at in enumerate(house.denmark.baltic_ports):
        if at not in scenario.map.ports:
            top.fault(("house", "denmark", "baltic_ports", index), f"{at} has no port", "Name one")


def _check_ids(
    top: TomlSection, path: Path, names: Sequence[str], known: list[str], what: str
) -> None:
    for index, name in enumerate(names):
        check_known(top, (*path, index), name, known, what)


def _entries(scenario: Scenario, top: TomlSection) -> Iterator[tuple[Path, _Piece]]:
    """Each piece with its entry. A title may have added pieces, or left some out."""
    lists: dict[str, Sequence[_Piece]] = {"unit": scenario.units, "air": scenario.air}
    for key, pieces in lists.items():
        numbers = {entry["id"]: index for index, entry in enumerate(top.items(key))}
        yield from (((key, numbers[p.id]), p) for p in pieces if p.id in numbers)


def _afloat(scenario: Scenario, at: str) -> str:
    return f"{at} is in the {scenario.map.terrain_at[at]}"
