"""The house rules by name. Later ones wrap earlier ones, where both replace the same rule."""

from scenarios.europa.rules.book import Switch

HOUSE_RULES: list[Switch] = []


def _house_rule(name: str, title: str, summary: str) -> Switch:
    HOUSE_RULES.append(switch := Switch(name, title, summary))
    return switch


TERRAIN_CAPABILITY = _house_rule(
    "terrain-capability",
    "Terrain capability",
    "Outside snow, an attacker with more troops that are at home in the terrain gets +1 or +2.",
)
COMMANDOS = _house_rule(
    "commandos",
    "Commandos",
    "Commandos move as light infantry, and do not water down armour after a surprise, or "
    "engineers.",
)
AIRBORNE_SURPRISE = _house_rule(
    "airborne-surprise",
    "Airborne surprise",
    "Troops that have just dropped in good order may try a surprise attack, and do not water down "
    "armour, engineers or terrain capability.",
)
SPOILING_ATTACKS = _house_rule(
    "spoiling-attacks",
    "Spoiling attacks",
    "A defending commando may risk a roll to take 1 from the attacker's die.",
)
AIRBORNE_REACTION = _house_rule(
    "airborne-reaction",
    "Airborne reaction",
    "Enemy units near an air drop may react to it with 1 MP.",
)
AIRBORNE_CAPTURE = _house_rule(
    "airborne-capture",
    "Airborne capture",
    "Troops that drop on enemy ground roll to seize a bridge, a port or an airbase there.",
)
OVERSTACK_ATTACKS = _house_rule(
    "overstack-attacks",
    "Attacks from overstack",
    "Units that began the turn in overstack may attack, weakened and at the risk of losing "
    "control.",
)
DENMARK = _house_rule(
    "denmark",
    "Denmark",
    "Denmark is closed to the Allies, its garrison stays out of play, and units that form there "
    "have three ways in.",
)
GARRISONS = _house_rule(
    "garrisons",
    "Garrisons on the map",
    "Garrisons stand on the map, and keep to their district's cities and forts until released.",
)
LIMITED_INTELLIGENCE = _house_rule(
    "limited-intelligence",
    "Limited intelligence",
    "The Axis learns nothing of the forces in Allied holding boxes.",
)
WEREWOLF = _house_rule(
    "werewolf",
    "Werewolf partisans",
    "Once a month in each district of Greater Germany, Axis partisans may strike an Allied hex.",
)
STRATEGIC_AIR = _house_rule(
    "strategic-air",
    "Strategic air war",
    "From May I 44 the Axis may send German fighters to the strategic air war, for +1 on its die "
    "for every ten.",
)
RE_SIZES = _house_rule(
    "re-sizes",
    "Regimental equivalents",
    "A division is as large as its parts, most German brigades are 1 1/2 REs, and panzer grenadier "
    "and most Italian divisions are 2.",
)
HEAVY_TANKS = _house_rule(
    "heavy-tanks",
    "Heavy tanks",
    "A German 4-3-8 panzer battalion counts as a whole RE of armour and antitank.",
)
JAGDPANZERS = _house_rule(
    "jagdpanzers",
    "Jagdpanzers",
    "A German 2-8 or 3-8 assault gun battalion counts as a whole RE of antitank.",
)
PORT_DEMOLITION = _house_rule(
    "port-demolition",
    "Port demolition",
    "Axis assault engineers may demolish ports, twice as fast if they are c/m.",
)
MINING_PENALTY = _house_rule(
    "mining-penalty",
    "Mining penalty",
    "A side loses victory points in each of its turns for the mines on its own coast.",
)
