"""What a form depends on, so that one from a stale page can be told what has changed.

Each function is a topic. It says how things stand, as far as the actor may know.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import asdict
from sqlalchemy import select

from campaign.fog import view_for
from campaign.kernel.events import GM
from gm_console.desk.campaign.awaited import awaited_results
from gm_console.desk.campaign.battle_players import FIGHTERS, commander_of, own_forces
from gm_console.desk.campaign.computer_orders import computer_seats
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.oac import directives as standing_directives
from gm_console.desk.campaign.seats import seat_title
from gm_console.desk.core import submissions
from gm_console.desk.core.actors import ANYONE, IN_THE_GAME, Actor
from gm_console.desk.core.deadlines import deadlines_of, local_time
from gm_console.desk.core.mail_account import PASSWORDS
from gm_console.desk.core.open_game import CAMPAIGN, open_game
from gm_console.desk.core.submissions import ACCEPTED, WITHDRAWN, Submission
from gm_console.desk.dispatch import any_game
from gm_console.desk.sector_battles.pace import waits
from gm_console.store.home import Home
from gm_console.store.schema import Link, StoredStep

_ON_A_BATTLE = {
    submissions.RESULT: "a result",
    submissions.CLAIM: "a report",
    submissions.STAND_IN: "a stand-in",
    submissions.WAY: "the way to settle it",
    submissions.SIZE: "the size of its hex game",
}


class Seen(NamedTuple):
    """`text` is told to whoever has not seen it. `detail` is what else must be as it was.

    `subject` is the seat, sector or tournament that it is about; without one it concerns all.
    """

    text: str
    subject: str = ""
    detail: object = ""


Topic = Callable[[Home, Actor], Iterator[Seen]]


def moment(home: Home, actor: Actor) -> Iterator[Seen]:
    if actor.game:
        with open_game(home, actor, *ANYONE) as game:
            day, phase = game.moment
            unit = "day" if game.row.kind == CAMPAIGN else "turn"
            yield Seen(f"It is now {unit} {day}: {phase}.")


def last_step(home: Home, actor: Actor) -> Iterator[Seen]:
    with open_game(home, actor, GM) as game:
        query = select(StoredStep.summary, StoredStep.by).filter_by(game_id=game.row.id)
        summary, by = game.session.execute(query.filter_by(number=game.row.head)).one()
        text = f"The last step is number {game.row.head} ({by}): {summary.rstrip('.')}."
        yield Seen(text, detail=game.row.head_digest)


def hex_position(home: Home, actor: Actor) -> Iterator[Seen]:
    from gm_console.desk.hex import game as hex_game

    with hex_game.reading(home, actor, *IN_THE_GAME) as game:
        waits = f"waits for the {game.sides[game.awaited]} side" if game.awaited else "is over"
        text = f"The position has changed. It is turn {game.state.day}, and the game {waits}."
        yield Seen(text, detail=hex_game.seen_mark(game.view()))


def orders(home: Home, actor: Actor) -> Iterator[Seen]:
    """For the days whose orders have yet to close."""
    if actor.kind != CAMPAIGN:
        return
    with reading(home, actor, *IN_THE_GAME) as game:
        own = {dsu.id for dsu in game.base.dsus.values() if actor.audience in (GM, dsu.side)}
        first_open = game.base.day + (not game.orders_open)
        for each in _newest(submissions.orders_from(game.session, game.row.id, first_open)):
            if each.subject in own:
                yield _sent(each, f"orders for {each.subject}, day {each.day}", each.subject)


def battles(home: Home, actor: Actor) -> Iterator[Seen]:
    """For the GM, all that has been said of today's battles. For a player, their own reports on
    those that still wait: one that comes late is kept, not refused."""
    if actor.kind != CAMPAIGN:
        return
    with reading(home, actor, GM, *FIGHTERS) as game:
        waiting = (game.state.battles[sector] for sector in awaited_results(game))
        own = {(each.sector, force.dsu) for each in waiting for force in own_forces(game, each)}
        for each in _newest(game.today):
            sector, _, whose = each.subject.partition(" ")
            is_own = each.kind == submissions.CLAIM and (sector, whose) in own
            if each.kind in _ON_A_BATTLE and (actor.role == GM or is_own):
                yield _sent(each, f"{_ON_A_BATTLE[each.kind]} for {sector}", sector)


def stand_ins(home: Home, actor: Actor) -> Iterator[Seen]:
    with reading(home, actor, *IN_THE_GAME) as game:
        for battle in game.state.open_battles():
            for force in battle.forces:
                if actor.audience in (GM, force.side):
                    name = commander_of(game, battle, force) or "Nobody"
                    yield Seen(f"{name} plays {force.dsu} at {battle.sector}.", battle.sector)


def paces(home: Home, actor: Actor) -> Iterator[Seen]:
    with reading(home, actor, GM) as game:
        for sector, wait in waits(game).items():
            pace = wait.pace
            yield Seen(
                f"{sector} has moved: {pace.stage}, for {pace.whom}.", sector, str(pace.since)
            )


def map_picture(home: Home, actor: Actor) -> Iterator[Seen]:
    from gm_console.desk.campaign import map_picture as pictures

    now = pictures.map_picture(home, actor)
    yield Seen(str(now or "The map has no picture."), "map", now.version if now else "")


def air(home: Home, actor: Actor) -> Iterator[Seen]:
    with reading(home, actor, *IN_THE_GAME) as game:
        for dsu in game.state.dsus.values():
            if actor.audience in (GM, dsu.side):
                yield Seen(f"Air strikes for {dsu.id}: {dsu.strikes}.", dsu.side)


def attachments(home: Home, actor: Actor) -> Iterator[Seen]:
    with reading(home, actor, *IN_THE_GAME) as game:
        for unit in view_for(actor.audience, game.setting, game.state).attachments.values():
            yield Seen(f"{unit.id} is with {unit.dsu or 'no DSU'}.", unit.side)


def directives(home: Home, actor: Actor) -> Iterator[Seen]:
    with reading(home, actor, *IN_THE_GAME) as game:
        for side in (side for side in game.sides if actor.audience in (GM, side)):
            for to, (_, text) in standing_directives(game, side).items():
                yield Seen(f"The directive for {to} reads: {text}", to)


def seats(home: Home, actor: Actor) -> Iterator[Seen]:
    with any_game(home, actor, *IN_THE_GAME) as game:
        for seat, row in game.holders.items():
            if actor.audience in (GM, row.side):
                yield Seen(f"{row.person.name} holds the seat of {seat_title(game, seat)}.", seat)
        if actor.role == GM:
            given = game.options.computer_seats
            for seat in computer_seats(game) if isinstance(game, OpenCampaign) else given:
                yield Seen(f"The computer holds the seat of {seat_title(game, seat)}.", seat)


def links(home: Home, actor: Actor) -> Iterator[Seen]:
    with open_game(home, actor, GM) as game:
        whose = {row.id: row.seat for row in game.seat_rows}
        query = select(Link).filter_by(game_id=game.row.id, revoked_at=None)
        for link in game.session.scalars(query):
            name = whose.get(link.seat_id or 0, link.role)
            yield Seen(f"The link of {name} is a new one.", name, link.id)


def deadlines(home: Home, actor: Actor) -> Iterator[Seen]:
    with any_game(home, actor, GM) as game:
        rows, zone = deadlines_of(game), game.options.time_zone
        open_battles = game.base.open_battles() if isinstance(game, OpenCampaign) else []
        for sector in [battle.sector for battle in open_battles] or [""]:
            row, what = rows.get(sector), f"Reports of {sector}" if sector else "Orders"
            due = f"are due {local_time(row.due_at, zone)}" if row else "have no deadline"
            yield Seen(f"{what} {due}.", sector or "orders")


def pause(home: Home, actor: Actor) -> Iterator[Seen]:
    with open_game(home, actor, GM) as game:
        why = game.row.pause_reason
        yield Seen(f"The clock is paused. {why}" if why else "The clock is running.", "clock")


def settings(home: Home, actor: Actor) -> Iterator[Seen]:
    with open_game(home, actor, GM) as game:
        yield from settings_seen(asdict(game.options), "settings")


def settings_seen(values: dict[str, object], subject: str) -> Iterator[Seen]:
    for name, value in values.items():
        if name == "webhooks":
            yield Seen("The webhooks have changed.", subject, value)
        elif name not in (*PASSWORDS, "computer_seats", "computer_level"):
            shown = ("yes" if value else "no") if isinstance(value, bool) else value
            yield Seen(f"The setting {name.replace('_', ' ')} is “{shown}”.", subject)


def _newest(revisions: list[Submission]) -> list[Submission]:
    taken = (each for each in revisions if each.status in (ACCEPTED, WITHDRAWN))
    return list({(each.day, each.kind, each.subject): each for each in taken}.values())


def _sent(revision: Submission, what: str, subject: str) -> Seen:
    deed = "withdrew" if revision.status == WITHDRAWN else "sent"
    text = f"{revision.sender} {deed} {what} ({revision.at:%d %b %H:%M} UTC)."
    return Seen(text, subject, revision.number)
