"""The revisions that need no file. Each is made as an edit of a copy of the campaign."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from campaign.kernel.refusal import raise_any, refuse
from campaign.kernel.words import fold, pick, shortened
from campaign.state import Campaign
from campaign.units import ARMS, ELIMINATED, WAITING, Dsu, Rsu
from forms.design.build import MOST_DAYS
from forms.design.document import Document, document_of, rsu_table
from forms.design.forces import read_forces
from forms.design.platoons import PlatoonReader
from forms.toml.reader import LARGEST, Path, TomlSection

REGIMENT_KEYS = ("id", "name", "like", "type", *ARMS, "establishment", "morale", "remo")
_NUMBER = re.compile(r"[0-9]{1,9}")
_TEXTS = ("id", "name", "establishment")


class Reinforcement(Struct, frozen=True):
    """Regiments for a DSU, which is new unless the campaign has it. All is as it was typed."""

    dsu: str
    regiments: tuple[dict[str, str], ...]
    name: str = ""
    side: str = ""
    sector: str = ""
    arrives: int | None = None


class UsualEdits(Struct, frozen=True):
    """`transfers` pairs a regiment with its new DSU, and `objectives` a sector with its points."""

    reinforcement: Reinforcement | None = None
    transfers: tuple[tuple[str, str], ...] = ()
    objectives: tuple[tuple[str, str], ...] = ()
    more_days: int = 0


def parse_regiment(typed: str) -> dict[str, str]:
    """`Pz9: type=armour, armour=40`, or `Pz9: like=Pz5`."""
    name, _, rest = typed.partition(":")
    pairs = [part.partition("=") for part in re.split(r"[,;]|\s(?=\w+\s*=)", rest) if part.strip()]
    if not (name.strip() and pairs and all(value.strip() for _, _, value in pairs)):
        fix = "Write it like “Pz9: type=armour, armour=40”, or “Pz9: like=Pz5”"
        raise refuse(f"“{shortened(typed)}” is not a regiment", fix=fix)
    given = {"id": name.strip()}
    for typed_key, _, value in pairs:
        key = pick(fold(typed_key).replace("armor", "armour"), REGIMENT_KEYS[1:], "figure", name)
        if given.setdefault(key, value.strip()) != value.strip():
            raise refuse(f"“{key}” is given twice", place=name, fix="Keep one")
    return given


def with_usual_edits(campaign: Campaign, edits: UsualEdits) -> Campaign:
    setting, state = campaign.setting, campaign.opening.fork()
    if setting.last_day + edits.more_days > MOST_DAYS or edits.more_days < 0:
        fix = f"Add from 1 to {MOST_DAYS - setting.last_day}"
        raise refuse(f"{edits.more_days} days cannot be added", fix=fix)
    sectors = dict(setting.board.sectors)
    for typed, points in edits.objectives:
        key = setting.board.named(typed)
        if not (_NUMBER.fullmatch(points.strip()) and int(points) <= LARGEST):
            fix = f"Give a whole number from 0 to {LARGEST}"
            raise refuse(f"“{shortened(points)}” is not a number of points", place=key, fix=fix)
        sectors[key] = replace(sectors[key], points=int(points))
    board = replace(setting.board, sectors=sectors)
    edited = Campaign(
        replace(setting, board=board, last_day=setting.last_day + edits.more_days), state
    )
    if edits.reinforcement:
        edited = _reinforced(edited, edits.reinforcement)
    for typed, to in edits.transfers:
        (old, rsu), new = _regiment(edited, typed), state.dsus[pick(to, state.dsus, "DSU")]
        if rsu.destroyed:
            raise refuse(f"{rsu.id} has been destroyed", "K1.4", fix="Name another regiment")
        _need_in_play(new)
        old.rsus.remove(rsu)
        new.rsus.append(rsu)
    return edited


def _reinforced(campaign: Campaign, new: Reinforcement) -> Campaign:
    """The reader of campaign files judges it, as a file that has this one DSU."""
    setting, state = campaign.setting, campaign.opening
    dsu = next((dsu for dsu in state.dsus.values() if fold(dsu.id) == fold(new.dsu)), None)
    if dsu and (new.name or new.sector or new.arrives):
        fix = "To add regiments to it, give no name, sector or day. A new DSU needs another id"
        raise refuse(f"The campaign already has {dsu.id}", fix=fix)
    if dsu:
        _need_in_play(dsu)
    elif not (new.dsu and new.sector):
        fix = "Give both, or name a DSU that the campaign has"
        raise refuse("A new DSU needs an id, and the sector where it arrives", "K1.5", fix=fix)
    sector = dsu.entry if dsu else setting.board.named(new.sector)
    names = {fold(side.name): side.id for side in setting.sides.values()}
    side = names.get(fold(new.side), new.side) or (dsu.side if dsu else state.owners[sector])
    if dsu and pick(side, setting.sides, "side") != dsu.side:
        raise refuse(f"{dsu.id} is on the {setting.sides[dsu.side].name} side", fix="Leave it out")
    rsus = [_regiment_table(campaign, typed) for typed in new.regiments]
    table = {"id": new.dsu, "name": new.name, "side": side, "sector": sector, "rsus": rsus}

    def place(path: Path) -> str:
        at = path[3] if len(path) > 3 else None
        return (rsus[at].get("id") or f"Regiment {at + 1}") if isinstance(at, int) else ""

    # It is read as due later, since the rules alone know whether there is room for it now.
    document = {"establishment": document_of(campaign).get("establishment", [])}
    top = TomlSection(document | {"dsu": [table | {"arrives": LARGEST}]}, place)
    platoons = PlatoonReader(top, setting)
    read = read_forces(top, setting, state.owners, platoons)
    raise_any(top.faults)
    (added,) = read.dsus.values()
    taken = {fold(unit): unit for unit in (*state.dsus, *(unit.id for unit in state.units()))}
    for key in (*(() if dsu else (added.id,)), *(rsu.id for rsu in added.rsus)):
        if fold(key) in taken:
            raise refuse(f"The campaign already has {taken[fold(key)]}", fix="Give another id")
    # The reader's keys may be those of older versions in the campaign.
    lists = {f"new {key}": each for key, each in platoons.establishments.items()}
    for rsu in added.rsus:
        if rsu.platoons:
            rsu.platoons = replace(rsu.platoons, establishment=f"new {rsu.platoons.establishment}")
    if dsu:
        dsu.rsus += added.rsus
    else:
        arrives = new.arrives or 0
        at = WAITING if arrives > state.day else added.entry
        state.dsus[added.id] = replace(added, arrives=arrives, sector=at)
    return Campaign(replace(setting, establishments=setting.establishments | lists), state)


def _regiment_table(campaign: Campaign, typed: Mapping[str, str]) -> Document:
    """One that is `like` another is that one fresh and at full strength, with its platoons."""
    given: dict[str, Any] = {
        key: int(value) if key not in _TEXTS and _NUMBER.fullmatch(value) else value
        for key, value in typed.items()
        if value and key != "like"
    }
    if not typed.get("like"):
        return given
    _, model = _regiment(campaign, typed["like"])
    fresh = Rsu("", model.type, model.full, model.full, model.base_morale, model.base_remo)
    if (sps := model.platoons) and not given.keys() & {*ARMS, "establishment"}:
        full = sps.full or campaign.setting.establishments[sps.establishment].full
        fresh.platoons = replace(sps, now=full)
    table = rsu_table(fresh, campaign.setting)
    if "establishment" in given:
        table = {key: value for key, value in table.items() if key not in ARMS}
    return table | given


def _regiment(campaign: Campaign, typed: str) -> tuple[Dsu, Rsu]:
    rsus = {rsu.id: (dsu, rsu) for dsu, rsu in campaign.opening.rsus()}
    return rsus[pick(typed.strip(), rsus, "regiment")]


def _need_in_play(dsu: Dsu) -> None:
    if dsu.sector == ELIMINATED:
        raise refuse(f"{dsu.id} has been eliminated", "K1.4", fix="Name another DSU")
