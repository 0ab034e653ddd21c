"""The GM's word on a battle: its result, its stand-ins, and corrections once it is settled."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from campaign.battle import Battle, Result
from campaign.corrections import correct_battle
from campaign.inputs import find_battle
from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import fold, listing, pick
from campaign.ladder import battle_awards
from campaign.results import players_in
from campaign.seats import check_seat
from campaign.units import Strength
from gm_console.desk.actors import Actor
from gm_console.desk.history import CORRECT, Command, History, add_step
from gm_console.desk.ledger import awards_for, settle_ledger
from gm_console.desk.people import Details, save_person
from gm_console.desk.revisions import RESULT, STAND_IN, Report
from gm_console.desk.rulings import after_ruling, reason
from gm_console.desk.sitting import Sitting, writing
from gm_console.store.home import Home


class Verdict(Struct, frozen=True):
    """A result as the GM gives it, from the attacker's side.

    `stand_ins` maps a DSU or a side to who played for it; "" stands for the only DSU that lacks
    a commander. `losses` of None keeps those of a settled battle.
    """

    outcome: str = ""
    losses: dict[str, Strength] | None = None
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
    original: tuple[str, bytes] | None = None,
) -> list[str]:
    """Enters or replaces the result of an open battle; with stand-ins alone, only names them."""
    with writing(home, actor, GM) as sitting:
        sitting.expect_day(day)
        battle = _open_battle(sitting, sector)
        told = []
        for dsu, player in _stand_ins(sitting, battle, verdict.stand_ins).items():
            told.append(name_stand_in(sitting, battle.sector, dsu, player))
        if verdict.stand_ins and verdict == Verdict(stand_ins=verdict.stand_ins):
            if not battle.result:
                return told
            return told + record_result(sitting, battle.sector, battle.result)
        upload_id = sitting.keep(*original) if original else None
        told += record_result(sitting, battle.sector, _result(sitting, verdict), upload_id)
        if battle.result:
            dropped = listing(set(battle.result.losses) - set(_losses(sitting, battle.sector)))
            also = f", and with it the losses of {dropped}" if dropped else ""
            told.append(f"This replaces the {battle.result} entered before{also}.")
        return told


def correct_result(home: Home, actor: Actor, day: int, sector: str, verdict: Verdict) -> list[str]:
    """Corrects a settled battle's record, losses and points, and says what is left to amend."""
    why = reason(verdict.why)
    with writing(home, actor, GM) as sitting:
        setting = sitting.setting
        settled = [b for b in History(sitting).state_on(day).battles.values() if b.settled]
        battle = find_battle(setting, settled, sector, f"that was settled on day {day}")
        old, result = battle.result or Result(""), _result(sitting, verdict)
        stand_ins = _stand_ins(sitting, battle, verdict.stand_ins)
        battle = replace(battle, stand_ins=battle.stand_ins | stand_ins)
        seats = {
            tenure.seat: tenure.player
            for tenure in sitting.tenures
            if tenure.first_day <= day < (tenure.left_day or day + 1)
        }
        result = replace(
            result,
            outcome=result.outcome or ("" if result.forfeit else old.outcome),
            losses=old.losses if verdict.losses is None else result.losses,
            players=players_in(battle, seats | old.players),
        )
        correction = correct_battle(setting, sitting.base, battle, result, why)
        add_step(
            *(sitting, CORRECT, correction.step),
            f"Day {day}, {battle.sector}: {correction.battle.result}",
            why=why,
            command=Command(battle=correction.battle),
            awards=awards_for(sitting, [correction.battle]),
        )
        turn = after_ruling(sitting, correction.step)
        return [
            *map(str, turn.view.events),
            _pay_line(sitting, correction.battle),
            *(f"Left to amend: {line}" for line in correction.left_to_amend),
            *turn.notes,
        ]


def record_result(
    sitting: Sitting, sector: str, result: Result, upload_id: int | None = None
) -> list[str]:
    inbox = sitting.inbox()
    battle = inbox.battle(sector)
    # Correcting a played battle pays those who played it, whoever holds their seats now.
    earlier = battle.result.players if battle.result and battle.result.played else {}
    players = players_in(battle, sitting.seats | earlier)
    result = inbox.enter_result(sector, replace(result, players=players))
    sitting.revise(RESULT, battle.sector, Report(result, battle.dsus), upload_id=upload_id)
    settle_ledger(sitting, battle.day)
    attacker = sitting.setting.sides[battle.attacker].name
    where = sitting.setting.board.label[battle.sector]
    return [
        f"{where}: {result} for the {attacker} attack.",
        *(f"{unit} loses {lost}." for unit, lost in result.losses.items()),
        _pay_line(sitting, replace(battle, result=result)),
    ]


def name_stand_in(sitting: Sitting, sector: str, dsu: str, player: str) -> str:
    sitting.inbox().name_stand_in(sector, dsu, player)
    sitting.revise(STAND_IN, f"{sector} {dsu}", player)
    if not player:
        return f"{dsu} has no stand-in at {sector}."
    return f"{player} stands in for {dsu} at {sector} (K12.2)."


def _open_battle(sitting: Sitting, sector: str) -> Battle:
    state = sitting.state
    for battle in state.battles.values():
        if battle.settled and fold(sector) == fold(battle.sector):
            fix = f"To correct it, name its day, {state.day}, and give a reason"
            raise refuse(f"The battle at {battle.sector} has been settled", "K7.3", fix=fix)
    return sitting.inbox().battle(sector)


def _losses(sitting: Sitting, sector: str) -> dict[str, Strength]:
    result = sitting.state.battles[sector].result
    return result.losses if result else {}


def _result(sitting: Sitting, verdict: Verdict) -> Result:
    forfeit = verdict.forfeit and pick(verdict.forfeit, sitting.setting.sides, "side")
    outcome = verdict.outcome or ("" if verdict.played or forfeit else "draw")
    return Result(outcome, verdict.losses or {}, verdict.played, forfeit)


def _stand_ins(sitting: Sitting, battle: Battle, typed: Mapping[str, str]) -> dict[str, str]:
    named: dict[str, str] = {}
    for key, player in typed.items():
        key = key or _dsu_without_commander(sitting, battle, player)
        key = pick(key, (*battle.dsus, *sitting.setting.sides), "DSU or side in this battle")
        name = player and save_person(sitting.session, Details(player)).name
        for dsu in [force.dsu for force in battle.forces if key in (force.dsu, force.side)]:
            if name:
                playing = sitting.seats | battle.stand_ins | named
                check_seat(sitting.setting, sitting.base, playing, dsu, name)
            named[dsu] = name
    return named


def _dsu_without_commander(sitting: Sitting, battle: Battle, player: str) -> str:
    empty = [force.dsu for force in battle.forces if force.dsu not in sitting.seats]
    if len(empty) != 1:
        fix = f"Write it as {battle.dsus[0]}={player}; the DSUs there are {listing(battle.dsus)}"
        raise refuse(f"It is not clear for whom {player} stands in", "K12.2", fix=fix)
    return empty[0]


def _pay_line(sitting: Sitting, battle: Battle) -> str:
    awards = battle_awards(sitting.setting, battle)
    paid = listing(f"{award.player} {award.points}" for award in awards)
    return f"Ladder points: {paid or 'none'} (K12.2)."
