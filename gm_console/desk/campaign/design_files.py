"""Checking a campaign file, and writing a stored campaign out as one."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from sqlalchemy import select

from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault
from campaign.phases import BATTLE_PHASES, MUSTER, ORDERS
from campaign.state import Campaign, State
from campaign.view import View
from forms.design.files import Design, read_design, write_design
from forms.design.from_live_game import resumed
from forms.roster import RosterLine
from gm_console.desk.campaign.create import new_campaign
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.game_ids import with_game_ids
from gm_console.desk.campaign.history import History
from gm_console.desk.core.actors import OAC, RESERVE, Actor
from gm_console.desk.core.submissions import lay_on
from gm_console.store.home import Home
from gm_console.store.schema import Person, Reserve
from reports.paper.unprintable import print_warnings


def check_design(
    content: bytes, name: str, platoons: tuple[str, bytes] | None = None
) -> tuple[Design, View]:
    """A file's design and the GM's view of its opening; or a refusal with every fault."""
    design = read_design(content, name, platoons)
    unprintable = (Fault(text.removesuffix(".")) for text in print_warnings(_names(design)))
    design, campaign = replace(design, warnings=(*design.warnings, *unprintable)), design.campaign
    if not design.roster:
        return design, view_for(GM, campaign.setting, campaign.opening)
    # Seating the roster in a scratch home judges it by the very rules that will seat it.
    with TemporaryDirectory() as folder, closing(Home(Path(folder), create=True)) as scratch:
        new_campaign(scratch, Actor(GM), campaign, name, b"", roster=design.roster)
        with reading(scratch, Actor(GM), GM) as game:
            return design, game.view()


def _names(design: Design) -> Iterator[str]:
    setting, opening = design.campaign.setting, design.campaign.opening
    yield setting.name
    yield from (sector.name for sector in setting.board.sectors.values())
    yield from (side.name for side in setting.sides.values())
    for units in (opening.dsus.values(), opening.attachments.values()):
        yield from (text for unit in units for text in (unit.id, unit.name))
    yield from (text for _, rsu in opening.rsus() for text in (rsu.id, rsu.name))
    yield from (text for line in design.roster for text in (line.player, line.handle))


def design_file(design: Design, ending: str) -> bytes:
    """`ending` is `xlsx` or `toml`."""
    return write_design(design, ending)


def export_campaign(home: Home, actor: Actor, ending: str, *, as_it_stands: bool) -> bytes:
    return design_file(stored_design(home, actor, as_it_stands=as_it_stands), ending)


def stored_design(home: Home, actor: Actor, *, as_it_stands: bool) -> Design:
    """The campaign with today's players, and never with its dice."""
    with reading(home, actor, GM) as game:
        history = History(game)
        if as_it_stands:
            design = _as_it_stands(game, history)
        else:
            opening = history.state_after(history.standing[0].number)
            remark = f"This is {game.setting.name} as it was made, without its dice."
            design = Design(Campaign(game.setting, opening), remarks=(remark,))
        setting = replace(design.campaign.setting, equipment=with_game_ids(game).equipment)
        campaign = replace(design.campaign, setting=setting)
        return replace(design, campaign=campaign, roster=tuple(_roster(game, campaign.opening)))


def _as_it_stands(game: OpenCampaign, history: History) -> Design:
    state, ending = game.state, game.base.ending
    day = ending.closed_day + 1 if ending else state.day
    remarks = [f"The campaign had ended: {ending.reason}."] if ending else []
    today = [mark for mark in history.standing if mark.day == day]
    if any(mark.phase in BATTLE_PHASES for mark in today):
        morning = max(mark.number for mark in today if mark.phase in (MUSTER, ORDERS))
        inbox = Inbox(game.setting, history.state_after(morning))
        lay_on(inbox, game.today)
        state = inbox.state
        remarks.append(
            f"Day {day} had battles open, so this is its morning: "
            "its moves and results, and amendments made since orders closed, are left out."
        )
    design = resumed(game.setting, state, day)
    return replace(design, remarks=(*design.remarks, *remarks))


def _roster(game: OpenCampaign, opening: State) -> Iterator[RosterLine]:
    """Whoever commands a DSU that the file lacks, or has as dormant, becomes a reserve."""
    for seat, row in game.holders.items():
        playable = seat in opening.dsus and not opening.dsus[seat].dormant
        title = OAC.upper() if seat == row.side else seat if playable else RESERVE
        yield _line(row.person, title, row.side)
    query = select(Reserve).filter_by(game_id=game.row.id).order_by(Reserve.id)
    for reserve in game.session.scalars(query):
        yield _line(reserve.person, RESERVE, reserve.side)


def _line(person: Person, seat: str, side: str) -> RosterLine:
    contact = {"email": person.email, "handle": person.handle, "time_zone": person.time_zone}
    return RosterLine("", person.name, seat, side, **contact)
