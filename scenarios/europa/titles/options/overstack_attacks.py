"""Attacks from overstack: weakened, with no abilities, and at the risk of losing control."""

from collections.abc import Sequence

from campaign.kernel.refusal import Fault, refuse
from scenarios.europa.commands import Attack
from scenarios.europa.model.basics import date_number, exact
from scenarios.europa.model.charts import Ability, Rating
from scenarios.europa.model.house_charts import Doctrine
from scenarios.europa.model.state import Task
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.aftermath import current_battle
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.combat import before_combat, check_attack, last_rolls, overstack_fault
from scenarios.europa.rules.commandos import success_result
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import may, may_end_up_in
from scenarios.europa.rules.modifiers import Modifier, armour_rating, combat_remarks
from scenarios.europa.rules.sequence import open_turn
from scenarios.europa.rules.stacking import fits, overstack
from scenarios.europa.rules.strength import Factor, Fight, attack_factors, is_supported, spare_guns

OVERSTACK_ATTACKS = Switch(
    "overstack-attacks",
    "Attacks from overstack",
    "Units that began the turn in overstack may attack, weakened and at the risk of losing "
    "control.",
)

_RULE = OVERSTACK_ATTACKS.rule
_AT_DAWN = "in overstack as the turn began"
_Units = Sequence[Unit]


def _is_extra(game: Game, unit: Unit) -> bool:
    """In overstack now, or when it attacked, since losses may have made room for it."""
    if unit.side != game.side or not unit.hex:
        return False
    return unit.id in overstack(game, unit.hex) or f"from overstack {unit.id}" in game.state.used


@OVERSTACK_ATTACKS.replaces(open_turn)
def take_stock(usual: Usual[[], None], game: Game) -> None:
    usual(game)
    extras = (unit for unit in game.troops(game.side) if _is_extra(game, unit))
    game.state.notes[_AT_DAWN] = tuple(f"{unit.id} {unit.hex}" for unit in extras)


@OVERSTACK_ATTACKS.replaces(overstack_fault)
def allow(usual: Usual[[Unit], Fault | None], game: Game, unit: Unit) -> Fault | None:
    # The calculator's positions have no past, and are taken as they began the turn.
    at_dawn = game.state.notes.get(_AT_DAWN)
    if not unit.moved_by and (at_dawn is None or f"{unit.id} {unit.hex}" in at_dawn):
        return None
    return Fault(f"{unit} has not been in overstack here since the turn began", _RULE)


@OVERSTACK_ATTACKS.replaces(check_attack)
def one_more_stack(usual: Usual[[Attack], Fight], game: Game, order: Attack) -> Fight:
    fight = usual(game, order)
    extras = [unit for unit in fight.attackers if _is_extra(game, unit)]
    for at in dict.fromkeys(unit.hex for unit in extras):
        if not fits(game, at, [unit for unit in extras if unit.hex == at]):
            raise refuse(f"No more than a full stack may attack from overstack in {at}", _RULE)
    for unit in extras:
        if unit.id in (order.advance or ()):
            raise refuse(f"{unit} attacks from overstack, so it may not advance", _RULE)
    return fight


@OVERSTACK_ATTACKS.replaces(before_combat)
def remember(usual: Usual[[str], list[Task]], game: Game, at: str) -> list[Task]:
    for unit in game.still_on_map(current_battle(game).attackers):
        if _is_extra(game, unit):
            game.use(f"from overstack {unit.id}", 1)
    return usual(game, at)


@OVERSTACK_ATTACKS.replaces(attack_factors)
def weaken(
    usual: Usual[[Unit, Fight], list[Factor]], game: Game, unit: Unit, fight: Fight
) -> list[Factor]:
    if fight.overrun or not _is_extra(game, unit):
        return usual(game, unit, fight)
    chart = game.charts.house.overstack
    times = exact(chart.artillery_strength if unit.has("artillery") else chart.strength)
    return [Factor(times, "from overstack", _RULE), *usual(game, unit, fight)]


def _is_hampered(game: Game, unit: Unit) -> bool:
    """Units that leave an overstack to overrun are not attacking from it."""
    return game.state.phase not in ("movement", "exploitation") and _is_extra(game, unit)


