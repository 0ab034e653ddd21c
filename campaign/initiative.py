"""Who moves first (K6.3, K6.4, K2.2)."""

from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.refusal import refuse
from campaign.thrusts import Thrust
from campaign.umpire import Umpire
from campaign.units import MOB, Dsu

# Real dice never tie this long; only fixed ones in a case file do.
_MOST_TIES = 200


def order_of_moves(umpire: Umpire, thrusts: list[Thrust]) -> list[Thrust]:
    special = umpire.rules.special(umpire.state.day)
    colliding = [thrust for thrust in thrusts if thrust.rivals]
    if special.initiative:
        _explain_fixed(umpire, colliding, special.initiative)
        return sorted(thrusts, key=lambda thrust: thrust.side != special.initiative)
    for thrust in colliding:
        thrust.modifiers = _modifiers(umpire, thrust, special.modifiers.get(thrust.side, 0))
    rolling = colliding
    while rolling:
        for thrust in rolling:
            _roll(umpire, thrust)
        rolling = [
            thrust
            for thrust in rolling
            if any(rival.totals == thrust.totals for rival in thrust.rivals)
        ]
    for thrust in colliding:
        umpire.state.initiative[f"{thrust.side} {thrust.target}"] = thrust.totals
        _explain(umpire, thrust)
    return sorted(thrusts, key=lambda thrust: thrust.totals, reverse=True)


def _roll(umpire: Umpire, thrust: Thrust) -> None:
    label = f"initiative {thrust.side} {thrust.target}"
    if len(thrust.rolls) >= _MOST_TIES:
        text = f"With these dice the tie at “{label}” can never break"
        raise refuse(text, "K6.4", fix="Give that label a roll of its own")
    roll = umpire.roll(label, PUBLIC, umpire.rules.initiative.die)
    thrust.rolls.append(roll)
    thrust.totals.append(roll.value + _sum(thrust.modifiers))


def _modifiers(umpire: Umpire, thrust: Thrust, special: int) -> list[tuple[int, str]]:
    modifiers = min((_dsu_modifiers(umpire, dsu) for dsu in thrust.dsus), key=_sum)
    if len(thrust.dsus) > 1:
        modifiers.append((umpire.rules.initiative.two_dsus, "more than one DSU"))
    modifiers.append((special, f"day {umpire.state.day}"))
    return [modifier for modifier in modifiers if modifier[0]]


def _dsu_modifiers(umpire: Umpire, dsu: Dsu) -> list[tuple[int, str]]:
    table = umpire.rules.initiative
    live = dsu.live
    movers = [rsu for rsu in live if rsu.order == MOB]
    modifiers = []
    if not any(rsu.motorized for rsu in movers):
        modifiers.append((table.on_foot, "moving on foot"))
    if len(movers) > 1:
        modifiers.append((table.several_mob, f"{len(movers)} regiments on MOB"))
    if any(rsu.shattered for rsu in live):
        modifiers.append((table.shattered, "a shattered regiment"))
    if not dsu.supplied:
        modifiers.append((table.out_of_supply, "being out of supply"))
    return modifiers


def _sum(modifiers: list[tuple[int, str]]) -> int:
    return sum(value for value, _ in modifiers)


def _explain(umpire: Umpire, thrust: Thrust) -> None:
    """The side hears the enemy's die, but neither its name nor its modifiers (K10.3)."""
    label = umpire.board.label
    for rival in thrust.rivals:
        first = thrust.totals > rival.totals
        # Rolls that the rival made only to break a tie with someone else are not shown.
        decided = next(
            count
            for count, (own, other) in enumerate(zip(thrust.totals, rival.totals, strict=False), 1)
            if own != other
        )
        seen = rival.rolls[:decided]
        text = (
            f"{thrust.names}, making for {label[thrust.target]}, moved "
            f"{'before' if first else 'after'} an enemy thrust at {label[rival.target]}: "
            f"{_working(thrust)}; the enemy rolled {' then '.join(map(str, seen))}"
        )
        rolls = (*thrust.rolls, *seen)
        lead = thrust.dsus[0].id
        umpire.tell((thrust.side,), "initiative", "K6.3", text, rolls, thrust.target, lead)
        if first:
            text = (
                f"{thrust.names} (to {label[thrust.target]}) moved first: {_working(thrust)}. "
                f"{rival.names} (to {label[rival.target]}) {_working(rival)}"
            )
            rolls = (*thrust.rolls, *rival.rolls)
            umpire.tell((GM,), "initiative", "K6.3", text, rolls, thrust.target, lead)


def _working(thrust: Thrust) -> str:
    text = f"rolled {' then '.join(map(str, thrust.rolls))}"
    if thrust.modifiers:
        text += "".join(f", {value:+} for {why}" for value, why in thrust.modifiers)
        text += f", making {' then '.join(map(str, thrust.totals))}"
    return text


def _explain_fixed(umpire: Umpire, colliding: list[Thrust], leader: str) -> None:
    for thrust in colliding:
        text = (
            f"{thrust.names} moved {'first' if thrust.side == leader else 'second'}: the "
            f"{umpire.setting.sides[leader].name} side has the initiative today, with no roll"
        )
        umpire.report(thrust.dsus[0], "initiative", "K2.2", text)
