"""A small campaign with platoons, and the check that they add up."""

from campaign.platoons import platoons_of, strength_of

PLATOONS = """
day = 4
days = 9
seed = "platoons"

[map]
rows = ["A A S S", "A A S S"]

[sectors]
C2 = { name = "Bajna", points = 10 }

[equipment]
Panther = { name = "PzKpfw V Panther", arm = "armour", sp = 5, worth = 3.8, game_ids = { lg = 12 } }
StuG = { arm = "armour", sp = 4 }
Rifles = { arm = "infantry", sp = 6 }
Mortar = { arm = "guns", sp = 4, range = 2.4 }
Truck = { arm = "transport", sp = 6 }
Halftrack = { arm = "transport", sp = 6 }

[[establishment]]
id = "Rifle"
name = "Rifle regiment"
platoons = [
  { battalion = "I", company = "1", equipment = "Rifles", count = 3 },
  { battalion = "I", company = "Heavy", equipment = "Mortar" },
]

[[dsu]]
id = "Wiking"
side = "axis"
sector = "B2"

[[dsu.rsus]]
id = "Pz5"
type = "armour"
platoons = [
  { company = "1", equipment = "Panther", count = 3 },
  { company = "2", equipment = "StuG" },
  { company = "2", equipment = "StuG", sp = 2 },
]

[[dsu.rsus]]
id = "Germania"
type = "motorized"
platoons = [
  { company = "1", equipment = "Rifles", count = 3 },
  { id = "H", equipment = "Halftrack", count = 2 },
]

[[dsu.rsus]]
id = "Westland"
type = "foot"
platoons = [
  { id = "A", equipment = "Rifles", sp = 5 },
  { id = "B", equipment = "Rifles", sp = [1, 10] },
  { id = "C", equipment = "Rifles", sp = [2, 10] },
  { id = "M", equipment = "Mortar", sp = 1 },
  { id = "T", equipment = "Truck", count = 2 },
]

[[dsu]]
id = "Guards"
side = "soviet"
sector = "C2"
rsus = [
  { id = "Gd217", type = "foot", establishment = "Rifle", infantry = [13, 18] },
  { id = "Gd230", type = "foot", infantry = 60 },
]

[[attachment]]
id = "Tiger503"
side = "axis"
dsu = "Wiking"
platoons = [{ equipment = "Panther", count = 2 }]
"""


def units_in(state):
    return {u.id: u for u in state.units()}


def sps(setting, state, unit):
    return {platoon.id: platoon.sp for platoon in platoons_of(setting, units_in(state)[unit])}


def check_sums(setting, state):
    for unit in units_in(state).values():
        if platoons := platoons_of(setting, unit):
            assert strength_of(platoons) == unit.now, unit.id
            assert strength_of(platoons, full=True) == unit.full, unit.id
            assert all(0 <= p.sp <= p.full and p.lost >= 0 for p in platoons), unit.id
    for battle in state.open_battles():
        for fighter in (unit for force in battle.forces for unit in force.units if unit.platoons):
            platoons = platoons_of(setting, fighter)
            nameless = sum(loan.points for loan in fighter.loans if not loan.platoons)
            has = strength_of(platoons)
            assert has.combat == fighter.strength.combat
            assert has.transport + nameless == fighter.strength.transport
