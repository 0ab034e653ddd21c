"""Judging a battle's result as it is entered (K7.2, K12.2)."""

from collections.abc import Mapping

from msgspec.structs import replace

from campaign.battle import MINOR_LOSS, MINOR_VICTORY, OUTCOMES, Battle, Force, Result
from campaign.kernel.refusal import Fault, raise_any
from campaign.kernel.words import fold, listing, suggestion
from campaign.units import ARMS, Strength


def loss_faults(
    sector: str, forces: tuple[Force, ...], losses: Mapping[str, Strength]
) -> list[Fault]:
    """What is wrong with these losses. A side passes its own forces, so it learns no more."""
    units = {fold(unit.id): unit for force in forces for unit in force.units}
    resting = {fold(rsu) for force in forces for rsu in force.off_map}
    ids = [unit.id for unit in units.values()]
    faults = []
    seen = set()
    for name, lost in losses.items():
        unit = units.get(fold(name))
        if unit is None:
            if fold(name) in resting:
                text = f"{name} did not fight at {sector}, so it can have no losses"
                fix = f"Those that fought are {listing(ids)}" if ids else ""
            else:
                text, fix = f"{name} is not in the battle at {sector}", suggestion(name, ids, 20)
            faults.append(Fault(text, "K7.2", fix=fix))
            continue
        if unit.id in seen:
            faults.append(
                Fault(f"{unit.id}'s losses are given twice", "K7.2", fix="Give one total")
            )
        seen.add(unit.id)
        for arm in ARMS:
            has = unit.strength.of(arm)
            if not 0 <= lost.of(arm) <= has:
                text = f"{unit.id} has {has} {arm} in this battle, and cannot lose {lost.of(arm)}"
                faults.append(Fault(text, "K7.2", fix=f"Give a number from 0 to {has}"))
    return faults


def tidy_losses(forces: tuple[Force, ...], losses: Mapping[str, Strength]) -> dict[str, Strength]:
    """Legal losses under their units' own ids, as listed, without the empty ones."""
    typed = {fold(name): lost for name, lost in losses.items() if lost}
    units = (unit.id for force in forces for unit in force.units) if typed else ()
    return {unit: typed[fold(unit)] for unit in units if fold(unit) in typed}


def outcome_as_spelt(typed: str) -> str:
    """`Minor_Defeat` as `minor loss`. It may still be none of the five."""
    return fold(typed.replace("_", " ").replace("-", " ")).replace("defeat", "loss")


def check_result(battle: Battle, result: Result) -> Result:
    """The result in its proper spelling, or a refusal. A forfeit needs no outcome."""
    faults = loss_faults(battle.sector, battle.forces, result.losses) if result.losses else []
    outcome = outcome_as_spelt(result.outcome)
    if result.forfeit:
        due = MINOR_LOSS if result.forfeit == battle.attacker else MINOR_VICTORY
        if outcome and outcome != due:
            text = f"A forfeit by {result.forfeit} is a {due} for the attacker, not a {outcome}"
            faults.append(Fault(text, "K12.2", fix="Leave the result out, or the forfeit"))
        outcome = due
    elif outcome not in OUTCOMES:
        text = f"“{result.outcome}” is not a result" if outcome else "The result is missing"
        fix = f"Give it from the attacker's side: {listing(OUTCOMES, 'or')}"
        faults.append(Fault(text, "K7.2", fix=fix))
    raise_any(faults)
    return replace(
        result,
        outcome=outcome,
        losses=tidy_losses(battle.forces, result.losses),
        played=result.played and not result.forfeit,
    )


def players_in(battle: Battle, seats: Mapping[str, str]) -> dict[str, str]:
    """Who plays each DSU that has an RSU fighting: its stand-in, or else its commander."""
    return {
        force.dsu: player
        for force in battle.forces
        if force.fighters and (player := battle.stand_ins.get(force.dsu) or seats.get(force.dsu))
    }
