"""Rules 23 and 25C2: Sullom Voe, the long transfer from it, and the German fields off the map."""

from campaign.kernel.refusal import Fault
from scenarios.europa.model.units import AirUnit
from scenarios.europa.rules.airbases import mission_fault, repair_aircraft, station
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.missions import transfer_range
from scenarios.europa.titles.arctic_thunderbolt.amendment import ARCTIC_THUNDERBOLT, SULLOM_VOE

_RESTING = "just flown in from Sullom Voe"


def is_anti_shipping(air: AirUnit) -> bool:
    return air.side == "allied" and "S" in air.counter.codes


@ARCTIC_THUNDERBOLT.replaces(mission_fault)
def from_sullom_voe(
    usual: Usual[[AirUnit, str, str], Fault | None], game: Game, air: AirUnit, mission: str, at: str
) -> Fault | None:
    if is_anti_shipping(air):
        if mission != "naval patrol":
            return Fault(f"{air} stays at Sullom Voe, and only answers naval movement", "AT23J")
    elif air.box == SULLOM_VOE and (mission != "transfer" or at not in game.board.number):
        return Fault(f"From Sullom Voe, {air} may only transfer to an airbase on the map", "AT23I")
    return usual(game, air, mission, at)


@ARCTIC_THUNDERBOLT.replaces(transfer_range)
def the_long_way(usual: Usual[[AirUnit], int], game: Game, air: AirUnit) -> int:
    return game.terms.figures["long_range"] if air.box == SULLOM_VOE else usual(game, air)


@ARCTIC_THUNDERBOLT.replaces(station)
def on_arriving(usual: Usual[[AirUnit, str], None], game: Game, air: AirUnit, base: str) -> None:
    if air.side == "axis" and base in game.boxes and air.base:
        game.change(air, hex="", status="withdrawn")
        game.tell("withdrawal", "AT23K", f"{air} goes to {base}, and will not return", unit=air.id)
        return
    usual(game, air, base)
    if air.box == SULLOM_VOE and base in game.board.number:
        rest(game, air)


def rest(game: Game, air: AirUnit) -> None:
    game.change(air, operative=False)
    game.note(_RESTING, air.id)
    text = f"{air} is inoperative until the next Allied initial phase"
    game.tell("arrival", "AT25C2", text, at=game.state.air[air.id].hex, unit=air.id)


@ARCTIC_THUNDERBOLT.replaces(repair_aircraft)
def rested(usual: Usual[[], None], game: Game) -> None:
    for name in game.state.notes.pop(_RESTING, ()) if game.side == "allied" else ():
        if (air := game.state.air[name]).base:
            game.change(air, operative=True)
            game.tell("repair", "AT25C2", f"{air} is now operative", at=air.hex, unit=name)
    usual(game)
