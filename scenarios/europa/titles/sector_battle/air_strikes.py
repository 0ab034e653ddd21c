"""B7: a campaign's air strikes, called down one at a time.

Those that a side has left are its secret: for each, the lowest die that hits.
"""

from collections.abc import Iterator

from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing
from scenarios.europa.commands import Special
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.combat import check_enemy_in
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import SpecialOffer, SpecialOrder
from scenarios.europa.titles.sector_battle.figures import ENGAGED

VERB = "strike"


def strikes_left(game: Game) -> tuple[str, ...]:
    return game.state.secrets.get(game.side, ())


def _check(game: Game, order: Special) -> list[Unit]:
    if not strikes_left(game):
        raise refuse("This side has no air strike left", "B7")
    check_enemy_in(game, order.hex, "B7")
    sound = [unit for unit in game.stack(order.hex) if not unit.disrupted]
    if not sound:
        raise refuse(f"All in {game.map.label(order.hex)} are already disrupted", "B7")
    return sound


def _carry_out(game: Game, order: Special, targets: list[Unit]) -> None:
    need, *rest = strikes_left(game)
    game.state.secrets[game.side] = tuple(rest)
    game.use(VERB, 1)
    roll = game.roll(f"strike {order.hex}")
    hit = roll.value >= int(need)
    effect = f"it disrupts {listing(map(str, targets))}" if hit else "it misses"
    text = f"Air strike on {game.map.label(order.hex)}, a roll of {roll} for {need} or more"
    game.tell("bombing", "B7", f"{text}: {effect}", roll, at=order.hex)
    for target in targets if hit else ():
        game.change(target, disrupted=True)
        game.note(ENGAGED, target.id)


def _offers(game: Game, unit_id: str) -> Iterator[SpecialOffer]:
    if not unit_id and (left := strikes_left(game)):
        title = f"Air strike, hitting on {left[0]} or more ({len(left)} left)"
        for at in sorted({unit.hex for unit in game.troops(enemy(game.side))}):
            names = listing(map(str, game.stack(at)))
            yield SpecialOffer(title, f"{game.map.label(at)}: {names}", Special(VERB, hex=at))


STRIKE = SpecialOrder(f"{VERB} HEX", ("combat",), _check, _carry_out, _offers)
