"""What the GM does next."""

from campaign.kernel.words import listing
from campaign.phases import MUSTER, ORDERS, OVER
from gm_console.cli.context import Context
from gm_console.cli.output import next_step, say
from gm_console.desk.campaign.status import Status, status


def finish(context: Context, *lines: str) -> None:
    """Says what was done, and what follows."""
    say(*lines)
    next_step(what_next(status(*context.desk)))


def what_next(now: Status) -> str:
    view = now.view
    if now.has_mailbox and (awaited := now.awaited_orders or now.awaited_results):
        return (
            f"`konrad mail` for the replies that are awaited: {_some(awaited)}; "
            "or `konrad advance --force` to go on without them."
        )
    if view.phase == MUSTER:
        return (
            "seat the players (`konrad seat NAME --dsu ID` or `konrad roster FILE`), "
            f"then open day {view.day} with `konrad advance`."
        )
    if view.phase == OVER:
        return "`konrad reports -o reports` and `konrad ladder -o ladder.xlsx` for the organiser."
    if now.awaited_orders:
        return (
            f"`konrad orders FILE` for {_some(now.awaited_orders)}; "
            "or `konrad advance --force` to go on without them."
        )
    if now.awaited_results:
        return (
            "send the set-ups (`konrad reports -o reports`), then take the returns for "
            f"{_some(now.awaited_results)} (`konrad returns SECTOR FILE`), or enter a result "
            f'yourself (`konrad result {now.awaited_results[0]} "minor victory"`).'
            " `konrad battle` shows any that are fought as hex games, and can let the computer "
            "settle one."
        )
    if view.phase == ORDERS and now.to_read:
        return (
            f"read the words of {_some(list(now.to_read))} in `konrad status`, tick them with "
            "`konrad noted DSU`, and close the orders with `konrad advance`."
        )
    if view.phase == ORDERS:
        return "no seated commander is awaited, so `konrad advance` closes the orders."
    return "every battle has its result, so `konrad advance` settles them."


def _some(names: list[str], most: int = 6) -> str:
    return listing(names if len(names) <= most else [*names[:most], f"{len(names) - most} more"])
