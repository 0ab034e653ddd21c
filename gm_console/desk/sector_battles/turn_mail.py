"""What a campaign's mail needs of a battle's hex game: a side's papers, and the key of its turn."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaign.kernel.events import GM
from gm_console.desk.campaign.battle_games import fight_of, is_open_to_players
from gm_console.desk.campaign.battle_method import way_of
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.reports import file_name
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.core.outbox import SET_UP, turns_among
from gm_console.desk.core.reply_keys import FIGHT, fight_mark, reply_key
from gm_console.desk.core.settings import IN_BROWSER
from gm_console.desk.hex import reports
from gm_console.desk.hex.game import HexHistory, OpenHexGame
from gm_console.desk.hex.parent_battle import campaign_sides
from gm_console.store.home import Home


def players_fight(game: OpenCampaign, sector: str) -> OpenHexGame | None:
    """Today's hex game there, if its players have been called to it. It may be over."""
    battle = game.state.battles.get(sector)
    row = battle and fight_of(game, battle)
    if battle and row and is_open_to_players(game.today, battle, row):
        fight = OpenHexGame(game.home, game.session, game.actor, row)
        if fight.is_over or (fight.field and way_of(game, battle) == IN_BROWSER):
            return fight
    return None


def turn_key(
    game: OpenGame, attachments: Sequence[str], seat_id: int | None, person_id: int | None
) -> str:
    """For a mail that brings the papers of one battle's turn; else empty."""
    if len(sectors := turns_among(attachments)) != 1:
        return ""
    fight = players_fight(OpenCampaign(game.home, game.session, game.actor, game.row), sectors[0])
    if not fight or fight.is_over:
        return ""
    turn = fight_mark(fight.row.slug), fight.state.day
    return reply_key(game, seat_id, person_id, FIGHT, turn=turn)


def papers(
    home: Home, reader: Actor, what: str, sector: str, endings: Sequence[str]
) -> dict[str, bytes]:
    """The set-up; or for a turn, the map as the reader's side knows it and, in its go, the form."""
    with reading(home, Actor(GM, reader.game), GM) as game:
        if not (fight := players_fight(game, sector)):
            return {}
        sides = campaign_sides(game.state.battles[sector])
        side = next(side for side, own in sides.items() if own == reader.side)
        turn, is_awaited = fight.state.day, fight.awaited == side
        has_begun = HexHistory(fight).standing[-1].first_day == turn
        is_set_up = fight.scenario.turns[turn - 1].special == "set-up"
    player = replace(reader, game=fight.row.slug, side=side)
    files = {}
    if what == SET_UP or is_set_up:
        files[f"{file_name(sector, 'set-up')}.pdf"] = reports.setup_paper(home, player)
    if what == SET_UP:
        return files
    for shown in () if is_set_up else (turn - 1, turn) if has_begun else (turn - 1,):
        name = file_name(sector, "turn", shown, "report")
        files[f"{name}.pdf"] = reports.turn_report(home, player, shown)
    for ending in endings if is_awaited else ():
        name = file_name(sector, "turn", turn, "orders")
        files[f"{name}.{ending}"] = reports.turn_form(home, player, side, ending)
    return files
