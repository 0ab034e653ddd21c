"""Battles to try the conversion on: from real campaigns, by odds, and with one thing changed."""

from bisect import bisect
from functools import partial
from statistics import fmean

from msgspec.structs import replace

from campaign.battle import DAY, VICTORIES
from campaign.platoons import platoons_of
from campaign.units import Strength, after_fatigue
from scenarios.sector_battle import factors_of
from tools.quick_model.samples import samples

# Each level, with the odds at which the next begins.
LEVELS = {
    "1:2 or less": 0.6,
    "2:3": 0.85,
    "1:1": 1.2,
    "3:2": 1.75,
    "2:1": 2.5,
    "3:1": 4,
    "5:1": 1e9,
}


def at_each_level(seed, wanted):
    found = {level: [] for level in LEVELS}
    for sample in samples(seed):
        factors = factors_of(sample.battle, sample.setting)
        level = list(LEVELS)[bisect(list(LEVELS.values()), factors.attack / factors.defence)]
        if len(found[level]) < wanted:
            found[level].append(sample)
        if all(len(battles) == wanted for battles in found.values()):
            break
    return found


def wins(results):
    return 100 * fmean(result.outcome in VICTORIES for result in results)


def share_lost(battles, results, role):
    def one(battle, result):
        units = [u for force in battle.forces_of(getattr(battle, role)) for u in force.units]
        lost = sum(result.losses.get(unit.id, Strength()).combat for unit in units)
        return lost / sum(unit.strength.combat for unit in units)

    return 100 * fmean(one(s.battle, result) for s, result in zip(battles, results, strict=True))


def with_fighters(role, change, sample):
    """`change` gives a regiment's new fields."""
    side = getattr(sample.battle, role)
    forces = tuple(
        replace(force, fighters=tuple(replace(f, **change(f)) for f in force.fighters))
        if force.side == side
        else force
        for force in sample.battle.forces
    )
    return sample._replace(battle=replace(sample.battle, forces=forces))


def stronger(times, sample):
    return with_fighters("attacker", lambda f: {"strength": f.strength.share(times)}, sample)


def tired(fatigue, sample):
    rested = {rsu.id: rsu.base_morale for _, rsu in sample.state.rsus()}

    def change(fighter):
        morale = after_fatigue(rested[fighter.id], fatigue, sample.setting.rules)
        return {"fatigue": fatigue, "morale": morale}

    return with_fighters("attacker", change, sample)


def dug_in(days, sample):
    return with_fighters("defender", lambda _: {"dug_in": days}, sample)


def with_air(role, number, sample):
    battle = sample.battle
    strikes = battle.strikes | {getattr(battle, role): ("ground attack",) * number}
    return sample._replace(battle=replace(battle, time=DAY, strikes=strikes))


def supplied(is_supplied, sample):
    battle = sample.battle
    forces = tuple(
        replace(force, supplied=is_supplied) if force.side == battle.attacker else force
        for force in battle.forces
    )
    return sample._replace(battle=replace(battle, forces=forces))


def tanks_of(sample):
    """The kinds that the attacker has in its platoons, and the defender has not."""
    attacker, defender = (
        {
            platoon.equipment
            for force in sample.battle.forces_of(side)
            for unit in force.units
            for platoon in platoons_of(sample.setting, unit)
            if platoon.arm == "armour" and platoon.sp
        }
        for side in (sample.battle.attacker, sample.battle.defender)
    )
    return attacker - defender


def with_tanks_worth(times, sample):
    kinds = sample.setting.equipment
    changed = {
        name: replace(kinds[name], worth=kinds[name].worth * times) for name in tanks_of(sample)
    }
    return sample._replace(setting=replace(sample.setting, equipment=kinds | changed))


# Each is the worse case for the attacker, then the better.
SHIFTS = {
    "a quarter more strength": (partial(stronger, 1), partial(stronger, 1.25)),
    "rest, against 4 FAPO": (partial(tired, 4), partial(tired, 1)),
    "no trenches before them": (partial(dug_in, 3), partial(dug_in, 0)),
    "3 air strikes": (partial(with_air, "attacker", 0), partial(with_air, "attacker", 3)),
    "3 fewer enemy strikes": (partial(with_air, "defender", 3), partial(with_air, "defender", 0)),
}
