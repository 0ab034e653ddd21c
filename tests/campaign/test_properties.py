"""Random campaigns hold the invariants."""

from collections import Counter
from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.day import advance
from campaign.fog import enemies_in_sight, view_for
from campaign.kernel.dice import Dice, seeded_secret
from campaign.kernel.events import PUBLIC
from campaign.phases import ORDERS, OVER
from campaign.state import State
from campaign.units import ARMS, Strength
from tests.play import bundled, random_steps, with_random_inputs
from tests.positions import campaign_of, dsu, position

KONRAD = bundled()
SEEDS = st.integers(0, 10**6)


def crowded_campaign(seed):
    """A small, patchy map with many DSUs, so that stacks overflow and pockets form."""
    chance = Random(seed)
    grid = [[chance.choice("AAASSS.") for _ in range(4)] for _ in range(4)]
    grid[0][0], grid[3][3] = "A", "S"
    kinds = (
        'type = "foot", infantry = [40, 90]',
        'type = "armour", armour = [20, 40]',
        'type = "motorized", infantry = 30, guns = 5, transport = [25, 60]',
    )
    units = [
        dsu(
            f"U{row}{column}{'abc'[n]}",
            "axis" if mark == "A" else "soviet",
            f"{'ABCD'[column]}{row + 1}",
            *chance.choices(kinds, k=chance.randint(1, 3)),
            more=f"arrives = {chance.randint(3, 6)}" if n == 2 else "",
        )
        for row, marks in enumerate(grid)
        for column, mark in enumerate(marks)
        for n in range(chance.randint(row == column == 0, 3) if mark != "." else 0)
    ]
    supply = '[sides.axis]\nsupply = ["A1"]\n[sides.soviet]\nsupply = ["D4"]'
    return campaign_of(position(map(" ".join, grid), supply, *units, top="day = 2\ndays = 8"))


def check_invariants(state):
    attackers = {
        f.dsu for battle in state.open_battles() for f in battle.forces_of(battle.attacker)
    }
    on_map = state.on_map()
    assert max(Counter((d.sector, d.side) for d in on_map).values(), default=0) <= 2
    for unit in on_map:
        assert (state.owners[unit.sector] == unit.side) != (unit.id in attackers)
    for unit in state.dsus.values():
        assert (unit.sector == "eliminated") == (not unit.live)
    for unit in (*(rsu for _, rsu in state.rsus()), *state.attachments.values()):
        assert all(0 <= unit.now.of(arm) <= unit.full.of(arm) for arm in ARMS)
        assert unit.destroyed == (not unit.now)


@settings(max_examples=150)
@given(SEEDS, st.booleans())
def test_stacking_ownership_and_strength(seed, small):
    campaign = crowded_campaign(seed) if small or seed % 4 else KONRAD
    for _, step in random_steps(campaign, seed):
        check_invariants(step.state)
    assert step.state.phase == OVER


@settings(max_examples=25)
@given(SEEDS)
def test_a_step_leaves_its_state_alone_and_repeats_from_a_snapshot(seed):
    campaign = crowded_campaign(seed)
    for ready, step in random_steps(campaign, seed):
        snapshot = msgspec.json.encode(ready)
        reloaded = msgspec.json.decode(snapshot, type=State)
        assert advance(campaign.setting, reloaded, Dice(seeded_secret(str(seed)))) == step
        advance(campaign.setting, ready, Dice(b"other dice"))
        assert msgspec.json.encode(ready) == snapshot


def with_other_secrets(setting, state, side, chance):
    """The same position as `side` can know it, with all else about its enemy changed."""
    other = state.fork()
    enemy = setting.enemy(side)
    seen = {unit.id for unit in enemies_in_sight(setting, state, side)}
    if state.phase == ORDERS:
        fresh = with_random_inputs(setting, clean(state), chance)
        for unit in other.dsus.values():
            if unit.side == enemy:
                unit.orders, unit.strikes = fresh.dsus[unit.id].orders, chance.randint(0, 3)
    for unit in other.dsus.values():
        if unit.side == enemy:
            unit.arrives, unit.name = unit.arrives + 1, "Secret"
            if unit.on_map and unit.id not in seen:
                unit.sector = "waiting"
            for rsu in unit.rsus:
                rsu.now, rsu.fatigue, rsu.base_morale = Strength(7), 9, 2
                rsu.shattered = not rsu.shattered
    for unit in other.attachments.values():
        if unit.side == enemy:
            unit.now, unit.dsu = Strength(guns=1), ""
    for sector, battle in other.battles.items():
        forces = tuple(
            msgspec.structs.replace(f, notes="Secret", supplied=not f.supplied, off_map=())
            if f.side == enemy
            else f
            for f in battle.forces
        )
        strikes = battle.strikes | {enemy: ("bomber",) * 9}
        other.battles[sector] = msgspec.structs.replace(battle, forces=forces, strikes=strikes)
    other.air[enemy] = 99
    other.refused = (*other.refused, enemy)
    other.initiative |= {key: [99] for key in other.initiative if key.startswith(enemy)}
    return other


def clean(state):
    bare = state.fork()
    for unit in bare.dsus.values():
        unit.strikes = 0
    return bare


@settings(max_examples=10)
@given(SEEDS, st.sampled_from(["axis", "soviet"]))
def test_the_enemys_secrets_change_nothing_in_a_view(seed, side):
    setting, chance = KONRAD.setting, Random(seed)
    for ready, _ in random_steps(KONRAD, seed):
        other = with_other_secrets(setting, ready, side, chance)
        assert other != ready
        for audience in (side, PUBLIC):
            assert view_for(audience, setting, other) == view_for(audience, setting, ready)


@settings(max_examples=10)
@given(SEEDS)
def test_no_event_names_an_enemy_unit_or_shows_its_rolls(seed):
    opening = KONRAD.opening
    for _, step in random_steps(KONRAD, seed):
        for audience in (*KONRAD.setting.sides, PUBLIC):
            foreign = [unit for unit in opening.dsus.values() if unit.side != audience]
            names = {unit.id for unit in foreign} | {r.id for unit in foreign for r in unit.rsus}
            for event in (event for event in step.events if event.shown_to(audience)):
                assert not names & set(event.text.replace(",", " ").replace(":", " ").split())
                assert {roll.key.split()[2] for roll in event.rolls} <= {audience, PUBLIC}
                assert audience != PUBLIC or event.kind != "initiative"
