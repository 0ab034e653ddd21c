"""The players' word on their battle. Each side reports the result and its own losses."""

from collections.abc import Mapping

from campaign.battle import OUTCOMES, Battle, Result
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, raise_any, refuse
from campaign.kernel.words import listing
from campaign.results import loss_faults, tidy_losses
from campaign.units import Strength
from gm_console.desk.actors import OAC, RESERVE, SEATED, Actor, Forbidden, Stale
from gm_console.desk.announcements import tell_battle
from gm_console.desk.battles import record_result
from gm_console.desk.history import History
from gm_console.desk.notices import tell_gm
from gm_console.desk.revisions import CLAIM, HELD, Form, Report, counting
from gm_console.desk.sitting import Sitting, reading, writing
from gm_console.store.home import Home

FIGHTERS = (*SEATED, RESERVE)


def claim(
    home: Home,
    actor: Actor,
    day: int,
    sector: str,
    outcome: str,
    losses: Mapping[str, Strength],
    original: Form | None = None,
) -> list[str]:
    """`outcome` is from the attacker's side. One that comes too late is kept for the GM."""
    with writing(home, actor, *FIGHTERS) as sitting:
        battle = battle_on(sitting, day, sector)
        side = fighting_side(sitting, battle, oac_too=True)
        forces = battle.forces_of(side)
        faults = loss_faults(sector, forces, losses)
        if outcome not in OUTCOMES:
            faults.append(
                Fault("The result is missing", "K7.2", fix=f"Give {listing(OUTCOMES, 'or')}")
            )
        raise_any(faults)
        losses = _comrades_losses(sitting, battle, side) | tidy_losses(forces, losses)
        report = Report(Result(outcome, losses), battle.line_up)
        upload_id = sitting.keep(*original) if original else None
        if not (late := _lateness(sitting, battle)):
            sitting.revise(CLAIM, f"{sector} {side}", report, upload_id=upload_id)
            return ["Your report is in.", weigh_claims(sitting, battle, side)]
        fault = Fault(f"Your report came too late: {late}", fix="It is kept for the GM to look at")
        subject = f"{sector} {side}"
        sitting.revise(
            CLAIM, subject, report, status=HELD, faults=[fault], upload_id=upload_id, day=day
        )
        tell_gm(
            sitting, "a late report", f"{actor.name} reported on {sector}, day {day}, too late."
        )
    raise Stale(fault)


def claim_by_sheet(home: Home, actor: Actor, day: int, sector: str, form: Form) -> list[str]:
    from forms.results import read_result_sheet

    with reading(home, actor, *FIGHTERS) as sitting:
        side = fighting_side(sitting, battle_on(sitting, day, sector), oac_too=True)
        view = History(sitting).view_on(day, side)
    sheet = read_result_sheet(form.content, form.name, view)
    if sheet.sector != sector:
        raise refuse(f"This is the sheet for {sheet.sector}, not {sector}", place=form.name)
    return claim(home, actor, day, sector, sheet.outcome, sheet.losses, form)


def claims_for(sitting: Sitting, battle: Battle) -> dict[str, Result]:
    """Each side's standing claim on one of today's battles."""
    claims = {}
    for subject, revision in counting(sitting.today, CLAIM).items():
        sector, _, side = subject.partition(" ")
        if (battle.day, battle.sector) == (revision.day, sector):
            report = revision.read(Report)
            if report.line_up == battle.line_up:
                claims[side] = report.result
    return claims


def disputed(claims: Mapping[str, Result]) -> bool:
    return len({result.outcome for result in claims.values()}) > 1


def weigh_claims(sitting: Sitting, battle: Battle, side: str) -> str:
    """After `side` has reported: enters the battle if both agree, and says where it stands."""
    claims, enemy = claims_for(sitting, battle), sitting.setting.enemy(side)
    where = sitting.setting.board.label[battle.sector]
    if disputed(claims):
        tell_gm(sitting, "a disputed result", f"The two sides' reports of {where} differ.")
        return "It differs from your opponent's, so the GM will rule on it."
    if enemy in claims:
        enter_claims(sitting, battle, "Both sides reported it so.")
        return "Both sides agree, so the result is entered."
    theirs = battle.outcome_for(enemy, claims[side].outcome)
    text = f"Your opponent reports {where} as a {theirs} for you. Please report it too."
    tell_battle(sitting, battle, enemy, "please report your battle", text)
    return "It waits for your opponent's, and stands if none comes by the deadline."


def enter_claims(sitting: Sitting, battle: Battle, why: str) -> None:
    claims = claims_for(sitting, battle).values()
    losses = {unit: lost for result in claims for unit, lost in result.losses.items()}
    (outcome,) = {result.outcome for result in claims}
    record_result(sitting, battle.sector, Result(outcome, losses), why=why)


def battle_on(sitting: Sitting, day: int, sector: str) -> Battle:
    if battle := History(sitting).state_on(day).battles.get(sector):
        return battle
    raise Stale(Fault(f"There is no battle at {sector} on day {day}"))


def playing_side(sitting: Sitting, battle: Battle) -> str:
    """The side for which the actor plays this battle, as a commander or a stand-in; or ""."""
    actor, seats = sitting.actor, sitting.seats
    if actor.role not in FIGHTERS:
        return ""
    for force in battle.forces:
        player = battle.stand_ins.get(force.dsu) or seats.get(force.dsu)
        if player == actor.name and actor.side in ("", force.side):
            return force.side
    return ""


def fighting_side(sitting: Sitting, battle: Battle, oac_too: bool) -> str:
    actor = sitting.actor
    side = playing_side(sitting, battle) or (actor.side if oac_too and actor.role == OAC else "")
    if not side and actor.role != GM:
        raise Forbidden(Fault(f"You do not play the battle at {battle.sector}"))
    return side


def _comrades_losses(sitting: Sitting, battle: Battle, side: str) -> dict[str, Strength]:
    """What the side has reported for DSUs that others play. Leaving it out does not erase it."""
    earlier, players = claims_for(sitting, battle).get(side), sitting.seats | battle.stand_ins
    return {
        unit.id: earlier.losses[unit.id]
        for force in battle.forces_of(side)
        for unit in force.units
        if earlier
        and unit.id in earlier.losses
        and players.get(force.dsu) not in (None, sitting.actor.name)
    }


def _lateness(sitting: Sitting, battle: Battle) -> str:
    if battle.result:
        return "the result has been entered"
    return "the deadline has passed" if sitting.passed_deadline(battle.sector) else ""
