"""The day's record, as `status --json` and the API give it."""

from campaign.kernel.events import GM
from campaign.record import DayRecord, day_record
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.core.actors import ANYONE, Actor
from gm_console.desk.ladder.standings import Scope, lines_of, standings
from gm_console.store.home import Home


class StatusRecord(DayRecord):
    phase: str


def status_record(home: Home, actor: Actor, audience: str = "") -> StatusRecord:
    """The day's record with its phase. It holds no clock time, path or step number."""
    with reading(home, actor, *ANYONE) as game:
        audience = game.audience(audience)
        view = game.view(audience)
        return {"phase": view.phase, **day_record(view, points_by_player(game, audience))}


def points_by_player(game: OpenCampaign, audience: str) -> dict[str, int]:
    scope, whole = Scope("", [game.row], [game]), audience == GM
    players = standings(game.session, scope, lines_of(game.session, scope, whole), whole)
    return dict(sorted((standing.player, standing.points) for standing in players))
