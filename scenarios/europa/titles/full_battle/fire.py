"""F6, F7: artillery and air strikes."""

from collections.abc import Iterator, Sequence

from campaign.kernel.dice import Roll
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal, refuse
from campaign.kernel.words import listing
from scenarios.europa.commands import Special
from scenarios.europa.model.basics import SIDES, enemy
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import SpecialOffer
from scenarios.europa.titles.full_battle import fog
from scenarios.europa.titles.full_battle.companies import hurt, named_units
from scenarios.europa.titles.full_battle.figures import (
    PINNING_LOSS,
    SHELL_EFFECT,
    STRIKE,
    STRIKE_LOSS,
    WORTH_A_POINT,
    is_artillery,
    is_tank,
)
from scenarios.europa.titles.full_battle.ground import ground_of

SHELL = "shell"
BOTH = (*SIDES, GM)


def fire_fault(game: Game, gun: Unit, at: str) -> Fault | None:
    """Why a battery of the phasing side cannot fire on a hex that a friend sees."""
    if not is_artillery(gun):
        return Fault(f"{gun} is not artillery", "F6")
    if gun.attacked or gun.moved_by:
        return Fault(f"{gun} has {'fired' if gun.attacked else 'moved'} in this turn", "F6")
    if not gun.rounds:
        return Fault(f"{gun} has no ammunition left", "F6")
    if ground_of(game).distance(gun.hex, at) > (most := game.scenario.companies[gun.id].range):
        return Fault(f"{game.map.label(at)} is beyond the {most} hexes that {gun} reaches", "F6")
    return None


def ready_guns(game: Game, at: str) -> list[Unit]:
    """The phasing side's that could fire on a hex, the strongest first."""
    guns = (u for u in game.troops(game.side) if is_artillery(u) and not fire_fault(game, u, at))
    return sorted(guns, key=lambda gun: -gun.counter.attack)


def defensive_fire(game: Game, at: str, defenders: Sequence[Unit]) -> list[Unit]:
    """A battery for each defending counter, each once in a turn. An attacker's view has none."""
    companies, distance = game.scenario.companies, ground_of(game).distance
    guns = [
        gun
        for gun in game.troops(enemy(game.side))
        if gun.rounds
        and not (gun.disrupted or gun.attacked)
        and 0 < distance(gun.hex, at) <= companies[gun.id].range
    ]
    return sorted(guns, key=lambda gun: -gun.counter.attack)[: len(defenders)]


def open_fire(game: Game, guns: Sequence[Unit]) -> None:
    for gun in guns:
        game.change(gun, attacked=True, rounds=gun.rounds - 1)


def tell_of_guns(
    game: Game, kind: str, guns: Sequence[Unit], text: str, at: str, *rolls: Roll
) -> None:
    """`text` has GUNS where their own side reads their names."""
    own = guns[0].side
    for names, readers in ((listing(map(str, guns)), (own, GM)), ("enemy guns", (enemy(own),))):
        game.tell(kind, "F6", names.join(text.rsplit("GUNS", 1)), *rolls, at=at, seen_by=readers)


def check_target(game: Game, at: str, rule: str) -> None:
    game.check_hex(at)
    if game.holder(at) != enemy(game.side):
        raise refuse(f"You see no enemy in {game.map.label(at)}", rule)


def check_shell(game: Game, order: Special) -> list[str]:
    units = named_units(game, order.units)
    check_target(game, order.hex, "F6")
    if not fog.in_sight(game, game.side) & ground_of(game).bit[order.hex]:
        raise refuse(f"None of your counters has {game.map.label(order.hex)} in sight", "F6")
    faults = {unit.id: fire_fault(game, unit, order.hex) for unit in units}
    if all(faults.values()):
        raise Refusal(*filter(None, faults.values()))
    return [name for name, fault in faults.items() if not fault]


