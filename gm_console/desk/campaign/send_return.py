"""Taking a commander's return, and entering the battle once all are in (K13.8 to K13.10)."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaign.battle import OUTCOMES, Battle, Force, Result
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import fold, listing, pick, shortened
from campaign.losses import Figure, check_losses, figures_of
from campaign.results import outcome_as_spelt
from gm_console.desk.campaign.battle_files import add_saved_files, check_files
from gm_console.desk.campaign.battle_players import (
    FIGHTERS,
    battle_on,
    fighting_side,
    own_forces,
    returner_of,
)
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.history import History
from gm_console.desk.campaign.results import record_correction, record_result
from gm_console.desk.campaign.returns import (
    Return,
    Returns,
    estimates_in_words,
    losses_in_words,
    part_of,
    returns_of,
    tell_returners,
    total_checks,
    who_owes,
)
from gm_console.desk.campaign.verdict import restated
from gm_console.desk.core.actors import Actor, Stale
from gm_console.desk.core.outbox import tell_gm
from gm_console.desk.core.submissions import ACCEPTED, CLAIM, HELD, Report, UploadedFile
from gm_console.store.home import Home

MOST_ENEMY_SPS = 99_999


class ReturnDraft(Struct, frozen=True):
    """A return as it was given. `outcome` is from the attacker's side.

    It is for the `dsus`, or else for all that the sender answers for. If it comes from a page that
    `has_boxes`, a DSU with no figure must be among the `unharmed`.
    """

    outcome: str
    figures: Sequence[Figure] = ()
    enemy_lost: int | None = None
    dsus: Sequence[str] = ()
    has_boxes: bool = False
    unharmed: Sequence[str] = ()


def send_return(
    home: Home,
    actor: Actor,
    day: int,
    sector: str,
    draft: ReturnDraft,
    files: Sequence[UploadedFile] = (),
    original: UploadedFile | None = None,
) -> list[str]:
    """A player's, or one that the GM takes in for them. A player's late one is kept for the GM.

    `files` are the end screen or the saved game.
    """
    check_files(files)
    with writing(home, actor, GM, *FIGHTERS) as game:
        battle = battle_on(game, day, sector)
        side = fighting_side(game, battle, oac_too=True)
        forces = _returned_forces(game, battle, side, draft)
        result, others = _checked(game, battle, side, forces, draft)
        told = add_saved_files(game, battle, forces[0].side, files) + others
        before, late = returns_of(game, battle), "" if actor.role == GM else _lateness(game, battle)
        if late and all(_repeats(before, force, result, draft) for force in forces):
            return ["That return is already in.", *told]
        fault = Fault(f"Your return came too late: {late}", fix="It is kept for the GM to accept")
        upload_id = game.keep(*original) if original else None
        for force in forces:
            game.revise(
                CLAIM,
                f"{sector} {force.dsu}",
                Report(part_of(result, [force]), battle.line_up, enemy_lost=draft.enemy_lost),
                status=HELD if late else ACCEPTED,
                faults=[fault] if late else (),
                upload_id=upload_id,
                day=day,
            )
        if not late:
            receipt = _receipt(game, before, forces, result)
            return [*receipt, *told, *act_on_return(game, battle, forces, before)]
        tell_gm(game, "a late return", f"{actor.name} reported on {sector}, day {day}, too late.")
    raise Stale(fault, *(Fault(line.removesuffix(".")) for line in told))


def send_return_form(
    home: Home,
    actor: Actor,
    day: int,
    sector: str,
    form: UploadedFile,
    files: Sequence[UploadedFile] = (),
    dsu: str = "",
) -> list[str]:
    """A return as a sheet or a text. The GM may name the `dsu` that it is for."""
    from forms.results import read_result_sheet

    with reading(home, actor, GM, *FIGHTERS) as game:
        battle = battle_on(game, day, sector)
        side = fighting_side(game, battle, oac_too=True)
        dsu = dsu and pick(dsu, battle.dsus, "DSU in this battle")
        view = History(game).view_on(day, side or (game.base.dsus[dsu].side if dsu else GM))
    sheet = read_result_sheet(form.content, form.name, view, sector)
    figures = figures_of(sheet.losses.by_arm, sheet.losses.named)
    draft = ReturnDraft(sheet.outcome, figures, sheet.enemy_lost, (dsu,) if dsu else sheet.dsus)
    return [*send_return(home, actor, day, sector, draft, files, form), *sheet.unread]


def act_on_return(
    game: OpenCampaign, battle: Battle, forces: Sequence[Force], before: Returns
) -> list[str]:
    """Once the returns of these forces are stored: does what follows, and says what that is."""
    returns, side = returns_of(game, battle), forces[0].side
    if battle.result:
        return _correct(game, battle, battle.result, [returns.sent[f.dsu] for f in forces])
    reader, where = GM if game.actor.role == GM else side, game.setting.board.label[battle.sector]
    if news := [
        line for line in total_checks(game, returns) if line not in total_checks(game, before)
    ]:
        tell_gm(game, "totals that differ", "\n".join((f"At {where}:", *news)))
    checks = total_checks(game, returns, reader)
    if returns.disputed:
        if not before.disputed:
            tell_gm(game, "a disputed result", f"The reports of {where} differ.")
        return ["The reports of the result differ, so the GM will rule on it.", *checks]
    if not returns.missing:
        let_stand(game, returns)
        return ["Both sides agree and every return is in, so the result is entered.", *checks]
    if returns.agreed and game.passed_deadline(battle.sector):
        return let_stand(game, returns)
    for force in returns.missing if returns.agreed != before.agreed else ():
        theirs = battle.outcome_for(force.side, returns.agreed) if returns.agreed else "battle"
        text = f"{where} has been reported as a {theirs} for you. Please make your return too."
        tell_returners(game, battle, [force], "please report your battle", text)
    awaited = listing(who_owes(game, returns, reader))
    return [f"It waits for a return from {awaited}, and stands if the deadline passes.", *checks]


def let_stand(game: OpenCampaign, returns: Returns) -> list[str]:
    """Enters the agreed result, with estimates for any return that is missing. For the GM."""
    battle, result = returns.battle, returns.standing(game.setting)
    why = "Both sides reported it so."
    if result.estimated:
        why = "It stands as reported, as the deadline has passed."
    entered, *_ = record_result(game, battle.sector, result, why=why)
    return [entered, *estimates_in_words(game, battle, result)]


def _correct(game: OpenCampaign, battle: Battle, old: Result, late: Sequence[Return]) -> list[str]:
    """A late return replaces its DSU's losses, and leaves the result as it is."""
    result = old
    for each in late:
        result = restated(battle, result, each.result, [unit.id for unit in each.force.units])
    why = "A return came late, and the losses are as it gives them."
    if battle.settled:
        told = record_correction(game, battle, result, why)
    else:
        told = record_result(game, battle.sector, result, why=why)
    if (reported := late[0].result.outcome) != old.outcome:
        told.append(f"It reports a {reported} for the attacker; the {old} stands until you rule.")
    return told


