"""The names under which a full battle's scenario carries its numbers, traits and secrets."""

from scenarios.europa.model.charts import Result
from scenarios.europa.model.units import Unit

# Figures. The rates of loss are in per cent.
SIGHT, ROAD, SURPRISE_TURNS, SURPRISE = "sight", "road", "surprise turns", "surprise"
BREAKS_AT, CUT_OFF, STRIKE_LOSS, MINE_LOSS = "breaks at", "cut off", "strike loss", "mine loss"
SHELL_EFFECT, PINNING_LOSS, WORTH_A_POINT = "shell effect", "pinning loss", "worth a point"
OBJECTIVE_POINTS, LOSS_POINTS = "objective points", "loss points"

# The map's regions above level 0, lowest first.
LEVELS = ("hill", "heights", "summit")
WATER = "river"

# Terrain that hides those in it, and what lies behind it.
COVER = frozenset({"woods", "village", "town"})

# A side's secrets are "strike 3", for an air strike that hits on 3, and "wire 0404 axis" for the
# fieldworks that it has laid or found.
STRIKE, TRENCH, WIRE, MINEFIELD = "strike", "trench", "wire", "minefield"


def loss_figure(result: Result, role: str) -> str:
    return f"{result} {role} loss"


def is_artillery(unit: Unit) -> bool:
    return "artillery" in unit.counter.traits


def is_tank(unit: Unit) -> bool:
    return "armoured" in unit.counter.traits
