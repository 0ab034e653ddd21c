"""What the order reader may look up in a campaign's records. Few forms call for any of it."""

from functools import cache, partial

from sqlalchemy import select

from campaign.advice import as_orders
from campaign.kernel.events import GM
from campaign.orders import Draft
from campaign.units import Orders
from forms.campaign_orders.form import Records
from forms.files.known_lines import known_lines
from gm_console.desk.campaign.game import reading
from gm_console.desk.core.actors import COMMANDER, IN_THE_GAME, Actor
from gm_console.desk.core.submissions import DSU_ORDERS, counting, revisions_of_day
from gm_console.store.home import Home
from gm_console.store.schema import Notice, Revision, Upload

_MOST_COMPARED = 400  # forms, and as many notices


def records_for(home: Home, actor: Actor) -> Records:
    known = cache(lambda: known_lines(_stored_and_sent(home, actor)))
    yesterday = cache(partial(_yesterday, home, actor))
    return Records(
        seat_of=cache(partial(_seat_of, home, actor)),
        yesterday=lambda dsu: yesterday().get(dsu),
        is_known=lambda line: known()(line),
    )


def _seat_of(home: Home, actor: Actor, address: str) -> str:
    with reading(home, actor, *IN_THE_GAME) as game:
        if actor.role == GM:
            rows = game.holders.values() if address else ()
            seats = [r.seat for r in rows if r.person.email.casefold() == address.casefold()]
        else:
            seats = [actor.seat] if actor.role == COMMANDER else []
        dsus = [seat for seat in seats if seat in game.base.dsus]
        return dsus[0] if len(dsus) == 1 else ""


def _yesterday(home: Home, actor: Actor) -> dict[str, Orders]:
    with reading(home, actor, *IN_THE_GAME) as game:
        given = counting(revisions_of_day(game.session, game.row.id, game.base.day - 1), DSU_ORDERS)
        return {dsu: as_orders(revision.read(Draft)) for dsu, revision in given.items()}


def _stored_and_sent(home: Home, actor: Actor) -> list[bytes]:
    """A player's text is compared only with their own side's, lest a receipt confirm a guess."""
    with reading(home, actor, *IN_THE_GAME) as game:
        forms = select(Revision.upload_id).filter_by(game_id=game.row.id, kind=DSU_ORDERS)
        uploads = select(Upload.content).where(Upload.id.in_(forms))
        notices = select(Notice.body).filter_by(game_id=game.row.id)
        if actor.role != GM:
            own = [dsu.id for dsu in game.base.dsus.values() if dsu.side == actor.side]
            others = forms.where(Revision.subject.not_in(own), Revision.upload_id.is_not(None))
            uploads = uploads.where(Upload.id.not_in(others))
            notices = notices.filter_by(side=actor.side)
        stored = game.session.scalars(uploads.order_by(Upload.id.desc()).limit(_MOST_COMPARED))
        sent = game.session.scalars(notices.order_by(Notice.id.desc()).limit(_MOST_COMPARED))
        return [*stored, *(body.encode() for body in sent)]
