"""What an OAC gives out: air strikes, attachments, directives, and a phrase for the dice."""

from collections.abc import Mapping

from msgspec.structs import replace
from sqlalchemy import select

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import counted, pick
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.core.actors import OAC, Actor, Stale
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.outbox import mail_seats
from gm_console.desk.core.submissions import ACCEPTED, AIR, ATTACH, DIRECTIVE, READY, WITHDRAWN
from gm_console.store.home import Home
from gm_console.store.schema import Revision
from gm_console.store.snapshots import decode

LONGEST_DIRECTIVE = 4000
_LONGEST_PHRASE = 200


def assign_air(
    home: Home, actor: Actor, strikes: Mapping[str, int], day: int | None = None
) -> list[str]:
    """Sets these DSUs' strikes for the day, and says how many each side has left."""
    with writing(home, actor, GM, OAC) as game:
        game.expect_day(day)
        dsus = game.view().dsus
        by_side: dict[str, dict[str, int]] = {}
        for typed, count in strikes.items():
            dsu = dsus[pick(typed, dsus, "DSU")]
            by_side.setdefault(dsu.side, {})[dsu.id] = count
        return [give_air(game, side, plan) for side, plan in by_side.items()]


def give_air(game: OpenCampaign, side: str, strikes: Mapping[str, int]) -> str:
    inbox = game.inbox()
    inbox.assign_air(side, strikes)
    plan = {d.id: d.strikes for d in inbox.state.dsus.values() if d.side == side and d.strikes}
    game.revise(AIR, side, plan)
    shares = ", ".join(f"{dsu} {count}" for dsu, count in plan.items()) or "none assigned"
    left = counted(inbox.state.air[side] - sum(plan.values()), "strike")
    return f"{game.setting.sides[side].name} air: {shares}; {left} left."


def attach(
    home: Home, actor: Actor, wanted: Mapping[str, str], day: int | None = None
) -> list[str]:
    """Gives each attachment to a DSU, or takes it back where the DSU is empty."""
    with writing(home, actor, GM, OAC) as game:
        game.expect_day(day)
        view, told = game.view(), []
        for typed_unit, typed_dsu in wanted.items():
            unit = view.attachments[pick(typed_unit, view.attachments, "attachment")]
            dsu = typed_dsu and pick(typed_dsu, view.dsus, "DSU")
            game.inbox().attach(unit.id, dsu)
            if dsu != unit.dsu:
                game.revise(ATTACH, unit.id, dsu)
            if dsu != unit.dsu or len(wanted) == 1:
                told.append(f"{unit.id} is with {dsu}." if dsu else f"{unit.id} is with no DSU.")
        return told


def say_ready(home: Home, actor: Actor, day: int, ready: bool = True) -> None:
    """An OAC who plays a side alone says that the day may go on, or takes that back."""
    with writing(home, actor, OAC) as game:
        game.expect_day(day)
        if not game.orders_open:
            raise Stale(Fault("The orders have closed already"))
        game.revise(READY, actor.side, ready, status=ACCEPTED if ready else WITHDRAWN)
        game.mark_computer_work()


def send_directive(home: Home, actor: Actor, to: str, text: str) -> str:
    """A directive for one DSU or a whole side. It stands until the next; an empty one ends it."""
    with writing(home, actor, GM, OAC) as game:
        sides = game.setting.sides if actor.role == GM else (actor.side,)
        to = pick(to, (*game.view().dsus, *sides), "DSU or side")
        actor.need_side(to if to in sides else game.base.dsus[to].side)
        text = text.strip().replace("\r\n", "\n")
        if len(text) > LONGEST_DIRECTIVE:
            raise refuse(f"A directive may have at most {LONGEST_DIRECTIVE} characters")
        whom = "the whole side" if to in sides else to
        if not text:
            standing = directives(game, to if to in sides else game.base.dsus[to].side).get(to)
            if not standing:
                return f"Nothing was sent: the directive is empty, and {whom} has none to withdraw."
            effect = f"The directive is empty, so the one for {whom} is withdrawn: “{standing[1]}”"
            confirm(actor, "Withdraw the directive", [effect])
        game.revise(DIRECTIVE, to, text)
        if text:
            readers = [
                r for r in game.holders.values() if to in (r.seat, r.side) and r.seat != r.side
            ]
            mail_seats(game, readers, "a directive", f"A directive from your OAC:\n\n{text}")
        return f"The directive for {whom} is {'sent' if text else 'withdrawn'}."


def directives(game: OpenCampaign, side: str) -> dict[str, tuple[int, str]]:
    """The side's standing directives, as (day, text), by DSU or under the side's own id."""
    subjects = [side, *(dsu.id for dsu in game.base.dsus.values() if dsu.side == side)]
    query = select(Revision.subject, Revision.day, Revision.payload).where(
        Revision.game_id == game.row.id, Revision.kind == DIRECTIVE
    )
    latest = {row.subject: row for row in game.session.execute(query.order_by(Revision.id))}
    found = {
        to: (latest[to].day, decode(latest[to].payload, str)) for to in subjects if to in latest
    }
    return {to: directive for to, directive in found.items() if directive[1]}


def give_phrase(home: Home, actor: Actor, side: str, phrase: str) -> str:
    """Stirs an OAC's phrase into the dice secret, before day 1 (K11.1)."""
    with writing(home, actor, GM, OAC) as game:
        side = pick(side, game.setting.sides, "side")
        actor.need_side(side)
        keyring, phrase = game.keyring, " ".join(phrase.split())
        if keyring.locked:
            raise refuse("The dice were fixed when the campaign began", "K11.1")
        if not 0 < len(phrase) <= _LONGEST_PHRASE:
            raise refuse(f"A phrase has from 1 to {_LONGEST_PHRASE} characters", "K11.1")
        game.keyring = replace(keyring, phrases=keyring.phrases | {side: phrase})
        return f"The {game.setting.sides[side].name} phrase is stirred into the dice."
