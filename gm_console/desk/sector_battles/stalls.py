"""A stalled battle reminds its players, then their OAC, then the GM, who may call the computer."""

from datetime import datetime, timedelta

from msgspec import Struct
from sqlalchemy import and_, func, select
from sqlalchemy.orm import Session, aliased

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing, pick
from campaign.phases import BATTLE_PHASES
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.notifications import tell_battle, tell_player
from gm_console.desk.campaign.volunteers import volunteers
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.mailbox import has_mailbox
from gm_console.desk.core.outbox import REMINDER, TURN, tell_gm
from gm_console.desk.core.settings import Settings
from gm_console.desk.core.submissions import STALL, counting
from gm_console.desk.sector_battles.method import enter_fight
from gm_console.desk.sector_battles.pace import (
    A_HEX_MOVE,
    A_MARK,
    A_MOVE,
    A_RETURN,
    ROUNDS,
    Wait,
    waits,
)
from gm_console.store.home import Home
from gm_console.store.schema import Game, StoredStep
from gm_console.store.snapshots import decode

_PLAYERS, _OACS, _THE_GM = range(1, ROUNDS + 1)
_ASKED = {
    A_MOVE: "Please play your turn. If you have played it, mark it on your page.",
    A_HEX_MOVE: "Please play your turn.",
    A_MARK: "If you are playing it, mark your turn on your page.",
    A_RETURN: "Please send your return.",
}
_MOST_PROPOSED = 3


class _Reminded(Struct, frozen=True):
    """Who was last told of the stall that is timed from `since`."""

    round: int
    since: datetime


def games_that_may_stall(session: Session, now: datetime) -> list[str]:
    """The campaigns whose battles have been open for long enough."""
    head = aliased(StoredStep)
    query = (
        select(Game.slug, Game.options, func.min(StoredStep.at))
        .join(head, and_(head.game_id == Game.id, head.number == Game.head))
        .join(StoredStep, and_(StoredStep.game_id == Game.id, StoredStep.day == head.day))
        .where(Game.paused_at.is_(None), Game.archived_at.is_(None))
        .where(head.phase.in_(BATTLE_PHASES), StoredStep.phase == head.phase)
        .group_by(Game.id)
    )
    return [
        slug
        for slug, options, opened in session.execute(query)
        if (days := decode(options, Settings).stall_days) and now - opened >= timedelta(days=days)
    ]


def remind_stalled(game: OpenCampaign) -> None:
    """Each round comes the days allowed after the last, however long the console was down."""
    allowed, sent = timedelta(days=game.options.stall_days), counting(game.today, STALL)
    for sector, wait in waits(game).items() if allowed else ():
        done, last_at = 0, wait.timed_from
        if sector in sent and (last := sent[sector].read(_Reminded)).since == wait.timed_from:
            done, last_at = last.round, sent[sector].at
        if done < _THE_GM and game.now - last_at >= allowed:
            game.revise(
                STALL, sector, _Reminded(_remind(game, sector, wait, done), wait.timed_from)
            )


def _remind(game: OpenCampaign, sector: str, wait: Wait, done: int) -> int:
    """Tells the next round that has anybody in it, and gives its number."""
    pace, subject = wait.pace, f"the battle at {sector} has stalled"
    news = f"The battle at {game.setting.board.label[sector]}: {pace}."
    if done < _PLAYERS and wait.players:
        text = f"{news} {_ASKED[pace.needs]}"
        if has_mailbox(game) and pace.needs in (A_MOVE, A_MARK):
            text += " Or reply with just the words “played turn” and its number."
        papers = [f"{TURN} {sector}"] if pace.needs == A_HEX_MOVE else []
        for name, side in wait.players.items():
            tell_player(game, name, subject, text, side, kind=REMINDER, attachments=papers)
        return _PLAYERS
    oacs = {s: name for s in pace.awaited if (name := game.seats.get(s, "")) not in wait.players}
    if done < _OACS and any(oacs.values()):
        for side, name in oacs.items():
            how = (
                "by replying “hand DSU's battle to PLAYER”" if has_mailbox(game) else "on your page"
            )
            advice = f"You can hand it to another player {how}. {_details(game, wait, side)}"
            tell_player(game, name, subject, f"{news} {advice}", side, kind=REMINDER)
        return _OACS
    advice = "On Today you can give it to a stand-in, or to the computer." * bool(pace.awaited)
    details = (_details(game, wait, side) for side in pace.awaited)
    tell_gm(game, subject, " ".join((news, advice, *details)))
    return _THE_GM


def _details(game: OpenCampaign, wait: Wait, side: str) -> str:
    late = listing(name for name, own in wait.players.items() if own == side)
    free = [v.name for v in volunteers(game) if v.side == side and v.willing and not v.playing]
    told = [f"Reminded: {late}."] if late else []
    if free:
        told.append(f"Willing, and longest without a battle: {listing(free[:_MOST_PROPOSED])}.")
    return " ".join(told)


def computer_takes_over(
    home: Home, actor: Actor, day: int | None, sector: str, side: str
) -> list[str]:
    """The computer plays one side of a hex game from where it stands. The other side plays on."""
    from gm_console.desk.hex import game as hex_game
    from gm_console.desk.hex.orders import give_to_computer

    actor.need(GM)
    with hex_game.writing(home, enter_fight(home, actor, day, sector), GM) as fight:
        if not (field := fight.field) or fight.is_over:
            raise refuse(f"The battle at {sector} is not being fought as a hex game")
        campaign = field.campaign
        side = pick(side, campaign.sides, "side")
        (seat,) = (each for each, own in field.sides.items() if own == side)
        what = f"the {campaign.sides[side]} side"
        text = f"The computer plays {what} at {field.battle.sector} from here on."
        if give_to_computer(fight, seat, what, [seat]):
            tell_battle(campaign, field.battle, side, "the computer plays your battle", text)
        return [text]
