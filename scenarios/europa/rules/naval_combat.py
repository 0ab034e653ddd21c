"""E26.3h, E26.3i: what the enemy's aircraft and warships do to ships that come near."""

from itertools import cycle

from scenarios.europa.model.basics import enemy
from scenarios.europa.model.charts import climb
from scenarios.europa.model.state import Choice, Mission, Option
from scenarios.europa.rules.agenda import Step, decide
from scenarios.europa.rules.air_phase import fly_missions
from scenarios.europa.rules.airbases import take_off_from_base, those_that_can_fly
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.missions import launch
from scenarios.europa.rules.ship_strikes import makes_contact, note_contact
from scenarios.europa.rules.ships import damage_ship, is_in_port, ships_at


@Step
def naval_patrol(game: Game, at: str) -> None:
    """Each airbase makes its own search, and each of its bombers its own attack."""
    if not game.terms.sea.naval_patrol or not ships_at(game, game.side, at):
        return
    foe = enemy(game.side)
    bombers = [air for air in game.air_force(foe) if air.counter.tactical and not air.is_fighter]
    able = those_that_can_fly(game, bombers, "naval patrol", at)
    options = tuple(Option(air.id, f"{air} ({air.counter})") for air in able)
    prompt = f"Enemy ships have come to {game.map.label(at)}. Pick the bombers that seek them"
    everyone = tuple(air.id for air in able)
    choice = Choice(foe, "naval patrol", prompt, options, 0, len(able), everyone, "E26.3h", at)
    picks = decide(game, choice)
    sent = [air for air in able if air.id in picks]
    for base in dict.fromkeys(air.base for air in sent):
        found = makes_contact(game, at, f"The patrol from {game.label(base)}", "E26.3h")
        for air in (air for air in sent if air.base == base):
            if found:
                note_contact(game, foe, at)
                launch(game, Mission(foe, "bomb ships", at, (air.id,)))
            else:
                take_off_from_base(game, air)
    game.then(fly_missions())


@Step
def engage(game: Game, at: str) -> None:
    """One round, with all firing at once. Ships in a port of their own can be neither fired on
    nor made to fight. Each firer takes one target, warships first."""
    ours, theirs = ships_at(game, game.side, at), ships_at(game, enemy(game.side), at)
    if not ours or not theirs or is_in_port(game, theirs[0]):
        return
    struck = []
    for firers, targets in ((ours, theirs), (theirs, ours)):
        ranked = sorted(targets, key=lambda ship: (-ship.firepower, -ship.capacity))
        for firer, target in zip((ship for ship in firers if ship.firepower), cycle(ranked)):
            needed = climb(game.charts.air.bombing, firer.firepower) or 6
            roll = game.roll(f"gunnery {firer.id}")
            hits = max(0, roll.value - needed + 1)
            text = f"{firer} fires on {target}: {roll}, needing {needed}, scores {hits}"
            game.tell("naval combat", "E26.3i", text, roll, at=at, unit=target.id)
            struck.append((target, hits))
    for target, hits in struck:
        if hits and game.state.ships[target.id].hex:
            damage_ship(game, target, hits, "by gunfire", "E26.3i")