def _returned_forces(
    game: OpenCampaign, battle: Battle, side: str, draft: ReturnDraft
) -> list[Force]:
    fighting = [force for force in battle.forces if force.units and side in ("", force.side)]
    own = list(own_forces(game, battle)) if side else fighting
    listed = [force for force in own if force.dsu in draft.dsus or (side and not draft.dsus)]
    if not side and len({force.side for force in listed}) != 1:
        fix = f"Name one of {listing((force.dsu for force in fighting), 'or')}"
        raise refuse("It is not clear whose return this is", "K13.8", fix=fix)
    if not listed:
        text = "That lists none of your units" if own else "You have no return to make here"
        owed = listing(f"{returner_of(game, battle, f)} answers for {f.dsu}" for f in fighting)
        raise refuse(text, "K13.8", fix=owed)
    return listed


def _checked(
    game: OpenCampaign, battle: Battle, side: str, forces: Sequence[Force], draft: ReturnDraft
) -> tuple[Result, list[str]]:
    """The result with these forces' losses, and a line for each comrade's that it leaves out."""
    comrades = [f for f in battle.forces_of(side or forces[0].side) if f not in forces]
    theirs = {fold(unit.id): force for force in comrades for unit in force.units}
    own = [figure for figure in draft.figures if fold(figure.unit) not in theirs]
    faults = list(_unsaid(forces, draft))
    if (outcome := outcome_as_spelt(draft.outcome)) not in OUTCOMES:
        text = (
            f"“{shortened(draft.outcome)}” is not a result" if outcome else "The result is missing"
        )
        faults.append(Fault(text, "K7.2", fix=f"Give {listing(OUTCOMES, 'or')}"))
    if not 0 <= (draft.enemy_lost or 0) <= MOST_ENEMY_SPS:
        text = f"The enemy cannot have lost {draft.enemy_lost} SPs"
        faults.append(Fault(text, "K13.8", fix="Give the total on your end screen, or none"))
    try:
        losses = check_losses(game.setting, battle.sector, tuple(forces), own)
    except Refusal as refusal:
        raise Refusal(*faults, *refusal.faults) from None
    result = Result(outcome, losses.by_arm, named_losses=losses.named)
    for force in forces:
        if force.dsu in draft.unharmed and part_of(result, [force]).losses:
            text = f"{force.dsu} is ticked as having lost nothing, but has losses"
            faults.append(Fault(text, "K13.4", fix="Take out the tick or the figures"))
    raise_any(faults)
    passed_over = (theirs.get(fold(f.unit)) for f in draft.figures if f.points or f.left)
    return result, [
        f"The figures for {dsu} were not taken: {name or 'nobody'} makes its return."
        for dsu, name in {f.dsu: returner_of(game, battle, f) for f in passed_over if f}.items()
    ]


