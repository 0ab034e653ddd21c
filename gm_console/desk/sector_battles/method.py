"""The GM's choice of how a battle is settled, and a player's way onto its hex map."""

from msgspec import Struct
from msgspec.structs import replace

from campaign.battle import Battle
from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import pick
from gm_console.desk.campaign.battle_games import (
    fight_of,
    has_begun,
    is_open_to_players,
    set_aside,
    size_made,
    size_of,
)
from gm_console.desk.campaign.battle_method import (
    players_of,
    set_way,
    way_of,
)
from gm_console.desk.campaign.battle_players import FIGHTERS, battle_on
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.side_effects import asking_first
from gm_console.desk.core.actors import ANYONE, OAC, Actor, Missing
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.open_game import BATTLE_GAME
from gm_console.desk.core.settings import BY_COMPUTER, REPORTED, WAYS
from gm_console.desk.core.submissions import (
    FIGHT_REPORT,
    SIZE,
    Submission,
    counting,
    revisions_of_day,
)
from gm_console.desk.hex.parent_battle import campaign_sides
from gm_console.store.home import Home
from gm_console.store.schema import Game
from scenarios.battle_sizes import SIZES


class Fight(Struct, frozen=True):
    """A battle's hex game, as far as the reader may know. `way` is empty once it has a result,
    `awaited` names a side of the campaign, and `losses` explains the reader's own."""

    way: str
    size: str
    may_enter: bool = False
    awaited: str = ""
    losses: tuple[str, ...] = ()


def choose_way(home: Home, actor: Actor, sector: str, way: str, day: int | None = None) -> None:
    """For one open battle, or with no sector for all that have no result yet."""
    way = pick(way, WAYS, "way to settle a battle")
    deed = "Let the computer fight" if way == BY_COMPUTER else "Change how it is settled"
    with writing(home, actor, GM) as game, asking_first(game, deed):
        game.expect_day(day)
        for battle in _waiting(game, sector):
            set_way(game, battle, way)


def choose_size(
    home: Home, actor: Actor, sector: str, size: str, day: int | None = None, again: bool = False
) -> list[str]:
    """As `choose_way`. A hex game of the other size is set aside, and with `again` any."""
    size = pick(size, SIZES, "size of battle")
    with writing(home, actor, GM) as game:
        game.expect_day(day)
        dropped = []
        for battle in _waiting(game, sector):
            game.revise(SIZE, battle.sector, size)
            if (fight := fight_of(game, battle)) and (again or size_made(fight) != size):
                if has_begun(game, fight):
                    where = game.setting.board.label[battle.sector]
                    dropped.append(f"The moves made so far at {where} no longer count.")
                set_aside(game, battle, fight)
        confirm(actor, "Begin it again", dropped)
        return dropped


def _waiting(game: OpenCampaign, sector: str) -> list[Battle]:
    battles = [game.inbox().battle(sector)] if sector else game.state.open_battles()
    if not (waiting := [battle for battle in battles if not battle.result]):
        text = f"The battle at {battles[0].sector}" if sector else "Every open battle"
        raise refuse(f"{text} has its result", fix="Enter another, if it is wrong")
    return waiting


def enter_fight(home: Home, actor: Actor, day: int | None, sector: str) -> Actor:
    """Who someone of the campaign is in a battle's hex game."""
    with reading(home, actor, *ANYONE) as current:
        battle = battle_on(current, day or current.base.day, sector.upper())
        game = fight_of(current, battle)
        revisions = revisions_of_day(current.session, current.row.id, battle.day)
        if not (game and (role := _role(current, battle, revisions, game))):
            raise Missing(Fault(f"The battle at {battle.sector} has no hex game for you to see"))
        title = f"{current.setting.board.label[battle.sector]}, day {battle.day}"
        visitor = replace(actor, game=game.slug, kind=BATTLE_GAME, title=title, role=role)
        if role in (GM, PUBLIC):
            return replace(visitor, seat="", side="")
        return replace(visitor, role=OAC, seat=role, side=role)


def fight_in(
    current: OpenCampaign, battle: Battle, revisions: list[Submission], side: str
) -> Fight:
    """`side` is the reader's, or empty for the GM."""
    way = "" if battle.result or battle.settled else way_of(current, battle)
    game = fight_of(current, battle) if way != REPORTED else None
    if game is None:
        return Fight(way, size_of(current, battle))
    from gm_console.desk.hex.game import OpenHexGame

    awaited = OpenHexGame(current.home, current.session, current.actor, game).awaited
    report = None if awaited else counting(revisions, FIGHT_REPORT).get(battle.sector)
    reports = report.read(dict[str, tuple[str, ...]]) if report else {}
    return Fight(
        way,
        size_made(game),
        bool(_role(current, battle, revisions, game)),
        campaign_sides(battle)[awaited] if awaited and way else "",
        tuple(line for whose, lines in reports.items() if side in ("", whose) for line in lines),
    )


def _role(game: OpenCampaign, battle: Battle, revisions: list[Submission], fight: Game) -> str:
    """A hex game shows both forces, so until the campaign is over it is for those who fight it.
    Gives "gm", "public", a side of the hex game, or ""."""
    actor = game.actor
    if actor.role == GM:
        return GM
    if actor.role in FIGHTERS and is_open_to_players(revisions, battle, fight):
        for side, own in campaign_sides(battle).items():
            if actor.side in ("", own) and actor.name in players_of(game, battle, own):
                return side
    return PUBLIC if game.is_over else ""
