"""Storing a new game of any kind."""

import re
import secrets
from collections.abc import Container
from itertools import chain, count

from anyascii import anyascii
from sqlalchemy import select
from sqlalchemy.orm import Session

from campaign.kernel.dice import fingerprint, seeded_secret
from campaign.kernel.events import DICE_PROMISE, PUBLIC, Event
from campaign.kernel.refusal import refuse
from campaign.kernel.words import fold
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.dice_keys import DiceKeys
from gm_console.desk.core.links import issue_game_links
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.core.settings import Settings
from gm_console.desk.core.steps import chain_start
from gm_console.store.home import Home
from gm_console.store.schema import Game
from gm_console.store.snapshots import FORMAT, encode

_LONGEST_ID = 40
_GAME_ID = re.compile(rf"[a-z0-9][a-z0-9_.-]{{0,{_LONGEST_ID - 1}}}")


def game_id(wanted: str, file_name: str) -> str:
    """The id that was asked for, or else one made from the file's name."""
    if not wanted:
        last = re.split(r"[/\\]", file_name.rstrip("/\\"))[-1]
        return id_from_name(re.sub(r"\.[A-Za-z]+$", "", last))
    if not _GAME_ID.fullmatch(fold(wanted)):
        fix = f"Use up to {_LONGEST_ID} letters, digits and hyphens"
        raise refuse(f"“{wanted}” cannot be a game's id", fix=fix)
    return fold(wanted)


def id_from_name(name: str, taken: Container[str] = ()) -> str:
    """The name in Latin letters, numbered if that is taken: `Кубок 2027` gives `kubok-2027`."""
    latin = anyascii(name).lower()
    stem = re.sub(r"[^a-z0-9]+", "-", latin).strip("-") or "game"
    endings = chain([""], (f"-{number}" for number in count(2)))
    ids = (stem[: _LONGEST_ID - len(ending)].rstrip("-") + ending for ending in endings)
    return next(slug for slug in ids if slug not in taken)


def add_game(
    home: Home, session: Session, actor: Actor, game: Game, seed: str | None = None
) -> OpenGame:
    """Completes a game that has its id, kind, name and setting. Its first step is yet to come."""
    if session.scalar(select(Game.id).filter_by(slug=game.slug)):
        text = f"There is already a campaign or game “{game.slug}”"
        raise refuse(text, fix="Give the new one another id")
    secret = secrets.token_bytes(32) if seed is None else seeded_secret(seed)
    game.format, game.created_at = FORMAT, home.now()
    game.head, game.head_digest = 0, chain_start(game.setting, secret)
    game.keyring, game.options = encode(DiceKeys(secret)), encode(Settings())
    session.add(game)
    session.flush()
    if game.parent_id is None:
        issue_game_links(session, game)
    return OpenGame(home, session, actor, game)


def dice_promise(game: OpenGame, day: int, stage: str) -> Event:
    text = f"The SHA-256 of the first dice secret is {fingerprint(game.keyring.first)}"
    return Event(day, stage, DICE_PROMISE, "K11.1", text, (PUBLIC,))
