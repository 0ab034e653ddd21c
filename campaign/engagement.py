"""Setting a battle up: who fights (K7.1), in what conditions (K4.2, K4.3), under what air."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from campaign.battle import DAY, Battle, Borrowed, Fighter, Force
from campaign.establishments import PlatoonSps
from campaign.kernel.dice import Roll
from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.words import listing
from campaign.platoons import after_loans
from campaign.tables import Conditions
from campaign.transport import borrowed_by, lent_by
from campaign.umpire import Umpire
from campaign.units import MOB, REAR, RES, Dsu, Rsu


def open_battle(
    umpire: Umpire, sector: str, time: str, dsus: Sequence[Dsu], origins: Mapping[str, str]
) -> None:
    """`dsus` are both sides', as listed; `origins` says where each attacker came from."""
    setting, state = umpire.setting, umpire.state
    defender = state.owners[sector]
    attacker = setting.enemy(defender)
    conditions, rolls = _conditions(umpire, sector)
    visibility = conditions.visibility if time == DAY else conditions.night_visibility
    text = (
        f"The {setting.sides[attacker].name} side attacks {umpire.board.label[sector]} by {time}: "
        f"{f'rolled {rolls[0]} for' if rolls else 'with no roll,'} {conditions.name}, "
        f"visibility {visibility}"
    )
    umpire.announce("battle", "K4.2" if rolls else "K2.2", text, rolls, sector)
    state.battles[sector] = Battle(
        state.day,
        sector,
        time,
        attacker,
        defender,
        conditions.name,
        conditions.ground,
        visibility,
        muster_forces(umpire, sector, dsus, origins),
        {
            side: _strikes(umpire, sector, side, dsus) if time == DAY else ()
            for side in setting.sides
        },
    )


def muster_forces(
    umpire: Umpire, sector: str, dsus: Sequence[Dsu], origins: Mapping[str, str]
) -> tuple[Force, ...]:
    only_reserves = all(
        rsu.order == RES for dsu in dsus if dsu.id not in origins for rsu in dsu.live
    )
    forces = []
    for dsu in dsus:
        live, origin = dsu.live, origins.get(dsu.id, "")
        if origin:
            postures = {rsu.id: "" for rsu in live if rsu.order == MOB}
        elif only_reserves:
            postures = {rsu.id: REAR for rsu in live[:-1] or live}
        else:
            postures = {rsu.id: rsu.posture or REAR for rsu in live if rsu.order != RES}
        platoons, loans = after_loans(umpire.setting, dsu)
        forces.append(
            Force(
                dsu.id,
                dsu.name,
                dsu.side,
                fighters=tuple(
                    _fighter(
                        umpire,
                        dsu,
                        rsu,
                        postures[rsu.id],
                        platoons.get(rsu.id),
                        loans.get(rsu.id, ()),
                    )
                    for rsu in live
                    if rsu.id in postures
                ),
                attachments=tuple(
                    Fighter(unit.id, unit.name, unit.now, platoons=unit.platoons)
                    for unit in umpire.state.attachments.values()
                    if unit.dsu == dsu.id and not unit.destroyed
                ),
                off_map=tuple(rsu.id for rsu in live if rsu.id not in postures),
                supplied=dsu.supplied,
                came_from=origin,
                edge=umpire.board.edge(sector, origin) if origin else "",
                notes=dsu.orders.remarks if dsu.orders else "",
            )
        )
    return tuple(forces)


def _fighter(
    umpire: Umpire,
    dsu: Dsu,
    rsu: Rsu,
    posture: str,
    platoons: PlatoonSps | None,
    loans: tuple[Borrowed, ...],
) -> Fighter:
    lent, borrowed = (lent_by(dsu, rsu), borrowed_by(dsu, rsu)) if dsu.loans else (0, 0)
    return Fighter(
        rsu.id,
        rsu.name,
        replace(rsu.now, transport=rsu.now.transport - lent + borrowed),
        rsu.type,
        rsu.morale(umpire.rules),
        rsu.remo(umpire.rules),
        rsu.fatigue,
        rsu.shattered,
        rsu.motorized,
        posture,
        # Positions do not travel: they count only in the sector where they were dug.
        rsu.dug_in if dsu.sector == dsu.began else 0,
        lent,
        borrowed,
        rider=dsu.orders is not None and rsu.id in dsu.orders.riders,
        platoons=platoons,
        loans=loans,
    )


def _conditions(umpire: Umpire, sector: str) -> tuple[Conditions, tuple[Roll, ...]]:
    table = umpire.rules.forecast(umpire.state.forecast).conditions
    fixed = umpire.rules.special(umpire.state.day).conditions
    for conditions in table:
        if conditions.name == fixed:
            return conditions, ()
    conditions, roll = umpire.roll_on(table, f"conditions {sector}", PUBLIC)
    return conditions, (roll,)


def _strikes(umpire: Umpire, sector: str, side: str, dsus: Sequence[Dsu]) -> tuple[str, ...]:
    """K4.5, K4.6."""
    drawn = [
        umpire.roll_on(umpire.rules.aircraft, f"aircraft {side} {sector}", side)
        for _ in range(sum(dsu.strikes for dsu in dsus if dsu.side == side))
    ]
    types = tuple(aircraft.name for aircraft, _ in drawn)
    if drawn:
        rolls = tuple(roll for _, roll in drawn)
        mix = listing(f"{count} {name}" for name, count in Counter(types).items())
        text = (
            f"{umpire.setting.sides[side].name} air strikes over {umpire.board.label[sector]}: "
            f"{mix}; rolled {', '.join(map(str, rolls))}"
        )
        umpire.tell((side, GM), "air strike", "K4.6", text, rolls, sector)
    return types
