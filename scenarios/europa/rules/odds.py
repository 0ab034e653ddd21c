"""E9.3, E9.4: odds, and the combat results table."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from scenarios.europa.model.charts import CombatTable, Result
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.modifiers import Modifier, combat_remarks, die_modifiers
from scenarios.europa.rules.strength import (
    Fight,
    StrengthShare,
    attack_shares,
    defence_shares,
    total,
)

RESULT_WORDS: dict[Result, str] = {
    "AE": "attacker eliminated",
    "AH": "attacker loses half and retreats",
    "AR": "attacker retreats",
    "AS": "attacker stopped",
    "EX": "exchange",
    "HX": "half exchange",
    "DR": "defender retreats",
    "DH": "defender loses half and retreats",
    "DE": "defender eliminated",
}


class Assessment(NamedTuple):
    """An attack, worked out up to the roll. `results` has one entry for each face of the die."""

    attack: Fraction
    defence: Fraction
    odds: str
    modifier: int
    results: tuple[Result, ...]
    attackers: list[StrengthShare]
    defenders: list[StrengthShare]
    modifiers: list[Modifier]
    remarks: Sequence[str] = ()

    @property
    def is_hopeless(self) -> bool:
        """The odds are off the table, so no die is rolled."""
        return self.odds.startswith("below")

    @property
    def chances(self) -> dict[Result, Fraction]:
        return {result: Fraction(faces, 6) for result, faces in Counter(self.results).items()}

    def faces_of(self, result: Result) -> list[int]:
        return [face for face, each in enumerate(self.results, 1) if each == result]

    @property
    def steps(self) -> list[str]:
        """The whole working, a line at a time."""
        return [
            *(f"Attack, {share}" for share in self.attackers),
            *(f"Defence, {share}" for share in self.defenders),
            f"{self.attack} against {self.defence} is {self.odds} (E9.3)",
            *map(str, self.modifiers),
            *self.remarks,
        ]


def assess(game: Game, fight: Fight, *extra: Modifier) -> Assessment:
    table = game.charts.combat
    attackers, defenders = attack_shares(game, fight), defence_shares(game, fight)
    attack, defence = total(attackers), total(defenders)
    modifiers = [*die_modifiers(game, fight), *extra]
    modifier = sum(each.value for each in modifiers)
    column = column_for(table, attack, defence)
    odds = f"below {table.columns[0]}" if column is None else table.columns[column]
    results = tuple(read_table(table, column, face + modifier) for face in range(1, 7))
    remarks = combat_remarks(game, fight)
    return Assessment(
        attack, defence, odds, modifier, results, attackers, defenders, modifiers, remarks
    )


def column_for(table: CombatTable, attack: Fraction, defence: Fraction) -> int | None:
    if not attack:
        return None
    if not defence:
        return len(table.columns) - 1
    odds = attack / defence
    columns = reversed(range(len(table.columns)))
    return next((n for n in columns if odds >= ratio(table.columns[n])), None)


def read_table(table: CombatTable, column: int | None, roll: int) -> Result:
    if column is None:
        return "AE"
    return table.rows[max(0, min(roll - table.lowest_roll, len(table.rows) - 1))][column]


@cache
def ratio(odds: str) -> Fraction:
    attack, defence = odds.split(":")
    return Fraction(attack) / Fraction(defence)
