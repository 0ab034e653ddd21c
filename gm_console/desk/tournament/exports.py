"""The ladder and its numbered exports (K10.1, K12.4).

A ladder covers the tournament that is named ("" for the only one), or else the actor's game, or
else the whole home.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.standings import Ladder
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.core.actors import ANYONE, ORGANISER, Actor
from gm_console.desk.core.open_game import CAMPAIGN, find_game
from gm_console.desk.ladder.standings import LadderLine, Scope, lines_of, standings
from gm_console.desk.tournament.open_tournament import OpenTournament, find_tournament
from gm_console.desk.tournament.round_results import round_sheets
from gm_console.store.home import Home
from gm_console.store.schema import Export, Game
from gm_console.store.snapshots import decode, encode
from gm_console.store.tournament_schema import ExportCopy, Tournament
from reports.ladder.rounds import RoundSheet, TournamentLadder


class ExportNote(Struct, frozen=True):
    id: int
    since: int | None
    at: datetime
    title: str


def ladder(
    home: Home, actor: Actor, since: int | None = None, tournament: str | None = None
) -> Ladder:
    """Only the GM sees open days, and never on a tournament's ladder."""
    actor.need(*ANYONE)
    with home.reading() as session:
        _check_export(session, since)
        scope, rounds = _scope(home, session, actor, tournament)
        whole = actor.role == GM and tournament is None
        return _ladder(session, scope, lines_of(session, scope, whole), whole, since, None, rounds)


def export_ladder(
    home: Home, actor: Actor, since: int | None = None, tournament: str | None = None
) -> Ladder:
    """The organiser's ladder under a new number, which its new lines carry from now on."""
    actor.need(GM, ORGANISER)
    with home.writing() as session:
        scope, rounds = _scope(home, session, actor, tournament)
        _check_export(session, since)
        export = Export(since=since, by=actor.name, at=home.now())
        session.add(export)
        session.flush()
        lines = lines_of(session, scope, whole=False)
        for line in lines:
            line.row.export_id = line.row.export_id or export.id
        made = _ladder(session, scope, lines, False, since, export.id, rounds)
        copy = ExportCopy(export_id=export.id, title=made.title, content=encode(made))
        copy.tournament_id = None if tournament is None else scope.tournaments[0].id
        session.add(copy)
        return made


def past_export(home: Home, actor: Actor, number: int) -> Ladder:
    """An export exactly as it was made, so that a lost file need not be exported anew."""
    actor.need(GM, ORGANISER)
    with home.reading() as session:
        _check_export(session, number, least=1)
        if content := session.scalar(select(ExportCopy.content).filter_by(export_id=number)):
            return decode(content, TournamentLadder)
        # A game that came from another home brings its lines' numbers, but no copies.
        scope, _ = _scope(home, session, actor, None)
        lines = lines_of(session, scope, whole=False)
        held = [line for line in lines if 0 < (line.row.export_id or 0) <= number]
        since = session.scalar(select(Export.since).filter_by(id=number))
        return _ladder(session, scope, held, False, since, number)


def exports(home: Home, actor: Actor, tournament: str | None = None) -> list[ExportNote]:
    """The newest first."""
    actor.need(GM, ORGANISER)
    with home.reading() as session:
        query = select(Export.id, Export.since, Export.at, func.coalesce(ExportCopy.title, ""))
        query = query.outerjoin(ExportCopy).order_by(Export.id.desc())
        if tournament is not None:
            query = query.where(ExportCopy.tournament_id == find_tournament(session, tournament).id)
        return [ExportNote(*row) for row in session.execute(query)]


def points_by_person(hall: OpenTournament) -> Counter[int]:
    """By kept id, as two players may share a name."""
    points = Counter[int]()
    for line in lines_of(hall.session, _tournament_scope(hall), whole=False):
        points[hall.aliases.id(line.person.id)] += line.row.points
    return points


def tournament_ladder(hall: OpenTournament) -> Ladder:
    """As anyone may see it."""
    scope = _tournament_scope(hall)
    return _ladder(hall.session, scope, lines_of(hall.session, scope, False), False, None, None)


def _scope(
    home: Home, session: Session, actor: Actor, tournament: str | None
) -> tuple[Scope, tuple[RoundSheet, ...]]:
    if tournament is not None:
        hall = OpenTournament(home, session, actor, tournament)
        return _tournament_scope(hall), round_sheets(hall)
    if actor.game:
        game = find_game(session, actor.game, kind="")
        return Scope(game.name, [game], _campaigns(home, session, actor, [game])), ()
    return home_scope(home, session, actor), ()


def home_scope(home: Home, session: Session, actor: Actor) -> Scope:
    games = session.scalars(select(Game).filter_by(parent_id=None).order_by(Game.id)).all()
    campaigns = _campaigns(home, session, actor, games)
    tournaments = session.scalars(select(Tournament)).all()
    title = "All campaigns" if len(campaigns) == len(games) else "All campaigns and hex games"
    return Scope(games[0].name if len(games) == 1 else title, games, campaigns, tournaments)


def _tournament_scope(hall: OpenTournament) -> Scope:
    games, tournament = hall.games(), hall.tournament
    campaigns = _campaigns(hall.home, hall.session, hall.actor, games)
    return Scope(tournament.name, games, campaigns, [tournament], list(hall.field().values()))


def _campaigns(
    home: Home, session: Session, actor: Actor, games: Sequence[Game]
) -> list[OpenCampaign]:
    return [OpenCampaign(home, session, actor, game) for game in games if game.kind == CAMPAIGN]


def _check_export(session: Session, number: int | None, least: int = 0) -> None:
    last = session.scalar(select(func.max(Export.id))) or 0
    if number is not None and not least <= number <= last:
        fix = f"The last was number {last}" if last else "Nothing has been exported yet"
        raise refuse(f"There is no export number {number}", fix=fix)


def _ladder(
    session: Session,
    scope: Scope,
    lines: list[LadderLine],
    whole: bool,
    since: int | None,
    export: int | None,
    rounds: tuple[RoundSheet, ...] = (),
) -> Ladder:
    new = [line for line in lines if not 0 < (line.row.export_id or 0) <= (since or 0)]
    players = standings(session, scope, new, whole, only_lines=since is not None)
    return TournamentLadder(scope.title, players, export, since, rounds)
