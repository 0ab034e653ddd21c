"""Airborne capture: troops that drop on enemy ground roll for a bridge, a port or an airbase.

A hex whose airbase has yet to fall stays the enemy's until the air phase is over, so that
every other rule treats the airbase as the enemy's without being told.
"""

from collections.abc import Iterator

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import Special
from scenarios.europa.model.basics import Side, enemy
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.agenda import Step
from scenarios.europa.rules.air_transport import after_drops, is_open_to, jump
from scenarios.europa.rules.airbases import airbase_capacity, airbase_size
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.commandos import can_seize, succeeds, try_seizure
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import SpecialOffer, SpecialOrder, acts_as, special_orders
from scenarios.europa.rules.ownership import capture
from scenarios.europa.rules.sequence import close_phase
from scenarios.europa.titles.options.airborne_assault import allow_assaults, try_overrun
from scenarios.europa.titles.options.drops import has_dropped_well, track_drops

AIRBORNE_CAPTURE = Switch(
    "airborne-capture",
    "Airborne capture",
    "Troops may drop on enemy units, and on enemy ground they roll to seize a bridge, a port or "
    "an airbase.",
)
track_drops(AIRBORNE_CAPTURE)
allow_assaults(AIRBORNE_CAPTURE)

_RULE = AIRBORNE_CAPTURE.rule
_AIMS = {"airbase": "The airbase", "port": "The port", "bridge": "Neither: save it for a bridge"}


def _flag(game: Game, what: str, on: bool = True) -> None:
    game.state.used[f"capture: {what}"] = str(int(on))


def _flagged(game: Game, what: str) -> bool:
    return game.state.used.get(f"capture: {what}") == "1"


def _prizes(game: Game, at: str) -> list[str]:
    return ["airbase"] * bool(airbase_size(game, at)) + ["port"] * (at in game.map.ports)


def _drop_zone(game: Game, name: str) -> str:
    drops = (m.hex for m in game.state.missions if m.kind == "drop" and name in m.cargo)
    return next(drops, "")


def _check_aim(game: Game, order: Special) -> str:
    aim = order.verb.split()[-1].lower()
    for unit in game.own_troops(order.units):
        if not (at := _drop_zone(game, unit.id)):
            raise refuse(f"{unit} has not been ordered to drop", _RULE, fix="Order the drop first")
        if not game.owns(enemy(unit.side), at):
            raise refuse(f"{game.map.label(at)} is not in enemy hands", _RULE)
        if aim != "bridge" and aim not in _prizes(game, at):
            raise refuse(f"{game.map.label(at)} has no {aim}", _RULE)
    return aim


def _take_aim(game: Game, order: Special, aim: str) -> None:
    for name in order.units:
        for each in _AIMS:
            _flag(game, f"{name} aims at {each}", each == aim)
        text = f"{game.state.units[name]} will try for {'a' if aim == 'bridge' else 'the'} {aim}"
        game.tell("house rule", _RULE, text, at=_drop_zone(game, name), unit=name)


def _aim_order(aim: str) -> SpecialOrder:
    def offers(game: Game, name: str) -> Iterator[SpecialOffer]:
        if name and _drop_zone(game, name):
            yield SpecialOffer(
                "On landing, try to capture", _AIMS[aim], Special(f"capture {aim}", (name,))
            )

    return SpecialOrder(f"capture {aim} UNITS", ("air",), _check_aim, _take_aim, offers)


@AIRBORNE_CAPTURE.replaces(special_orders)
def add_the_orders(
    usual: Usual[[], dict[str, SpecialOrder]], game: Game
) -> dict[str, SpecialOrder]:
    return usual(game) | {f"capture {aim}": _aim_order(aim) for aim in _AIMS}


@AIRBORNE_CAPTURE.replaces(close_phase)
def note_the_gliders(usual: Usual[[], None], game: Game) -> None:
    if game.state.phase == "air":
        for mission in (each for each in game.state.missions if each.kind == "drop"):
            if all(game.state.air[name].counter.type.startswith("G") for name in mission.air):
                for name in mission.cargo:
                    _flag(game, f"{name} glides")
        game.then(secure_drop_zones())
    usual(game)


