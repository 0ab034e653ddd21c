"""Pairing a tournament's fourth round, after three that were won at random."""

from random import Random

from msgspec.structs import replace

from gm_console.desk.tournament.pairing import Player, pair_players
from tests.benchmarks.figures import Figure, seconds


def measure(folder):
    for size, target in ((30, 0.1), (200, 10)):
        field = after_three_rounds(size)
        taken = seconds(lambda field=field: pair_players(field, "fourth"), 1)
        yield Figure(f"Pairing a round of {size} players", taken, "s", at_most=target)


def after_three_rounds(size):
    chance = Random(size)
    field = [Player(f"Sample {number}") for number in range(size)]
    for number in range(3):
        pairs, field = pair_players(field, str(number)), []
        for axis, allied in pairs:
            won = chance.choice((10, 15, 20, 25, 30))
            field += (played(axis, allied, 1, won), played(allied, axis, -1, 40 - won))
    return field


def played(player, opponent, side, points):
    met, sides = player.met | {opponent.name}, (*player.sides, side)
    return replace(player, score=player.score + points, met=met, sides=sides)
