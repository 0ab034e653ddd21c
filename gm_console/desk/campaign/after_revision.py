"""What is stored beside the steps, and has to follow when a revision is made or undone."""

from collections.abc import Collection

from msgspec.structs import replace
from sqlalchemy import select

from campaign.definition import Setting
from gm_console.desk.campaign.battlefields import redraw
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.notifications import tell_player
from gm_console.desk.campaign.seats import add_reserve, take_back_battles, vacate
from gm_console.desk.core.log_entries import SEATS, note
from gm_console.store.schema import Reserve, Seat


def follow_revision(game: OpenCampaign, before: Setting) -> list[str]:
    """The game's name, its dice keys, its seats and its battlefields. Says what has changed."""
    told = _empty_lost_seats(game)
    if game.setting == before:
        return told
    game.row.name, keyring = game.setting.name, game.keyring
    if keyring.locked:
        furthest = max(keyring.last_day, before.last_day, game.setting.last_day)
        game.keyring = replace(keyring, last_day=furthest)
    return told + redraw(game, before)


def _empty_lost_seats(game: OpenCampaign) -> list[str]:
    told = []
    for row in [row for row in game.holders.values() if not game.has_seat(row.seat)]:
        name, gone = row.person.name, f"{row.seat} is no longer in the campaign."
        tell_player(game, name, "your division", f"{gone} The GM can give you another seat.")
        told.append(f"{gone} {vacate(game, row, game.base.day)}")
        told += take_back_battles(game, name)
        if name not in game.seats.values():
            add_reserve(game, row.person, row.side)
            told.append(f"{name} is a reserve.")
    return told


def refill_seats(game: OpenCampaign, had: Collection[str]) -> list[str]:
    """After an undo that brings DSUs back, a commander who has waited since gets the seat back."""
    told, last_rows = [], {row.seat: row for row in game.seat_rows}
    for dsu in [dsu for dsu in game.base.dsus.values() if dsu.id not in had]:
        row = last_rows.get(dsu.id)
        if row and row.side == dsu.side and (reserve := _waiting_since(game, row)):
            # The same tenure goes on, so their link and their points for its days come back too.
            row.left_day = row.left_at = None
            game.session.delete(reserve)
            text = f"{dsu.id} is in the campaign again, and {row.person.name} commands it again."
            tell_player(game, row.person.name, "your division", text)
            told.append(note(game, SEATS, text, dsu.id))
        else:
            told.append(f"{dsu.id} is in the campaign again, with no commander.")
    return told


def _waiting_since(game: OpenCampaign, row: Seat) -> Reserve | None:
    """Its player, if losing it made them a reserve, and they have had no other part since."""
    theirs = {"game_id": game.row.id, "person_id": row.person_id}
    query = select(Reserve).filter_by(**theirs, side=row.side, at=row.left_at)
    return None if row.person.name in game.playing.values() else game.session.scalar(query)
