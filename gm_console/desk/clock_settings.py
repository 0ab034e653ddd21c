"""The GM's hand on the clock: its settings, single deadlines, extensions and pauses."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import asdict, replace

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, raise_any, refuse
from campaign.kernel.words import listing, shortened, suggestion
from gm_console.desk.campaign.battle_games import follow_campaign_size
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.notifications import seats_of, tell_battle
from gm_console.desk.campaign.side_effects import asking_first
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.deadlines import (
    clear_deadline,
    deadlines_of,
    local_time,
    pause_clock,
    put_deadline,
    resume_clock,
    start_deadline,
    what_is_due,
)
from gm_console.desk.core.log_entries import SETTINGS, note
from gm_console.desk.core.mail_account import (
    PASSWORDS,
    account_faults,
    made_to_agree,
    missing_passwords,
)
from gm_console.desk.core.mailbox import read_again_after_change
from gm_console.desk.core.open_game import LoadedGame, open_game
from gm_console.desk.core.outbox import post, requeue_after_change, tell_seats
from gm_console.desk.core.people import mail_faults, time_zone_faults
from gm_console.desk.core.rewind import reason
from gm_console.desk.core.settings import WAYS, Settings
from gm_console.desk.dispatch import any_game
from gm_console.store.home import Home
from scenarios.battle_sizes import SIZES

WEBHOOK = "webhook_"
_MOST = {"order_days": 365, "battle_days": 365, "stall_days": 365, "remind_hours": 720}
_MOST |= {"smtp_port": 65535, "imap_port": 65535}
_NOT_TYPED = ("webhooks", "computer_seats", "computer_level")
_SECRET = ("webhooks", *PASSWORDS)
_LONGEST_EXTENSION = 24 * 365
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class ClockStatus(Struct, frozen=True):
    """`due` goes by sector, "" for the orders; `paused` is why the clock stands, if it does."""

    options: Settings
    sides: dict[str, str]
    step: int
    orders_open: bool
    due: dict[str, datetime]
    paused: str


def options(home: Home, actor: Actor) -> Settings:
    with open_game(home, actor, GM) as game:
        return game.options


def clock_face(home: Home, actor: Actor) -> ClockStatus:
    with any_game(home, actor, GM) as current:
        due = {sector: row.due_at for sector, row in deadlines_of(current).items()}
        game = current.row
        return ClockStatus(
            current.options, current.sides, game.head, current.orders_open, due, game.pause_reason
        )


def change_options(home: Home, actor: Actor, typed: Mapping[str, str]) -> list[str]:
    """Changes the settings that are named. A side's webhook is `webhook_` and its id."""
    with any_game(home, actor, GM, write=True) as game, asking_first(game, "Save the settings"):
        old = game.options
        new = changed_options(old, typed, game.sides)
        game.options = new
        if changed := listing(_changes(old, new)):
            note(game, SETTINGS, f"Changed: {changed}.")
        if new.battles != old.battles:
            game.mark_computer_work()
        started = _start_orders(game) if new.order_days != old.order_days else []
        again = requeue_after_change(game, old)
        read_again_after_change(game, old)
        if new.battle_size != old.battle_size and isinstance(game, OpenCampaign):
            started += follow_campaign_size(game)
        return ["The settings are saved.", *started, *again, *missing_passwords(new)]


def changed_options(old: Settings, typed: Mapping[str, str], sides: Iterable[str] = ()) -> Settings:
    hooks, faults = {WEBHOOK + side: side for side in sides}, list[Fault]()
    plain = [name for name in Settings.__struct_fields__ if name not in _NOT_TYPED]
    values: dict[str, Any] = {"webhooks": dict(old.webhooks)}
    for name, text in typed.items():
        if name in hooks:
            values["webhooks"][hooks[name]] = text.strip()
        elif name in plain:
            values[name] = _value(name, text, getattr(old, name), faults)
        else:
            fix = suggestion(name, [*plain, *hooks], 20)
            faults.append(Fault(f"There is no setting “{shortened(name)}”", fix=fix))
    values["webhooks"] = {side: hook for side, hook in values["webhooks"].items() if hook}
    new = made_to_agree(old, replace(old, **values), typed)
    raise_any([*faults, *_faults(new)])
    return new


def set_deadline(
    home: Home, actor: Actor, sector: str, when: str, expect: int | None = None
) -> list[str]:
    """`when` is a date and time in the campaign's zone, `+24` for more hours, or `none`."""
    with any_game(home, actor, GM, write=True) as game:
        game.expect_step(expect)
        sector, when = game.awaited_thing(sector), when.strip().lower()
        current = deadlines_of(game).get(sector)
        if when == "none":
            clear_deadline(game, sector)
            return [_announce(game, sector, "have no deadline any more")]
        if hours := re.fullmatch(r"\+\s*([0-9]{1,5})\s*h?", when):
            start = max(current.due_at, game.now) if current else game.now
            due_at = start + timedelta(hours=min(int(hours[1]), _LONGEST_EXTENSION))
        else:
            due_at = _moment(when, game.options)
        if due_at <= game.now:
            now = local_time(game.now, game.options.time_zone)
            raise refuse("That deadline has passed already", fix=f"It is now {now}")
        put_deadline(game, sector, due_at)
        return [_announce_due(game, sector)]


