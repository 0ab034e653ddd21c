"""The players' word on how far a battle in the tactical game has come."""

from msgspec import Struct

from campaign.battle import NIGHT, Battle
from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import pick
from gm_console.desk.campaign.battle_method import way_of
from gm_console.desk.campaign.battle_players import FIGHTERS, fighting_side
from gm_console.desk.campaign.battlefields import terms_on
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.settings import REPORTED
from gm_console.desk.core.submissions import TURN, counting
from gm_console.store.home import Home


class TurnMark(Struct, frozen=True):
    """It is `turn`, and the side `awaited` is to play. In each turn `first` plays first."""

    turn: int
    awaited: str
    first: str
    line_up: tuple[str, ...]

    @property
    def order(self) -> tuple[int, bool]:
        return self.turn, self.awaited != self.first

    def next_turn_of(self, side: str) -> int:
        """The side that is not awaited may know better, since its opponent need not mark."""
        return self.turn + (side == self.first != self.awaited)


def turn_mark(game: OpenCampaign, battle: Battle) -> TurnMark | None:
    revision = counting(game.today, TURN).get(battle.sector)
    mark = revision.read(TurnMark) if revision else None
    return mark if mark and mark.line_up == battle.line_up else None


def turns_of(game: OpenCampaign, battle: Battle) -> int:
    table = terms_on(game, battle).over(game.setting.rules.battle)
    return table.night_turns if battle.time == NIGHT else table.day_turns


def mark_played(home: Home, actor: Actor, day: int, sector: str, turn: int) -> list[str]:
    """The actor's side has played this turn. It never sets a battle back."""
    with writing(home, actor, *FIGHTERS) as game:
        battle, side = _markable(game, day, sector, turn)
        old = turn_mark(game, battle)
        first = old.first if old else side
        new = TurnMark(turn + (side != first), game.setting.enemy(side), first, battle.line_up)
        if old and new.order <= old.order:
            return [f"Your turn {turn} at {battle.sector} was marked already."]
        game.revise(TURN, battle.sector, new)
        return [f"Your turn {turn} at {battle.sector} is marked as played."]


def set_turn(
    home: Home, actor: Actor, day: int | None, sector: str, turn: int, awaited: str
) -> list[str]:
    """Says outright where a battle stands."""
    with writing(home, actor, GM, *FIGHTERS) as game:
        battle, _ = _markable(game, day, sector, turn)
        awaited, old = pick(awaited, game.sides, "side"), turn_mark(game, battle)
        first = old.first if old else battle.attacker
        game.revise(TURN, battle.sector, TurnMark(turn, awaited, first, battle.line_up))
        return [f"It is turn {turn} at {battle.sector}, and the {game.sides[awaited]} side's go."]


def _markable(game: OpenCampaign, day: int | None, sector: str, turn: int) -> tuple[Battle, str]:
    game.expect_day(day)
    battle = game.inbox().battle(sector)
    side = fighting_side(game, battle, oac_too=True)
    if battle.result:
        raise refuse(f"The battle at {battle.sector} has its result")
    if way_of(game, battle) != REPORTED:
        raise refuse(f"The battle at {battle.sector} is a hex game, which counts its own turns")
    if not 1 <= turn <= (turns := turns_of(game, battle)):
        text = f"The battle at {battle.sector} has no turn {turn}"
        raise refuse(text, fix=f"Give one from 1 to {turns}")
    return battle, side
