"""Orders settled a second, by Konrad's rules and by the `diplomacy` package's.

Both play seeded random legal orders that were chosen beforehand. What is timed is giving the
orders, with their checks, and settling them: for Konrad the whole day, with its results, dice and
events; for `diplomacy`, its movement phases alone.
"""

import statistics
import time
from random import Random

from campaign.advice import as_draft
from campaign.day import advance
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice, seeded_secret
from tests.benchmarks.figures import Figure
from tests.play import bundled, random_steps

GAMES = 20
ROUNDS = 5


def konrad_rate(campaign, scripts):
    count, start = 0, time.perf_counter()
    for seed, script in enumerate(scripts):
        state, secret = campaign.opening, seeded_secret(str(seed))
        for drafts, strikes, attachments, results in script:
            inbox = Inbox(campaign.setting, state)
            for draft in drafts:
                count += len(inbox.give_orders(draft).by_rsu)
            for side, plan in strikes.items():
                inbox.assign_air(side, plan)
            for unit, dsu in attachments:
                inbox.attach(unit, dsu)
            for sector, result in results:
                inbox.enter_result(sector, result)
            state = advance(campaign.setting, inbox.state, Dice(secret)).state
    return count / (time.perf_counter() - start)


def script_of(campaign, seed):
    for ready, _ in random_steps(campaign, seed):
        if ready.phase == "orders":
            dsus = ready.dsus.values()
            yield (
                [as_draft(dsu.id, dsu.orders) for dsu in dsus if dsu.orders],
                {
                    side: {d.id: d.strikes for d in dsus if d.side == side and d.strikes}
                    for side in ready.air
                },
                [(unit.id, unit.dsu) for unit in ready.attachments.values() if unit.dsu],
                [],
            )
        else:
            yield [], {}, [], [(battle.sector, battle.result) for battle in ready.open_battles()]


def diplomacy_rate():
    from diplomacy import Game

    count, taken = 0, 0.0
    for seed in range(GAMES // 2):
        game, chance = Game(), Random(seed)
        for _ in range(30):
            legal = game.get_all_possible_orders()
            orders = {
                power: [chance.choice(sorted(legal[at])) for at in places if legal[at]]
                for power, places in game.get_orderable_locations().items()
            }
            moving, start = game.phase_type == "M", time.perf_counter()
            for power, given in orders.items():
                game.set_orders(power, given)
            game.process()
            if moving:
                taken += time.perf_counter() - start
                count += sum(map(len, orders.values()))
    return count / taken


def measure(_folder):
    campaign = bundled()
    scripts = [list(script_of(campaign, seed)) for seed in range(GAMES)]
    rounds = [(konrad_rate(campaign, scripts), diplomacy_rate()) for _ in range(ROUNDS)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    yield Figure("Konrad 1945: regiment orders settled", ours, "a second")
    yield Figure("diplomacy: orders settled", theirs, "a second")
    yield Figure("Konrad against diplomacy", ours / theirs, "times", at_least=1)
