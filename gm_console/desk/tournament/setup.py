"""Making a tournament, saying which games count for it, and how it scores and keeps time."""

import re
import secrets
from collections.abc import Mapping, Sequence

from sqlalchemy import delete, select

from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, fold, pick, shortened
from gm_console.desk.clock_settings import changed_options
from gm_console.desk.core.actors import ORGANISER, Actor
from gm_console.desk.core.create_game import game_id, id_from_name
from gm_console.desk.core.links import token_for
from gm_console.desk.core.mail_account import missing_passwords
from gm_console.desk.core.open_game import HEX_GAME
from gm_console.desk.core.people import tidy
from gm_console.desk.core.settings import Settings
from gm_console.desk.ladder.hex_points import settle_hex_game
from gm_console.desk.ladder.scoring import BYE, Scoring, read_result
from gm_console.desk.tournament.levels import level_table
from gm_console.desk.tournament.open_tournament import ORGANISING, OpenTournament, organising
from gm_console.desk.tournament.round_results import pay_bye
from gm_console.store.home import Home
from gm_console.store.schema import Game
from gm_console.store.snapshots import encode
from gm_console.store.tournament_schema import Member, Pairing, Tournament

_LONGEST_NAME, _MOST_POINTS = 80, 1000


def new_tournament(home: Home, actor: Actor, name: str, slug: str = "", seed: str = "") -> str:
    """Gives its id. The same `seed` draws the same lots."""
    actor.need(*ORGANISING)
    name = tidy(name)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise refuse(f"A tournament needs a name of up to {_LONGEST_NAME} characters")
    with home.writing() as session:
        names = {row.slug: row.name for row in session.scalars(select(Tournament))}
        # Only a second tournament of the very same name needs an id to be typed.
        others = [taken for taken, other in names.items() if other.casefold() != name.casefold()]
        slug = game_id(slug, "") if slug else id_from_name(name, others)
        if slug in names:
            raise refuse(f"There is already a tournament “{slug}”", fix="Give this one another id")
        row = Tournament(slug=slug, name=name, seed=seed or secrets.token_hex(16))
        row.scoring, row.options, row.created_at = encode(Scoring()), encode(Settings()), home.now()
        session.add(row)
        token_for(session, ORGANISER)
    return slug


def tournament_names(home: Home) -> dict[str, str]:
    """By id. Both are public."""
    with home.reading() as session:
        rows = session.execute(select(Tournament.slug, Tournament.name).order_by(Tournament.id))
        return {row.slug: row.name for row in rows}


def add_games(home: Home, actor: Actor, tournament: str, slugs: Sequence[str]) -> list[str]:
    with organising(home, actor, tournament) as hall:
        told = []
        for game in (_game(hall, slug) for slug in slugs):
            query = select(Tournament.name).join(Member).filter_by(game_id=game.id)
            if other := hall.session.scalar(query):
                fix = "A game counts for one tournament"
                raise refuse(f"{game.slug} already counts for {other}", fix=fix)
            hall.session.add(Member(game_id=game.id, **hall.own))
            settle_hex_game_if_any(hall, game)
            told.append(f"{game.name} ({game.slug}) now counts for {hall.tournament.name}.")
        return told


def remove_game(home: Home, actor: Actor, tournament: str, slug: str) -> list[str]:
    with organising(home, actor, tournament) as hall:
        game = member_game(hall, slug)
        if hall.session.scalar(select(Pairing.id).filter_by(game_id=game.id)):
            raise refuse(f"{game.slug} belongs to a round", fix="Decide it instead")
        hall.session.execute(delete(Member).filter_by(game_id=game.id))
        settle_hex_game_if_any(hall, game)
        return [f"{game.name} ({game.slug}) no longer counts for {hall.tournament.name}."]


def member_game(hall: OpenTournament, slug: str) -> Game:
    games = {game.slug: game for game in hall.games()}
    return games[pick(slug, games, "game of this tournament called")]


def settle_hex_game_if_any(hall: OpenTournament, game: Game) -> int:
    return settle_hex_game(hall.session, game, hall.now) if game.kind == HEX_GAME else 0


def _game(hall: OpenTournament, slug: str) -> Game:
    games = {g.slug: g for g in hall.session.scalars(select(Game).filter_by(parent_id=None))}
    return games[pick(slug, games, "campaign or hex game")]


def change_scoring(
    home: Home,
    actor: Actor,
    tournament: str,
    points: Mapping[str, str],
    levels: Mapping[tuple[str, str], str],
) -> list[str]:
    """`levels` goes by scenario and level; with no scenario, by every one that has that level.
    Games that are over are paid anew."""
    with organising(home, actor, tournament) as hall:
        old, known = hall.scoring, level_table(hall)
        values = dict(old.points)
        for typed, number in points.items():
            result = pick(typed.replace("_", " ").replace("-", " "), values, "result")
            values[result] = _points(number, result)
        changed = {title: dict(rows) for title, rows in old.levels.items()}
        for (title, typed), wanted in levels.items():
            rows = [row for row in known if not title or fold(row.title) == fold(title)]
            level = pick(typed, dict.fromkeys(row.level for row in rows), "level of victory")
            for row in (row for row in rows if row.level == level):
                changed.setdefault(row.title, {})[level] = read_result(wanted, row.winner)
        hall.tournament.scoring = encode(Scoring(values, changed))
        lines = sum(settle_hex_game_if_any(hall, game) for game in hall.games())
        lines += _pay_byes_anew(hall, old.points[BYE], values[BYE])
        repaid = [f"The ladder has {counted(lines, 'new line')}, to match."] if lines else []
        return ["The scoring is saved.", *repaid]


def _points(typed: str, result: str) -> int:
    if not (re.fullmatch("[0-9]{1,4}", typed.strip()) and int(typed) <= _MOST_POINTS):
        text = f"“{shortened(typed)}” is not a whole number from 0 to {_MOST_POINTS}"
        raise refuse(text, place=result.capitalize())
    return int(typed)


def _pay_byes_anew(hall: OpenTournament, old: int, new: int) -> int:
    started = (each for each in hall.rounds() if each.started_at and old != new)
    byes = [(r, row) for r in started for row in hall.pairings(r) if row.allied_id is None]
    for round_, row in byes:
        for points in filter(None, (-old, new)):
            pay_bye(hall, round_, row, points)
    return len(byes) * (bool(old) + bool(new))


def change_settings(
    home: Home, actor: Actor, tournament: str, typed: Mapping[str, str]
) -> list[str]:
    with organising(home, actor, tournament) as hall:
        new = changed_options(hall.options, typed)
        hall.tournament.options = encode(new)
        saved = "The settings are saved. The games of later rounds will start with them."
        return [saved, *missing_passwords(new)]
