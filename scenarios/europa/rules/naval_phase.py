"""E26.3: what befalls ships as phases open and close."""

from campaign.kernel.events import PUBLIC
from scenarios.europa.model.basics import exact
from scenarios.europa.model.ships import Ship
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import box_witnesses
from scenarios.europa.rules.mines import sweep_mines
from scenarios.europa.rules.reinforcements import has_come
from scenarios.europa.rules.scoring import award
from scenarios.europa.rules.ships import berth, naval_bases


def open_sea(game: Game) -> None:
    if game.state.phase != "initial":
        return
    sweep_mines(game)
    for unit in list(game.state.units.values()):
        if unit.status == "off map" and (unit.spent != "0" or unit.moved_by):
            game.change(unit, spent="0", moved_by="")
    for ship in game.fleet(game.side):
        game.change(ship, target="")
        if ship.place in naval_bases(game, ship.side) and (ship.hits or ship.spent):
            _refit(game, ship)
    for ship in list(game.state.ships.values()):
        if ship.status == "waiting" and ship.side == game.side:
            _bring_on(game, ship)


def close_sea(game: Game) -> None:
    if game.state.phase == "movement":
        cost = exact(game.terms.sea.carrier_cost)
        for ship in game.fleet(game.side):
            if ship.kind == "carrier" and ship.hex:
                award(game, ship.side, -cost, f"keeping {ship} on the map", "E26.3b")


def _refit(game: Game, ship: Ship) -> None:
    hits, deck_hits = max(0, ship.hits - 1), max(0, ship.deck_hits - 1)
    game.change(ship, hits=hits, deck_hits=deck_hits, spent=False)
    done = ["takes on shells"] * ship.spent + ["has a hit repaired"] * bool(ship.hits)
    _tell(game, ship, "refit", "E26.3j", f"{ship} {' and '.join(done)} at {game.label(ship.place)}")


def _bring_on(game: Game, ship: Ship) -> None:
    posting = game.scenario.schedule[ship.id]
    if has_come(game, posting.arrives):
        ship = berth(game, ship, posting.zone[0])
        _tell(game, ship, "arrival", "E29", f"{ship} arrives at {game.label(ship.place)}")


def _tell(game: Game, ship: Ship, kind: str, number: str, text: str) -> None:
    seen_by = box_witnesses(game, ship.side) if ship.box else (PUBLIC,)
    game.tell(kind, number, text, at=ship.hex, unit=ship.id, seen_by=seen_by)
