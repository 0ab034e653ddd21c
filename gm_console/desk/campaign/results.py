"""The GM's word on a battle: its result, its stand-ins, and corrections once it is settled."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaign.battle import Battle, Result
from campaign.battle_corrections import correct_battle
from campaign.inputs import find_battle
from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import fold, listing, pick
from campaign.ladder import battle_awards
from campaign.results import players_in
from campaign.seats import check_seat, side_of_seat
from campaign.units import Strength
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.campaign.history import CORRECT, Command, History, add_step
from gm_console.desk.campaign.ledger import awards_for, settle_ledger
from gm_console.desk.campaign.notifications import tell_battle
from gm_console.desk.campaign.rulings import after_ruling
from gm_console.desk.campaign.seats import add_reserve
from gm_console.desk.campaign.status import status
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.aliases import check_one_side
from gm_console.desk.core.people import Details, save_person
from gm_console.desk.core.rewind import reason
from gm_console.desk.core.submissions import RESULT, STAND_IN, Report, UploadedFile
from gm_console.store.home import Home
from reports.paper.unprintable import print_warnings


class Verdict(Struct, frozen=True):
    """A result as the GM gives it, from the attacker's side.

    `stand_ins` maps a DSU or a side to who played for it; "" stands for the only DSU that lacks
    a commander. Of a settled battle, whatever is not given stays as it was.
    """

    outcome: str = ""
    losses: dict[str, Strength] = {}
    played: bool = True
    forfeit: str = ""
    stand_ins: dict[str, str] = {}
    why: str = ""


def enter_result(
    home: Home,
    actor: Actor,
    sector: str,
    verdict: Verdict,
    day: int | None = None,
    originals: Sequence[UploadedFile] = (),
) -> list[str]:
    """Enters or replaces the result of an open battle; with stand-ins alone, only names them."""
    with writing(home, actor, GM) as game:
        game.expect_day(day)
        battle = _open_battle(game, sector)
        told = []
        for dsu, player in _stand_ins(game, battle, verdict.stand_ins).items():
            told.append(name_stand_in(game, battle.sector, dsu, player))
        if verdict.stand_ins and verdict == Verdict(stand_ins=verdict.stand_ins):
            if not battle.result:
                return told
            return told + record_result(game, battle.sector, battle.result)
        upload_id = max((game.keep(*form) for form in originals), default=None)
        why = verdict.why.strip() and f"The GM's ruling: {reason(verdict.why)}"
        told += record_result(game, battle.sector, _result(game, verdict), upload_id, why)
        if battle.result:
            dropped = listing(set(battle.result.losses) - set(_losses(game, battle.sector)))
            also = f", and with it the losses of {dropped}" if dropped else ""
            told.append(f"This replaces the {battle.result} entered before{also}.")
        return told


def enter_sheet(home: Home, actor: Actor, forms: Sequence[UploadedFile]) -> list[str]:
    """Enters one battle's result from the GM's result sheet, or from both sides' if they agree."""
    from forms.results import read_result_sheet

    view = status(home, actor).view
    sheets = [read_result_sheet(form.content, form.name, view) for form in forms]
    if len({(sheet.sector, sheet.outcome) for sheet in sheets}) != 1:
        says = listing(f"{sheet.sector} {sheet.outcome}" for sheet in sheets) or "nothing"
        raise refuse(f"These sheets do not give one result: they say {says}", "K7.2")
    first = sheets[0]
    covered = {side for sheet in sheets for side in sheet.sides}
    battle = view.battles[first.sector]
    unreported = {u.id for f in battle.forces if f.side not in covered for u in f.units}
    # A side's own sheet leaves the losses already entered for the other side as they are.
    losses = {unit: lost for unit, lost in battle.losses.items() if unit in unreported}
    for sheet in sheets:
        losses |= sheet.losses
    told = enter_result(home, actor, first.sector, Verdict(first.outcome, losses), first.day, forms)
    if unreported and not unreported & set(losses):
        told.append("No losses are entered for the other side: take in its sheet too.")
    return told


def correct_result(
    home: Home, actor: Actor, day: int, sector: str, verdict: Verdict, expect: int | None = None
) -> list[str]:
    """Corrects a settled battle's record, losses and points, and says what is left to amend."""
    why = reason(verdict.why)
    with writing(home, actor, GM) as game:
        game.expect_step(expect)
        setting = game.setting
        settled = [b for b in History(game).state_on(day).battles.values() if b.settled]
        battle = find_battle(setting, settled, sector, f"that was settled on day {day}")
        old, result = battle.result or Result(""), _result(game, verdict)
        stand_ins = _stand_ins(game, battle, verdict.stand_ins)
        battle = replace(battle, stand_ins=battle.stand_ins | stand_ins)
        seats = {
            tenure.seat: tenure.player
            for tenure in game.tenures
            if tenure.first_day <= day < (tenure.left_day or day + 1)
        }
        if not (verdict.outcome or verdict.forfeit):
            played = old.played and verdict.played
            result = replace(old, played=played, forfeit=old.forfeit if verdict.played else "")
        named = {fold(unit) for unit in verdict.losses}
        losses = {unit: lost for unit, lost in old.losses.items() if fold(unit) not in named}
        players = players_in(battle, seats | old.players)
        result = replace(result, losses=losses | verdict.losses, players=players)
        correction = correct_battle(setting, game.base, battle, result, why)
        add_step(
            *(game, CORRECT, correction.step),
            f"Day {day}, {battle.sector}: {correction.battle.result}",
            why=why,
            command=Command(battle=correction.battle),
            awards=awards_for(game, [correction.battle]),
        )
        turn = after_ruling(game, correction.step)
        return [
            *map(str, turn.view.events),
            _pay_line(game, correction.battle),
            *(f"Left to amend: {line}" for line in correction.left_to_amend),
            *turn.notes,
        ]


