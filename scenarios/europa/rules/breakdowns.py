"""E15: breaking a division down, and assembling it again."""

from collections.abc import Sequence

from campaign.kernel.events import PUBLIC
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing
from scenarios.europa.commands import Assemble, BreakDown
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import take_off
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import box_witnesses


@rule
def check_break_down(game: Game, order: BreakDown) -> Unit:
    (division,) = game.own_troops([order.unit])
    if division.aboard:
        raise refuse(f"{division} cannot break down aboard a ship", "E15", fix="Unload it first")
    parts = [game.state.units[name] for name in division.parts]
    if not parts or division.full_strength or any(part.status != "dormant" for part in parts):
        raise refuse(f"{division} has no parts to break down into", "E15")
    check_unmoved([division])
    return division


def break_down(game: Game, order: BreakDown, division: Unit) -> None:
    parts = [game.state.units[name] for name in division.parts]
    exchange(game, [division], parts)
    text = f"{division} breaks down into {listing(map(str, parts))}"
    _tell(game, division, division.hex, text)


@rule
def check_assemble(game: Game, order: Assemble) -> list[Unit]:
    division = game.own_piece(order.unit)
    if not isinstance(division, Unit) or not division.parts or division.status != "dormant":
        raise refuse(f"{division} is not a division that is broken down", "E15")
    parts = [game.state.units[name] for name in division.parts]
    places = {part.hex or part.box for part in parts}
    if len(places) > 1 or not all(places):
        raise refuse(f"{listing(map(str, parts))} must be together in one hex", "E15")
    check_unmoved(parts)
    return parts


def assemble(game: Game, order: Assemble, parts: list[Unit]) -> None:
    division = game.state.units[order.unit]
    exchange(game, parts, [division])
    text = f"{division} assembles in {game.label(parts[0].hex or parts[0].box)}"
    _tell(game, division, parts[0].hex, text)


def _tell(game: Game, division: Unit, at: str, text: str) -> None:
    seen_by = (PUBLIC,) if at else box_witnesses(game, division.side)
    game.tell("breakdown", "E15", text, at=at, unit=division.id, seen_by=seen_by)


@rule
def exchange(game: Game, old: Sequence[Unit], new: Sequence[Unit]) -> None:
    """The new counters take over the worst condition among the old."""
    for unit in old:
        take_off(game, unit, "dormant")
    for unit in new:
        game.change(
            unit,
            hex=old[0].hex,
            status=old[0].status,
            box=old[0].box,
            dry_spell=max(each.dry_spell for each in old),
            fed=all(each.fed for each in old),
            isolated=any(each.isolated for each in old),
            retreated=any(each.retreated for each in old),
        )


def check_unmoved(units: Sequence[Unit]) -> None:
    for unit in units:
        if unit.spent != "0":
            raise refuse(f"{unit} has already spent MPs in this phase", "E15")
