"""The outbox after a restore. What was on its way then may have gone out since, so it is held."""

from datetime import datetime

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.words import counted
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.open_game import open_game
from gm_console.desk.core.outbox import DROPPED, FAILED, HELD, PAGE, QUEUED, WAITING, first_try_anew
from gm_console.store.home import Home
from gm_console.store.schema import Game, Notice

UNFINISHED = (QUEUED, HELD, WAITING, FAILED)


def hold_outbox(session: Session, game: Game) -> int:
    """Gives the number of notices that are held."""
    session.execute(
        update(Notice).filter_by(game_id=game.id, status=QUEUED).values(status=HELD, claimed_by="")
    )
    return (
        session.scalar(select(func.count(Notice.id)).filter_by(game_id=game.id, status=HELD)) or 0
    )


def held_notices(home: Home, actor: Actor) -> list[Notice]:
    with open_game(home, actor, GM) as game:
        query = select(Notice).filter_by(game_id=game.row.id, status=HELD)
        return list(game.session.scalars(query.order_by(Notice.id)))


def settle_held(home: Home, actor: Actor, release: bool) -> list[str]:
    with open_game(home, actor, GM, write=True) as game:
        sent = {"status": QUEUED, "tries": 0, "next_try": game.now, "at": game.now}
        sent["first_try"] = first_try_anew(game)
        dropped = {"status": DROPPED, "error": "The GM dropped it after a restore."}
        query = update(Notice).filter_by(game_id=game.row.id, status=HELD).returning(Notice.id)
        count = len(game.session.scalars(query.values(sent if release else dropped)).all())
        if not count:
            return ["No notice is held."]
        return [f"{'Released' if release else 'Dropped'}: {counted(count, 'notice')}."]


def leave_note(session: Session, game: Game, now: datetime, subject: str, body: str) -> None:
    """For the GM's page alone; it is never mailed."""
    words = {"subject": f"{game.name}: {subject}", "body": body, "readers": "the GM", "side": ""}
    session.add(
        Notice(game_id=game.id, channel=PAGE, status=WAITING, next_try=now, at=now, **words)
    )
