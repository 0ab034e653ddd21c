"""A battle's files: the GM's scenario, and each side's saved games and end screens."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct
from sqlalchemy import select

from campaign.battle import Battle
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, raise_any, refuse
from campaign.kernel.words import listing
from gm_console.desk.campaign.battle_players import FIGHTERS, battle_on, fighting_side, playing_side
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.notifications import tell_battle
from gm_console.desk.core.actors import OAC, Actor, Missing
from gm_console.desk.core.deadlines import deadlines_of, local_time, start_deadline
from gm_console.desk.core.outbox import CALL, SCENARIO_FILES
from gm_console.desk.core.submissions import (
    ACCEPTED,
    SAVED_GAME,
    SCENARIO,
    WITHDRAWN,
    Submission,
    UploadedFile,
    revisions_of_day,
)
from gm_console.store.home import Home
from gm_console.store.schema import Upload

MOST_FILE_BYTES = 20 * 1024 * 1024


class BattleFile(Struct, frozen=True):
    """`key` names it among the battle's files. `side` is empty for a file of the scenario."""

    key: str
    name: str
    side: str
    sender: str
    at: datetime
    may_remove: bool


def attach_files(
    home: Home, actor: Actor, day: int, sector: str, files: Sequence[UploadedFile]
) -> list[str]:
    """The GM's are the scenario, and start the battle's deadline; a player's stay on their side."""
    if not files:
        raise refuse("No file was chosen", fix="Choose one, and send it again")
    check_files(files)
    with writing(home, actor, GM, *FIGHTERS) as game:
        if actor.role == GM:
            game.expect_day(day)
            return add_scenario_files(game, game.inbox().battle(sector), files)
        battle = battle_on(game, day, sector)
        return add_saved_files(game, battle, fighting_side(game, battle, oac_too=True), files)


def check_files(files: Sequence[UploadedFile]) -> None:
    text = f"The file is empty, or larger than {MOST_FILE_BYTES // 2**20} MB"
    wrong = (file for file in files if not 0 < len(file.content) <= MOST_FILE_BYTES)
    raise_any(Fault(text, place=file.name, fix="Zip it, or choose another") for file in wrong)
    names = [file.name for file in files]
    twice = (name for name in names if names.count(name) > 1)
    raise_any(Fault("Two files have this name", place=name, fix="Rename one") for name in twice)


def add_scenario_files(
    game: OpenCampaign, battle: Battle, files: Sequence[UploadedFile]
) -> list[str]:
    had = scenario_files(game.today, battle.sector)
    told = _add(game, battle, SCENARIO, battle.sector, files)
    start_deadline(game, battle.sector)
    where, names = game.setting.board.label[battle.sector], listing(file.name for file in files)
    text = f"The scenario for {where} {'has changed' if had else 'is ready'}: {names}."
    if deadline := deadlines_of(game).get(battle.sector):
        text += f" Reports are due {local_time(deadline.due_at, game.options.time_zone)}."
    attached = [f"{SCENARIO_FILES} {battle.sector}"]
    for side in (battle.attacker, battle.defender):
        tell_battle(
            game, battle, side, "your battle is ready", text, kind=CALL, attachments=attached
        )
    return [text, *told]


def add_saved_files(
    game: OpenCampaign, battle: Battle, side: str, files: Sequence[UploadedFile]
) -> list[str]:
    told = _add(game, battle, SAVED_GAME, f"{battle.sector} {side}", files)
    kept = f"Kept for the GM and the {game.sides[side]} side: {listing(f.name for f in files)}."
    return [kept, *told] if files else []


def remove_file(home: Home, actor: Actor, day: int, sector: str, key: str) -> list[str]:
    with writing(home, actor, GM, *FIGHTERS) as game:
        revision = _find(game, battle_on(game, day, sector), key)
        if not _may_remove(actor, revision):
            raise refuse(f"Only the GM or {revision.sender} can remove that file")
        game.revise(revision.kind, revision.subject, revision.number, status=WITHDRAWN, day=day)
        return [f"{revision.read(str)} is removed from the battle."]


