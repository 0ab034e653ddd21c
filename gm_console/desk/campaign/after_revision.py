"""What is stored beside the steps, and has to follow when a revision is made or undone."""

from msgspec.structs import replace

from campaign.definition import Setting
from gm_console.desk.campaign.battlefields import redraw
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.notifications import tell_player
from gm_console.desk.campaign.seats import add_reserve, vacate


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
        if name not in game.seats.values():
            add_reserve(game, row.person, row.side)
            told.append(f"{name} is a reserve.")
    return told
