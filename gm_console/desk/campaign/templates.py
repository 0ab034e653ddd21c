"""The campaign's templates, which write a tactical game's files (K13.12)."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from msgspec.structs import replace

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing, pick
from forms.text.decoding import decode_text
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.game_ids import with_game_ids
from gm_console.desk.campaign.kept_files import TEMPLATE, content_of, keep, kept
from gm_console.desk.core.actors import ANYONE, Actor
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.log_entries import note
from gm_console.desk.core.submissions import UploadedFile
from gm_console.store.home import Home
from reports.kit.template import Template, Written, bundled_templates, fill
from scenarios.battlefield.setup import field_setup
from scenarios.kit.describe import describe
from scenarios.kit.model import Battle
from scenarios.kit.sample import sample_view

MOST_BYTES = 2**20
_NAME = re.compile(r"[^\W_][\w-]{0,39}")


def added_templates(game: OpenCampaign) -> dict[str, Template]:
    return {n: Template(n, content_of(game, row).decode()) for n, row in kept(game).items()}


def find_template(game: OpenCampaign, typed: str) -> Template:
    """One of the campaign's, or else a bundled one."""
    known = bundled_templates() | added_templates(game)
    return known[pick(typed, known, "template")]


def template_names(home: Home, actor: Actor) -> tuple[list[str], list[str]]:
    """Those that the GM has added, and the other bundled ones."""
    with reading(home, actor, *ANYONE) as game:
        added = list(kept(game))
    return added, [name for name in bundled_templates() if name not in added]


def template_source(home: Home, actor: Actor, typed: str) -> Template:
    with reading(home, actor, GM) as game:
        return find_template(game, typed)


def read_template(file: UploadedFile, name: str = "") -> Template:
    """Its name is the file's up to the first dot, unless one is given."""
    if len(file.content) > MOST_BYTES:
        text = f"A template may have {MOST_BYTES // 2**20} MB at most"
        raise refuse(text, place=file.name, fix="Write its units with a loop")
    stem = PurePath(file.name).name.partition(".")[0]
    name = "-".join((name or re.sub(r"[^\w-]", " ", stem)[:40]).lower().split())
    if not _NAME.fullmatch(name):
        fix = "Give it a name of up to 40 letters, digits and dashes"
        raise refuse(f"“{name[:60]}” cannot be a template's name", place=file.name, fix=fix)
    return Template(name, decode_text(file.content, file.name))


def sample_battle(home: Home, actor: Actor) -> Battle:
    """A made-up battle between the first DSU of each side."""
    with reading(home, actor, GM) as game:
        view, sector = sample_view(replace(game.view(), setting=with_game_ids(game)))
    return describe(view, field_setup(view, sector))


def add_template(home: Home, actor: Actor, template: Template) -> list[str]:
    """It is tried on a sample battle first, so that one with a fault is never stored."""
    written = fill(template, sample_battle(home, actor))
    with writing(home, actor, GM) as game:
        replaces = keep(game, TEMPLATE, "", UploadedFile(template.name, template.source.encode()))
        text = f"The template {template.name} is {'replaced' if replaces else 'added'}."
        names = listing(file.name for file in written)
        return [note(game, TEMPLATE, text), f"For a sample battle it writes {names}."]


def remove_template(home: Home, actor: Actor, typed: str) -> list[str]:
    with writing(home, actor, GM) as game:
        if not (rows := kept(game)):
            raise refuse("The campaign has no template of its own")
        name = pick(typed, rows, "template of this campaign")
        confirm(actor, "Remove the template", [f"Kits will not have the files of {name}."])
        rows[name].removed_at = game.now
        return [note(game, TEMPLATE, f"The template {name} is removed.")]


def respelt(written: Iterable[Written]) -> list[str]:
    return [
        f"{file.name}: its encoding lacks {' '.join(file.respelt[:20])}, "
        "so the nearest letters stand there."
        for file in written
        if file.respelt
    ]
