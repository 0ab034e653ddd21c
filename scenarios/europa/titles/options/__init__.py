"""The house rules. Each is declared in its own module, with the rules that it replaces."""

from scenarios.europa.titles.options import seized_ports
from scenarios.europa.titles.options.airborne_capture import AIRBORNE_CAPTURE
from scenarios.europa.titles.options.airborne_reaction import AIRBORNE_REACTION
from scenarios.europa.titles.options.airborne_surprise import AIRBORNE_SURPRISE
from scenarios.europa.titles.options.commandos import COMMANDOS
from scenarios.europa.titles.options.denmark import DENMARK
from scenarios.europa.titles.options.garrisons import GARRISONS
from scenarios.europa.titles.options.heavy_armour import HEAVY_TANKS, JAGDPANZERS
from scenarios.europa.titles.options.limited_intelligence import LIMITED_INTELLIGENCE
from scenarios.europa.titles.options.mining_penalty import MINING_PENALTY
from scenarios.europa.titles.options.overstack_attacks import OVERSTACK_ATTACKS
from scenarios.europa.titles.options.port_demolition import PORT_DEMOLITION
from scenarios.europa.titles.options.re_sizes import RE_SIZES
from scenarios.europa.titles.options.spoiling_attacks import SPOILING_ATTACKS
from scenarios.europa.titles.options.strategic_air import STRATEGIC_AIR
from scenarios.europa.titles.options.terrain_capability import TERRAIN_CAPABILITY
from scenarios.europa.titles.options.werewolf import WEREWOLF

__all__ = ["HOUSE_RULES", "seized_ports"]

# Later ones wrap earlier ones, where both replace the same rule.
HOUSE_RULES = (
    TERRAIN_CAPABILITY,
    COMMANDOS,
    AIRBORNE_SURPRISE,
    SPOILING_ATTACKS,
    AIRBORNE_REACTION,
    AIRBORNE_CAPTURE,
    OVERSTACK_ATTACKS,
    DENMARK,
    GARRISONS,
    LIMITED_INTELLIGENCE,
    WEREWOLF,
    STRATEGIC_AIR,
    RE_SIZES,
    HEAVY_TANKS,
    JAGDPANZERS,
    PORT_DEMOLITION,
    MINING_PENALTY,
)
