"""Making campaigns, and listing the games of a home."""

from collections.abc import Sequence

from sqlalchemy import select

from campaign.day import Step
from campaign.kernel.events import GM
from campaign.kernel.words import pick
from campaign.phases import MUSTER
from campaign.state import Campaign
from forms.roster import RosterLine
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.history import step_row
from gm_console.desk.campaign.seats import seat_roster
from gm_console.desk.core.actors import HOST, Actor
from gm_console.desk.core.create_game import add_game, dice_promise, game_id
from gm_console.desk.core.open_game import CAMPAIGN
from gm_console.desk.core.settings import Settings
from gm_console.desk.core.steps import NEW, append
from gm_console.store.home import Home
from gm_console.store.schema import Game
from gm_console.store.snapshots import encode
from scenarios.battle_sizes import SHORT, SIZES


def new_campaign(
    home: Home,
    actor: Actor,
    campaign: Campaign,
    name: str,
    content: bytes,
    *,
    slug: str = "",
    roster: Sequence[RosterLine] = (),
    battle_size: str = SHORT,
) -> str:
    """Stores a campaign in phase `muster` with the file that it came from, and gives its id."""
    actor.need(GM, HOST)
    setting, opening = campaign.setting, campaign.opening
    game = Game(slug=game_id(slug, name), kind=CAMPAIGN, name=setting.name, setting=encode(setting))
    with home.writing() as session:
        table = add_game(home, session, Actor(GM, game.slug), game, campaign.seed)
        table.options = Settings(battle_size=pick(battle_size, SIZES, "size of battle"))
        step = Step(opening, (dice_promise(table, opening.day, MUSTER),))
        append(table, step_row(NEW, step, f"Made from {name}"))
        table.keep(name, content)
        seat_roster(OpenCampaign(home, session, table.actor, game), roster)
        return game.slug


def campaign_names(home: Home, kind: str = "") -> dict[str, str]:
    """The name of each game that is not archived, or each of one kind, by id. Both are public."""
    with home.reading() as session:
        query = select(Game.slug, Game.name, Game.kind).filter_by(parent_id=None, archived_at=None)
        games = session.execute(query.order_by(Game.id))
        return {game.slug: game.name for game in games if kind in ("", game.kind)}
