"""What each sector of a side's supply lines supplies (K9.1), from the public map alone."""

from collections.abc import Iterator, Mapping

from campaign.definition import Setting


def supplied_through(
    setting: Setting, owners: Mapping[str, str], side: str, weights: Mapping[str, float]
) -> dict[str, float]:
    """For each sector in supply, the weight of the others that its loss would cut off.

    This is Tarjan's search for cut vertices, from a root that joins all the supply sectors.
    """
    sources = setting.sides[side].supply
    if not sources:
        return {sector: 0.0 for sector, owner in owners.items() if owner == side}
    neighbours = setting.board.neighbours
    found: dict[str, int] = {}
    lowest: dict[str, int] = {}
    below: dict[str, float] = {}
    hanging: dict[str, float] = {}
    for source in sources:
        if owners[source] != side or source in found:
            continue
        found[source], lowest[source] = len(found) + 1, 0
        below[source] = hanging[source] = 0.0
        trail = [(source, iter(neighbours[source]))]
        while trail:
            here, onward = trail[-1]
            for there in onward:
                if there in found:
                    if found[there] < lowest[here]:
                        lowest[here] = found[there]
                elif owners[there] == side:
                    found[there] = len(found) + 1
                    lowest[there] = 0 if there in sources else found[there]
                    below[there], hanging[there] = weights.get(there, 0.0), 0.0
                    trail.append((there, iter(neighbours[there])))
                    break
            else:
                trail.pop()
                if trail:
                    parent = trail[-1][0]
                    below[parent] += below[here]
                    if lowest[here] >= found[parent]:
                        hanging[parent] += below[here]
                    elif lowest[here] < lowest[parent]:
                        lowest[parent] = lowest[here]
    return hanging


def pockets(setting: Setting, cut_off: list[str]) -> Iterator[list[str]]:
    """These sectors, in the groups that touch."""
    neighbours, left = setting.board.neighbours, set(cut_off)
    for first in cut_off:
        if first in left:
            left.remove(first)
            pocket = [first]
            for here in pocket:
                joining = [there for there in neighbours[here] if there in left]
                left.difference_update(joining)
                pocket += joining
            yield pocket
