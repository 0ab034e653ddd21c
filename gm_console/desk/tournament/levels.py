"""The table from each scenario's levels of victory to the five results."""

from typing import NamedTuple

from gm_console.desk.core.open_game import HEX_GAME
from gm_console.desk.ladder.scoring import RESULT_NAMES, usual_result
from gm_console.desk.tournament.open_tournament import OpenTournament
from gm_console.store.snapshots import decode
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.terms import Victory


class LevelRow(NamedTuple):
    """`result` is the Axis player's."""

    title: str
    level: str
    winner: str | None
    result: str

    @property
    def words(self) -> str:
        return RESULT_NAMES[self.result]


def level_table(hall: OpenTournament) -> list[LevelRow]:
    """For every scenario of its rounds, and of the hex games that were added to it."""
    found = {each.title: decode(each.victory, Victory, each.format) for each in hall.rounds()}
    for game in hall.games():
        if game.kind == HEX_GAME and game.name not in found:
            found[game.name] = decode(game.setting, Scenario, game.format).terms.victory
    return [
        LevelRow(
            title,
            level.name,
            level.winner,
            hall.scoring.result(title, level.name, usual_result(victory, level.name, level.winner)),
        )
        for title, victory in found.items()
        for level in victory.levels
    ]
