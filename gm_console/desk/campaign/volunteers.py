"""Who may be handed a battle, and who has gone longest without one (K12.2)."""

from msgspec import Struct
from sqlalchemy import func, select

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, pick
from campaign.ladder import BATTLE
from campaign.phases import MUSTER
from campaign.seats import check_seat, side_of_seat
from gm_console.desk.campaign.battle_players import commander_of
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.core.actors import OAC, SEATED, Actor
from gm_console.desk.core.aliases import kept_names
from gm_console.desk.core.log_entries import SEATS, note
from gm_console.desk.core.submissions import APPROVAL, WILLING, newest_of_kind
from gm_console.store.home import Home
from gm_console.store.schema import LedgerLine, Person, Reserve


class Volunteer(Struct, frozen=True):
    """A player of a side, or with no `seat` a reserve who is approved for it.

    `playing` are the sectors of their open battles. `last_day` is that of their last battle, if
    they have had one, and `idle_days` counts the days since then, or since they joined.
    """

    name: str
    side: str
    seat: str
    willing: bool
    playing: tuple[str, ...]
    last_day: int | None
    idle_days: int

    @property
    def title(self) -> str:
        return "OAC" if self.seat == self.side else self.seat or "reserve"

    @property
    def choice(self) -> str:
        """As one of a list to choose from."""
        return f"{self.name} ({self.record}{'' if self.willing else '; ask first'})"

    @property
    def record(self) -> str:
        if self.playing:
            return f"playing at {', '.join(self.playing)}"
        if self.last_day is None:
            return f"none in {counted(self.idle_days, 'day')}" if self.idle_days else "none yet"
        ago = f"{counted(self.idle_days, 'day')} ago" if self.idle_days else "today"
        return f"day {self.last_day}, {ago}"


def idle_list(home: Home, actor: Actor) -> list[Volunteer]:
    with reading(home, actor, GM, OAC) as game:
        return [each for each in volunteers(game) if actor.audience in (GM, each.side)]


def volunteers(game: OpenCampaign) -> list[Volunteer]:
    """Of both sides, from whoever has gone longest without a battle."""
    today, kept = game.base.day, kept_names(game)
    fought, willing = _last_battles(game), willing_players(game)
    playing: dict[str, dict[str, None]] = {}
    for battle in game.state.open_battles():
        for force in battle.forces if not battle.result else ():
            if force.fighters:
                playing.setdefault(commander_of(game, battle, force), {})[battle.sector] = None
    # The GM may have named a reserve for the other side than the one they are approved for.
    sides = {name: side_of_seat(game.base, seat) for seat, name in game.playing.items()}
    people = {
        name: (side, "", day)
        for name, (side, day) in approved_reserves(game).items()
        if sides.get(name, side) == side
    }
    for row in reversed(game.holders.values()):
        people[row.person.name] = row.side, row.seat, row.first_day
    found = []
    for name, (side, seat, joined) in people.items():
        last, sectors = fought.get(kept(name)), tuple(playing.get(name, ()))
        since = joined - 1 if last is None else last
        idle = 0 if sectors or game.base.phase == MUSTER else max(today - since, 0)
        found.append(Volunteer(name, side, seat, not seat or name in willing, sectors, last, idle))
    return sorted(found, key=lambda v: (len(v.playing), -v.idle_days, not v.willing, v.name))


def willing_players(game: OpenCampaign) -> set[str]:
    said = newest_of_kind(game.session, game.row.id, WILLING)
    return {name for name, revision in said.items() if revision.read(bool)}


def approved_reserves(game: OpenCampaign) -> dict[str, tuple[str, int]]:
    """Each with their side, and the day on which they were approved."""
    said = newest_of_kind(game.session, game.row.id, APPROVAL)
    approvals = ((name, said[name]) for name in _reserve_names(game) if name in said)
    return {name: (side, each.day) for name, each in approvals if (side := each.read(str))}


def say_willing(home: Home, actor: Actor, willing: bool, name: str = "") -> list[str]:
    """A player says whether they may be handed a battle unasked. The GM says it for `name`."""
    with writing(home, actor, GM, *SEATED) as game:
        is_gm = actor.role == GM
        name = pick(name, set(game.seats.values()), "seated player") if is_gm else actor.name
        if willing != (name in willing_players(game)):
            game.revise(WILLING, name, willing)
        whose, whom = (f"{name}'s", "them") if is_gm else ("Your", "you")
        if willing:
            return [f"{whose} OAC may hand {whom} any battle of the side."]
        return [f"{whose} OAC must ask before handing {whom} a battle."]


def approve_reserve(home: Home, actor: Actor, name: str, side: str) -> list[str]:
    """Lets that side's OAC hand the reserve a battle. With no side, it takes that back."""
    with writing(home, actor, GM) as game:
        if not (names := _reserve_names(game)):
            raise refuse("There is no reserve", fix="Hand out the sign-up link")
        name, side = pick(name, names, "reserve"), side and pick(side, game.sides, "side")
        if side:
            check_seat(game.setting, game.base, game.playing, side, name)
        game.revise(APPROVAL, name, side)
        whose = f"The {game.sides[side]} OAC" if side else "No OAC"
        return [note(game, SEATS, f"{whose} may hand {name} a battle.")]


def _reserve_names(game: OpenCampaign) -> list[str]:
    query = select(Person.name).join(Reserve).where(Reserve.game_id == game.row.id)
    return list(game.session.scalars(query.order_by(Reserve.id)))


def _last_battles(game: OpenCampaign) -> dict[str, int]:
    """By the ledger, so a battle that was undone, or that nobody played out, is none."""
    query = (
        select(Person.name, LedgerLine.day)
        .join(Person)
        .where(LedgerLine.game_id == game.row.id, LedgerLine.kind == BATTLE)
        .group_by(Person.name, LedgerLine.day)
        .having(func.sum(LedgerLine.points) > 0)
        .order_by(LedgerLine.day)
    )
    kept = kept_names(game)
    return {kept(name): day for name, day in game.session.execute(query)}
