"""Turns a list of stops into a chain of hexes for a road or railway."""

import heapq
import math
from itertools import pairwise

from tools.maps.grid import Hex, centre, hexside, neighbours
from tools.maps.hex_map import WATER, HexMap
from tools.maps.recipe import RecipeError

# Both are far below a step's cost of 1, so they only choose among the shortest ways.
BRIDGE_COST = 0.1
DETOUR_COST = 0.01
ABROAD_COST = 5  # for a country in which neither stop lies
CLIMBS = {"mountain": 0.2, "glacier": 5}


def route(hex_map: HexMap, stops: list[str]) -> list[Hex]:
    """A stop is a town of the recipe or a hex number."""
    hexes = [hex_map.towns.get(stop, stop) for stop in stops]
    for hex_ in hexes:
        if not hex_map.is_land(hex_):
            raise RecipeError(f"the stop {hex_} is neither a town of the recipe nor a land hex")
    chain = hexes[:1]
    for start, goal in pairwise(hexes):
        chain += _leg(hex_map, start, goal)[1:]
    return chain


def _leg(hex_map: HexMap, start: Hex, goal: Hex) -> list[Hex]:
    frontier = [(0.0, [start])]
    settled: set[Hex] = set()
    home = {hex_map.countries[start], hex_map.countries[goal]}
    while frontier:
        cost, chain = heapq.heappop(frontier)
        here = chain[-1]
        if here == goal:
            return chain
        if here in settled:
            continue
        settled.add(here)
        for step in filter(hex_map.is_land, neighbours(here)):
            obstacle = hex_map.hexsides.get(hexside(here, step))
            if obstacle not in WATER:
                detour = sum(math.dist(centre(step), centre(end)) for end in (start, goal))
                price = 1 + BRIDGE_COST * bool(obstacle) + DETOUR_COST * detour
                price += CLIMBS.get(hex_map.terrain[step], 0)
                price += ABROAD_COST * (hex_map.countries[step] not in home)
                heapq.heappush(frontier, (round(cost + price, 6), [*chain, step]))
    raise RecipeError(f"no way over land leads from {start} to {goal}")
