"""The fog of war (K10): the one place where the state is turned into a view."""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from campaign.battle import Battle
from campaign.definition import Setting
from campaign.kernel.events import GM, Event
from campaign.phases import OVER
from campaign.state import State
from campaign.units import Dsu, Strength
from campaign.view import BattleView, Contact, Player, View


def view_for(
    audience: str,
    setting: Setting,
    state: State,
    events: Iterable[Event] = (),
    seats: Mapping[str, Player] | None = None,
    *,
    people: Mapping[str, Player] | None = None,
    lifted: bool = False,
) -> View:
    """What `gm`, `public` or a side knows.

    `people` says how to reach stand-ins. `lifted` opens an earlier moment of a campaign that has
    since ended (K10.4).
    """
    seats = seats or {}
    if lifted:
        audience = GM
    sees_all = audience == GM or state.phase == OVER
    sides = tuple(side for side in setting.sides if sees_all or side == audience)
    dsus = {key: dsu for key, dsu in state.dsus.items() if dsu.side in sides}
    attachments = {key: unit for key, unit in state.attachments.items() if unit.side in sides}
    reader = GM if sees_all else audience
    return View(
        audience=audience,
        setting=setting if sees_all else _own_setting(setting, state, sides),
        day=state.day,
        phase=state.phase,
        forecast=state.forecast,
        owners=state.owners,
        dsus=dsus,
        attachments=attachments,
        air={side: strikes for side, strikes in state.air.items() if side in sides},
        contacts=_contacts(setting, state, audience) if len(sides) == 1 else {},
        battles={
            sector: _battle_view(battle, sides, seats, people or {})
            for sector, battle in state.battles.items()
        },
        initiative={
            thrust: totals
            for thrust, totals in state.initiative.items()
            if thrust.rpartition(" ")[0] in sides
        },
        refused=tuple(key for key in (*dsus, *sides) if key in state.refused),
        seats={key: seats[key] for key in (*sides, *dsus) if key in seats},
        events=tuple(event for event in events if event.shown_to(reader)),
        ending=state.ending,
    )


def enemies_in_sight(setting: Setting, state: State, side: str) -> list[Dsu]:
    """Enemy DSUs in or next to a sector where the side has a DSU (K10.2)."""
    on_map = state.on_map()
    held = [dsu.sector for dsu in on_map if dsu.side == side]
    watched = set(held).union(*map(setting.board.neighbours.__getitem__, held))
    return [dsu for dsu in on_map if dsu.side != side and dsu.sector in watched]


def forget_lost_contacts(setting: Setting, state: State) -> None:
    """A name is known only while its DSU stays in sight."""
    if state.recognised:
        seen = {dsu.id for side in setting.sides for dsu in enemies_in_sight(setting, state, side)}
        state.recognised = tuple(dsu for dsu in state.recognised if dsu in seen)


def _own_setting(setting: Setting, state: State, sides: Collection[str]) -> Setting:
    """A side knows its own platoons, and none of the enemy's (K13.7)."""
    if not setting.establishments:
        return setting
    held = [rsu.platoons for dsu, rsu in state.rsus() if dsu.side in sides]
    held += [unit.platoons for unit in state.attachments.values() if unit.side in sides]
    # A unit that was revised after its battle fought it with the platoons that it had before.
    forces = (f for battle in state.battles.values() for f in battle.forces if f.side in sides)
    for fighter in (unit for force in forces for unit in force.units):
        held += [fighter.platoons, *(loan.platoons for loan in fighter.loans)]
    own = {s.establishment: setting.establishments[s.establishment] for s in held if s}
    return replace(setting, establishments=own)


def _contacts(setting: Setting, state: State, side: str) -> dict[str, Contact]:
    stacks: dict[str, list[str]] = {}
    for dsu in enemies_in_sight(setting, state, side):
        stacks.setdefault(dsu.sector, []).append(dsu.id)
    enemy = setting.enemy(side)
    # Sorted, because the order of the enemy's list would tell which DSU stands where.
    return {
        sector: Contact(
            enemy,
            len(stacks[sector]),
            tuple(dsu for dsu in stacks[sector] if dsu in state.recognised),
        )
        for sector in sorted(stacks, key=setting.board.rank.__getitem__)
    }


def _battle_view(
    battle: Battle,
    sides: Collection[str],
    seats: Mapping[str, Player],
    people: Mapping[str, Player],
) -> BattleView:
    both = (battle.attacker, battle.defender) if sides else ()
    forces = tuple(force for force in battle.forces if force.side in sides)
    own = {force.dsu for force in forces}
    result = battle.result if battle.settled or len(sides) == 2 else None
    named = result.named_losses if result else {}
    return BattleView(
        day=battle.day,
        sector=battle.sector,
        time=battle.time,
        attacker=battle.attacker,
        defender=battle.defender,
        conditions=battle.conditions,
        ground=battle.ground,
        visibility=battle.visibility,
        settled=battle.settled,
        forces=forces,
        strikes={side: battle.strikes[side] for side in sides},
        edges=tuple(sorted({force.edge for force in battle.forces if force.edge and sides})),
        players={side: _players(battle, side, seats, people) for side in both},
        stand_ins={dsu: name for dsu, name in battle.stand_ins.items() if dsu in own},
        outcome=result.outcome if result else "",
        played=result.played if result else True,
        forfeit=result.forfeit if result else "",
        losses={
            unit: lost for side in sides if result for unit, lost in battle.losses_of(side).items()
        },
        total_losses={
            side: sum(battle.losses_of(side).values(), Strength())
            for side in both
            if result and (side in sides or not battle.is_estimated(side))
        },
        estimated=(*filter(battle.is_estimated, both), *filter(own.__contains__, result.estimated))
        if result
        else (),
        named_losses={u.id: named[u.id] for force in forces for u in force.units if u.id in named},
    )


def _players(
    battle: Battle, side: str, seats: Mapping[str, Player], people: Mapping[str, Player]
) -> tuple[Player, ...]:
    """Everyone who commands in the battle, fighting or not: who fights would betray orders."""
    players = set()
    for force in battle.forces_of(side):
        if stand_in := battle.stand_ins.get(force.dsu):
            players.add(people.get(stand_in) or Player(stand_in))
        elif force.dsu in seats:
            players.add(seats[force.dsu])
    return tuple(sorted(players, key=lambda player: player.name))