@AIRBORNE_CAPTURE.replaces(jump)
def note_the_prizes(usual: Usual[[Unit, str], None], game: Game, unit: Unit, at: str) -> None:
    if game.owns(enemy(unit.side), at) and not is_contested(game, at):
        _flag(game, f"{at} is contested")
        _flag(game, f"{at} has a fort", at in game.state.forts)
        for prize in _prizes(game, at):
            _flag(game, f"{prize} {at} holds out")
    usual(game, unit, at)


def is_contested(game: Game, at: str) -> bool:
    """Whether troops have dropped there in this turn, while it was the enemy's."""
    return _flagged(game, f"{at} is contested")


def is_seized(game: Game, prize: str, at: str) -> bool:
    return _flagged(game, f"{prize} {at} is seized")


@AIRBORNE_CAPTURE.replaces(after_drops)
def roll_when_all_are_down(usual: Usual[[str], None], game: Game, at: str) -> None:
    """Troops amid the enemy are not in the stack, so they make no attempt."""
    usual(game, at)
    try_overrun(game, at, _RULE)
    for unit in [unit for unit in game.stack(at) if has_dropped_well(game, unit)]:
        if not (prize := _aim_of(game, unit)):
            continue
        game.use(f"seizure {unit.id}", 1)
        if _attempt(game, unit, f"coup against the {prize}"):
            _flag(game, f"{prize} {at} holds out", False)
            _flag(game, f"{prize} {at} is seized")
            game.tell("capture", _RULE, f"The {prize} at {game.map.label(at)} is seized", at=at)
            if not game.owns(unit.side, at):
                capture(game, unit.side, at)


def _aim_of(game: Game, unit: Unit) -> str:
    """With no order it tries for the airbase, which an airlift may need."""
    aim = next((aim for aim in _AIMS if _flagged(game, f"{unit.id} aims at {aim}")), "airbase")
    return aim if _flagged(game, f"{aim} {unit.hex} holds out") else ""


def _attempt(game: Game, unit: Unit, feat: str) -> bool:
    chart, at = game.charts.house.airborne, unit.hex
    modifier = (
        chart.weather.get(game.weather_name(at), 0)
        + chart.glider * _flagged(game, f"{unit.id} glides")
        + chart.commando * acts_as(game, unit, "commando")
        + chart.enemy_units * unit.amid_enemy
        + chart.fort * _flagged(game, f"{at} has a fort")
    )
    return succeeds(game, unit, feat, modifier, _RULE)


@AIRBORNE_CAPTURE.replaces(capture)
def not_yet(usual: Usual[[Side, str], None], game: Game, side: Side, at: str) -> None:
    if side != game.side or not _flagged(game, f"airbase {at} holds out"):
        usual(game, side, at)


@AIRBORNE_CAPTURE.replaces(is_open_to)
def floatplanes_need_the_port(
    usual: Usual[[AirUnit, str], bool], game: Game, air: AirUnit, at: str
) -> bool:
    if air.is_floatplane and is_contested(game, at):
        return is_seized(game, "port", at) and bool(airbase_capacity(game, at, air))
    return usual(game, air, at)


@Step
def secure_drop_zones(game: Game, _: str) -> None:
    """What was not seized falls as the combat phase opens, to troops that are in good order."""
    for at in [at for at in sorted(game.board.land) if is_contested(game, at)]:
        left = [prize for prize in _prizes(game, at) if _flagged(game, f"{prize} {at} holds out")]
        for prize in left:
            _flag(game, f"{prize} {at} holds out", False)
        if left and any(has_dropped_well(game, unit) for unit in game.stack(at)):
            text = f"Only now is the {' and the '.join(left)} at {game.map.label(at)} secured"
            game.tell("capture", _RULE, text, at=at)
            if not game.owns(game.side, at):
                capture(game, game.side, at)


@AIRBORNE_CAPTURE.replaces(can_seize)
def as_a_commando(usual: Usual[[Unit], bool], game: Game, unit: Unit) -> bool:
    return has_dropped_well(game, unit) or usual(game, unit)


@AIRBORNE_CAPTURE.replaces(try_seizure)
def by_the_same_modifiers(usual: Usual[[Unit], bool], game: Game, unit: Unit) -> bool:
    if has_dropped_well(game, unit):
        return _attempt(game, unit, "bridge seizure")
    return usual(game, unit)
