"""Keeping a hex game's ledger lines equal to what its result makes due."""

from collections import Counter
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from gm_console.desk.campaign.ledger import corrections
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.ladder.scoring import Scoring, usual_result
from gm_console.store.schema import Game, LedgerLine
from gm_console.store.snapshots import decode
from gm_console.store.tournament_schema import HexResult, Member, Tournament
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.state import Verdict

HEX = "hex"

# A person's id, and the reason for their points.
Claim = tuple[int, str]


def note_verdict(current: OpenGame, scenario: Scenario, verdict: Verdict | None) -> None:
    """Follows every step of a hex game. A sector battle is paid by its campaign instead."""
    session, game = current.session, current.row
    if game.parent_id is not None:
        return
    result = session.scalar(select(HexResult).filter_by(game_id=game.id))
    if verdict:
        if result is None:
            # Whoever held the seats at the end keeps the points, whatever happens to the seats.
            people = {side: row.person_id for side, row in current.holders.items()}
            result = HexResult(
                game_id=game.id, axis_id=people.get("axis"), allied_id=people.get("allied")
            )
        result.title, result.level = scenario.name, verdict.level
        result.usual = usual_result(scenario.terms.victory, verdict.level, verdict.winner)
        session.add(result)
    elif result:
        session.delete(result)
    else:
        return
    settle_hex_game(session, game, current.now)


def settle_hex_game(session: Session, game: Game, now: datetime) -> int:
    """Gives the number of lines added."""
    same = {"game_id": game.id, "kind": HEX, "day": 0, "sector": "", "dsu": "", "at": now}
    rows = [
        LedgerLine(person_id=person_id, points=points, reason=reason, **same)
        for (person_id, reason), points in corrections(*hex_due_and_paid(session, game))
    ]
    session.add_all(rows)
    return len(rows)


def hex_due_and_paid(session: Session, game: Game) -> tuple[Counter[Claim], Counter[Claim]]:
    due: Counter[Claim] = Counter()
    if result := session.scalar(select(HexResult).filter_by(game_id=game.id)):
        stored = session.scalar(select(Tournament.scoring).join(Member).filter_by(game_id=game.id))
        scoring = decode(stored, Scoring) if stored else Scoring()
        awards = scoring.awards(result.title, result.level, result.usual)
        for side, (reason, points) in awards.items():
            if person_id := result.axis_id if side == "axis" else result.allied_id:
                due[person_id, reason] += points
    claim = (LedgerLine.person_id, LedgerLine.reason)
    query = select(*claim, func.sum(LedgerLine.points)).filter_by(game_id=game.id).group_by(*claim)
    rows = session.execute(query.order_by(*claim))
    return due, Counter({(person_id, reason): points for person_id, reason, points in rows})
