"""The DSUs, RSUs and attachments of a campaign file, and the position that they make."""

import re
from collections import Counter

from campaign.battle import DRAW
from campaign.definition import Setting
from campaign.establishments import PlatoonSps
from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.words import fold, listing
from campaign.orders import standing_orders
from campaign.state import State
from campaign.supply import judge_supply
from campaign.transport import share_transport
from campaign.units import ARMS, MOST_RSUS, RSU_TYPES, WAITING, Attachment, Dsu, Rsu, Strength
from forms.design.platoons import PlatoonReader
from forms.toml.reader import LARGEST, TomlSection, is_pair, is_whole

# Words that name an audience, a result or a folder of reports.
RESERVED_IDS = (GM, PUBLIC, DRAW, "organiser")
_UNIT_ID = re.compile(r"\w(?:[\w ./'’+&-]{0,38}[\w./'’+&-])?")
_STRENGTH_KEYS = (*ARMS, "establishment", "platoons")
_RSU_KEYS = (
    "id",
    "name",
    "type",
    *_STRENGTH_KEYS,
    "morale",
    "remo",
    "fatigue",
    "shattered",
    "dug_in",
)


def read_forces(
    top: TomlSection, setting: Setting, owners: dict[str, str], platoons: PlatoonReader
) -> State:
    reader = _Reader(setting, owners, platoons)
    dsus = {dsu.id: dsu for dsu in map(reader.dsu, top.tables("dsu"))}
    if "dsu" in top and not dsus:
        top.fault("dsu", "The campaign has no DSU", "Add at least one")
    units = (reader.attachment(table, dsus) for table in top.tables("attachment"))
    state = State(setting.first_day, owners, dsus, {unit.id: unit for unit in units})
    if not top.faults:
        judge_supply(setting, owners, state.on_map())
        for dsu in dsus.values():
            orders = standing_orders(dsu, setting.rules)
            riding, _ = share_transport(dsu.rsus, orders.by_rsu, setting.rules)
            for rsu in dsu.rsus:
                rsu.motorized = rsu.id in riding
    return state


class _Reader:
    def __init__(self, setting: Setting, owners: dict[str, str], platoons: PlatoonReader) -> None:
        self._setting = setting
        self._owners = owners
        self._platoons = platoons
        self._taken = {fold(side): f"the side {side}" for side in setting.sides}
        self._stacked: Counter[str] = Counter()

    def dsu(self, table: TomlSection) -> Dsu:
        table.allow("id", "name", "side", "sector", "arrives", "dormant", "fortified", "rsus")
        table.require("side", "sector")
        dsu_id = self._id(table, "a DSU")
        side = table.choice("side", self._setting.sides, "side")
        entry = table.choice("sector", self._owners, "sector in play") if self._owners else ""
        arrives = table.number("arrives", 0)
        rsus = [self._rsu(rsu) for rsu in table.tables("rsus")]
        if not 1 <= len(rsus) <= MOST_RSUS:
            text = f"{dsu_id} has {len(rsus)} regiments"
            table.fault("rsus", text, f"Give it from 1 to {MOST_RSUS}", "K1.4")
        waiting = arrives > self._setting.first_day
        if entry and side and not waiting:
            self._check_start(table, dsu_id, side, entry)
        return Dsu(
            dsu_id,
            table.text("name") or dsu_id,
            side,
            WAITING if waiting else entry,
            rsus,
            entry,
            arrives,
            table.flag("dormant"),
            table.flag("fortified"),
        )

    def attachment(self, table: TomlSection, dsus: dict[str, Dsu]) -> Attachment:
        table.allow("id", "name", "side", "dsu", *_STRENGTH_KEYS).require("side")
        unit_id = self._id(table, "an attachment")
        side = table.choice("side", self._setting.sides, "side")
        own = [dsu.id for dsu in dsus.values() if side in ("", dsu.side)]
        now, full, platoons = self._strengths(table, unit_id)
        holder = table.choice("dsu", own, "DSU on its side called")
        return Attachment(unit_id, side, now, full, table.text("name"), holder, platoons)

    def _rsu(self, table: TomlSection) -> Rsu:
        table.allow(*_RSU_KEYS).require("type")
        usual = self._setting.rules.units
        rsu_id = self._id(table, "a regiment")
        kind = table.choice("type", RSU_TYPES, "type of regiment")
        now, full, platoons = self._strengths(table, rsu_id)
        return Rsu(
            rsu_id,
            kind,
            now,
            full,
            base_morale=table.number("morale", usual.morale, 1, 100),
            base_remo=table.number("remo", usual.remo, 1, 100),
            name=table.text("name"),
            fatigue=table.number("fatigue", 0, 0, 1000),
            shattered=table.flag("shattered"),
            dug_in=table.number("dug_in", 0, 0, 1000),
            platoons=platoons,
        )

    def _strengths(
        self, table: TomlSection, unit: str
    ) -> tuple[Strength, Strength, PlatoonSps | None]:
        if not (arms := _arms(table)):
            return Strength(), Strength(), None
        (now, full), platoons = arms, None
        if "establishment" in table or "platoons" in table:
            now, full, platoons = self._platoons.unit(table, unit, now, full)
            if not platoons:
                return now, full, None
        if not now.combat:
            text = f"{unit} has no {listing(ARMS[:3], 'or')}, so it would start destroyed"
            table.fault((), text, "Give it some strength, or leave it out", "K1.4")
        return now, full, platoons

    def _id(self, table: TomlSection, what: str) -> str:
        table.require("id")
        unit_id = table.text("id")
        if "id" not in table:
            return unit_id
        if not _UNIT_ID.fullmatch(unit_id) or fold(unit_id) in RESERVED_IDS:
            fix = (
                "Begin with a letter or digit, use up to 40 of them, spaces and . / ' + & - _, "
                "and put anything else under “name”"
            )
            table.fault("id", f"“{unit_id}” cannot be an id", fix)
        elif other := self._taken.get(fold(unit_id)):
            fix = "Rename one: ids are unique, whatever their letter case or accents"
            table.fault("id", f"The id {unit_id} is already that of {other}", fix)
        self._taken[fold(unit_id)] = what
        return unit_id

    def _check_start(self, table: TomlSection, dsu: str, side: str, sector: str) -> None:
        limit = self._setting.rules.units.stacking
        if self._owners[sector] not in (side, ""):
            text = f"{dsu} starts in {sector}, which the other side owns"
            table.fault("sector", text, "Move it, or change the map's mark", "K1.1")
            return
        self._stacked[sector] += 1
        if self._stacked[sector] > limit:
            text = f"{dsu} starts in {sector}, which already holds {limit} DSUs"
            table.fault("sector", text, "Move it, or let it arrive on a later day", "K1.3")


def _arms(table: TomlSection) -> tuple[Strength, Strength] | None:
    now, full = {}, {}
    readable = True
    for arm in ARMS:
        value = table.data.get(arm, 0)
        pair = [value, value] if is_whole(value) else value
        if is_pair(pair) and 0 <= pair[0] <= pair[1] <= LARGEST:
            now[arm], full[arm] = pair
        else:
            readable = False
            both = table.wording.strength
            table.wrong(arm, f"a whole number, or {both} with current no more than full")
    return (Strength(**now), Strength(**full)) if readable else None
