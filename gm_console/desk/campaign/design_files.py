"""Checking a campaign file, and writing a stored campaign out as one."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from sqlalchemy import select

from campaign.fog import view_for
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault
from campaign.state import Campaign, State
from campaign.view import View
from forms.design.files import Design, read_design, write_design
from forms.roster import RosterLine
from gm_console.desk.campaign.copies import copy_at, stamp_at, stamp_now
from gm_console.desk.campaign.create import new_campaign
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.game_ids import with_game_ids
from gm_console.desk.campaign.history import History
from gm_console.desk.core.actors import OAC, RESERVE, Actor
from gm_console.store.home import Home
from gm_console.store.schema import Person, Reserve
from reports.paper.unprintable import print_warnings


def check_design(
    content: bytes, name: str, platoons: tuple[str, bytes] | None = None
) -> tuple[Design, View]:
    """A file's design and the GM's view of its opening; or a refusal with every fault."""
    design = read_design(content, name, platoons)
    campaign = design.campaign
    design = replace(design, warnings=(*design.warnings, *unprintable_names(design)))
    if not design.roster:
        return design, view_for(GM, campaign.setting, campaign.opening)
    # Seating the roster in a scratch home judges it by the very rules that will seat it.
    with TemporaryDirectory() as folder, closing(Home(Path(folder), create=True)) as scratch:
        new_campaign(scratch, Actor(GM), campaign, name, b"", roster=design.roster)
        with reading(scratch, Actor(GM), GM) as game:
            return design, game.view()


def unprintable_names(design: Design) -> list[Fault]:
    return [Fault(text.removesuffix(".")) for text in print_warnings(_names(design))]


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
            design = copy_at(game, history, stamp_now(game))
        else:
            first = history.standing[0].number
            opening = history.state_after(first)
            campaign = Campaign(with_game_ids(game, game.setting_of(opening)), opening)
            remark = f"This is {campaign.setting.name} as it was made, without its dice."
            stamp = stamp_at(game, first, attachments=0)
            design = Design(campaign, remarks=(remark,), step=str(stamp))
        return replace(design, roster=tuple(roster_now(game, design.campaign.opening)))


def roster_now(game: OpenCampaign, opening: State) -> Iterator[RosterLine]:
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
    return RosterLine("", person.name, seat, side, places=(), **contact)
