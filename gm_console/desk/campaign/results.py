"""The GM's word on a battle: its result, its stand-ins, and corrections once it is settled."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from campaign.battle import Battle, Result
from campaign.battle_corrections import correct_battle
from campaign.inputs import find_battle
from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import fold, listing, pick
from campaign.losses import figures_of
from campaign.results import players_in
from campaign.seats import check_seat, side_of_seat
from gm_console.desk.campaign.battle_method import set_way, way_of
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.history import CORRECT, Command, History, add_step
from gm_console.desk.campaign.ledger import awards_for, awards_of, settle_ledger
from gm_console.desk.campaign.notifications import (
    tell_battle,
    tell_no_stand_in,
    tell_player,
    tell_stand_in,
)
from gm_console.desk.campaign.returns import (
    accept_late,
    ask_replacements,
    estimates_in_words,
    losses_in_words,
    part_of,
    returns_of,
    tell_estimated,
)
from gm_console.desk.campaign.rulings import after_ruling
from gm_console.desk.campaign.seats import add_reserve
from gm_console.desk.campaign.status import status
from gm_console.desk.campaign.verdict import AS_IT_STANDS, AS_RETURNED, Verdict, result_of
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.aliases import check_one_side
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.deadlines import deadlines_of, start_deadline
from gm_console.desk.core.people import Details, save_person
from gm_console.desk.core.rewind import reason
from gm_console.desk.core.settings import REPORTED
from gm_console.desk.core.submissions import (
    CLAIM,
    RESULT,
    STAND_IN,
    WITHDRAWN,
    Report,
    UploadedFile,
    counting,
)
from gm_console.store.home import Home
from reports.paper.unprintable import print_warnings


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
        only_names = bool(verdict.stand_ins) and verdict == Verdict(stand_ins=verdict.stand_ins)
        told, still_to_play = [], only_names and not battle.result
        for dsu, player in _stand_ins(game, battle, verdict.stand_ins).items():
            told.append(name_stand_in(game, battle.sector, dsu, player, still_to_play))
        if only_names:
            if not battle.result:
                return told
            return told + record_result(game, battle.sector, battle.result)
        upload_id = max((game.keep(*form) for form in originals), default=None)
        why = verdict.why.strip() and f"The GM's ruling: {reason(verdict.why)}"
        result = result_of(game, battle, verdict)
        _accept_late(game, battle, verdict)
        told += record_result(game, battle.sector, result, upload_id, why)
        if battle.result:
            dropped = listing(unit for unit in battle.result.losses if unit not in result.losses)
            also = f", and with it the losses of {dropped}" if dropped else ""
            told.append(f"This replaces the {battle.result} entered before{also}.")
        return told + _set_aside(game, battle, result)


def enter_sheet(
    home: Home,
    actor: Actor,
    forms: Sequence[UploadedFile],
    day: int | None = None,
    sector: str = "",
) -> list[str]:
    """Enters one battle's result from the GM's sheet, or from several if they agree.

    With a `sector`, they must be that battle's. A DSU that none lists keeps the losses it has.
    """
    from forms.results import read_result_sheet

    with reading(home, actor, GM) as game:
        game.expect_day(day)
        view, sector = game.view(), sector and _open_battle(game, sector).sector
    sheets = [read_result_sheet(form.content, form.name, view, sector) for form in forms]
    if len({(sheet.sector, sheet.outcome) for sheet in sheets}) != 1:
        says = listing(f"{sheet.sector} {sheet.outcome}" for sheet in sheets) or "nothing"
        raise refuse(f"These sheets do not give one result: they say {says}", "K7.2")
    first, covered = sheets[0], {dsu for sheet in sheets for dsu in sheet.dsus}
    verdict = Verdict(
        first.outcome,
        [f for sheet in sheets for f in figures_of(sheet.losses.by_arm, sheet.losses.named)],
        restated=[
            u.id for f in view.battles[first.sector].forces if f.dsu in covered for u in f.units
        ],
        others=AS_IT_STANDS,
    )
    told = enter_result(home, actor, first.sector, verdict, first.day, forms)
    battle = status(home, actor).view.battles[first.sector]
    unlisted = [force for force in battle.forces if force.units and force.dsu not in covered]
    if bare := [f.dsu for f in unlisted if not any(u.id in battle.losses for u in f.units)]:
        told.append(f"No losses are entered for {listing(bare)}: take in that sheet too.")
    return [*told, *(line for sheet in sheets for line in sheet.unread)]


def withdraw_result(
    home: Home, actor: Actor, sector: str, why: str = "", day: int | None = None
) -> list[str]:
    """Takes back a result that has not been settled, even one that an undo has kept."""
    with writing(home, actor, GM) as game:
        game.expect_day(day)
        kept = {fold(at): at for at in counting(game.today, RESULT) if at not in game.state.battles}
        battle = None if fold(sector) in kept else _open_battle(game, sector)
        sector = battle.sector if battle else kept[fold(sector)]
        if sector not in counting(game.today, RESULT):
            raise refuse(f"The battle at {sector} has no result to withdraw")
        game.revise(RESULT, sector, None, status=WITHDRAWN)
        settle_ledger(game, game.base.day)
        text = f"The result of {game.setting.board.label[sector]} is withdrawn, with its points."
        told = [text]
        if battle:
            told += _reopen(game, game.state.battles[sector])
            news = f"{text} The GM's reason: {reason(why)}" if why.strip() else text
            for side in (battle.attacker, battle.defender):
                tell_battle(game, battle, side, "please report your battle", news)
        confirm(actor, "Withdraw the result", told)
        return told


def _reopen(game: OpenCampaign, battle: Battle) -> list[str]:
    """Sees to it that the result does not enter itself again, and that returns are in time."""
    returns, told = returns_of(game, battle), []
    if returns.agreed and not returns.missing:
        for each in returns.counted:
            game.revise(CLAIM, f"{battle.sector} {each.force.dsu}", None, status=WITHDRAWN)
        told.append("Its commanders are asked to check their returns and send them again.")
    if way_of(game, battle) != REPORTED:
        set_way(game, battle, REPORTED)
        told.append("It is to be reported, unless you choose another way.")
    if game.passed_deadline(battle.sector):
        game.session.delete(deadlines_of(game)[battle.sector])
        game.session.flush()
        start_deadline(game, battle.sector)
        is_timed = battle.sector in deadlines_of(game)
        told.append(f"Its deadline {'starts again' if is_timed else 'is cleared'}.")
    return told


def correct_result(
    home: Home, actor: Actor, day: int, sector: str, verdict: Verdict, expect: int | None = None
) -> list[str]:
    """Corrects a settled battle's record, losses and points, and says what is left to amend."""
    why = reason(verdict.why)
    with writing(home, actor, GM) as game:
        game.expect_step(expect)
        settled = [b for b in History(game).state_on(day).battles.values() if b.settled]
        battle = find_battle(game.setting, settled, sector, f"that was settled on day {day}")
        stand_ins = _stand_ins(game, battle, verdict.stand_ins)
        battle = replace(battle, stand_ins=battle.stand_ins | stand_ins)
        result = result_of(game, battle, verdict)
        _accept_late(game, battle, verdict)
        return record_correction(game, battle, result, why)