def shell(game: Game, order: Special, names: list[str]) -> None:
    guns, at = game.still_on_map(names), order.hex
    open_fire(game, guns)
    targets, roll = list(game.stack(at)), game.roll(f"shell {at}")
    destroyed = roll.value * _worth_a_pip(game, guns, at)
    companies = game.scenario.companies
    worth = sum(companies[unit.id].worth(unit.sps) for unit in targets if unit.sps)
    share = min(0.5, destroyed / worth) if worth else 0.0
    pinned = 100 * share >= game.terms.figures[PINNING_LOSS]
    # Fire that would take less than half an SP takes none.
    share *= share * sum(companies[u.id].troops(u.sps) for u in targets if u.sps) >= 0.5
    effect = "the target is disrupted" if pinned else "some hits" if share else "no effect"
    text = f"{game.map.label(at)} is shelled by GUNS, a roll of {roll}: {effect}"
    tell_of_guns(game, "bombing", guns, text, at, roll)
    _hit(game, targets, share, "to shells", disrupts=pinned)


def _worth_a_pip(game: Game, guns: Sequence[Unit], at: str) -> float:
    power = sum([gun.counter.attack / (2 if gun.disrupted else 1) for gun in guns])
    return power * game.terms.figures[SHELL_EFFECT] / 1000 / shelter(game, at)


def chance_to_disrupt(game: Game, guns: Sequence[Unit], at: str, condition: float = 1) -> float:
    """By shelling, if the counters there have so much of the strength that they show."""
    figures = game.terms.figures
    shown = sum([max(unit.counter.attack, unit.counter.defence) for unit in game.stack(at)])
    needed = condition * shown * figures[WORTH_A_POINT] * figures[PINNING_LOSS] / 100
    a_pip = _worth_a_pip(game, guns, at)
    return sum([a_pip * face >= needed for face in range(1, 7)]) / 6


def shelter(game: Game, at: str) -> int:
    """What divides the effect of shells on a hex."""
    stack = game.stack(at)
    covered = ground_of(game).shelter[at] > 0 or at in game.state.forts
    return 1 + covered + any(unit.works for unit in stack) + any(map(is_tank, stack))


def strikes_left(game: Game) -> list[int]:
    """For each of the phasing side's, the lowest die that hits."""
    entries = map(str.split, game.state.secrets.get(game.side, ()))
    return [int(words[1]) for words in entries if words[0] == STRIKE]


def check_strike(game: Game, order: Special) -> int:
    if not (left := strikes_left(game)):
        raise refuse("This side has no air strike left", "F7")
    check_target(game, order.hex, "F7")
    return left[0]


def strike(game: Game, order: Special, need: int) -> None:
    kept = list(game.state.secrets[game.side])
    kept.remove(f"{STRIKE} {need}")
    game.state.secrets[game.side] = tuple(kept)
    targets, roll = list(game.stack(order.hex)), game.roll(f"strike {order.hex}")
    hit = roll.value >= need
    effect = f"it disrupts {listing(map(str, targets))}" if hit else "it misses"
    text = f"Air strike on {game.map.label(order.hex)}, a roll of {roll} for {need} or more"
    game.tell("bombing", "F7", f"{text}: {effect}", roll, at=order.hex, seen_by=BOTH)
    if hit:
        _hit(game, targets, game.terms.figures[STRIKE_LOSS] / 100, "to aircraft", disrupts=True)


def _hit(game: Game, units: Sequence[Unit], share: float, why: str, *, disrupts: bool) -> None:
    for unit in units if disrupts else ():
        game.change(unit, disrupted=True)
    hurt(game, units, share, why)


def _targets(game: Game) -> Iterator[tuple[str, str]]:
    for at in sorted({unit.hex for unit in game.troops(enemy(game.side))}):
        yield at, f"{game.map.label(at)}: {listing(map(fog.described, game.stack(at)))}"


def shell_offers(game: Game, unit_id: str) -> Iterator[SpecialOffer]:
    if unit_id and is_artillery(game.state.units[unit_id]):
        for at, label in _targets(game):
            yield SpecialOffer("Shell", label, Special(SHELL, (unit_id,), at))


def strike_offers(game: Game, unit_id: str) -> Iterator[SpecialOffer]:
    if not unit_id and (left := strikes_left(game)):
        title = f"Air strike, hitting on {left[0]} or more ({len(left)} left)"
        for at, label in _targets(game):
            yield SpecialOffer(title, label, Special(STRIKE, hex=at))
