"""Signing up, and offers of empty seats and stand-in battles."""

from msgspec import Struct
from sqlalchemy import select

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import listing, pick
from campaign.seats import check_seat, side_of_seat
from campaign.view import Player
from gm_console.desk.campaign.battle_players import FIGHTERS, playing_side
from gm_console.desk.campaign.game import OpenCampaign, as_player, reading, writing
from gm_console.desk.campaign.notifications import tell_player
from gm_console.desk.campaign.results import name_stand_in
from gm_console.desk.campaign.returns import has_played
from gm_console.desk.campaign.seats import add_reserve, find_seat, take_seat
from gm_console.desk.campaign.volunteers import approved_reserves
from gm_console.desk.core.actors import RESERVE, SIGN_UP, Actor, Missing
from gm_console.desk.core.links import SEAT, address, token_for, url
from gm_console.desk.core.mailbox import has_mailbox
from gm_console.desk.core.outbox import RECEIPT, URGENT, tell_gm, tell_reserve
from gm_console.desk.core.people import Details, find_person, save_person
from gm_console.desk.core.submissions import STAND_IN, counting
from gm_console.store.home import Home
from gm_console.store.schema import LedgerLine, Offer, Person, Reserve, Seat

_MOST_RESERVES = 500
_TAKEN, _DECLINED = "taken", "declined"


class Waiting(Struct, frozen=True):
    """A reserve as the GM sees one, with what they have been offered."""

    player: Player
    side: str
    time_zone: str
    offers: list[str]
    approved_for: str


class ReserveList(Struct, frozen=True):
    """A reserve's own page: open offers by id, battles as (day, sector), and seats' tokens."""

    offers: dict[int, str]
    battles: list[tuple[int, str]]
    seats: dict[str, str]
    link: str


def sign_up(home: Home, actor: Actor, details: Details, side: str) -> str:
    """Makes a reserve, and gives the token of their own link."""
    with writing(home, actor, SIGN_UP) as game:
        session, reserves = game.session, _reserves(game)
        side = side and pick(side, game.setting.sides, "side")
        if len(reserves) >= _MOST_RESERVES or game.base.ending:
            raise refuse("This campaign takes no more players")
        if (known := find_person(game, details.name)) and _takes_part(game, known):
            fix = "If that is you, ask the GM for your link; if not, add an initial to your name"
            raise refuse(f"Someone is already known here as {known.name}", fix=fix)
        if known:
            # Anyone can type a name, so nothing that a dropped reserve gave is passed on.
            known.handle = known.email = known.time_zone = ""
        person = save_person(game, details)
        add_reserve(game, person, side)
        if game.options.smtp_host and person.email:
            tell_reserve(
                game, person, "you have signed up", "The GM will offer you a seat.", kind=RECEIPT
            )
        return token_for(session, RESERVE, game.row.id, person_id=person.id)


def _takes_part(game: OpenCampaign, person: Person) -> bool:
    named = (select(row.id).filter_by(person_id=person.id) for row in (Seat, Reserve, LedgerLine))
    stand_ins = (name for each in game.state.battles.values() for name in each.stand_ins.values())
    return person.name in stand_ins or any(game.session.scalar(q.limit(1)) for q in named)


def waiting_list(game: OpenCampaign) -> list[Waiting]:
    offers, approved = open_offers(game), approved_reserves(game)
    return [
        Waiting(
            as_player(row.person),
            row.side,
            row.person.time_zone,
            [f"{o.seat} {o.sector}".strip() for o in offers if o.person_id == row.person_id],
            approved.get(row.person.name, ("",))[0],
        )
        for row in _reserves(game)
    ]


def offer(home: Home, actor: Actor, seat: str, sector: str = "", name: str = "") -> list[str]:
    """Offers an empty seat, or with `sector` its battle there, to one reserve or all who fit."""
    with writing(home, actor, GM) as game:
        seat = find_seat(game, seat)
        side = side_of_seat(game.base, seat)
        if sector:
            game.inbox().name_stand_in(sector, seat, "")
        elif seat in game.holders:
            raise refuse(f"The seat of {seat} is held", fix="Empty it first")
        check_seat(game.setting, game.base, {}, seat, "")
        fitting = [
            row.person
            for row in _reserves(game)
            if (row.person.name == name if name else row.side in ("", side))
        ]
        if not fitting:
            raise refuse("No reserve waits for that side", fix="Hand out the sign-up link")
        for person in fitting:
            make_offer(game, person, seat, sector)
        return [f"Offered to {listing(person.name for person in fitting)}."]


