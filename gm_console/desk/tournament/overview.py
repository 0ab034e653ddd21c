"""A tournament as its organiser sees it."""

from typing import NamedTuple

from sqlalchemy import select

from campaign.kernel.events import GM
from campaign.kernel.words import fold
from campaign.standings import Ladder
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.links import SEAT, address, token_for, url
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.core.settings import Settings
from gm_console.desk.tournament.exports import tournament_ladder
from gm_console.desk.tournament.levels import LevelRow, level_table
from gm_console.desk.tournament.open_tournament import organising
from gm_console.desk.tournament.round_results import round_sheets
from gm_console.store.home import Home
from gm_console.store.schema import Game
from gm_console.store.tournament_schema import Member
from reports.ladder.rounds import RoundSheet


class Listed(NamedTuple):
    slug: str
    name: str
    kind: str


class TableLinks(NamedTuple):
    """Of a round's game that is still being played. `seats` goes by the player's name."""

    game: str
    gm: str
    seats: dict[str, str]


class Overview(NamedTuple):
    """`games` count for it and belong to no round; `others` count for no tournament."""

    slug: str
    ladder: Ladder
    rounds: tuple[RoundSheet, ...]
    players: list[str]
    people: list[str]
    merged: dict[str, str]
    games: list[Listed]
    others: list[Listed]
    points: dict[str, int]
    levels: list[LevelRow]
    options: Settings
    address: str

    @property
    def draft(self) -> RoundSheet | None:
        return next((sheet for sheet in self.rounds if not sheet.started), None)

    @property
    def open_games(self) -> list[str]:
        return [game for sheet in self.rounds for game in sheet.open_games]


def overview(home: Home, actor: Actor, tournament: str) -> Overview:
    with organising(home, actor, tournament, write=False) as hall:
        rounds, session = round_sheets(hall, drafts=True), hall.session
        paired = {match.game for sheet in rounds for match in sheet.matches}
        query = select(Game.slug, Game.name, Game.kind).filter_by(parent_id=None).order_by(Game.id)
        ours = session.execute(query.join(Member).filter_by(**hall.own))
        loose = session.execute(query.where(Game.id.not_in(select(Member.game_id))))
        return Overview(
            slug=hall.tournament.slug,
            ladder=tournament_ladder(hall),
            rounds=rounds,
            players=sorted(map(hall.name_of, hall.field()), key=fold),
            people=sorted(set(map(hall.name_of, hall.people)), key=fold),
            merged={
                hall.aliases.exact_name(old): hall.name_of(old.id)
                for old, into in hall.aliases.rulings.items()
                if old.key != into.key
            },
            games=[Listed(*row) for row in ours if row.slug not in paired],
            others=[Listed(*row) for row in loose],
            points=hall.scoring.points,
            levels=level_table(hall),
            options=hall.options,
            address=f"{address(session)}/t/{hall.tournament.slug}",
        )


def progress(home: Home, actor: Actor, tournament: str) -> tuple[tuple[RoundSheet, ...], int]:
    """Its rounds, with any draft last, and the number of players to pair."""
    with organising(home, actor, tournament, write=False) as hall:
        return round_sheets(hall, drafts=True), len(hall.field())


def table_links(home: Home, actor: Actor, tournament: str) -> list[TableLinks]:
    """The organiser is the GM of a round's games, and of no others."""
    with organising(home, actor, tournament, write=False) as hall:
        running = {game for sheet in round_sheets(hall) for game in sheet.open_games}
        session, base = hall.session, address(hall.session)
        found = []
        for game in (game for game in hall.games() if game.slug in running):
            seats = OpenGame(home, session, actor, game).holders.values()
            tokens = {s.person.name: token_for(session, SEAT, game.id, seat_id=s.id) for s in seats}
            links = {name: url(base, token) for name, token in tokens.items()}
            found.append(TableLinks(game.slug, url(base, token_for(session, GM, game.id)), links))
        return found
