"""The files that the GM keeps for a campaign: its templates, and each sector's own (K14.4)."""

import re
from collections.abc import Sequence

from sqlalchemy import select

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import suggestion
from forms.pictures import media_type
from gm_console.desk.campaign.battle_files import check_files
from gm_console.desk.campaign.battlefields import BATTLEFIELD, sector_named
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.core.actors import ANYONE, Actor, Missing
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.log_entries import note
from gm_console.desk.core.submissions import UploadedFile
from gm_console.store.home import Home
from gm_console.store.schema import KeptFile, Upload

# Kinds. A picture's is its media type.
TEMPLATE, FILE = "template", "application/octet-stream"
_UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')


def kept(game: OpenCampaign, sector: str = "", audience: str = GM) -> dict[str, KeptFile]:
    """A sector's files by name, or with none the templates."""
    query = select(KeptFile).filter_by(game_id=game.row.id, sector=sector, removed_at=None)
    rows = game.session.scalars(query.order_by(KeptFile.id))
    return {row.name: row for row in rows if row.public or audience == GM}


def content_of(game: OpenCampaign, row: KeptFile) -> bytes:
    return game.session.scalars(select(Upload.content).filter_by(id=row.upload_id)).one()


def keep(
    game: OpenCampaign, kind: str, sector: str, file: UploadedFile, public: bool = False
) -> bool:
    """Gives whether it replaces one of that name, in any letter case."""
    old = [r for r in kept(game, sector).values() if r.name.casefold() == file.name.casefold()]
    for row in old:
        row.removed_at = game.now
    row = KeptFile(game_id=game.row.id, kind=kind, sector=sector, name=file.name, public=public)
    row.upload_id = game.keep(*file)
    game.session.add(row)
    return bool(old)


def sector_files(home: Home, actor: Actor, typed: str, audience: str = "") -> list[KeptFile]:
    with reading(home, actor, *ANYONE) as game:
        return list(kept(game, sector_named(game, typed), game.audience(audience)).values())


def sector_file(home: Home, actor: Actor, typed: str, name: str) -> tuple[UploadedFile, str]:
    """The file and its media type."""
    with reading(home, actor, *ANYONE) as game:
        row = _find(game, typed, name)
        return UploadedFile(row.name, content_of(game, row)), row.kind


def keep_sector_files(
    home: Home, actor: Actor, typed: str, files: Sequence[UploadedFile], public: bool
) -> list[str]:
    actor.need(GM)
    if not files:
        raise refuse("No file was chosen", fix="Choose one, and send it again")
    files = [UploadedFile(_safe_name(file.name), file.content) for file in files]
    check_files(files)
    # Only what is truly a picture is ever shown in a page.
    kinds = [media_type(file.content) or FILE for file in files]
    readers = "for everyone to see" if public else "for the GM alone"
    with writing(home, actor, GM) as game:
        sector, told = sector_named(game, typed), []
        for file, kind in zip(files, kinds, strict=True):
            instead = ", in place of the old one" * keep(game, kind, sector, file, public)
            text = f"{sector} keeps {file.name} {readers}{instead}."
            told.append(note(game, BATTLEFIELD, text, sector))
        return told


def show_sector_file(home: Home, actor: Actor, typed: str, name: str, public: bool) -> list[str]:
    with writing(home, actor, GM) as game:
        row = _find(game, typed, name)
        row.public = public
        text = f"{row.sector}: {row.name} is {'public' if public else 'for the GM alone'}."
        return [note(game, BATTLEFIELD, text, row.sector)]


def remove_sector_file(home: Home, actor: Actor, typed: str, name: str) -> list[str]:
    with writing(home, actor, GM) as game:
        row = _find(game, typed, name)
        confirm(actor, "Remove the file", [f"{row.name} leaves {row.sector}'s page and kits."])
        row.removed_at = game.now
        return [note(game, BATTLEFIELD, f"{row.sector}: {row.name} is removed.", row.sector)]


def _find(game: OpenCampaign, typed: str, name: str) -> KeptFile:
    sector = sector_named(game, typed)
    files = kept(game, sector, game.actor.audience)
    if name not in files:
        fix = suggestion(name, files) if files else ""
        raise Missing(Fault(f"{sector} has no such file", fix=fix))
    return files[name]


def _safe_name(name: str) -> str:
    return _UNSAFE_IN_A_NAME.sub("-", name)[-100:].strip(". ") or "file"
