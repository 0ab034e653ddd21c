"""Which of the reports in a folder tell of something that has since been undone."""

import re
from collections.abc import Iterable

from campaign.kernel.events import GM, PUBLIC
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.history import History
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.steps import StepHistory
from gm_console.desk.dispatch import any_game
from gm_console.store.home import Home

# These match only names that Konrad gives, so nobody's own file is taken for one.
_OF_A_DAY = re.compile(r"day-(\d\d+)-(?:report|bulletin|setup-([A-Z]+\d+))\.pdf")
_OF_A_TURN = re.compile(r"turn-(\d\d+)\.pdf")


def outdated_reports(home: Home, actor: Actor, paths: Iterable[str]) -> list[str]:
    """`paths` are written as `axis/day-04-report.pdf`."""
    with any_game(home, actor, GM) as game:
        today = game.moment[0]
        furthest = max(mark.day for mark in StepHistory(game).marks.values())

        battles: dict[int, set[str]] = {}

        def is_outdated(name: str) -> bool:
            if not isinstance(game, OpenCampaign):
                turn = _OF_A_TURN.fullmatch(name)
                return turn is not None and today < int(turn[1]) <= furthest
            if not (found := _OF_A_DAY.fullmatch(name)):
                return name == "history.pdf" and not game.is_over
            day, sector = int(found[1]), found[2]
            if not game.days.start <= day <= furthest:
                return False
            if day > today or sector is None:
                return day > today
            if day not in battles:
                battles[day] = set(History(game).state_on(day).battles)
            return sector not in battles[day]

        folders = (GM, PUBLIC, *game.sides)
        split = ((path, *path.split("/", 1)) for path in paths)
        return [path for path, folder, name in split if folder in folders and is_outdated(name)]
