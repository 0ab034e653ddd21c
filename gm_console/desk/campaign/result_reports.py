"""The players' word on their battle. Each side reports the result and its own losses."""

from collections.abc import Mapping

from campaign.battle import OUTCOMES, Battle, Result
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, raise_any, refuse
from campaign.kernel.words import listing
from campaign.results import loss_faults, tidy_losses
from campaign.units import Strength
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.history import History
from gm_console.desk.campaign.notifications import tell_battle
from gm_console.desk.campaign.results import record_result
from gm_console.desk.core.actors import OAC, RESERVE, SEATED, Actor, Forbidden, Stale
from gm_console.desk.core.outbox import tell_gm
from gm_console.desk.core.submissions import CLAIM, HELD, Report, UploadedFile, counting
from gm_console.store.home import Home

FIGHTERS = (*SEATED, RESERVE)


def claim(
    home: Home,
    actor: Actor,
    day: int,
    sector: str,
    outcome: str,
    losses: Mapping[str, Strength],
    original: UploadedFile | None = None,
) -> list[str]:
    """`outcome` is from the attacker's side. One that comes too late is kept for the GM."""
    with writing(home, actor, *FIGHTERS) as game:
        battle = battle_on(game, day, sector)
        side = fighting_side(game, battle, oac_too=True)
        forces = battle.forces_of(side)
        faults = loss_faults(sector, forces, losses)
        if outcome not in OUTCOMES:
            faults.append(
                Fault("The result is missing", "K7.2", fix=f"Give {listing(OUTCOMES, 'or')}")
            )
        raise_any(faults)
        losses = _comrades_losses(game, battle, side) | tidy_losses(forces, losses)
        report = Report(Result(outcome, losses), battle.line_up)
        upload_id = game.keep(*original) if original else None
        if not (late := _lateness(game, battle)):
            game.revise(CLAIM, f"{sector} {side}", report, upload_id=upload_id)
            return ["Your report is in.", weigh_claims(game, battle, side)]
        fault = Fault(f"Your report came too late: {late}", fix="It is kept for the GM to look at")
        subject = f"{sector} {side}"
        game.revise(
            CLAIM, subject, report, status=HELD, faults=[fault], upload_id=upload_id, day=day
        )
        tell_gm(game, "a late report", f"{actor.name} reported on {sector}, day {day}, too late.")
    raise Stale(fault)


def claim_by_sheet(
    home: Home, actor: Actor, day: int, sector: str, form: UploadedFile
) -> list[str]:
    from forms.results import read_result_sheet

    with reading(home, actor, *FIGHTERS) as game:
        side = fighting_side(game, battle_on(game, day, sector), oac_too=True)
        view = History(game).view_on(day, side)
    sheet = read_result_sheet(form.content, form.name, view)
    if sheet.sector != sector:
        raise refuse(f"This is the sheet for {sheet.sector}, not {sector}", place=form.name)
    return claim(home, actor, day, sector, sheet.outcome, sheet.losses, form)


def claims_for(game: OpenCampaign, battle: Battle) -> dict[str, Result]:
    """Each side's standing claim on one of today's battles."""
    claims = {}
    for subject, revision in counting(game.today, CLAIM).items():
        sector, _, side = subject.partition(" ")
        if (battle.day, battle.sector) == (revision.day, sector):
            report = revision.read(Report)
            if report.line_up == battle.line_up:
                claims[side] = report.result
    return claims


def disputed(claims: Mapping[str, Result]) -> bool:
    return len({result.outcome for result in claims.values()}) > 1


def weigh_claims(game: OpenCampaign, battle: Battle, side: str) -> str:
    """After `side` has reported: enters the battle if both agree, and says where it stands."""
    claims, enemy = claims_for(game, battle), game.setting.enemy(side)
    where = game.setting.board.label[battle.sector]
    if disputed(claims):
        tell_gm(game, "a disputed result", f"The two sides' reports of {where} differ.")
        return "It differs from your opponent's, so the GM will rule on it."
    if enemy in claims:
        enter_claims(game, battle, "Both sides reported it so.")
        return "Both sides agree, so the result is entered."
    theirs = battle.outcome_for(enemy, claims[side].outcome)
    text = f"Your opponent reports {where} as a {theirs} for you. Please report it too."
    tell_battle(game, battle, enemy, "please report your battle", text)
    return "It waits for your opponent's, and stands if none comes by the deadline."


def enter_claims(game: OpenCampaign, battle: Battle, why: str) -> None:
    claims = claims_for(game, battle).values()
    losses = {unit: lost for result in claims for unit, lost in result.losses.items()}
    (outcome,) = {result.outcome for result in claims}
    record_result(game, battle.sector, Result(outcome, losses), why=why)


def battle_on(game: OpenCampaign, day: int, sector: str) -> Battle:
    if battle := History(game).state_on(day).battles.get(sector):
        return battle
    raise Stale(Fault(f"There is no battle at {sector} on day {day}"))


def playing_side(game: OpenCampaign, battle: Battle) -> str:
    """The side for which the actor plays this battle, as a commander or a stand-in; or ""."""
    actor, seats = game.actor, game.seats
    if actor.role not in FIGHTERS:
        return ""
    for force in battle.forces:
        player = battle.stand_ins.get(force.dsu) or seats.get(force.dsu)
        if player == actor.name and actor.side in ("", force.side):
            return force.side
    return ""


def fighting_side(game: OpenCampaign, battle: Battle, oac_too: bool) -> str:
    actor = game.actor
    side = playing_side(game, battle) or (actor.side if oac_too and actor.role == OAC else "")
    if not side and actor.role != GM:
        raise Forbidden(Fault(f"You do not play the battle at {battle.sector}"))
    return side


def _comrades_losses(game: OpenCampaign, battle: Battle, side: str) -> dict[str, Strength]:
    """What the side has reported for DSUs that others play. Leaving it out does not erase it."""
    earlier, players = claims_for(game, battle).get(side), game.seats | battle.stand_ins
    return {
        unit.id: earlier.losses[unit.id]
        for force in battle.forces_of(side)
        for unit in force.units
        if earlier
        and unit.id in earlier.losses
        and players.get(force.dsu) not in (None, game.actor.name)
    }


def _lateness(game: OpenCampaign, battle: Battle) -> str:
    if battle.result:
        return "the result has been entered"
    return "the deadline has passed" if game.passed_deadline(battle.sector) else ""
