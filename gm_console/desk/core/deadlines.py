"""Deadlines. They live in our own table, in UTC, so no restart or clock change can move them."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import delete, select

from gm_console.desk.core.log_entries import CLOCK, DEADLINES, note
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.core.settings import Settings
from gm_console.store.schema import Deadline


def deadlines_of(game: OpenGame) -> dict[str, Deadline]:
    """Those of the phase that is open: "" for its orders, or by a battle's sector."""
    query = select(Deadline).filter_by(game_id=game.row.id)
    return {row.sector: row for row in game.session.scalars(query)}


def put_deadline(game: OpenGame, sector: str, due_at: datetime) -> None:
    """Sets or moves a deadline, which will remind and fire anew."""
    row = deadlines_of(game).get(sector) or Deadline(game_id=game.row.id, sector=sector)
    row.day, row.set_at, row.due_at = game.moment[0], game.now, due_at
    row.reminded_at = row.fired_at = None
    game.session.add(row)
    _log_due(game, row)


def clear_deadline(game: OpenGame, sector: str) -> None:
    if row := deadlines_of(game).get(sector):
        game.session.delete(row)
        note(game, DEADLINES, f"{what_is_due(sector)} have no deadline.", sector)


def what_is_due(sector: str) -> str:
    return f"Reports of the battle at {sector}" if sector else "Orders"


def running_deadlines(game: OpenGame) -> dict[str, datetime]:
    """When each would fall, if a paused clock ran again from now."""
    paused_at = game.row.paused_at or game.now
    return {
        sector: row.due_at + (game.now - max(paused_at, row.set_at)) * (row.fired_at is None)
        for sector, row in deadlines_of(game).items()
    }


def start_deadline(game: OpenGame, sector: str) -> None:
    """The usual deadline for orders or for a battle, if the GM has set one and none runs yet."""
    options = game.options
    days = options.battle_days if sector else options.order_days
    if days and sector not in deadlines_of(game):
        put_deadline(game, sector, days_on(game.now, days, options))


def restart_deadlines(game: OpenGame, orders_open: bool) -> None:
    """A new phase leaves the old one's deadlines behind."""
    game.session.execute(delete(Deadline).filter_by(game_id=game.row.id))
    if orders_open:
        start_deadline(game, "")


def hold_clock_after_undo(game: OpenGame) -> list[str]:
    """Left running, the clock could take the undone step again at once."""
    options = game.options
    goes_on = options.go_on_at_deadline or options.go_on_when_all_in
    if not (goes_on or options.order_days or options.battle_days or deadlines_of(game)):
        return []
    pause_clock(game, "The GM undid a step.")
    return ["The clock is paused until you resume it."]


def pause_clock(game: OpenGame, reason: str, since: datetime | None = None) -> None:
    if game.row.paused_at is None:
        game.row.paused_at, game.row.pause_reason = since or game.now, reason
        note(game, CLOCK, f"The clock is paused. {reason}")


def resume_clock(game: OpenGame) -> None:
    """Each deadline gets back the time that it had left when the clock stopped."""
    if game.row.paused_at is None:
        return
    note(game, CLOCK, "The clock runs again.")
    due = running_deadlines(game)
    for sector, row in deadlines_of(game).items():
        if row.fired_at is None:
            row.due_at, row.set_at = due[sector], game.now
            _log_due(game, row)
    game.row.paused_at, game.row.pause_reason = None, ""


def days_on(now: datetime, days: int, options: Settings) -> datetime:
    """The usual hour, so many calendar days on, by the campaign's own clocks."""
    zone = ZoneInfo(options.time_zone)
    day = now.astimezone(zone).date() + timedelta(days=days)
    return datetime.combine(day, time.fromisoformat(options.hour), zone).astimezone(UTC)


def local_time(moment: datetime, time_zone: str) -> str:
    """`Friday 8 January, 20:00 (Europe/Budapest)`."""
    local = moment.astimezone(ZoneInfo(time_zone))
    return f"{local:%A} {local.day} {local:%B, %H:%M} ({time_zone.replace('_', ' ')})"


def short_time(moment: datetime, time_zone: str) -> str:
    """`8 Jan, 20:00 CET`."""
    local = moment.astimezone(ZoneInfo(time_zone))
    return f"{local.day} {local:%b, %H:%M %Z}"


def _log_due(game: OpenGame, row: Deadline) -> None:
    due = local_time(row.due_at, game.options.time_zone)
    note(game, DEADLINES, f"{what_is_due(row.sector)} are due {due}.", row.sector)
