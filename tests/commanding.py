"""Campaigns and opponents to try computer commanders on."""

import tomllib
from random import Random

import tomlkit

from campaign.board import sector_id
from campaign.day import advance
from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice, seeded_secret
from campaign.orders import check_orders
from campaign.phases import ORDERS, OVER
from campaign.supply import objective_points
from scenarios.bundled import bundled_campaign
from scenarios.commanders import DayPlan, plan_day
from scenarios.random_play import random_orders
from scenarios.sector_battle import quick_result
from scenarios.simulation.game import play_days
from tests.positions import campaign_of

_REGIMENTS = (
    {"type": "foot", "infantry": [40, 90], "guns": 10},
    {"type": "foot", "infantry": 1},
    {"type": "armour", "armour": [20, 40]},
    {"type": "motorized", "infantry": 30, "guns": 5, "transport": [25, 60]},
    {"type": "motorized", "infantry": 60, "transport": 90},
)


def generated_campaign(seed):
    """A patchy map under odd rules, with or without supply, points, or anyone to fight."""
    chance = Random(seed)
    columns, rows, stacking = chance.randint(2, 7), chance.randint(1, 6), chance.randint(1, 4)
    grid = [[chance.choice("RRRBBB.") for _ in range(columns)] for _ in range(rows)]
    if chance.random() < 0.6:
        grid = [sorted(row) for row in grid]
    grid[0][:2] = "RB"
    owners = {
        sector_id(column, row): {"R": "red", "B": "blue"}[mark]
        for row, marks in enumerate(grid)
        for column, mark in enumerate(marks)
        if mark != "."
    }

    def some(sectors, most):
        return chance.sample(sectors, min(len(sectors), chance.randint(0, most)))

    crowding = chance.choice((0.1, 0.3, 0.6))
    dsus = [
        _generated_dsu(chance, f"U{sector}x{place}", side, sector)
        for sector, side in owners.items()
        for place in range(stacking)
        if chance.random() < crowding or (sector, place) == ("A1", 0)
    ]
    design = {
        "days": chance.randint(1, 9),
        "map": {"rows": [" ".join(row) for row in grid], "closed": some(["A1-B1"], 1)},
        "sides": {
            side: {
                "mark": side[0].upper(),
                "air": [0, chance.randint(0, 9)],
                "supply": some([s for s in owners if owners[s] == side], 3),
                "sudden_death": some(
                    [s for s in owners if owners[s] != side], chance.random() < 0.3
                ),
            }
            for side in ("red", "blue")
        },
        "sectors": {
            sector: {"points": chance.randint(0, 500), "terrain": chance.choice(("city", "moon"))}
            for sector in some(list(owners), 9)
        },
        "dsu": dsus,
        "attachment": [
            {"id": f"Guns{n}", "side": chance.choice(("red", "blue")), "guns": 9} for n in range(3)
        ],
        "rules": {
            "units": {"stacking": stacking, "reserves": chance.randint(0, 3)},
            "fatigue": {"per_mob": chance.randint(0, 2), "fatigued_at": chance.randint(1, 5)},
            "strategic": {"motorized": chance.randint(1, 8), "foot": chance.randint(1, 4)},
            "special_days": [{"days": [2], "hold": ["blue"]}],
        },
    }
    return campaign_of(tomlkit.dumps(design))


def _generated_dsu(chance, name, side, sector):
    rsus = [
        chance.choice(_REGIMENTS)
        | {"id": f"{name}r{n}", "fatigue": chance.choice((0, 0, 0, 1, 2, 7))}
        | {"shattered": chance.random() < 0.1}
        for n in range(chance.randint(1, 5))
    ]
    odd = chance.choice(({},) * 7 + ({"dormant": True}, {"fortified": True}, {"arrives": 3}))
    return {"id": name, "side": side, "sector": sector, "rsus": rsus} | odd


def longer_front(times):
    return campaign_of(longer_front_text(times))


def longer_front_text(times):
    """Konrad 1945, laid so many times end to end."""
    design = tomllib.loads(bundled_campaign("konrad-1945").decode())
    rows = design["map"]["rows"]

    def moved(sector, copy):
        return f"{sector[0]}{int(sector[1:]) + copy * len(rows)}"

    def renamed(unit, copy):
        return unit | {"id": f"{unit['id']}x{copy}"}

    copies = range(times)
    design["map"] = {"rows": rows * times}
    design["sectors"] = {moved(s, n): v for n in copies for s, v in design["sectors"].items()}
    for side in design["sides"].values():
        side["supply"] = [moved(sector, n) for n in copies for sector in side["supply"]]
        side["air"] = [strikes * times for strikes in side["air"]]
        side.pop("sudden_death", None)
    design["attachment"] = [renamed(unit, n) for n in copies for unit in design["attachment"]]
    design["dsu"] = [
        renamed(dsu, n)
        | {"sector": moved(dsu["sector"], n), "rsus": [renamed(rsu, n) for rsu in dsu["rsus"]]}
        for n in copies
        for dsu in design["dsu"]
    ]
    return tomlkit.dumps(design)


def random_player(view, seed):
    """Random legal orders, with the air and the attachments given out by chance."""
    chance = Random(f"{seed} {view.audience} {view.day}")
    active = [dsu for dsu in view.dsus.values() if dsu.takes_orders]
    if not active:
        return DayPlan()
    units = [unit.id for unit in view.attachments.values() if not unit.destroyed]
    return DayPlan(
        {dsu.id: check_orders(view, random_orders(view, dsu, chance)) for dsu in active},
        {chance.choice(active).id: view.air[view.audience]},
        {unit: chance.choice(active).id for unit in units},
    )


def lead_over_random(campaign, seed):
    """The computer's objective points less its opponent's, over one game from each side."""
    setting, lead = campaign.setting, 0
    for side in setting.sides:
        *_, end = play_days(campaign, seed, {setting.enemy(side): random_player})
        points = objective_points(setting, end.owners)
        lead += points[side] - points[setting.enemy(side)]
    return lead


def checked_days(campaign, seed, people=0.0):
    """Yields each state with its orders, every input checked as a person's would be.

    `people` is the share of DSUs that get random orders first, for the computer to plan around.
    """
    setting, state, chance = campaign.setting, campaign.opening, Random(seed)
    dice = Dice(seeded_secret(seed))
    while state.phase != OVER:
        inbox = Inbox(setting, state)
        if state.phase == ORDERS:
            for side in setting.sides:
                _order_side(inbox, side, seed, chance, people)
            yield inbox.state
        for battle in state.open_battles():
            inbox.enter_result(battle.sector, quick_result(battle, setting, chance))
        state = advance(setting, inbox.state, dice).state


def _order_side(inbox, side, seed, chance, people):
    view = view_for(side, inbox.setting, inbox.state)
    for dsu in view.dsus.values():
        if dsu.takes_orders and chance.random() < people:
            inbox.give_orders(random_orders(view, dsu, chance))
    plan = plan_day(view_for(side, inbox.setting, inbox.state), seed=seed)
    for draft in plan.drafts:
        assert inbox.state.dsus[draft.dsu].orders is None
        assert inbox.give_orders(draft) == plan.orders[draft.dsu]
    inbox.assign_air(side, plan.strikes)
    for attachment, dsu in plan.attachments.items():
        inbox.attach(attachment, dsu)
