"""Quick forecasts of attacks, and sharing troops and bombers among them."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.air_strength import bombing_strength, points_over
from scenarios.europa.rules.airbases import can_fly
from scenarios.europa.rules.book import derived, rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.odds import ratio, read_table
from scenarios.europa.rules.sizes import size
from scenarios.europa.rules.stacking import fits
from scenarios.europa.rules.strength import (
    Fight,
    attack_factors,
    defence_shares,
    fight_for,
    gives_support,
    is_supported,
    total,
)
from scenarios.europa.tactics.hard.appraisal import die_against, unit_value

# For each result: whether it clears the hex, and the shares lost by the defenders, by the
# attackers in exchange for them, by the attackers outright, and besides by those that are landing.
_EFFECTS = {
    "AE": (0, 0, 0, 1, 0),
    "AH": (0, 0, 0, 0.6, 0.4),
    "AR": (0, 0, 0, 0.05, 0.95),
    "AS": (0, 0, 0, 0, 0),
    "EX": (1, 1, 1, 0, 0),
    "HX": (1, 1, 0.6, 0, 0),
    "DR": (1, 0.15, 0, 0, 0),
    "DH": (1, 0.7, 0, 0, 0),
    "DE": (1, 1, 0, 0, 0),
}
# Points that a bomber could earn elsewhere, and the least gain that is worth an attack.
_BOMBER, _WORTHWHILE = 0.15, 0.3
# A prize of so many points is a great one, and these are the degrees of thrift that are tried.
_GREAT, _THRIFTS = 15, (0, 0.4, 0.9)
# The share of the bombers that is not turned back.
_GETS_THROUGH = 0.85


class Offer(NamedTuple):
    """A unit that could attack from a hex: its strength there with support and without, and the
    points that it would forgo elsewhere."""

    unit: Unit
    hex: str
    supported: float
    alone: float
    price: float


class Party(NamedTuple):
    """An attack that is worth making, and the points that it should gain."""

    gain: float
    hex: str
    offers: Sequence[Offer]
    bombers: Sequence[AirUnit]


@rule
def army_of(game: Game, unit: Unit) -> str:
    """Only units of one army attack together."""
    return ""


@rule
def expected_defence(game: Game, at: str) -> float:
    return max(0.25, float(total(defence_shares(game, fight_for(game, at, [])))))


def offer(game: Game, unit: Unit, origin: str, target: str, price: float) -> Offer:
    moved = replace(unit, hex=origin)
    strength = float(unit.counter.attack)
    for factor in attack_factors(game, moved, Fight(target, [moved], ())) if strength else ():
        strength *= float(factor.times)
    supported = strength if is_supported(game, moved, [moved]) else 2 * strength
    return Offer(unit, origin, supported, strength, price + 0.01 * unit.counter.attack)


class Target:
    """An enemy stack, what clearing its hex is worth, and who could attack it."""

    def __init__(self, game: Game, at: str, prize: float, offers: Sequence[Offer]) -> None:
        self.game, self.hex, self.prize = game, at, prize
        # An HQ has no strength of its own, but is worth as much as a regiment to those with it.
        self.offers = sorted(offers, key=lambda o: 2 * o.price - (o.supported or 1.5))
        stack = game.stack(at)
        self._defence = expected_defence(game, at)
        self._defenders = sum(_bulk(game, unit)[1] for unit in stack)
        self._exchange = max(1.5, 0.7 * sum(unit.counter.defence for unit in stack))
        die = die_against(game, at)
        if game.weather(at).freezing:
            die += 2 * (self.offers[0].unit.winterized - stack[0].winterized)
        self._columns, self._effects = game.board.table(("effects", die), lambda: _means(game, die))
        self._overhead = [float(p) for p in points_over(game, game.side, "ground support", at)]
        self._bombers = _bombers(game, at)
        near = (s for s in game.fleet(game.side) if s.hex and game.distance(s.hex, at) <= 1)
        self._guns = sum(s.firepower for s in near if s.target == at or not s.spent)

    def best_party(self, taken: dict[str, str], flown: set[str], thrift: float = 0) -> Party | None:
        """`taken` has the units that go to other attacks, each with its hex. A point of strength
        joins only if it gains `thrift`."""
        bombers = [each for each in self._bombers if each[1].id not in flown]
        party: list[Offer] = []
        best, score = None, _WORTHWHILE
        price = places = at_risk = afloat = printed = 0.0
        going, backed = dict(taken), set()
        for each in sorted(self.offers, key=_waste) if thrift else self.offers:
            unit = each.unit
            if unit.id in going or not self._has_room(each, going):
                continue
            party.append(each)
            going[unit.id] = each.hex
            if gives_support(unit):
                backed.add(each.hex)
            res, value = _bulk(self.game, unit)
            price += each.price
            at_risk += value
            afloat += value if unit.landing_at else 0
            printed += unit.counter.attack
            places += 0 if unit.has("artillery") else res
            attack = sum(o.supported if o.hex in backed else o.alone for o in party)
            attack += min(self._guns, printed) + sum(self._overhead[: int(places)])
            used = printed
            for flying, strength in enumerate([0.0, *(each[0] for each in bombers[: int(places)])]):
                attack += _GETS_THROUGH * strength
                used += strength
                gain = self._gain(attack, at_risk, afloat) - price - _BOMBER * flying
                if gain - thrift * used > score:
                    score = gain - thrift * used
                    best = Party(gain, self.hex, party[:], [air for _, air in bombers[:flying]])
            if score >= self.prize + self._defenders - price - thrift * printed:
                break
        return best

    def _has_room(self, each: Offer, going: dict[str, str]) -> bool:
        """Those that could still leave the hex are expected to make way."""
        game = self.game
        if game.state.phase != "movement":
            return True
        there = {unit.id: unit for unit in game.stack(each.hex) if unit.spent != "0"}
        there |= {name: game.state.units[name] for name, at in going.items() if at == each.hex}
        return fits(game, each.hex, list((there | {each.unit.id: each.unit}).values()))

    def _gain(self, attack: float, at_risk: float, afloat: float) -> float:
        column = bisect_right(self._columns, attack / self._defence + 1e-9)
        clears, kills, exchanged, lost, drowned = self._effects[column]
        gained = clears * self.prize + kills * self._defenders
        return gained - exchanged * min(self._exchange, at_risk) - lost * at_risk - drowned * afloat


def share_out(targets: list[Target]) -> list[Party]:
    """The great prizes are served first. Where there are several, one that is made to be sparing
    may leave enough for another, so a few degrees of that are tried."""
    great = [target for target in targets if target.prize >= _GREAT]
    trials = (_best_first(great, [], thrift) for thrift in (_THRIFTS if len(great) > 1 else [0]))
    parties = max(trials, key=lambda trial: sum(party.gain for party in trial))
    return _best_first([target for target in targets if target not in great], parties, 0)


def _best_first(targets: list[Target], settled: list[Party], thrift: float) -> list[Party]:
    """Adds the best attack, then the best with those that are left, and so on."""
    parties = list(settled)
    found: dict[Target, Party | None] = dict.fromkeys(targets)
    while True:
        taken = {each.unit.id: each.hex for party in parties for each in party.offers}
        flown = {air.id for party in parties for air in party.bombers}
        attacked = {party.hex for party in parties}
        found = {
            target: party
            for target, before in found.items()
            if target.hex not in attacked
            and (party := _kept(before, taken, flown) or target.best_party(taken, flown, thrift))
        }
        if not found:
            return parties
        parties.append(max(filter(None, found.values()), key=lambda party: party.gain))
        if thrift:
            found, thrift = dict.fromkeys(found), 0


def _kept(party: Party | None, taken: dict[str, str], flown: set[str]) -> Party | None:
    """The same party, if nothing that it counts on has gone elsewhere."""
    if party is None or not flown.isdisjoint(air.id for air in party.bombers):
        return None
    is_free = all(o.unit.id not in taken and o.hex not in taken.values() for o in party.offers)
    return party if is_free else None


def _waste(each: Offer) -> float:
    """The share of its strength that the ground takes from it."""
    return 1 - each.supported / each.unit.counter.attack if each.unit.counter.attack else 0


def _bulk(game: Game, unit: Unit) -> tuple[float, float]:
    """Its REs, and what losing it would cost."""
    key = (_bulk, unit.id)
    if key not in game.memo:
        game.memo[key] = float(size(game, unit)), unit_value(game, unit)
    bulk: tuple[float, float] = game.memo[key]
    return bulk


@derived
def _bombers(game: Game, at: str) -> list[tuple[float, AirUnit]]:
    """Those that could still support an attack on a hex, the strongest first."""
    if game.state.phase not in ("movement", "air"):
        return []
    armed = (a for a in game.aircraft(game.side) if a.counter.tactical and a.counter.type != "F")
    able = (air for air in armed if can_fly(game, air, "ground support", at))
    found = [(float(bombing_strength(game, air, "ground support", at)), air) for air in able]
    return sorted(found, key=lambda each: (-each[0], each[1].counter.range))


def _means(game: Game, die: int) -> tuple[list[float], list[list[float]]]:
    """The table's odds, and the mean `_EFFECTS` below the first of them and then at each."""
    table, means = game.charts.combat, []
    for column in (None, *range(len(table.columns))):
        effects = (_EFFECTS[read_table(table, column, face + die)] for face in range(1, 7))
        means.append([sum(each) / 6 for each in zip(*effects, strict=True)])
    return [float(ratio(name)) for name in table.columns], means
