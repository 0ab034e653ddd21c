"""F4: who sees whom, and the position as one side knows it.

`state.seen` lists the counters that their enemy sees. Every order is judged on `as_seen`, so no
other counter can change an offer or a refusal.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from campaign.kernel.events import GM
from campaign.kernel.words import listing
from scenarios.europa.model.basics import SIDES, Side, enemy
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.titles.full_battle.figures import STRIKE
from scenarios.europa.titles.full_battle.ground import ground_of


def hide(game: Game, audience: str) -> None:
    """Leaves a side its own counters and the faces of those that it sees, and the public none."""
    state, whole = game.state, game.scenario
    seen = set(state.seen) if audience in SIDES else set()
    state.units = {
        name: unit if unit.side == audience or not unit.sps else _face(unit, whole)
        for name, unit in state.units.items()
        if unit.side == audience or name in seen
    }
    state.seen = [name for name, unit in state.units.items() if unit.side != audience]
    state.secrets = {side: own for side, own in state.secrets.items() if side == audience}
    if game.side != audience:
        state.used = {}
    if audience not in SIDES:
        state.rolled = {}
    game.scenario = game.board.table((hide, audience), lambda: _censored(whole, audience))
    game.changed()


def is_whole(game: Game) -> bool:
    """Whether nothing has been hidden from this position."""
    return len(game.state.secrets) == len(SIDES)


def as_seen(game: Game) -> Game:
    """The position as the phasing side knows it."""
    if not is_whole(game):
        return game
    known = Game(game.scenario, game.state.fork(), game.rulebook)
    hide(known, game.side)
    return known


def _face(unit: Unit, scenario: Scenario) -> Unit:
    return Unit(
        unit.id,
        unit.name,
        unit.side,
        unit.nation,
        scenario.companies[unit.id].face,
        unit.hex,
        unit.status,
        disrupted=unit.disrupted,
        equipment=unit.equipment,
        works=unit.works,
    )


def _censored(whole: Scenario, audience: str) -> Scenario:
    own = tuple(unit for unit in whole.units if unit.side == audience)
    censored = replace(
        whole,
        units=own,
        schedule={unit.id: whole.schedule[unit.id] for unit in own},
        companies={unit.id: whole.companies[unit.id] for unit in own},
        secrets={side: kept for side, kept in whole.secrets.items() if side == audience},
    )
    # The map is the same, so the tables that have been built on it serve both.
    vars(censored).update(board=whole.board, turns=whole.turns)
    return censored


def watched(game: Game, side: Side) -> int:
    """The hexes in which a side would notice a counter."""
    spots, found = ground_of(game).spots, 0
    for unit in game.troops(side):
        found |= spots(unit.hex)
    return found


def in_sight(game: Game, side: Side) -> int:
    """The hexes on which a side can call down fire."""
    sight, found = ground_of(game).in_sight, 0
    for unit in game.troops(side):
        found |= sight(unit.hex)
    return found


def look_around(game: Game, side: Side, passed: Iterable[str] = ()) -> None:
    """A side notices what it can from where it stands, and from hexes that it has just passed."""
    ground, mask = ground_of(game), watched(game, side)
    for at in passed:
        mask |= ground.spots(at)
    reveal(game, (u for u in game.troops(enemy(side)) if mask & ground.bit[u.hex]), "sighted")


def lose_sight(game: Game, side: Side) -> None:
    """Of the enemies to whom none of its counters has a line of sight any more."""
    bit, mask, units = ground_of(game).bit, in_sight(game, side), game.state.units
    game.state.seen = [
        name
        for name in game.state.seen
        if units[name].hex and (units[name].side == side or mask & bit[units[name].hex])
    ]


def reveal(game: Game, units: Iterable[Unit], how: str) -> None:
    stacks: dict[str, list[Unit]] = {}
    for unit in units:
        if unit.id not in game.state.seen:
            game.state.seen.append(unit.id)
            stacks.setdefault(unit.hex, []).append(unit)
    for at, stack in stacks.items():
        watcher = enemy(stack[0].side)
        # Whether the enemy has seen a move must not decide whether it can be taken back.
        game.final |= watcher == game.side
        text = f"Enemy {how} in {game.map.label(at)}: {listing(map(described, stack))}"
        game.tell("sighting", "F4", text, at=at, seen_by=(watcher,))


def described(unit: Unit) -> str:
    return f"{unit} ({unit.equipment})"


def tell_side(game: Game, side: Side, kind: str, rule: str, text: str, unit: Unit) -> None:
    game.tell(kind, rule, text, at=unit.hex, unit=unit.id, seen_by=(side, GM))


def fieldworks(game: Game) -> Iterator[tuple[str, str, str]]:
    """The kind, hex and side of each that is known in this position."""
    entries = dict.fromkeys(entry for kept in game.state.secrets.values() for entry in kept)
    for kind, *rest in map(str.split, entries):
        if kind != STRIKE:
            yield kind, rest[0], rest[1]


def find_fieldworks(game: Game, side: Side, passed: Iterable[str]) -> None:
    """Those of the enemy in or beside these hexes."""
    secrets, near = game.state.secrets, 0
    if not (laid := [work for work in fieldworks(game) if work[2] != side]):
        return
    ground = ground_of(game)
    for at in passed:
        near |= ground.within(at, 1)
    for kind, at, owner in laid:
        if near & ground.bit[at] and (entry := f"{kind} {at} {owner}") not in secrets.get(side, ()):
            secrets[side] = (*secrets.get(side, ()), entry)
            game.final |= side == game.side
            text = f"Enemy {kind} found in {game.map.label(at)}"
            game.tell("sighting", "F8", text, at=at, seen_by=(side,))
