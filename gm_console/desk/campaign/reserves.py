"""Signing up, and offering reserves the empty seats and stand-in battles."""

from msgspec import Struct
from sqlalchemy import select

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import listing, pick
from campaign.seats import check_seat, side_of_seat
from campaign.view import Player
from gm_console.desk.campaign.battle_players import playing_side
from gm_console.desk.campaign.game import OpenCampaign, as_player, reading, writing
from gm_console.desk.campaign.results import name_stand_in
from gm_console.desk.campaign.seats import add_reserve, find_seat, take_seat
from gm_console.desk.core.actors import RESERVE, SIGN_UP, Actor, Missing
from gm_console.desk.core.links import SEAT, address, token_for, url
from gm_console.desk.core.outbox import RECEIPT, tell_gm, tell_reserve
from gm_console.desk.core.people import Details, find_person, save_person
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
    offers = _open_offers(game)
    return [
        Waiting(
            as_player(row.person),
            row.side,
            row.person.time_zone,
            [f"{o.seat} {o.sector}".strip() for o in offers if o.person_id == row.person_id],
        )
        for row in _reserves(game)
    ]


def offer(home: Home, actor: Actor, seat: str, sector: str = "", name: str = "") -> list[str]:
    """Offers an empty seat, or with `sector` its battle there, to one reserve or all who fit."""
    with writing(home, actor, GM) as game:
        seat = find_seat(game, seat)
        side, day = side_of_seat(game.base, seat), game.base.day
        if sector:
            game.inbox().name_stand_in(sector, seat, "")
        elif seat in game.holders:
            raise refuse(f"The seat of {seat} is held", fix="Empty it first")
        check_seat(game.setting, game.base, {}, seat, "")
        asked = {(o.person_id, o.seat, o.sector) for o in _open_offers(game)}
        fitting = [
            row.person
            for row in _reserves(game)
            if (row.person.name == name if name else row.side in ("", side))
        ]
        if not fitting:
            raise refuse("No reserve waits for that side", fix="Hand out the sign-up link")
        for person in fitting:
            if (person.id, seat, sector) not in asked:
                made = Offer(
                    game_id=game.row.id,
                    person=person,
                    seat=seat,
                    day=day,
                    sector=sector,
                    at=game.now,
                )
                game.session.add(made)
                text = f"You are offered {_describe(game, made)}. The first to accept gets it."
                tell_reserve(game, person, "an offer", text)
        return [f"Offered to {listing(person.name for person in fitting)}."]


def bench(home: Home, actor: Actor) -> ReserveList:
    with reading(home, actor, RESERVE) as game:
        session, game_id = game.session, game.row.id
        own = [row for row in game.holders.values() if row.person_id == actor.person]
        return ReserveList(
            {o.id: _describe(game, o) for o in _open_offers(game) if o.person_id == actor.person},
            [(b.day, b.sector) for b in game.state.battles.values() if playing_side(game, b)],
            {r.seat: token_for(session, SEAT, game_id, seat_id=r.id) for r in own},
            url(address(session), token_for(session, RESERVE, game_id, person_id=actor.person)),
        )


def answer_offer(home: Home, actor: Actor, offer_id: int, accept: bool) -> list[str]:
    with writing(home, actor, RESERVE) as game:
        mine = (o for o in _open_offers(game) if (o.id, o.person_id) == (offer_id, actor.person))
        if not (made := next(mine, None)):
            raise Missing(Fault("That offer is no longer open"))
        made.answer = _TAKEN if accept else _DECLINED
        if not accept:
            return ["You have declined."]
        check_seat(game.setting, game.base, game.playing, made.seat, actor.name)
        if made.sector:
            told = [name_stand_in(game, made.sector, made.seat, actor.name)]
        else:
            told = take_seat(game, made.seat, made.person)[-1:]
        tell_gm(game, "an offer was taken", told[0])
        return told


def _reserves(game: OpenCampaign) -> list[Reserve]:
    query = select(Reserve).filter_by(game_id=game.row.id).order_by(Reserve.id)
    return list(game.session.scalars(query))


def _open_offers(game: OpenCampaign) -> list[Offer]:
    """An offer lapses once its seat has been filled, or its battle has a stand-in or a result."""

    def is_open(made: Offer) -> bool:
        if not game.has_seat(made.seat):
            return False
        if not made.sector:
            rows = (row for row in game.seat_rows if row.seat == made.seat)
            return not any(row.left_day is None or row.seated_at > made.at for row in rows)
        battle = game.state.battles.get(made.sector)
        if battle is None or battle.day != made.day or battle.result:
            return False
        return made.seat in battle.dsus and made.seat not in battle.stand_ins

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