def record_result(
    game: OpenCampaign,
    sector: str,
    result: Result,
    upload_id: int | None = None,
    why: str = "",
    unpaid: Sequence[str] = (),
) -> list[str]:
    """`unpaid` are the sides whose players took no part."""
    inbox = game.inbox()
    battle = inbox.battle(sector)
    # Correcting a played battle pays those who played it, whoever holds their seats now.
    earlier = battle.result.players if battle.result and battle.result.played else {}
    players = players_in(battle, game.seats | earlier)
    players = {
        dsu: name for dsu, name in players.items() if inbox.state.dsus[dsu].side not in unpaid
    }
    result = inbox.enter_result(sector, replace(result, players=players))
    game.revise(RESULT, battle.sector, Report(result, battle.line_up, why), upload_id=upload_id)
    settle_ledger(game, battle.day)
    attacker = game.setting.sides[battle.attacker].name
    where = game.setting.board.label[battle.sector]
    entered = f"{where}: {result} for the {attacker} attack."
    if why:
        for side in (battle.attacker, battle.defender):
            tell_battle(game, battle, side, "the result of your battle", f"{entered}\n{why}")
    return [
        entered,
        *(f"{unit} loses {lost}." for unit, lost in result.losses.items()),
        _pay_line(game, replace(battle, result=result)),
    ]


def name_stand_in(game: OpenCampaign, sector: str, dsu: str, player: str) -> str:
    game.inbox().name_stand_in(sector, dsu, player)
    if player:
        sides = {name: side_of_seat(game.base, seat) for seat, name in game.playing.items()}
        check_one_side(game, player, game.base.dsus[dsu].side, sides)
    game.revise(STAND_IN, f"{sector} {dsu}", player)
    if player and player not in game.seats.values():
        # A reserve has a link, and through it reaches this battle alone.
        side = game.base.dsus[dsu].side
        add_reserve(game, save_person(game, Details(player)), side)
    if not player:
        return f"{dsu} has no stand-in at {sector}."
    return " ".join(
        [f"{player} stands in for {dsu} at {sector} (K12.2).", *print_warnings([player])]
    )


def _open_battle(game: OpenCampaign, sector: str) -> Battle:
    state = game.state
    for battle in state.battles.values():
        if battle.settled and fold(sector) == fold(battle.sector):
            fix = f"To correct it, name its day, {state.day}, and give a reason"
            raise refuse(f"The battle at {battle.sector} has been settled", "K7.3", fix=fix)
    return game.inbox().battle(sector)


def _losses(game: OpenCampaign, sector: str) -> dict[str, Strength]:
    result = game.state.battles[sector].result
    return result.losses if result else {}


def _result(game: OpenCampaign, verdict: Verdict) -> Result:
    forfeit = verdict.forfeit and pick(verdict.forfeit, game.setting.sides, "side")
    outcome = verdict.outcome or ("" if verdict.played or forfeit else "draw")
    return Result(outcome, verdict.losses, verdict.played, forfeit)


def _stand_ins(game: OpenCampaign, battle: Battle, typed: Mapping[str, str]) -> dict[str, str]:
    named: dict[str, str] = {}
    for key, player in typed.items():
        key = key or _dsu_without_commander(game, battle, player)
        key = pick(key, (*battle.dsus, *game.setting.sides), "DSU or side in this battle")
        name = player and save_person(game, Details(player)).name
        for dsu in [force.dsu for force in battle.forces if key in (force.dsu, force.side)]:
            if name:
                playing = game.seats | battle.stand_ins | named
                check_seat(game.setting, game.base, playing, dsu, name)
            named[dsu] = name
    return named


def _dsu_without_commander(game: OpenCampaign, battle: Battle, player: str) -> str:
    empty = [force.dsu for force in battle.forces if force.dsu not in game.seats]
    if len(empty) != 1:
        fix = f"Write it as {battle.dsus[0]}={player}; the DSUs there are {listing(battle.dsus)}"
        raise refuse(f"It is not clear for whom {player} stands in", "K12.2", fix=fix)
    return empty[0]


def _pay_line(game: OpenCampaign, battle: Battle) -> str:
    awards = battle_awards(game.setting, battle)
    paid = listing(f"{award.player} {award.points}" for award in awards)
    return f"Ladder points: {paid or 'none'} (K12.2)."