def battle_file(home: Home, actor: Actor, day: int, sector: str, key: str) -> UploadedFile:
    with reading(home, actor, GM, *FIGHTERS) as game:
        revision = _find(game, battle_on(game, day, sector), key)
        query = select(Upload.name, Upload.content).filter_by(id=revision.upload_id)
        return UploadedFile(*game.session.execute(query).one())


def scenario_of(home: Home, actor: Actor, sector: str) -> list[UploadedFile]:
    """The files of one of today's battles, to be mailed to its players."""
    with reading(home, actor, GM) as game:
        ids = [revision.upload_id for revision in scenario_files(game.today, sector)]
        query = select(Upload.name, Upload.content).where(Upload.id.in_(ids)).order_by(Upload.id)
        return [UploadedFile(*row) for row in game.session.execute(query)]


def listed_files(game: OpenCampaign, battle: Battle) -> list[BattleFile]:
    return [
        BattleFile(
            f"{group}-{r.number}",
            r.read(str),
            r.subject.partition(" ")[2],
            r.sender,
            r.at,
            _may_remove(game.actor, r),
        )
        for group, revisions in _groups(game, battle).items()
        for r in revisions
    ]


def scenario_files(revisions: Sequence[Submission], sector: str) -> list[Submission]:
    return _standing(revisions, SCENARIO, sector)


def _add(
    game: OpenCampaign, battle: Battle, kind: str, subject: str, files: Sequence[UploadedFile]
) -> list[str]:
    told = []
    for file in files:
        before = _standing(revisions_of_day(game.session, game.row.id, battle.day), kind, subject)
        added = game.revise(kind, subject, file.name, upload_id=game.keep(*file), day=battle.day)
        if _identity(added) in map(_identity, before):
            told.append(f"{file.name} replaces the file of that name.")
    return told


def _identity(revision: Submission) -> tuple[str, str]:
    """A file replaces one of its name, but never a comrade's."""
    return revision.read(str), "" if revision.kind == SCENARIO else revision.sender


def _standing(revisions: Sequence[Submission], kind: str, subject: str) -> list[Submission]:
    """Oldest first. A withdrawal holds the number of the file that it removes."""
    own = [r for r in revisions if (r.kind, r.subject) == (kind, subject)]
    removed = {r.read(int) for r in own if r.status == WITHDRAWN}
    newest = {_identity(r): r for r in own if r.status == ACCEPTED}
    return [r for r in sorted(newest.values()) if r.number not in removed]


def _groups(game: OpenCampaign, battle: Battle) -> dict[str, list[Submission]]:
    """A scenario holds both forces, so only those who play it get it; a save stays on its side."""
    revisions = revisions_of_day(game.session, game.row.id, battle.day)
    actor, side = game.actor, playing_side(game, battle)
    is_gm = actor.role == GM
    groups = {SCENARIO: scenario_files(revisions, battle.sector)} if is_gm or side else {}
    for saver in (battle.attacker, battle.defender):
        saves = _standing(revisions, SAVED_GAME, f"{battle.sector} {saver}")
        if not (is_gm or saver == side):
            # An OAC who does not play sees only what they attached themselves.
            is_own = actor.role == OAC and actor.side == saver
            saves = [save for save in saves if is_own and save.sender == actor.name]
        groups[f"{SAVED_GAME}-{saver}"] = saves
    return groups


def _find(game: OpenCampaign, battle: Battle, key: str) -> Submission:
    """A key without a number stands for the newest of its group."""
    for group, revisions in _groups(game, battle).items():
        for revision in reversed(revisions):
            if key in (group, f"{group}-{revision.number}"):
                return revision
    raise Missing(Fault("There is no such file"))


def _may_remove(actor: Actor, revision: Submission) -> bool:
    return actor.role == GM or (revision.role != GM and revision.sender == actor.name)
