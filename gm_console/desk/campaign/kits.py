"""A battle's kit: whole for the GM, and in part for each side (K13.11, K13.12)."""

from collections.abc import Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import Struct
from msgspec.structs import replace

from campaign.battle import DAY
from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal, refuse
from campaign.view import BattleView, View
from gm_console.desk.campaign.battle_files import attach_files
from gm_console.desk.campaign.battle_players import FIGHTERS, battle_on, fighting_side
from gm_console.desk.campaign.battlefields import sector_named, setup_of
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.game_ids import with_game_ids
from gm_console.desk.campaign.history import History
from gm_console.desk.campaign.kept_files import content_of, kept
from gm_console.desk.campaign.templates import (
    added_templates,
    find_template,
    respelt,
    sample_battle,
)
from gm_console.desk.core.actors import RESERVE, Actor
from gm_console.desk.core.submissions import UploadedFile
from gm_console.store.home import Home
from reports.kit.template import Template, fill
from scenarios.battlefield.setup import FieldSetup
from scenarios.kit.describe import describe
from scenarios.kit.model import Battle

NOTES = "notes.txt"


class Kit(Struct):
    """`files` are by their paths in the kit. `notes` are what its reader must be told."""

    name: str
    audience: str
    files: dict[str, bytes]
    notes: list[str]

    def zipped(self) -> bytes:
        packed = BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for path, content in self.files.items():
                archive.writestr(f"{self.name}/{path}", content)
        return packed.getvalue()


class _Parts(Struct):
    view: View
    setup: FieldSetup
    battle: Battle
    sector_files: dict[str, bytes]
    templates: list[Template]


def kit(
    home: Home,
    actor: Actor,
    sector: str,
    audience: str = "",
    templates: Sequence[str | Template] = (),
    day: int | None = None,
) -> Kit:
    """Unless `templates` are asked for, the GM's has the files of all that the campaign added."""
    from reports.kit.files import kit_files

    parts = _parts(home, actor, sector, audience, templates, day)
    view = parts.view
    notes: list[str] = []
    files = kit_files(view, parts.setup, parts.battle) | parts.sector_files
    for template in parts.templates:
        try:
            written = fill(template, parts.battle)
        except Refusal as refusal:
            if templates:
                raise
            # One that nobody asked for by name must not cost the GM the rest of the kit.
            notes += (f"Left out: {fault}" for fault in refusal.faults)
            continue
        taken = {NOTES, *(path.partition("/")[0].casefold() for path in files)}
        clashes = any(file.name.casefold() in taken for file in written)
        folder = f"template-{template.name}/" if clashes else ""
        files |= {folder + file.name: file.content for file in written}
        notes += respelt(written)
    if notes:
        files[NOTES] = "\n".join([*notes, ""]).encode()
    name = f"day-{view.day:02}-kit-{parts.setup.sector.id}-{view.audience}"
    return Kit(name, view.audience, files, notes)


def trial(home: Home, actor: Actor, template: Template) -> Kit:
    """A template's files for a sample battle, with that battle. Nothing is stored."""
    from reports.kit.files import as_json

    battle = sample_battle(home, actor)
    written = fill(template, battle)
    files = {"battle.json": as_json(battle)} | {file.name: file.content for file in written}
    return Kit(f"trial-{template.name}", GM, files, respelt(written))


def attach_kit(
    home: Home,
    actor: Actor,
    sector: str,
    templates: Sequence[str | Template] = (),
    day: int | None = None,
) -> list[str]:
    """Gives the templates' files, which hold both armies, to the battle's players."""
    actor.need(GM)
    parts = _parts(home, actor, sector, "", templates, day)
    written = [file for each in parts.templates for file in fill(each, parts.battle) if file.attach]
    if not written:
        fix = "Name a template that writes a scenario, or add one to the campaign"
        raise refuse("No template wrote a file that both sides may have", "K13.12", fix=fix)
    files = [UploadedFile(file.name, file.content) for file in written]
    told = attach_files(home, actor, parts.view.day, parts.setup.sector.id, files)
    return [*told, *respelt(written)]


def _parts(
    home: Home,
    actor: Actor,
    typed: str,
    audience: str,
    asked: Sequence[str | Template],
    day: int | None,
) -> _Parts:
    with reading(home, actor, GM, *FIGHTERS) as game:
        sector, day, history = sector_named(game, typed), day or game.base.day, History(game)
        audience = game.audience(audience)
        if actor.role == RESERVE:
            audience = fighting_side(game, battle_on(game, day, sector), False)
        view = game.view(audience, history.state_on(day))
        earlier = _earlier(game, history, view, sector)
        # A unit's last battle may have been fought with platoons that were since revised.
        setting = replace(view.setting, establishments=game.setting.establishments)
        view = replace(view, setting=with_game_ids(game, setting))
        rows = kept(game, sector, audience).items()
        files = {f"files/{name}": content_of(game, row) for name, row in rows}
        templates = [find_template(game, each) if isinstance(each, str) else each for each in asked]
        if not asked and audience == GM:
            templates = list(added_templates(game).values())
    setup = setup_of(home, actor, view, sector)
    battle = describe(view, setup, earlier, list(files))
    return _Parts(view, setup, battle, files, list(dict.fromkeys(templates)))


def _earlier(game: OpenCampaign, history: History, view: View, sector: str) -> list[BattleView]:
    """Oldest first, and among them the last battle of each unit in this one."""
    if not (battle := view.battles.get(sector)):
        return []
    units = {unit.id for force in battle.forces for unit in force.units}
    days = history.days_last_fought(units, view.day)
    views = [game.view(view.audience, history.state_on(day)) for day in days]
    by_day = [b for b in view.battles.values() if b.time == DAY != battle.time]
    return [*(b for past in views for b in past.battles.values()), *by_day]