def pause(home: Home, actor: Actor, why: str = "") -> list[str]:
    """Everyone can read `why`. Given while the clock is paused, it replaces the reason shown."""
    if why := why.strip():
        why = f"The GM says: {reason(why)}" + "." * why[-1].isalnum()
    with any_game(home, actor, GM, write=True) as game:
        if game.row.paused_at is None:
            pause_clock(game, why or "The GM paused it.")
            text = f"No deadline runs until the GM resumes it. {why}".strip()
            _tell_all(game, "the clock is paused", text)
        elif why:
            game.row.pause_reason = why
        return ["The clock is paused."]


def resume(home: Home, actor: Actor) -> list[str]:
    with any_game(home, actor, GM, write=True) as game:
        if game.row.paused_at is None:
            return ["The clock is running."]
        resume_clock(game)
        running = [sector for sector, row in deadlines_of(game).items() if not row.fired_at]
        moved = [_announce_due(game, sector) for sector in running]
        return ["The clock runs again.", *moved, *_start_orders(game)]


def _changes(old: Settings, new: Settings) -> Iterator[str]:
    for name, value in asdict(new).items():
        if value != getattr(old, name):
            shown = ("yes" if value else "no") if isinstance(value, bool) else value
            yield name if name in _SECRET else f"{name}={shown}"


def _start_orders(game: LoadedGame) -> list[str]:
    if not game.orders_open or "" in deadlines_of(game) or not game.options.order_days:
        return []
    start_deadline(game, "")
    return [_announce_due(game, "")]


def _announce_due(game: LoadedGame, sector: str) -> str:
    due = local_time(deadlines_of(game)[sector].due_at, game.options.time_zone)
    return _announce(game, sector, f"are due {due}")


def _announce(game: LoadedGame, sector: str, how: str) -> str:
    text = f"{what_is_due(sector)} {how}."
    if sector and isinstance(game, OpenCampaign):
        battle = game.state.battles[sector]
        for side in (battle.attacker, battle.defender):
            posted = post(game, side, "a new deadline", text)
            tell_battle(game, battle, side, "a new deadline", text, posted)
    else:
        _tell_all(game, "a new deadline", text)
    return text


def _tell_all(game: LoadedGame, subject: str, text: str) -> None:
    for side in game.sides:
        posted = post(game, side, subject, text)
        tell_seats(game, seats_of(game, side), subject, text, posted=posted)


def _moment(typed: str, options: Settings) -> datetime:
    try:
        day_only = re.fullmatch(r"\d{4}-\d\d-\d\d", typed)
        moment = datetime.fromisoformat(f"{typed} {options.hour}" if day_only else typed.upper())
        return moment.replace(tzinfo=moment.tzinfo or ZoneInfo(options.time_zone)).astimezone(UTC)
    except (ValueError, OverflowError):
        fix = "Write it like 2027-01-08 20:00, or +24 for so many more hours, or none"
        raise refuse(f"“{shortened(typed)}” is not a deadline", fix=fix) from None


def _value(name: str, text: str, old: object, faults: list[Fault]) -> object:
    word = text.strip().lower()
    if isinstance(old, bool):
        if word in ("yes", "no", "true", "false", "on", "off"):
            return word in ("yes", "true", "on")
        fix = "Give yes or no"
    elif isinstance(old, int):
        if re.fullmatch("[0-9]{0,6}", word) and int(word or 0) <= _MOST[name]:
            return int(word or 0)
        fix = f"Give a whole number from 0 to {_MOST[name]}"
    else:
        return text if name in PASSWORDS else " ".join(text.split())
    faults.append(Fault(f"{name.replace('_', ' ')} cannot be “{shortened(text)}”", fix=fix))
    return old


def _faults(new: Settings) -> Iterator[Fault]:
    yield from time_zone_faults(new.time_zone or "?")
    yield from mail_faults(new.gm_email)
    yield from mail_faults(new.mail_from)
    if not re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", new.hour):
        yield Fault(f"“{shortened(new.hour)}” is not a time of day", fix="Write it like 20:00")
    yield from account_faults(new)
    if new.battle_size not in SIZES:
        text = f"“{shortened(new.battle_size)}” is not a size of battle"
        yield Fault(text, fix=suggestion("", SIZES))
    if new.battles not in WAYS:
        text = f"“{shortened(new.battles)}” is not a way to settle battles"
        yield Fault(text, fix=suggestion("", WAYS))
    for side, hook in new.webhooks.items():
        if not _is_webhook(hook):
            fix = "Paste the https:// address that Discord or Slack gave you"
            yield Fault(f"The webhook for {side} is not a secure web address", fix=fix)


def _is_webhook(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    local = parts.scheme == "http" and parts.hostname in _THIS_MACHINE
    return (
        bool(parts.hostname)
        and (parts.path + parts.query).isascii()
        and (parts.scheme == "https" or local)
    )
