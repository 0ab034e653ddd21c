"""Making a hex game, and saying who plays it."""

from msgspec.structs import replace
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import pick
from gm_console.desk.campaign.seats import occupy, seat_title, vacate
from gm_console.desk.campaign.side_effects import asking_first
from gm_console.desk.core.actors import HOST, Actor
from gm_console.desk.core.create_game import add_game, dice_promise, game_id
from gm_console.desk.core.log_entries import SEATS, note
from gm_console.desk.core.open_game import HEX_GAME
from gm_console.desk.core.people import Details, save_person
from gm_console.desk.core.rewind import close_dice
from gm_console.desk.core.steps import NEW, append
from gm_console.desk.hex.game import OpenHexGame, step_row, writing
from gm_console.store.home import Home
from gm_console.store.schema import Game
from gm_console.store.snapshots import encode
from reports.paper.unprintable import print_warnings
from scenarios.europa.computer.levels import HARD, LEVELS
from scenarios.europa.referee import Scenario, start


def new_hex_game(
    home: Home, actor: Actor, scenario: Scenario, name: str, slug: str = "", seed: str | None = None
) -> str:
    """Stores a game that waits for its first set-up, and gives its id."""
    actor.need(GM, HOST)
    slug = game_id(slug, name)
    with home.writing() as session:
        return store_hex_game(home, session, scenario, name, slug, seed).slug


def store_hex_game(
    home: Home,
    session: Session,
    scenario: Scenario,
    name: str,
    slug: str,
    seed: str | None = None,
    parent_id: int | None = None,
) -> Game:
    """`name` says what it was made from."""
    state, events = start(scenario)
    game = Game(
        slug=slug, kind=HEX_GAME, name=scenario.name, setting=encode(scenario), parent_id=parent_id
    )
    table = add_game(home, session, Actor(GM, slug), game, seed)
    events.insert(0, dice_promise(table, state.day, state.phase))
    append(table, step_row(NEW, state.day, state, events, summary=f"Made from {name}"))
    close_dice(table, range(0))
    return game


def seat(
    home: Home,
    actor: Actor,
    side: str,
    player: Details | None,
    computer: bool = False,
    level: str = HARD,
) -> list[str]:
    """Gives a side to a player, or to the computer at a level. With neither, empties its seat."""
    with writing(home, actor, GM) as game, asking_first(game, "Change the seat") as told:
        if game.field:
            raise refuse("A sector battle is fought by its commanders", fix="Name a stand-in")
        side, day = pick(side, game.sides, "side"), game.state.day
        person = player and save_person(game, player)
        holder, title = game.holders.get(side), seat_title(game, side)
        if person and person.name in game.seats.values():
            if not holder or holder.person_id != person.id:
                raise refuse(f"{person.name} plays the other side, and cannot play both")
            return [f"{person.name} already holds the seat of {title}; the details are up to date."]
        told += [vacate(game, holder, day)] if holder else []
        _set_computer(game, side, computer)
        if person:
            occupy(game, side, side, person, day, title)
            told += [f"{person.name} takes the seat of {title}.", *print_warnings([person.name])]
        elif computer:
            level = pick(level, LEVELS, "level")
            game.options = replace(game.options, computer_level=level)
            text = f"The computer takes the seat of {title}, at the {level} level."
            told.append(note(game, SEATS, text, side))
            game.mark_computer_work()
        return told or [f"Nobody holds the seat of {title}."]


def _set_computer(game: OpenHexGame, side: str, plays: bool) -> None:
    others = tuple(other for other in game.options.computer_seats if other != side)
    if plays and others:
        raise refuse("The computer plays the other side", fix="`konrad hex play` lets it play both")
    sides = (*others, side) if plays else others
    game.options = replace(game.options, computer_seats=sides)
