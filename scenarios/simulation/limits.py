"""How much one simulation may be asked to do."""

from campaign.kernel.refusal import refuse
from campaign.state import Campaign

MOST_RUNS = 100_000
MOST_WORK = 250_000_000
MOST_CORES = 61  # all that Windows can wait for
LONGEST_SEED = 100


def work_of(campaign: Campaign) -> int:
    """A run's cost grows with its days, times its sectors and regiments."""
    setting = campaign.setting
    regiments = sum(len(dsu.rsus) for dsu in campaign.opening.dsus.values())
    return (setting.last_day - setting.first_day + 1) * (len(setting.board.sectors) + regiments)


def check_request(campaign: Campaign, runs: int, seed: str, most_work: int = MOST_WORK) -> None:
    most = min(MOST_RUNS, most_work // work_of(campaign))
    if not most:
        text = f"{campaign.setting.name} is too large to be simulated here"
        raise refuse(text, fix="Try it with fewer days, or a smaller map")
    if not 1 <= runs <= most:
        text = f"{campaign.setting.name} cannot be played {runs:,} times here"
        raise refuse(text, place="Runs", fix=f"Give a number from 1 to {most:,}")
    if len(seed) > LONGEST_SEED or not seed.isprintable():
        fix = f"Give a number or a word, of at most {LONGEST_SEED} characters"
        raise refuse("That cannot be a seed", place="Seed", fix=fix)
