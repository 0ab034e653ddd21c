"""Hex games: searches on a 100 x 100 map against networkx, single calls, and 200 whole games.

networkx gets its graphs ready-made, with the enemy and its ZOCs already in them, and is timed on
the search alone. For a reach, both find each hex's cost and the hex before it.
"""

import statistics
import time
from itertools import pairwise
from random import Random

import networkx

from scenarios.europa.commands import Move
from scenarios.europa.computer import play_game
from scenarios.europa.computer.self_play import dice_for
from scenarios.europa.model.hexes import HexGrid, hexside
from scenarios.europa.queries import reach, supply_picture
from scenarios.europa.referee import apply, view_for
from tests.benchmarks.figures import Figure, seconds
from tests.scenarios.europa.invariants import checked_game
from tests.scenarios.europa.sandbox import CHARTS, Sandbox, allied, axis, holland, sandbox

GRID = HexGrid()

HEXES = [GRID.name(row, column) for row in range(100) for column in range(100)]
SOURCES = ["1000", "5000", "9000"]


def measure(folder):
    box = big_map(Random(1))
    yield from _reach(box)
    yield from _supply(box)
    yield from _single_calls()
    yield from _games()


def big_map(chance):
    """Mixed terrain, rivers, a grid of roads and railways, and 100 divisions a side."""
    kinds = ["clear"] * 12 + ["woods", "rough", "forest", "swamp", "mountain", "lake"]
    roads = [HEXES[row * 100 : row * 100 + 100] for row in range(0, 100, 10)]
    roads += [HEXES[column::100] for column in range(5, 100, 15)]
    paved = {at for road in roads for at in road}
    terrain = {kind: [] for kind in kinds}
    for at in HEXES:
        terrain["clear" if at in paved else chance.choice(kinds)].append(at)
    rivers = [hexside(at, chance.choice(GRID.neighbours(at))) for at in chance.sample(HEXES, 2000)]
    places = chance.sample([at for at in terrain["clear"] if at not in SOURCES], 200)
    units = [axis(f"a{n}", ("7-6 Inf XX", "9-10 Pz XX")[n % 2], places[n]) for n in range(100)]
    units += [allied(f"d{n}", "6-6 Inf XX", at) for n, at in enumerate(places[100:])]
    ground = {"rows": [0, 99], "columns": [0, 99], "terrain": terrain}
    ground |= {"hexsides": {"river": rivers}, "lines": {"road": roads, "rail": roads[1::2]}}
    return sandbox(
        *units,
        ground=ground,
        owners={"axis": [f"row {row}" for row in range(100)]},
        sources=[{"name": "Home", "side": "axis", "hexes": SOURCES}],
    )


class _Ground:
    """The same rules worked out afresh from the map, so that equal answers mean something."""

    def __init__(self, box):
        hexmap = box.scenario.map
        self.terrain = {at: CHARTS.terrain[name] for at, name in hexmap.terrain_at.items()}
        self.rivers = set(hexmap.hexsides["river"])
        self.roads = {hexside(*p) for chain in hexmap.lines.road for p in pairwise(chain)}
        self.rails = {hexside(*p) for chain in hexmap.lines.rail for p in pairwise(chain)}
        self.friends = {u.hex for u in box.scenario.units if u.side == "axis"}
        self.foes = {u.hex for u in box.scenario.units if u.side == "allied"}
        self.zoc = {there for at in self.foes for there in GRID.neighbours(at)}
        land = {at for at in HEXES if self.terrain[at].mp} - self.foes
        self.steps = [(a, b) for a in sorted(land) for b in GRID.neighbours(a) if b in land]

    def movement(self, gait, leave, into):
        graph = networkx.DiGraph()
        for a, b in self.steps:
            edge = hexside(a, b)
            cost = 1 if edge in self.roads else self.terrain[b].mp[gait] + (edge in self.rivers)
            toll = (into if b in self.zoc else leave) if a in self.zoc else 0
            graph.add_edge(a, b, weight=cost + toll)
        return graph

    def supply(self):
        """Overland, road and rail graphs, with their edges pointing away from the sources."""
        shut = self.zoc - self.friends
        overland, road, rail = networkx.DiGraph(), networkx.Graph(), networkx.Graph()
        for a, b in self.steps:
            if a not in shut:
                overland.add_edge(a, b, weight=self.terrain[a].supply)
                for graph, edges in ((road, self.roads), (rail, self.rails)):
                    if b not in shut and hexside(a, b) in edges:
                        graph.add_edge(a, b)
        return overland, road, rail


def _race(*rivals):
    """The median time of each. They take turns, so that a busy machine slows them all."""
    rounds = [[seconds(rival, 1) for rival in rivals] for _ in range(25)]
    return map(statistics.median, zip(*rounds, strict=True))


def _reach(box):
    ground, view = _Ground(box), box.view
    graphs = {6: ground.movement("other", 2, 3), 10: ground.movement("motor", 1, 2)}
    units = [unit for unit in box.scenario.units if unit.side == "axis"]

    def search(unit):
        mps = unit.counter.movement
        return networkx.dijkstra_predecessor_and_distance(graphs[mps], unit.hex, cutoff=mps)[1]

    for unit in units:
        # Any neighbour can be entered for all the unit's MPs (E6.1).
        costs = dict.fromkeys(graphs[6][unit.hex], unit.counter.movement) | search(unit)
        del costs[unit.hex]
        assert {at: route.cost for at, route in reach(view, [unit.id]).items()} == costs
    ours, theirs = _race(
        lambda: [len(reach(view, [unit.id])) for unit in units],
        lambda: [len(search(unit)) for unit in units],
    )
    yield Figure("A unit's reach on 100 x 100", ours / len(units) * 1e6, "µs")
    yield Figure("  times as fast as networkx", theirs / ours, "x", at_least=4)


def _supply(box):
    overland, road, rail = _Ground(box).supply()

    def search():
        heads = {at for source in SOURCES for at in networkx.node_connected_component(rail, source)}
        heads = set(networkx.multi_source_dijkstra_path_length(road, heads, cutoff=7))
        supplied = set(networkx.multi_source_dijkstra_path_length(overland, heads, cutoff=7))
        return supplied, {at for layer in networkx.bfs_layers(overland, SOURCES) for at in layer}

    def picture():
        """From a new view each time, so that nothing about the position is remembered."""
        return supply_picture(box.view, "axis")[1:]

    assert picture() == search()
    ours, theirs = _race(picture, search)
    yield Figure("A side's supply picture on 100 x 100", ours * 1000, "ms")
    yield Figure("  times as fast as networkx", theirs / ours, "x", at_least=4)


def _single_calls():
    box = Sandbox(holland()).jump(3, "movement")
    scenario, state, order = box.scenario, box.state, Move(("9pz",), "1020")
    calls = {
        "apply, a move": lambda: apply(scenario, state, "axis", order, dice_for(1)),
        "view_for, as JSON": lambda: view_for("axis", scenario, state).as_json(),
        "reach, with a new view and every path": lambda: dict(reach(box.view, ["9pz"])),
    }
    for name, call in calls.items():
        yield Figure(f"Fortress Holland: {name}", seconds(call, 21) * 1000, "ms", at_most=5)


def _games():
    checked = [checked_game(holland(), seed) for seed in range(1, 101)]
    yield Figure("Games 1 to 100 that keep every invariant", len(checked), "games", at_least=100)
    began = time.process_time()
    for seed in range(101, 201):
        play_game(holland(), seed)
    yield Figure("A whole game", (time.process_time() - began) / 100, "s", at_most=1.5)
