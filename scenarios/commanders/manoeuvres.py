"""Where each DSU goes today: first the attacks that pay, then the best place for the rest."""

from random import Random

from campaign.orders import why_no_mob
from scenarios.commanders.appraisal import Appraisal
from scenarios.commanders.attacks import plan_attacks
from scenarios.commanders.divisions import DsuEstimate
from scenarios.commanders.positions import PlannedPositions
from scenarios.commanders.regiments import strategic_reach

# What a move must gain to be worth its fatigue; and the more, for positions that it gives up.
_INERTIA, _DUG_IN = 0.15, 0.25
_WHIM = 0.15
_LONGEST_MARCH = 6

Plot = tuple[str, ...]


def choose_moves(appraisal: Appraisal, divisions: list[DsuEstimate], whim: Random) -> None:
    """Gives a plot to those of our DSUs that are better off moving."""
    view, table = appraisal.view, PlannedPositions(appraisal, divisions)
    free = [d for d in divisions if d.commanded and d.strikers and not why_no_mob(view, d.dsu)]
    plan_attacks(table, free, whim)
    # The foremost choose first, so that those behind can fill the gaps which they leave.
    others = sorted((d for d in free if not d.plot), key=lambda d: -appraisal.pull[d.dsu.sector])
    choices = {division: _choices(appraisal, division, whim) for division in others}
    vacated: list[str] = []
    chose_at = {}
    for division in others:
        if _improve(table, division, choices[division]):
            vacated.append(division.dsu.sector)
        chose_at[division] = len(vacated)
    for division in others:
        if not choices[division].keys().isdisjoint(vacated[chose_at[division] :]):
            _improve(table, division, choices[division])


def _improve(
    table: PlannedPositions, division: DsuEstimate, choices: dict[str, tuple[Plot, float]]
) -> bool:
    """Gives it the best move that needs no battle, and says whether that is a change."""
    best, most = division.plot, float("-inf")
    inertia = _INERTIA + _DUG_IN * min(3, division.holders[0].dug_in)
    for end, (plot, liking) in choices.items():
        worth = table.worth_at(end, division)
        if worth is not None:
            worth = worth * liking - inertia if plot else worth
            if worth > most and (len(plot) < 2 or _is_open(table, plot)):
                best, most = plot, worth
    if best == division.plot:
        return False
    # A move by day would scrub a team-mate's night attack on the same sector (K6.7).
    invades = len(best) == 1 and best[0] in table.appraisal.prize
    division.night = invades and any(other.night for other in table.posts.get(best[0], ()))
    division.smo = len(best) > 1
    table.send(division, best)
    return True


def _is_open(table: PlannedPositions, plot: Plot) -> bool:
    """K8.4: a full sector stops a strategic move."""
    return all(len(table.posts.get(sector, ())) < table.room for sector in plot[:-1])


def _choices(
    appraisal: Appraisal, division: DsuEstimate, whim: Random
) -> dict[str, tuple[Plot, float]]:
    """By where it ends: each plot, with how much the commander happens to like it today."""
    neighbours, contacts, start = appraisal.neighbours, appraisal.view.contacts, division.dsu.sector
    plots: dict[str, Plot] = {start: ()}
    for sector in neighbours[start]:
        if sector not in contacts:
            plots[sector] = (sector,)
    if len(plots) > len(neighbours[start]):
        reach = min(strategic_reach(division, appraisal.rules), _LONGEST_MARCH)
        queue = list(plots.values())[1:]
        for plot in queue:
            # Only through friendly sectors: those passed are not taken (K8.5).
            if len(plot) < reach and plot[-1] in appraisal.stake:
                for sector in neighbours[plot[-1]]:
                    if sector not in plots and sector not in contacts:
                        plots[sector] = (*plot, sector)
                        queue.append(plots[sector])
    chance = whim.random
    return {end: (plot, 1 + _WHIM * (chance() - 0.5)) for end, plot in plots.items()}
