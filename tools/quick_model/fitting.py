"""From fought battles to the model, and to the text of its file."""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from campaign.battle import OUTCOMES
from scenarios.battle_sizes import SHORT
from scenarios.sector_battle import Factors, factors_of, standard_conversion
from scenarios.sector_battle.quick import TERMS, LossRates, Model, log_odds, terms_of
from scenarios.sector_battle.worth import rout_factor
from tools.quick_model.regression import dot, least_squares, ordered_logit
from tools.quick_model.samples import Sample

# Smaller regiments lose nothing or a large share, by rounding alone.
_LEAST_SPS = 25


class Observation(NamedTuple):
    """`shares` has what each of the attacker's regiments lost, then each of the defender's."""

    factors: Factors
    place: int
    shares: tuple[list[float], ...]


def observe(sample: Sample, size: str = SHORT) -> Observation:
    battle, result = sample.battle, sample.fought(size)
    shares = tuple(
        [
            lost.combat / unit.strength.combat if (lost := result.losses.get(unit.id)) else 0.0
            for force in battle.forces_of(side)
            for unit in force.units
            if unit.strength.combat >= _LEAST_SPS
        ]
        for side in (battle.attacker, battle.defender)
    )
    return Observation(factors_of(battle, sample.setting), OUTCOMES.index(result.outcome), shares)


def fit(seen: Sequence[Observation]) -> Model:
    rows, places = [terms_of(each.factors) for each in seen], [each.place for each in seen]
    weights, cuts = ordered_logit(rows, places, len(OUTCOMES))
    return Model(
        dict(zip(TERMS, weights, strict=True)), tuple(cuts), _toll(seen, 0), _toll(seen, 1)
    )


def _toll(seen: Sequence[Observation], role: int) -> LossRates:
    """Routs are left out, since the model scales their losses as the hex game does."""
    rows, shares = [], []
    for factors, place, both in seen:
        if rout_factor(factors.attack, factors.defence, standard_conversion()) == 1:
            row = [*(float(place == n) for n in range(len(OUTCOMES))), log_odds(factors)]
            rows += [row] * len(both[role])
            shares += both[role]
    *usual, slope = weights = least_squares(rows, shares)
    expected = [dot(row, weights) for row in rows]
    misses = fmean((share - mean) ** 2 for share, mean in zip(shares, expected, strict=True))
    # An even spread of s either way has a variance of s² / 3.
    spread = sqrt(3 * misses / fmean(mean**2 for mean in expected))
    return LossRates(tuple(usual), slope, min(1.0, spread))


def model_text(model: Model, battles: int) -> str:
    def numbers(values: Iterable[float]) -> str:
        return f"[{', '.join(f'{value:.3f}' for value in values)}]"

    lines = [
        f"# Written by `python -m tools.quick_model`, from {battles:,} hex battles.",
        "# Lists run from the attacker's major victory to its major loss.",
        f"cuts = {numbers(model.cuts)}",
        "",
        "[weights]",
        *(f"{name} = {weight:.3f}" for name, weight in model.weights.items()),
    ]
    for role, toll in (("attacker", model.attacker), ("defender", model.defender)):
        lines += ["", f"[{role}]", f"shares = {numbers(toll.shares)}"]
        lines += [f"slope = {toll.slope:.3f}", f"spread = {toll.spread:.3f}"]
    return "\n".join(lines) + "\n"
