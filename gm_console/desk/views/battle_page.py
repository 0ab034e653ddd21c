"""One battle as its page shows it, and the files that go with it."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import select

from campaign.battle import MAJOR_LOSS, MAJOR_VICTORY, Battle, Result
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, refuse
from campaign.units import Strength
from campaign.view import View
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.history import History
from gm_console.desk.campaign.notifications import tell_battle
from gm_console.desk.campaign.result_reports import (
    FIGHTERS,
    battle_on,
    claims_for,
    fighting_side,
    playing_side,
)
from gm_console.desk.core.actors import OAC, RESERVE, Actor, Missing
from gm_console.desk.core.deadlines import deadlines_of, local_time, start_deadline
from gm_console.desk.core.submissions import (
    RESULT,
    SAVED_GAME,
    SCENARIO,
    Report,
    Submission,
    UploadedFile,
    counting,
    revisions_of_day,
)
from gm_console.desk.sector_battles.method import Fight, fight_in
from gm_console.store.home import Home
from gm_console.store.schema import Upload

MOST_FILE_BYTES = 20 * 1024 * 1024


class BattleFile(Struct, frozen=True):
    """A scenario, or a side's saved game. `key` names it among the battle's files."""

    key: str
    name: str
    sender: str
    at: datetime


class BattlePage(Struct, frozen=True):
    """`side` is the reader's, empty for the GM. Of the enemy's claim only the outcome is given.

    `entered` is the outcome once there is one, and `why` how it came about. `walkover` is the
    unplayed result that the GM is offered at lopsided `odds`.
    """

    view: View
    side: str
    may_report: bool
    claims: dict[str, Result]
    entered: str
    why: str
    files: list[BattleFile]
    due_at: datetime | None
    time_zone: str
    step: int | None
    fight: Fight
    odds: str = ""
    walkover: str = ""

    @property
    def claimed_losses(self) -> dict[str, Strength]:
        return {unit: lost for claim in self.claims.values() for unit, lost in claim.losses.items()}


def battlefield(home: Home, actor: Actor, day: int, sector: str) -> BattlePage:
    with reading(home, actor, GM, *FIGHTERS) as game:
        battle, is_gm = battle_on(game, day, sector), actor.role == GM
        side = fighting_side(game, battle, False) if actor.role == RESERVE else actor.side
        revisions = revisions_of_day(game.session, game.row.id, day)
        plays = bool(playing_side(game, battle)) or actor.role == OAC
        entered = battle.result and counting(revisions, RESULT).get(sector)
        deadline = None if battle.settled else deadlines_of(game).get(sector)
        odds, walkover = odds_of(game, battle) if is_gm else ("", "")
        return BattlePage(
            view=History(game).view_on(day, side or GM, lift=actor.role != RESERVE),
            side=side,
            may_report=plays and not battle.result,
            claims={
                claimant: result if is_gm or claimant == side else Result(result.outcome)
                for claimant, result in claims_for(game, battle).items()
            },
            entered=battle.result.outcome if battle.result and (is_gm or plays) else "",
            why=entered.read(Report).why if entered and (is_gm or plays) else "",
            files=[
                BattleFile(key, revision.read(str), revision.sender, revision.at)
                for key, revision in _files(game, battle, revisions).items()
            ],
            due_at=deadline.due_at if deadline else None,
            time_zone=actor.time_zone or game.options.time_zone,
            step=game.row.head if is_gm else None,
            fight=fight_in(game, battle, revisions, side),
            odds=odds,
            walkover=walkover,
        )


def odds_of(game: OpenCampaign, battle: Battle) -> tuple[str, str]:
    """The odds in SPs, and the result that they all but decide, if they do."""
    attack, defence = (
        max(
            1, sum(unit.strength.combat for force in battle.forces_of(side) for unit in force.units)
        )
        for side in (battle.attacker, battle.defender)
    )
    ratio = max(attack, defence) / min(attack, defence)
    odds, likely = (
        (f"{ratio:.1f}:1", MAJOR_VICTORY) if attack >= defence else (f"1:{ratio:.1f}", MAJOR_LOSS)
    )
    return odds, likely if ratio > game.setting.rules.battle.lopsided_odds else ""


def attach_file(home: Home, actor: Actor, day: int, sector: str, file: UploadedFile) -> list[str]:
    """The GM's file is the scenario, and starts the battle's deadline; a player's, a saved game."""
    if not 0 < len(file.content) <= MOST_FILE_BYTES:
        text = f"The file is empty, or larger than {MOST_FILE_BYTES // 2**20} MB"
        raise refuse(text, place=file.name, fix="Zip it, or choose another")
    with writing(home, actor, GM, *FIGHTERS) as game:
        game.expect_day(day)
        battle = game.inbox().battle(sector)
        if side := fighting_side(game, battle, oac_too=True):
            subject = f"{battle.sector} {side}"
            game.revise(SAVED_GAME, subject, file.name, upload_id=game.keep(*file))
            return ["The saved game is kept, for you or whoever takes over on your side."]
        game.revise(SCENARIO, battle.sector, file.name, upload_id=game.keep(*file))
        start_deadline(game, battle.sector)
        text = f"The scenario for {game.setting.board.label[battle.sector]} is ready."
        if deadline := deadlines_of(game).get(battle.sector):
            text += f" Reports are due {local_time(deadline.due_at, game.options.time_zone)}."
        for side in (battle.attacker, battle.defender):
            tell_battle(game, battle, side, "your battle is ready", text)
        return [text]


def battle_file(home: Home, actor: Actor, day: int, sector: str, key: str) -> UploadedFile:
    with reading(home, actor, GM, *FIGHTERS) as game:
        revisions = revisions_of_day(game.session, game.row.id, day)
        revision = _files(game, battle_on(game, day, sector), revisions).get(key)
        if revision is None:
            raise Missing(Fault("There is no such file"))
        query = select(Upload.name, Upload.content).filter_by(id=revision.upload_id)
        return UploadedFile(*game.session.execute(query).one())


def _files(
    game: OpenCampaign, battle: Battle, revisions: list[Submission]
) -> dict[str, Submission]:
    """A scenario holds both forces, so only those who play it get it; a save stays on its side."""
    actor, side = game.actor, playing_side(game, battle)
    is_gm = actor.role == GM
    scenario, saves = (
        counting(revisions, SCENARIO).get(battle.sector),
        counting(revisions, SAVED_GAME),
    )
    files = {SCENARIO: scenario} if scenario and (is_gm or side) else {}
    for saver in (battle.attacker, battle.defender):
        if (is_gm or saver == side) and (save := saves.get(f"{battle.sector} {saver}")):
            files[f"{SAVED_GAME}-{saver}"] = save
    return files
