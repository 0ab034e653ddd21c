"""A battle's hex game: which one it is, its size, and when it is made afresh."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import func, select

from campaign.battle import Battle
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.core.submissions import FIGHT, SIZE, Submission, counting, newest_for
from gm_console.store.schema import Game, StoredStep
from gm_console.store.snapshots import decode, digest_of, encode
from scenarios.battle_sizes import FULL, SHORT

_SET_ASIDE = "set aside"


class _Given(Struct):
    """Of what a hex game's step was asked to do, all that matters here."""

    by_hand: bool = False


def fight_name(battle: Battle, size: str) -> str:
    """The same whenever the same forces meet there on that day, so a game outlives an undo."""
    return _stem(battle) + ("" if size == SHORT else f"-{size}")


def fight_of(game: OpenCampaign, battle: Battle) -> Game | None:
    """A battle has one at most, since the other size's is set aside before this one is made."""
    names = Game.name.in_([fight_name(battle, size) for size in (FULL, SHORT)])
    return game.session.scalar(select(Game).where(Game.parent_id == game.row.id, names))


def size_made(fight: Game) -> str:
    return FULL if fight.name.endswith(FULL) else SHORT


def size_of(game: OpenCampaign, battle: Battle) -> str:
    """That of its hex game; before it has one, the GM's choice for it or for the campaign."""
    if fight := fight_of(game, battle):
        return size_made(fight)
    chosen = newest_for(game.session, game.row.id, battle.day, SIZE, battle.sector)
    return chosen.read(str) if chosen else game.options.battle_size


def is_open_to_players(revisions: list[Submission], battle: Battle, fight: Game) -> bool:
    opened = counting(revisions, FIGHT).get(battle.sector)
    return opened is not None and opened.read(str) == fight.slug.partition("~")[2]


def has_begun(game: OpenCampaign, fight: Game) -> bool:
    """Whether a person has given an order in it."""
    steps = select(StoredStep.command, StoredStep.format).filter_by(game_id=fight.id)
    given = game.session.execute(steps).all()
    return any(decode(command, _Given, version).by_hand for command, version in given)


def set_aside(game: OpenCampaign, battle: Battle, fight: Game) -> None:
    """It is kept, and takes no more orders. The computer makes another."""
    fight.name = f"{_stem(battle)} {_SET_ASIDE}"
    game.mark_computer_work()


def times_set_aside(game: OpenCampaign, battle: Battle) -> int:
    name = f"{_stem(battle)} {_SET_ASIDE}"
    query = select(func.count()).where(Game.parent_id == game.row.id, Game.name == name)
    return game.session.execute(query).scalar_one()


def follow_campaign_size(game: OpenCampaign) -> Iterator[str]:
    """For the open battles whose size the GM has not chosen. Says which keep theirs."""
    chosen = counting(game.today, SIZE)
    for battle in game.state.open_battles():
        fight = None if battle.result or battle.sector in chosen else fight_of(game, battle)
        if fight and size_made(fight) != game.options.battle_size:
            if has_begun(game, fight):
                yield f"The battle at {battle.sector} has begun, and stays {size_made(fight)}."
            else:
                set_aside(game, battle, fight)


def _stem(battle: Battle) -> str:
    forces = tuple(replace(force, notes="") for force in battle.forces)
    bare = replace(battle, forces=forces, stand_ins={}, result=None, settled=False)
    return f"day-{battle.day}-{battle.sector.lower()}-{digest_of(encode(bare))[:8]}"
