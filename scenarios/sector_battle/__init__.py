"""A campaign's battle as a hex game on the Europa core, short or `full`, and a quick model of it.

    setup = battle_setup(gm_view, "C2")
    scenario = scenario_of(setup, gm_view.setting.rules)
    state = fight(scenario, dice).state                 # or people play it, as any hex game
    result, report, own_reports = settlement_of(setup, scenario, state)

    result = quick_result(battle, setting, chance)      # with no map at all

`hex_sides` says which of the core's two sides each of the campaign's plays. Whatever takes a
`conversion` uses the bundled one without it; `forms.conversion` reads a GM's own. A scenario's
`figures` list both sides' air strikes, so a side gets views of it, never its JSON.
"""

from scenarios.sector_battle.computer_battle import FoughtBattle, fight
from scenarios.sector_battle.conversion import Conversion, standard_conversion, standard_text
from scenarios.sector_battle.full.outcome import full_settlement
from scenarios.sector_battle.full.scenario import full_scenario
from scenarios.sector_battle.outcome import Settlement, settlement_of
from scenarios.sector_battle.quick import Factors, chances, cover_of, factors_of, quick_result
from scenarios.sector_battle.scenario import hex_sides, scenario_of
from scenarios.sector_battle.worth import worth_of

__all__ = [
    "Conversion",
    "Factors",
    "FoughtBattle",
    "Settlement",
    "chances",
    "cover_of",
    "factors_of",
    "fight",
    "full_scenario",
    "full_settlement",
    "hex_sides",
    "quick_result",
    "scenario_of",
    "settlement_of",
    "standard_conversion",
    "standard_text",
    "worth_of",
]
