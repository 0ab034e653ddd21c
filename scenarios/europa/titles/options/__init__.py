"""The house rules. Each module replaces some of the core's rules as it is imported."""

from scenarios.europa.titles.options import (
    airborne_capture,
    airborne_reaction,
    airborne_surprise,
    commandos,
    denmark,
    garrisons,
    heavy_armour,
    limited_intelligence,
    mining_penalty,
    overstack_attacks,
    port_demolition,
    re_sizes,
    spoiling_attacks,
    strategic_air,
    terrain_capability,
    werewolf,
)
from scenarios.europa.titles.options.catalogue import HOUSE_RULES

__all__ = [
    "HOUSE_RULES",
    "airborne_capture",
    "airborne_reaction",
    "airborne_surprise",
    "commandos",
    "denmark",
    "garrisons",
    "heavy_armour",
    "limited_intelligence",
    "mining_penalty",
    "overstack_attacks",
    "port_demolition",
    "re_sizes",
    "spoiling_attacks",
    "strategic_air",
    "terrain_capability",
    "werewolf",
]
