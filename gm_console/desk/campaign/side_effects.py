"""Asking before a change of seats or settings evicts a player, or sets the computer going."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.kernel.words import listing
from gm_console.desk.campaign.awaited import all_in
from gm_console.desk.campaign.battle_method import way_of
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.returns import returns_of
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.open_game import LoadedGame
from gm_console.desk.core.settings import BY_COMPUTER, IN_BROWSER


@contextmanager
def asking_first(game: LoadedGame, deed: str, always: bool = False) -> Iterator[list[str]]:
    """Around a change. What is added to the list is told with the side effects, if it has any."""
    told: list[str] = []
    if game.actor.agreed is None:
        yield told
        return
    seats, ways, went_on = game.seats, _ways(game), _goes_on(game)
    yield told
    effects = [
        f"The link that {name} has for that seat stops working."
        for seat, name in seats.items()
        if game.seats.get(seat) != name
    ]
    if isinstance(game, OpenCampaign):
        for sector, way in _ways(game).items():
            if way != ways.get(sector, way):
                effects += _of_way(game, sector, way)
        if _goes_on(game) and not went_on:
            day, phase = game.moment
            effects.append(f"Nobody is awaited, so day {day} goes on from “{phase}” at once.")
    if effects or always:
        confirm(game.actor, deed, [*told, *effects])


def _ways(game: LoadedGame) -> dict[str, str]:
    if not isinstance(game, OpenCampaign):
        return {}
    return {b.sector: way_of(game, b) for b in game.state.open_battles() if not b.result}


def _goes_on(game: LoadedGame) -> bool:
    is_set = game.options.go_on_when_all_in and not game.row.paused_at
    return is_set and isinstance(game, OpenCampaign) and all_in(game)


def _of_way(game: OpenCampaign, sector: str, way: str) -> Iterator[str]:
    where = game.setting.board.label[sector]
    if way == BY_COMPUTER:
        yield f"Computer players fight {where} at once, and their result and losses are entered."
    returns = returns_of(game, game.state.battles[sector])
    senders = dict.fromkeys(each.revision.sender for each in returns.counted)
    if senders and way in (BY_COMPUTER, IN_BROWSER):
        yield f"The report on {where} from {listing(senders)} will not count."
