"""Settling a round of battles once all have their results (K7.3)."""

from collections.abc import Mapping

from msgspec.structs import replace

from campaign.battle import DRAW, MAJOR_LOSS, MAJOR_VICTORY, VICTORIES, Battle, Fighter, Result
from campaign.fog import forget_lost_contacts
from campaign.kernel.events import GM
from campaign.kernel.words import listing
from campaign.losses import shares_of
from campaign.platoons import after_losses, wipe_out
from campaign.retreats import Retreats, check_morale
from campaign.transport import end_loans, lose_transport, reduce_loan
from campaign.umpire import Umpire
from campaign.units import Attachment, Dsu, Rsu, Strength


def settle_battles(umpire: Umpire) -> None:
    """A battle without a result is a draw that nobody played out."""
    state = umpire.state
    umpire.stage = state.phase
    fought = []
    for battle in state.open_battles():
        result = battle.result or Result(DRAW, played=False)
        settled = state.battles[battle.sector] = replace(battle, result=result, settled=True)
        fought.append((settled, result))
    for battle, result in fought:
        _announce(umpire, battle, result)
        _take_losses(umpire, battle, result)
    for battle, result in fought:
        if result.outcome != DRAW:
            _shake_losers(umpire, battle, result)
    leaving = [move for battle, result in fought for move in _decide(umpire, battle, result)]
    waiting = {dsu.id for dsu, _ in leaving}
    stacks = {
        sector: [dsu for dsu in stack if dsu.id not in waiting]
        for sector, stack in state.stacks().items()
    }
    retreats = Retreats(umpire, stacks)
    for dsu, came_from in leaving:
        retreats.make(dsu, came_from)
    met = (force.dsu for battle, _ in fought for force in battle.forces)
    state.recognised = tuple(dict.fromkeys((*state.recognised, *met)))
    forget_lost_contacts(umpire.setting, state)


def _announce(umpire: Umpire, battle: Battle, result: Result) -> None:
    sides, where = umpire.setting.sides, umpire.board.label[battle.sector]
    text = f"The {sides[battle.attacker].name} attack on {where} ended in a {result}"
    umpire.announce("result", "K7.2", text, place=battle.sector)
    if result.losses or result.estimated:
        for side in (battle.attacker, battle.defender):
            total, name = sum(battle.losses_of(side).values(), Strength()), sides[side].name
            text, rule, readers = f"At {where} the {name} side lost {total}", "K7.2", (*sides, GM)
            if battle.is_estimated(side):
                bare = f"At {where} the {name} side's losses were estimated"
                enemy = umpire.setting.enemy(side)
                umpire.tell((enemy,), "total losses", "K13.10", bare, place=battle.sector)
                silent = (f.dsu for f in battle.forces_of(side) if f.dsu in result.estimated)
                text += f", estimated for {listing(silent)} for want of a return"
                rule, readers = "K13.10", (side, GM)
            umpire.tell(readers, "total losses", rule, text, place=battle.sector)


def _take_losses(umpire: Umpire, battle: Battle, result: Result) -> None:
    for force in battle.forces:
        dsu = umpire.state.dsus[force.dsu]
        rsus = {rsu.id: rsu for rsu in dsu.rsus}
        for fighter in force.fighters:
            rsu = rsus[fighter.id]
            rsu.fought = True
            if lost := result.losses.get(rsu.id):
                if fighter.platoons or fighter.loans:
                    _take_from_platoons(umpire, dsu, rsus, fighter, result)
                else:
                    rsu.now -= replace(lost, transport=0)
                    lose_transport(dsu, rsu, lost.transport)
                umpire.report(dsu, "losses", "K7.2", f"{rsu.id} lost {lost}")
        for fighter in force.attachments:
            if lost := result.losses.get(fighter.id):
                unit = umpire.state.attachments[fighter.id]
                _take_from_platoons(umpire, dsu, {unit.id: unit}, fighter, result)
                fate = " and was destroyed" if unit.destroyed else ""
                umpire.report(dsu, "losses", "K4.7", f"{unit.id} lost {lost}{fate}")
                if unit.destroyed:
                    wipe_out(unit)
                    unit.dsu = ""
        for rsu in dsu.live:
            if not rsu.now.combat:
                _destroy(umpire, dsu, rsu)
        if not dsu.live:
            umpire.eliminate(dsu, "K1.4", "it has no regiment left")


def _take_from_platoons(
    umpire: Umpire,
    dsu: Dsu,
    units: Mapping[str, Rsu | Attachment],
    fighter: Fighter,
    result: Result,
) -> None:
    lost, named = result.losses[fighter.id], result.named_losses.get(fighter.id)
    for share in shares_of(umpire.setting, fighter, lost, named):
        owner = units[share.owner]
        owner.now -= share.lost
        if owner.platoons:
            owner.platoons = after_losses(owner.platoons, share.platoons)
        if share.owner != fighter.id:
            reduce_loan(dsu, share.owner, fighter.id, share.lost.transport)


def _destroy(umpire: Umpire, dsu: Dsu, rsu: Rsu) -> None:
    wipe_out(rsu)
    rsu.destroyed = True
    end_loans(dsu, rsu)
    umpire.report(dsu, "destroyed", "K1.4", f"{rsu.id} was destroyed")


def _shake_losers(umpire: Umpire, battle: Battle, result: Result) -> None:
    loser = battle.defender if result.outcome in VICTORIES else battle.attacker
    major = result.outcome in (MAJOR_VICTORY, MAJOR_LOSS)
    penalty = umpire.rules.morale.major_result if major else 0
    for force in battle.forces_of(loser):
        dsu = umpire.state.dsus[force.dsu]
        fighting = {fighter.id for fighter in force.fighters}
        for rsu in dsu.live:
            if rsu.id in fighting and not rsu.shattered:
                occasion = f"after the defeat at {battle.sector}"
                check_morale(umpire, dsu, rsu, "K7.3", occasion, penalty)


def _decide(umpire: Umpire, battle: Battle, result: Result) -> list[tuple[Dsu, str]]:
    """Gives the sector to the victor, and returns who must retreat and where each came from."""
    dsus = umpire.state.dsus
    won = result.outcome in VICTORIES
    if won:
        umpire.capture(battle.sector, battle.attacker, "K7.3")
        for force in battle.forces_of(battle.attacker):
            dsus[force.dsu].salvages = any(fighter.strength.armour for fighter in force.fighters)
    beaten = battle.forces_of(battle.defender if won else battle.attacker)
    return [(dsus[force.dsu], force.came_from) for force in beaten if dsus[force.dsu].on_map]
