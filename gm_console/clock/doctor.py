"""Checking all that a campaign rests on: its folder, its address, its mail and its backups."""

import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from sqlalchemy import select

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from gm_console.clock.checks import Outcome, reach_console, try_sending, try_webhooks
from gm_console.clock.failures import Failure
from gm_console.clock.round_trip import round_trip, try_reading
from gm_console.desk.backups.create import backups_of
from gm_console.desk.campaign.create import campaign_names
from gm_console.desk.core.actors import HOST, Actor
from gm_console.desk.core.links import public_address
from gm_console.desk.core.mail_account import account_of
from gm_console.desk.core.open_game import open_game
from gm_console.desk.core.outbox import troubles_of
from gm_console.desk.core.settings import Settings
from gm_console.store.home import Home, database_url
from gm_console.store.schema import StoredStep
from gm_console.store.shared_folders import is_on_network, synced_by
from gm_console.store.unpack import unpacked

FINE, WARNING, FAULT = "fine", "warning", "fault"
_MEGABYTE = 2**20
_LEAST_FREE_MB, _LITTLE_FREE_MB = 100, 1000
_MOVE = "Stop Konrad, move the folder to this computer's own disk, and keep only backups there."


class Finding(NamedTuple):
    """`game` is empty for one about the whole home."""

    topic: str
    verdict: str
    text: str
    game: str = ""


def examine(home: Home, actor: Actor) -> Iterator[Finding]:
    """The home, and the GM's game or else all that are being played. It sends real tests."""
    actor.need(GM, HOST)
    yield from folder_findings(home.folder)
    address = public_address(home)
    yield _address_finding(home, address)
    # Games that share an account share one test.
    tried: dict[str, list[Finding]] = {}
    for slug in campaign_names(home) if actor.role == HOST else [actor.game]:
        gm = Actor(GM, slug)
        with open_game(home, gm, GM) as game:
            slug, name, options = game.row.slug, game.row.name, game.options
            unsent = troubles_of(game)
            days = select(StoredStep.day).filter_by(game_id=game.row.id).order_by(StoredStep.id)
            first_day, today = game.session.scalar(days.limit(1)), game.moment[0]
        if (account := str(account_of(options))) not in tried:
            tried[account] = list(_mail_findings(home, name, options, bool(address)))
        found = [
            *tried[account],
            *(Finding("Outbox", WARNING, text) for text in unsent),
            *(_finding("Webhook", outcome) for outcome in try_webhooks(name, options)),
            _backup_finding(home, gm, today, has_closed_a_day=today != first_day),
        ]
        yield from (finding._replace(game=slug) for finding in found)


def folder_findings(folder: Path) -> Iterator[Finding]:
    """The folder need not be there yet."""
    yield place_finding(folder)
    nearest = next(each for each in (folder.resolve(), *folder.resolve().parents) if each.exists())
    try:
        with TemporaryFile(dir=nearest):
            free = shutil.disk_usage(nearest).free // _MEGABYTE
    except OSError as error:
        yield Finding("Disk", FAULT, f"The home's folder cannot be written to: {error.strerror}.")
        return
    if free >= _LITTLE_FREE_MB:
        yield Finding("Disk", FINE, f"{free / 1024:,.1f} GB are free.")
    else:
        text = f"Only {free} MB are free. Make room: on a full disk, no order can be taken in."
        yield Finding("Disk", FAULT if free < _LEAST_FREE_MB else WARNING, text)


def place_finding(folder: Path) -> Finding:
    if database_url(folder):
        return Finding("Folder", FINE, "The database is on a server, so any folder will do.")
    if service := synced_by(folder):
        text = f"The home is in a folder that {service} syncs, which can damage its database."
    elif is_on_network(folder):
        text = "The home is in a network folder, which can damage its database."
    else:
        return Finding("Folder", FINE, "The home shows no sign of being synced or on a network.")
    return Finding("Folder", FAULT, f"{text} {_MOVE}")


def has_fault(findings: Iterable[Finding]) -> bool:
    return any(finding.verdict == FAULT for finding in findings)


def _address_finding(home: Home, address: str) -> Finding:
    if not address:
        text = "There is no public address, so mail holds no links and players play by mail."
        return Finding("Address", FINE, text)
    try:
        reach_console(home, address)
    except Failure as failure:
        return Finding("Address", FAULT, f"Players' links may not work. {failure}")
    if address.startswith("https://"):
        return Finding("Address", FINE, f"{address} leads to this console.")
    text = f"{address} leads to this console, but without HTTPS others can read players' links."
    return Finding("Address", WARNING, text)


def _mail_findings(home: Home, name: str, options: Settings, has_links: bool) -> Iterator[Finding]:
    if options.smtp_host and options.imap_host:
        yield from map(_finding, ("Mail out", "Mail in"), round_trip(options, home.now()))
        return
    if options.smtp_host:
        yield _finding("Mail out", try_sending(name, options, home.now()))
    else:
        text = "No mail server is set, so notices wait in the outbox for you to pass on."
        yield Finding("Mail out", WARNING, text)
    if options.imap_host:
        yield _finding("Mail in", try_reading(options))
    else:
        text = "No mailbox is connected, so you take in by hand whatever players mail."
        yield Finding("Mail in", FINE if has_links else WARNING, text)


def _backup_finding(home: Home, gm: Actor, today: int, has_closed_a_day: bool) -> Finding:
    make_one = "Save one from the page Backups, or with `konrad backup FILE`."
    newest = next(iter(backups_of(home, gm)), None)
    if newest is None and has_closed_a_day:
        return Finding("Backups", WARNING, f"The game has no automatic backup here. {make_one}")
    if newest is None:
        return Finding("Backups", FINE, "None is due yet. Each day's close makes one.")
    try:
        with unpacked(newest.path) as (label, _):
            day = label.games[0].day
    except (Refusal, OSError):
        text = f"The newest backup, {newest.path.name}, cannot be restored. {make_one}"
        return Finding("Backups", FAULT, text)
    if day < today:
        text = f"The newest backup is of day {day}, and this is day {today}. {make_one}"
        return Finding("Backups", WARNING, text)
    text = f"The newest, of day {day}, reads back whole. Now and then, save one on another disk."
    return Finding("Backups", FINE, text)


def _finding(topic: str, outcome: Outcome) -> Finding:
    return Finding(topic, FINE if outcome.worked else FAULT, outcome.text)
