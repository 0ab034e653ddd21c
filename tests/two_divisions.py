"""A small campaign with platoons, in which two divisions attack one at C2."""

from tests.console import ATTACK, DEFEND

CAMPAIGN = """
name = "Bridge at Tát"
day = 4
days = 6
seed = "tests"

[sides.axis]
supply = ["A1"]

[sides.soviet]
supply = ["D2"]

# Nothing comes back from the field, so that a platoon's SPs show its losses.
[rules.recovery]
armour = 0

[map]
rows = ["A A S S", "A A S S"]

[sectors]
C2 = { name = "Tata", points = 10 }

[equipment]
Panther = { name = "Panther G", arm = "armour", sp = 5 }
PzIV = { name = "Panzer IV H", arm = "armour", sp = 5 }
StuG = { name = "StuG III", arm = "armour", sp = 4 }
Grenadiers = { arm = "infantry", sp = 6 }
Truck = { arm = "transport", sp = 6 }
Rifles = { arm = "infantry", sp = 6 }
ZiS3 = { name = "76 mm ZiS-3", arm = "guns", sp = 4 }

[[dsu]]
id = "Wiking"
side = "axis"
sector = "B2"

[[dsu.rsus]]
id = "Pz5"
type = "armour"
platoons = [
  { company = "1", equipment = "Panther", count = 3 },
  { company = "2", equipment = "PzIV", count = 3 },
]

[[dsu.rsus]]
id = "Germania"
type = "motorized"
platoons = [
  { company = "1", equipment = "Grenadiers", count = 4 },
  { company = "T", equipment = "Truck", count = 4 },
]

[[dsu.rsus]]
id = "Westland"
type = "foot"
infantry = 100

[[dsu]]
id = "Pape"
side = "axis"
sector = "B2"
rsus = [
  { id = "Pz10", type = "armour", platoons = [{ company = "1", equipment = "StuG", count = 3 }] },
  { id = "KG271", type = "foot", infantry = 60 },
]

[[dsu]]
id = "Guards"
side = "soviet"
sector = "C2"

[[dsu.rsus]]
id = "Gd217"
type = "foot"
platoons = [
  { company = "1", equipment = "Rifles", count = 9 },
  { company = "2", equipment = "ZiS3", count = 2 },
]

[[dsu.rsus]]
id = "Gd230"
type = "foot"
infantry = 90
"""
ORDERS = f"{ATTACK}{DEFEND}DSU: Pape\nPz10: MOB C2\nKG271: RES\n"
SEATS = {"Wiking": "Ann", "Pape": "Cy", "Guards": "Di"}


def to_battle(console, orders=ORDERS):
    console("new", console.file("two.toml", CAMPAIGN))
    for dsu, name in SEATS.items():
        console("seat", name, "--dsu", dsu, "--email", f"{name.lower()}@example.org")
    console("seat", "Bo", "--side", "axis")
    console("advance", "--roll", "weather=1")
    console.orders(orders)
    console("advance")
    return console


def platoons(console, rsu):
    return {p["id"]: p["sp"] for p in console.json("forces")["rsus"][rsu]["platoons"]}