def _unsaid(forces: Sequence[Force], draft: ReturnDraft) -> list[Fault]:
    given = {fold(figure.unit) for figure in draft.figures}
    return [
        Fault(
            f"Every loss of {force.dsu} is blank",
            "K13.8",
            fix=f"Fill them in, or tick “{force.dsu} lost nothing”",
        )
        for force in forces
        if draft.has_boxes and force.dsu not in draft.unharmed
        if given.isdisjoint(fold(unit.id) for unit in force.units)
    ]


def _repeats(returns: Returns, force: Force, result: Result, draft: ReturnDraft) -> bool:
    """Whether it only says again what the entered result already has from this DSU."""
    sent, entered = returns.sent.get(force.dsu), returns.battle.result
    if sent is None or sent.doubt or force.dsu in returns.late:
        return False
    own = part_of(result, [force])
    is_taken = entered is None or replace(part_of(entered, [force]), outcome=own.outcome) == own
    return is_taken and (sent.result, sent.enemy_lost) == (own, draft.enemy_lost)


def _receipt(
    game: OpenCampaign, before: Returns, forces: Sequence[Force], result: Result
) -> list[str]:
    side, dsus = forces[0].side, listing(force.dsu for force in forces)
    outcome = f"a {before.battle.outcome_for(side, result.outcome)} for the {game.sides[side]} side"
    losses = "; ".join(losses_in_words(game.setting, forces, result)) or "No losses"
    earlier = {before.sent[f.dsu].revision.sender for f in forces if f.dsu in before.sent}
    whose = f"The return of {dsus}" if game.actor.role == GM else "Your report"
    return [
        f"{whose} is in: {outcome}. {losses}.",
        *(f"It replaces the one that {name} sent before." for name in sorted(earlier)),
    ]


def _lateness(game: OpenCampaign, battle: Battle) -> str:
    if battle.result:
        return "the result has been entered"
    return "the deadline has passed" if game.passed_deadline(battle.sector) else ""