@OVERSTACK_ATTACKS.replaces(may)
def forbid(usual: Usual[[Unit, str], bool], game: Game, unit: Unit, deed: str) -> bool:
    return not _is_extra(game, unit) and usual(game, unit, deed)


@OVERSTACK_ATTACKS.replaces(may_end_up_in)
def no_advance(
    usual: Usual[[Unit, str, str], bool], game: Game, unit: Unit, at: str, how: str
) -> bool:
    stays = how == "advance" and f"from overstack {unit.id}" in game.state.used
    return not stays and usual(game, unit, at, how)


@OVERSTACK_ATTACKS.replaces(armour_rating)
def neutral_at_best(
    usual: Usual[[Unit, Ability], Rating], game: Game, unit: Unit, ability: Ability
) -> Rating:
    rating = usual(game, unit, ability)
    return "neutral" if rating != "none" and _is_extra(game, unit) else rating


@OVERSTACK_ATTACKS.replaces(is_supported)
def support_only_their_own(
    usual: Usual[[Unit, _Units], bool], game: Game, unit: Unit, comrades: _Units
) -> bool:
    if not _is_hampered(game, unit):
        comrades = [other for other in comrades if not _is_hampered(game, other)]
    return usual(game, unit, comrades)


@OVERSTACK_ATTACKS.replaces(spare_guns)
def cover_only_their_own(
    usual: Usual[[_Units, _Units], list[Unit]], game: Game, guns: _Units, others: _Units
) -> list[Unit]:
    regular = [gun for gun in guns if not _is_hampered(game, gun)]
    spare = usual(game, regular, [unit for unit in others if not _is_hampered(game, unit)])
    firing = [gun for gun in regular if gun not in spare]
    return spare + usual(game, firing + [gun for gun in guns if gun not in regular], others)


def _control_modifier(game: Game, fight: Fight) -> int:
    chart, today = game.charts.house.overstack, date_number(game.turn.date)
    nations = {unit.nation for unit in fight.attackers}

    def learnt(doctrines: Sequence[Doctrine]) -> int:
        return sum(each.modifier for each in doctrines if today >= date_number(each.since))

    modifier = chart.weather.get(game.weather_name(fight.hex), 0)
    if game.side == "axis":
        return modifier + chart.mixed_axis * ("german" in nations and len(nations) > 1)
    if western := nations - {"soviet"}:
        modifier += learnt(chart.western) + chart.mixed_western * (len(western) > 1)
    if "soviet" in nations:
        modifier += (
            learnt(chart.soviet) + chart.soviet_in_poor_weather * game.weather(fight.hex).poor
        )
    return modifier


def lost_control(game: Game, fight: Fight, face: int) -> list[Modifier]:
    """What that roll to keep control does to the combat die."""
    needed = any(_is_extra(game, unit) for unit in fight.attackers)
    if not needed or success_result(game, face + _control_modifier(game, fight)) == "S":
        return []
    return [Modifier(game.charts.house.overstack.lost_control, "loss of control", _RULE)]


@OVERSTACK_ATTACKS.replaces(last_rolls)
def roll_for_control(
    usual: Usual[[Fight], list[Modifier]], game: Game, fight: Fight
) -> list[Modifier]:
    others = usual(game, fight)
    if not any(_is_extra(game, unit) for unit in fight.attackers):
        return others
    roll = game.roll(f"control {fight.hex}")
    lost = lost_control(game, fight, roll.value)
    outcome = f"{roll} {_control_modifier(game, fight):+}, and {'loses' if lost else 'keeps'}"
    game.tell(
        "house rule", _RULE, f"The crowded attack rolls {outcome} control", roll, at=fight.hex
    )
    return others + lost


@OVERSTACK_ATTACKS.replaces(combat_remarks)
def say_so(usual: Usual[[Fight], list[str]], game: Game, fight: Fight) -> list[str]:
    if not any(_is_extra(game, unit) for unit in fight.attackers):
        return usual(game, fight)
    needed = game.charts.success.succeeds - _control_modifier(game, fight)
    return [
        *usual(game, fight),
        f"Units from overstack use no ability, support only each other and stay put ({_RULE})",
        f"Control is kept on a roll of {needed} or more, and losing it gives "
        f"{game.charts.house.overstack.lost_control:+} ({_RULE})",
    ]