def make_offer(game: OpenCampaign, person: Person, seat: str, sector: str) -> None:
    """Unless they have the same one already."""
    if (person.id, seat, sector) not in {
        (o.person_id, o.seat, o.sector) for o in open_offers(game)
    }:
        made = Offer(game_id=game.row.id, person=person, seat=seat, sector=sector)
        made.day, made.at = game.base.day, game.now
        game.session.add(made)
        text = f"You are offered {_describe(game, made)}. The first to accept gets it."
        if has_mailbox(game) and person.name in game.seats.values():
            text += " You may reply with the one word yes or no."
        tell_player(game, person.name, "an offer", text, kind=URGENT)


def own_offers(game: OpenCampaign) -> dict[int, str]:
    own = (made for made in open_offers(game) if made.person_id == game.actor.person)
    return {made.id: _describe(game, made) for made in own}


def bench(home: Home, actor: Actor) -> ReserveList:
    with reading(home, actor, RESERVE) as game:
        session, game_id = game.session, game.row.id
        own = [row for row in game.holders.values() if row.person_id == actor.person]
        return ReserveList(
            own_offers(game),
            [(b.day, b.sector) for b in game.state.battles.values() if playing_side(game, b)],
            {r.seat: token_for(session, SEAT, game_id, seat_id=r.id) for r in own},
            url(address(session), token_for(session, RESERVE, game_id, person_id=actor.person)),
        )


def answer_offer(home: Home, actor: Actor, offer_id: int, accept: bool) -> list[str]:
    with writing(home, actor, *FIGHTERS) as game:
        mine = (o for o in open_offers(game) if (o.id, o.person_id) == (offer_id, actor.person))
        if not (made := next(mine, None)):
            raise Missing(Fault("That offer is no longer open"))
        made.answer = _TAKEN if accept else _DECLINED
        oac = game.seats.get(side_of_seat(game.base, made.seat), "") if made.sector else ""
        if not accept:
            if actor.role != RESERVE:
                text = f"{actor.name} will not play {made.seat} at {made.sector}."
                tell_player(game, oac, "an offer was declined", text)
            return ["You have declined."]
        check_seat(game.setting, game.base, game.playing, made.seat, actor.name)
        if made.sector:
            told = [name_stand_in(game, made.sector, made.seat, actor.name)]
        else:
            told = take_seat(game, made.seat, made.person)[-1:]
        if actor.role == RESERVE:
            tell_gm(game, "an offer was taken", told[0])
        elif oac != actor.name:
            tell_player(game, oac, "an offer was taken", told[0])
        return told


def _reserves(game: OpenCampaign) -> list[Reserve]:
    query = select(Reserve).filter_by(game_id=game.row.id).order_by(Reserve.id)
    return list(game.session.scalars(query))


def open_offers(game: OpenCampaign) -> list[Offer]:
    """An offer lapses once its seat has been filled, or its battle has been handed over or
    played."""
    named = counting(game.today, STAND_IN)

    def is_open(made: Offer) -> bool:
        if not game.has_seat(made.seat):
            return False
        if not made.sector:
            rows = (row for row in game.seat_rows if row.seat == made.seat)
            return not any(row.left_day is None or row.seated_at > made.at for row in rows)
        battle = game.state.battles.get(made.sector)
        if battle is None or battle.day != made.day or has_played(game, battle, made.seat):
            return False
        handed = named.get(f"{made.sector} {made.seat}")
        return made.seat in battle.dsus and (handed is None or handed.at < made.at)

    query = select(Offer).filter_by(game_id=game.row.id, answer="").order_by(Offer.id)
    return [made for made in game.session.scalars(query) if is_open(made)]


def _describe(game: OpenCampaign, made: Offer) -> str:
    """A reserve is on no side yet, so the DSU is not named (K10)."""
    side = game.setting.sides[side_of_seat(game.base, made.seat)].name
    if made.sector:
        return f"the battle at {game.setting.board.label[made.sector]}, as {side} stand-in"
    return (
        f"the seat of {side} OAC" if made.seat in game.sides else f"a division on the {side} side"
    )
