"""What would come of an attack or a landing, played out on a copy of a side's view."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from campaign.kernel.words import listing
from scenarios.europa.commands import Attack
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.charts import Result
from scenarios.europa.model.state import Combat
from scenarios.europa.model.units import Unit
from scenarios.europa.offers.costs import sinking_risk
from scenarios.europa.position import rehearsal
from scenarios.europa.rules.agenda import run_agenda
from scenarios.europa.rules.combat import apply_result, attack_fault, check_attack, result_words
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.landings import is_upset, stands_for
from scenarios.europa.rules.odds import Assessment, assess
from scenarios.europa.rules.sea import has_transports
from scenarios.europa.rules.shipping import place_of
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.strength import Fight, fight_for


class Prospect(NamedTuple):
    """One result: the faces of the die that give it, its name, and what it would do here."""

    result: Result
    faces: list[int]
    words: str
    effects: list[str]

    @property
    def chance(self) -> Fraction:
        return Fraction(len(self.faces), 6)


class AttackForecast(NamedTuple):
    """With `support_due`, it counts aircraft that have been sent and have still to get through."""

    worked: Assessment
    prospects: list[Prospect]
    support_due: bool = False


class LandingForecast(NamedTuple):
    """`risk` is each transport's of being sunk. `assault` is None on a beach with no enemy in
    sight. Each unit is upset by the weather with the chance `surf`, and `upset` is if all are."""

    beach: str
    units: Sequence[Unit]
    load: Fraction
    risk: Fraction
    assault: AttackForecast | None = None
    surf: Fraction = Fraction(0)
    upset: Assessment | None = None


def attack_forecast(game: Game, at: str, unit_ids: Sequence[str]) -> AttackForecast:
    """In any phase; a refusal if the attack could not be made."""
    sent = (game.side, "ground support", at, False)
    due = [m for m in game.state.missions if (m.side, m.kind, m.hex, m.arrived) == sent]
    if due:
        game = rehearsal(game)
        game.state.missions = [
            replace(m, arrived=True) if m in due else m for m in game.state.missions
        ]
    forecast = fight_forecast(game, check_attack(game, Attack(tuple(unit_ids), at)))
    return forecast._replace(support_due=bool(due))


def fight_forecast(game: Game, fight: Fight) -> AttackForecast:
    worked = assess(game, fight)
    prospects = [
        Prospect(
            result,
            worked.faces_of(result),
            result_words(game, fight, result),
            list(_effects(game, fight, worked, result)),
        )
        for result in worked.chances
    ]
    return AttackForecast(worked, prospects)


def landing_forecast(game: Game, units: Sequence[Unit], beach: str) -> LandingForecast:
    """The assault counts those that are already at the beach too. It is a refusal if the units
    would have no room."""
    risk = 0 if has_transports(game) else sinking_risk(game, place_of(game, units[0]), beach)
    quiet = LandingForecast(beach, units, cargo_size(game, units), Fraction(risk))
    stands = stands_for(game, units, beach)
    if game.holder(beach) != enemy(game.side):
        return quiet
    surf = Fraction(sum(is_upset(game, beach, face) for face in range(1, 7)), 6)
    upset = assess(*_assault(game, stands, beach, seasick=True)) if surf else None
    assault = fight_forecast(*_assault(game, stands, beach, seasick=False))
    return quiet._replace(assault=assault, surf=surf, upset=upset)


def _assault(game: Game, stands: dict[str, str], beach: str, seasick: bool) -> tuple[Game, Fight]:
    trial = rehearsal(game)
    for name, at in stands.items():
        unit = trial.state.units[name]
        trial.change(unit, hex=at, status="on map", landing_at=beach, seasick=seasick)
    ours = (unit for unit in trial.beside(beach) if unit.side == game.side)
    able = [unit for unit in ours if not attack_fault(trial, unit, beach)]
    return trial, fight_for(trial, beach, able)


def _effects(game: Game, fight: Fight, worked: Assessment, result: Result) -> Iterator[str]:
    trial = rehearsal(game)
    trial.state.battle = Combat(fight.hex, tuple(unit.id for unit in fight.attackers))
    apply_result(trial, fight, worked, result)
    run_agenda(trial)
    for whose, units in (("Attacker", fight.attackers), ("Defender", game.stack(fight.hex))):
        fates: dict[str, list[str]] = {}
        for unit in units:
            if fate := _fate(trial, fight.hex, unit):
                fates.setdefault(fate, []).append(unit.name)
        for fate, names in fates.items():
            who = (
                f"All {len(names)} {whose.lower()}s"
                if len(names) == len(units) > 2
                else listing(names)
            )
            yield f"{who}: {fate}"


def _fate(trial: Game, fought_over: str, before: Unit) -> str:
    now = trial.state.units[before.id]
    if not now.hex:
        return "eliminated" if now.status == "eliminated" else "out of play"
    fates = [f"reduced to {now.counter}"] if now.counter != before.counter else []
    if before.amid_enemy and now.hex == fought_over:
        fates.append("driven back as the phase ends" if now.amid_enemy else "holding the hex")
    elif now.hex == fought_over != before.hex:
        fates.append("ashore" if before.landing_at else "into the hex")
    elif now.hex != before.hex:
        fates.append("driven back")
    elif now.hex not in trial.board.land:
        fates.append("back to where the voyage began")
    return " and ".join(fates)
