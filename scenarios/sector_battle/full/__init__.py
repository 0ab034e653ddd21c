"""A campaign's battle as a full hex game: its companies on the sector's battlefield (K15).

    setup = field_setup(gm_view, "C2", stored_field)
    scenario = full_scenario(setup, gm_view.setting)
    result, report, own_reports = full_settlement(setup, scenario, fight(scenario, dice).state)

The rules of play are in `scenarios.europa.titles.full_battle`.
"""
