"""Case files: a campaign with one `[[play]]` for each day."""

from typing import Any

from msgspec import Struct

from campaign.battle import DRAW, Result
from campaign.kernel.refusal import raise_any
from campaign.state import Campaign
from campaign.units import ARMS, Strength
from forms.design.build import build_campaign
from forms.design.files import open_toml
from forms.toml.reader import TomlSection, is_whole

ANY_ROLL = "*"
_LONGEST_ORDERS = 1_000_000


class Play(Struct, frozen=True):
    """One day's inputs. A seat given to "" is emptied."""

    place: str
    seats: dict[str, str]
    orders: str
    air: dict[str, int]
    attach: dict[str, str]
    dice: dict[str, list[int]]
    otherwise: int | None
    late_seats: dict[str, str]
    results: dict[str, Result]
    expect: dict[str, Any]


class Case(Struct, frozen=True):
    campaign: Campaign
    plays: tuple[Play, ...]


def read_case(content: bytes, name: str) -> Case:
    top = open_toml(content, name)
    campaign = build_campaign(top, "play")
    plays = tuple(_play(table, campaign) for table in top.tables("play"))
    if not plays:
        top.fault((), "The case has no [[play]]", "Add one for each day that it should play")
    raise_any(top.faults)
    return Case(campaign, plays)


def _play(table: TomlSection, campaign: Campaign) -> Play:
    table.allow("seats", "orders", "air", "attach", "dice", "late_seats", "results", "expect")
    dsus = campaign.opening.dsus
    air, attach, results = table.table("air"), table.table("attach"), table.table("results")
    dice = table.table("dice")
    return Play(
        place=table.place(),
        seats=_seats(table.table("seats"), campaign),
        orders=table.text("orders", longest=_LONGEST_ORDERS),
        air={air.match((key,), key, dsus, "DSU"): air.number(key, 0) for key in air},
        attach={
            attach.match((key,), key, campaign.opening.attachments, "attachment"): (
                attach.choice(key, dsus, "DSU") if attach.text(key) else ""
            )
            for key in attach
        },
        dice={label: _rolls(dice, label) for label in dice if label != ANY_ROLL},
        otherwise=dice.number(ANY_ROLL, 1, low=1) if ANY_ROLL in dice else None,
        late_seats=_seats(table.table("late_seats"), campaign),
        results={
            results.match((key,), key, campaign.opening.owners, "sector in play"): _result(
                results.table(key), campaign
            )
            for key in results
        },
        expect=table.table("expect").data,
    )


def _seats(table: TomlSection, campaign: Campaign) -> dict[str, str]:
    seats = (*campaign.opening.dsus, *campaign.setting.sides)
    return {table.match((key,), key, seats, "DSU or side"): table.text(key) for key in table}


def _rolls(table: TomlSection, label: str) -> list[int]:
    rolls = table.items(label)
    if not all(map(is_whole, rolls)):
        table.wrong(label, "a number, or a list of numbers")
    return rolls


def _result(table: TomlSection, campaign: Campaign) -> Result:
    table.allow("result", "losses", "played", "forfeit")
    forfeit = table.choice("forfeit", campaign.setting.sides, "side")
    losses = table.table("losses")
    return Result(
        table.text("result", "" if forfeit else DRAW),
        {unit: _strength(losses.table(unit).allow(*ARMS)) for unit in losses},
        table.flag("played", True),
        forfeit,
    )


def _strength(table: TomlSection) -> Strength:
    return Strength(*(table.number(arm, 0) for arm in ARMS))
