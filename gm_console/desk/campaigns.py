"""Making campaigns, and listing them."""

import re
import secrets
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from campaign.day import Step
from campaign.kernel.dice import fingerprint, seeded_secret
from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.refusal import refuse
from campaign.kernel.words import fold
from campaign.phases import MUSTER
from campaign.state import Campaign
from forms.roster import RosterLine
from gm_console.desk.actors import HOST, Actor
from gm_console.desk.history import NEW, Command, build_step, chain_start
from gm_console.desk.keyring import Keyring
from gm_console.desk.links import issue_game_links
from gm_console.desk.options import Options
from gm_console.desk.seating import seat_roster
from gm_console.desk.sitting import Sitting
from gm_console.desk.table import CAMPAIGN
from gm_console.store.home import Home
from gm_console.store.schema import Game
from gm_console.store.snapshots import FORMAT, encode

_LONGEST_ID = 40
_CAMPAIGN_ID = re.compile(rf"[a-z0-9][a-z0-9_.-]{{0,{_LONGEST_ID - 1}}}")


def new_campaign(
    home: Home,
    actor: Actor,
    campaign: Campaign,
    name: str,
    content: bytes,
    *,
    slug: str = "",
    roster: Sequence[RosterLine] = (),
) -> str:
    """Stores a campaign in phase `muster` with the file that it came from, and gives its id."""
    actor.need(GM, HOST)
    secret = secrets.token_bytes(32) if campaign.seed is None else seeded_secret(campaign.seed)
    setting, opening = encode(campaign.setting), campaign.opening
    text = f"The SHA-256 of the first dice secret is {fingerprint(secret)}"
    promise = Event(opening.day, MUSTER, "dice", "K11.1", text, (PUBLIC,))
    with home.writing() as session:
        step = build_step(
            *(chain_start(setting, secret), NEW, Step(opening, (promise,)), Command(), {}),
            number=1,
            summary=f"Made from {name}",
            why="",
            by=actor.name,
            at=home.now(),
        )
        game = Game(
            slug=_free_slug(session, slug, name),
            kind=CAMPAIGN,
            name=campaign.setting.name,
            format=FORMAT,
            setting=setting,
            head=step.number,
            head_digest=step.digest,
            keyring=encode(Keyring(secret)),
            options=encode(Options()),
            created_at=step.at,
        )
        session.add(game)
        session.flush()
        step.game_id = game.id
        session.add(step)
        issue_game_links(session, game.id)
        sitting = Sitting(home, session, Actor(GM, game.slug), game)
        sitting.keep(name, content)
        seat_roster(sitting, roster)
        return game.slug


def campaign_names(home: Home) -> dict[str, str]:
    """Each campaign's name by its id. Both are public."""
    with home.reading() as session:
        query = select(Game.slug, Game.name).filter_by(kind=CAMPAIGN).order_by(Game.id)
        return {row.slug: row.name for row in session.execute(query)}


def _free_slug(session: Session, wanted: str, file_name: str) -> str:
    taken = set(session.scalars(select(Game.slug)))
    if wanted:
        slug = fold(wanted)
        if not _CAMPAIGN_ID.fullmatch(slug):
            fix = f"Use up to {_LONGEST_ID} letters, digits and hyphens"
            raise refuse(f"“{wanted}” cannot be a campaign's id", fix=fix)
    else:
        stem = re.sub(r"\.[a-z]+$", "", fold(re.split(r"[/\\]", file_name)[-1]))
        slug = re.sub(r"[^a-z0-9]+", "-", stem)[:_LONGEST_ID].strip("-") or CAMPAIGN
    if slug in taken:
        raise refuse(f"There is already a campaign “{slug}”", fix="Give the new one another id")
    return slug
