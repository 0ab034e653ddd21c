"""Regimental equivalents: formations that are larger or smaller than the core makes them."""

import re
from fractions import Fraction

from scenarios.europa.model.basics import exact
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.casualties import count_loss
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import bulletin, remarks_on
from scenarios.europa.rules.modifiers import combat_remarks
from scenarios.europa.rules.sizes import size, total_size
from scenarios.europa.rules.strength import Fight

RE_SIZES = Switch(
    "re-sizes",
    "Regimental equivalents",
    "A division is as large as its parts, most German brigades are 1 1/2 REs, and panzer grenadier "
    "and most Italian divisions are 2.",
)

_RULE, _ITALIAN_LOSSES = RE_SIZES.rule, "italian losses"


def _resized(game: Game, unit: Unit) -> tuple[Fraction, str] | None:
    """Its size and the reason, if this rule speaks of it."""
    chart, counter = game.charts.house.sizes, unit.counter
    if counter.size == "X" and unit.nation == "german":
        is_guns = unit.has("artillery") or counter.type.endswith("AA")
        return None if is_guns else (exact(chart.german_brigade), "as a German brigade")
    if not unit.is_division:
        return None
    if unit.nation == "italian" and counter.type not in chart.full_sized_italians:
        return exact(chart.italian_division), "as an Italian division"
    is_grenadiers = (unit.nation, counter.type) == ("german", "PzG")
    if is_grenadiers and set(re.findall(r"\w+", unit.name)).isdisjoint(chart.not_army):
        return exact(chart.panzer_grenadiers), "as an army panzer grenadier division"
    parts = (game.state.units[name] for name in unit.parts)
    if fighting := [part for part in parts if part.counter.size != "XX HQ"]:
        return total_size(game, fighting), "by its parts"
    return None


def _remark(game: Game, unit: Unit) -> str:
    found = _resized(game, unit)
    if found is None or found[0] == size.core(game, unit):
        return ""
    return f"{unit} is {found[0]} RE {found[1]}"


@RE_SIZES.replaces(size)
def resize(usual: Usual[[Unit], Fraction], game: Game, unit: Unit) -> Fraction:
    return found[0] if (found := _resized(game, unit)) else usual(game, unit)


@RE_SIZES.replaces(remarks_on)
def say_so(usual: Usual[[Unit, str], list[str]], game: Game, unit: Unit, matter: str) -> list[str]:
    remark = _remark(game, unit) if matter == "size" else ""
    return usual(game, unit, matter) + [f"{remark} ({_RULE})"] * bool(remark)


@RE_SIZES.replaces(combat_remarks)
def say_so_in_combat(usual: Usual[[Fight], list[str]], game: Game, fight: Fight) -> list[str]:
    remarks = (_remark(game, unit) for unit in (*fight.attackers, *fight.defenders))
    return usual(game, fight) + [f"{remark} ({_RULE})" for remark in remarks if remark]


@RE_SIZES.replaces(count_loss)
def count_toward_surrender(
    usual: Usual[[Unit, Fraction, int], None],
    game: Game,
    unit: Unit,
    res: Fraction,
    attack_points: int,
) -> None:
    if remark := _remark(game, unit):
        game.tell("house rule", _RULE, remark, unit=unit.id)
    if unit.nation == "italian":
        more = exact(game.charts.house.sizes.toward_surrender) - size(game, unit)
        game.note(_ITALIAN_LOSSES, str(res + more if unit.is_division else res))
    usual(game, unit, res, attack_points)


@RE_SIZES.replaces(bulletin)
def tell_of_italy(usual: Usual[[], dict[str, list[str]]], game: Game) -> dict[str, list[str]]:
    if not (losses := game.noted(_ITALIAN_LOSSES)):
        return usual(game)
    return usual(game) | {
        f"Italy ({_RULE})": [f"Losses toward surrender: {sum(map(exact, losses))} RE"]
    }
