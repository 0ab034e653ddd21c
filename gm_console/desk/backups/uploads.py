"""Restoring in the browser: from the home's own backups, or from a file that was sent.

The host may restore anything. A GM may replace their own game, or bring in a new one.
"""

import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from msgspec.structs import replace

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal, refuse
from campaign.kernel.words import shortened
from gm_console.desk.backups.create import backups_of
from gm_console.desk.backups.restore import Backup, Restored, opened_backup, preview, restore
from gm_console.desk.backups.retention import WHOLE_HOME
from gm_console.desk.core.actors import HOST, Actor, Missing
from gm_console.desk.core.create_game import game_id
from gm_console.desk.core.open_game import open_game
from gm_console.store.archive import Label, read_label
from gm_console.store.files import remove_abandoned, whole_file
from gm_console.store.home import Home

# No game's id begins like this.
_INCOMING = "_incoming"
_TICKET = re.compile("^sent-[0-9a-f]{16}-")


def receive(home: Home, actor: Actor, name: str, stream: IO[bytes]) -> str:
    """Keeps a file for an hour, in the place of the sender's last. Gives the name to ask for."""
    actor.need(GM, HOST)
    folder = _folder(home, actor)
    remove_abandoned(*folder.parent.glob("*/sent-*"))
    for earlier in folder.glob("sent-*"):
        _remove(earlier)
    plain = re.sub(r"[^\w .()-]", "_", re.split(r"[/\\]", name)[-1])[-50:].strip(" .")
    path = folder / f"sent-{secrets.token_hex(8)}-{plain or 'file'}"
    with whole_file(path, private=True) as file:
        shutil.copyfileobj(stream, file)
    try:
        with _named_as_sent(path):
            _check_sender(actor, read_label(path))
    except Refusal:
        _remove(path)
        raise
    return path.name


def preview_chosen(home: Home, actor: Actor, name: str, slug: str = "") -> Restored:
    with _chosen(home, actor, name, slug) as backup:
        return preview(home, backup)


def restore_chosen(
    home: Home, actor: Actor, name: str, slug: str = "", step: int | None = None, mark: str = ""
) -> Restored:
    """`mark` is that of the preview that was agreed to, and `step` where a GM's game then stood."""
    if step is not None:
        with open_game(home, actor, GM) as game:
            game.expect_step(step)
    with _chosen(home, actor, name, slug) as backup:
        done = restore(home, backup, replace=True, mark=mark)
    if _TICKET.match(name):
        _remove(_folder(home, actor) / name)
    return done


@contextmanager
def _chosen(home: Home, actor: Actor, name: str, slug: str) -> Iterator[Backup]:
    actor.need(GM, HOST)
    sent = _folder(home, actor).glob("sent-*")
    paths = (*sent, *(each.path for each in backups_of(home, actor)))
    if not (path := next((path for path in paths if path.name == name), None)):
        if _TICKET.match(name):
            raise Missing(Fault("That file is no longer kept", fix="Send it again"))
        fix = "Choose one from the list"
        raise Missing(Fault(f"There is no backup “{shortened(name)}”", fix=fix))
    with ExitStack() as stack:
        with _named_as_sent(path):
            label = read_label(path)
            _check_sender(actor, label)
            own = "" if actor.role == HOST else _own_id(home, actor, label, slug)
            backup = stack.enter_context(opened_backup(path, own or slug))
        yield replace(backup, is_strangers=actor.role == GM and not own)


def _own_id(home: Home, actor: Actor, label: Label, slug: str) -> str:
    """The id of the GM's game if the backup is to replace that, and otherwise nothing."""
    with open_game(home, actor, GM) as current:
        game = current.root
        is_own = [held.created_at for held in label.games] == [game.created_at]
        if not is_own or (slug and game_id(slug, "") != game.slug):
            return ""
        current.refuse_if_archived()
        return game.slug


def _check_sender(actor: Actor, label: Label) -> None:
    if label.kind == "home" and actor.role != HOST:
        raise refuse("This holds a whole home", fix="Only the home's host can restore it")


@contextmanager
def _named_as_sent(path: Path) -> Iterator[None]:
    """Its place on the server means nothing to the sender."""
    try:
        yield
    except Refusal as refusal:
        name = _TICKET.sub("", path.name)
        raise type(refusal)(*(replace(fault, place=name) for fault in refusal.faults)) from None


def _folder(home: Home, actor: Actor) -> Path:
    return home.backups / _INCOMING / (actor.game or WHOLE_HOME)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