def record_correction(game: OpenCampaign, battle: Battle, result: Result, why: str) -> list[str]:
    day = battle.day
    seats = {
        tenure.seat: tenure.player
        for tenure in game.tenures
        if tenure.first_day <= day < (tenure.left_day or day + 1)
    }
    players = players_in(battle, seats | (battle.result.players if battle.result else {}))
    correction = correct_battle(
        game.setting, game.base, battle, replace(result, players=players), why
    )
    add_step(
        *(game, CORRECT, correction.step),
        f"Day {day}, {battle.sector}: {correction.battle.result}",
        why=why,
        command=Command(battle=correction.battle, left_to_amend=correction.left_to_amend),
        awards=awards_for(game, [correction.battle]),
    )
    turn = after_ruling(game, correction.step)
    return [
        *map(str, turn.view.events),
        _pay_line(game, correction.battle),
        *(f"Left to amend: {item.text}" for item in correction.left_to_amend),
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
    if not (battle.result and battle.result.estimated):
        tell_estimated(game, battle, result)
    return [
        entered,
        *(f"{line}." for line in losses_in_words(game.setting, battle.forces, result, " loses")),
        *estimates_in_words(game, battle, result),
        _pay_line(game, replace(battle, result=result)),
    ]


def name_stand_in(
    game: OpenCampaign, sector: str, dsu: str, player: str, still_to_play: bool = True
) -> str:
    battle = game.state.battles[sector]
    game.inbox().name_stand_in(sector, dsu, player)
    if player:
        sides = {name: side_of_seat(game.base, seat) for seat, name in game.playing.items()}
        check_one_side(game, player, game.base.dsus[dsu].side, sides)
    game.revise(STAND_IN, f"{sector} {dsu}", player)
    if player and player not in game.seats.values():
        # A reserve has a link, and through it reaches this battle alone.
        side = game.base.dsus[dsu].side
        add_reserve(game, save_person(game, Details(player)), side)
    if still_to_play and (before := battle.stand_ins.get(dsu, "")) != player:
        text = f"You no longer stand in for {dsu} at {sector}."
        tell_player(game, before, "a change of stand-in", text)
        if player:
            tell_stand_in(game, battle, dsu, player)
        else:
            tell_no_stand_in(game, sector, dsu)
    ask_replacements(game, player or game.seats.get(dsu, ""))
    if not player:
        return f"{dsu} has no stand-in at {sector}."
    return " ".join(
        [f"{player} stands in for {dsu} at {sector} (K12.2).", *print_warnings([player])]
    )


def _open_battle(game: OpenCampaign, sector: str) -> Battle:
    state = game.state
    for battle in state.battles.values():
        if battle.settled and fold(sector) == fold(battle.sector):
            fix = f"To correct it, name its day, {state.day}, and give a reason; or undo first"
            raise refuse(f"The battle at {battle.sector} has been settled", "K7.3", fix=fix)
    return game.inbox().battle(sector)


def _accept_late(game: OpenCampaign, battle: Battle, verdict: Verdict) -> None:
    """A verdict that takes the returns' losses takes the late ones too."""
    for each in returns_of(game, battle).late.values() if verdict.others == AS_RETURNED else ():
        accept_late(game, each)


def _set_aside(game: OpenCampaign, battle: Battle, result: Result) -> list[str]:
    passed_over = (
        each.force.dsu
        for each in returns_of(game, battle).counted
        if part_of(result, [each.force]).losses != each.result.losses
    )
    text = "Your figures stand in place of those returned for"
    return [f"{text} {names}."] if (names := listing(passed_over)) else []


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
    awards = awards_of(game, battle)
    paid = listing(f"{award.player} {award.points}" for award in awards)
    return f"Ladder points: {paid or 'none'} (K12.2)."
