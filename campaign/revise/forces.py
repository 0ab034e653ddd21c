"""Edits of the order of battle: divisions, regiments and attachments."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from campaign.definition import Setting
from campaign.kernel.words import counted, fold
from campaign.phases import BATTLE_PHASES, MUSTER
from campaign.revise.edits import Edits
from campaign.revise.strengths import (
    newcomers_platoons,
    revise_establishments,
    revise_strength,
    strength_facts,
)
from campaign.state import State
from campaign.transport import end_loans
from campaign.units import ELIMINATED, MOB, MOST_RSUS, WAITING, Attachment, Dsu, Rsu

_DSU = {"name": "name", "dormant": "“dormant”", "fortified": "“fortified”"}
_RSU = {
    "name": "name",
    "type": "type",
    "base_morale": "morale",
    "base_remo": "REMO",
    "fatigue": "fatigue",
    "dug_in": "days of digging",
    "shattered": "“shattered”",
}
_KEEP_IDS = "An id cannot change, but a name can"


def revise_forces(edits: Edits) -> None:
    revise_establishments(edits)
    _Forces(edits).revise()


class _Forces:
    def __init__(self, edits: Edits) -> None:
        self.edits = edits
        self.state, self.copy, self.edited = edits.state, edits.copy.opening, edits.edited.opening
        self.rsus = _regiments(self.state)
        self.taken = {
            fold(key): key for key in (*self.state.dsus, *self.rsus, *self.state.attachments)
        }
        self.battle_of = {dsu: b.sector for b in self.state.open_battles() for dsu in b.dsus}

    def revise(self) -> None:
        before = {dsu.id: {rsu.id for rsu in dsu.live} for dsu in self.state.dsus.values()}
        for dsu in self.edited.dsus.values():
            self._dsu(dsu)
        copied, edited = _regiments(self.copy), _regiments(self.edited)
        for key in {**edited, **copied}:
            self._regiment(key, copied.get(key), edited.get(key))
        for key in {**self.edited.attachments, **self.copy.attachments}:
            self._attachment(key)
        for key in [key for key in self.copy.dsus if key not in self.edited.dsus]:
            self._cancel(key)
        for dsu in self.state.dsus.values() if not self.edits.faults else ():
            live = {rsu.id for rsu in dsu.live}
            if live != before.get(dsu.id) and not 1 <= len(live) <= MOST_RSUS:
                text = f"{dsu.id} would have {counted(len(live), 'regiment')}"
                self.edits.refuse(text, f"Leave it from 1 to {MOST_RSUS}", "K1.4")

    def _dsu(self, edited: Dsu) -> None:
        edits, key = self.edits, edited.id
        copied, dsu = self.copy.dsus.get(key), self.state.dsus.get(key)
        if not copied:
            if not dsu or _dsu_facts(dsu) != _dsu_facts(edited):
                self._add_dsu(edited)
            return
        if edited.side != copied.side:
            edits.refuse(f"{key} cannot change sides", "Put its side back", "K10")
        elif not dsu or dsu.sector == ELIMINATED:
            if _dsu_facts(edited) != _dsu_facts(copied):
                self._gone(key)
        else:
            with self._outside_battle(key, key):
                self._fields(dsu.side, _DSU, copied, edited, dsu)
                self._arrival(copied, edited, dsu)

    def _add_dsu(self, edited: Dsu) -> None:
        if not self._is_free(edited.id):
            return
        dsu = Dsu(edited.id, edited.name, edited.side, WAITING, [], edited.entry)
        dsu.dormant, dsu.fortified = edited.dormant, edited.fortified
        self.state.dsus[dsu.id] = dsu
        self._need_open_day(edited)
        self._place(dsu, edited)
        name = f" ({dsu.name})" if dsu.name != dsu.id else ""
        self.edits.tell(dsu.side, f"The GM added the DSU {dsu.id}{name}, {self._where(dsu)}")

    def _arrival(self, copied: Dsu, edited: Dsu, dsu: Dsu) -> None:
        # An export gives one that is overdue as due tomorrow.
        is_overdue = dsu.sector == WAITING and self.state.day >= dsu.arrives <= copied.arrives
        now = replace(dsu, arrives=copied.arrives) if is_overdue and not copied.on_map else dsu
        was = self._where(dsu)
        if self.edits.is_due(f"the place of {dsu.id}", *map(self._where, (copied, edited, now))):
            self._place(dsu, edited)
            # A day of arrival in an old file may have come since.
            if self._where(dsu) != was:
                self.edits.tell(dsu.side, f"{dsu.id} is now {self._where(dsu)}; it was {was}")
        if edited.arrives > self.edits.setting.first_day and edited.arrives != copied.arrives:
            self._need_open_day(edited)

    def _place(self, dsu: Dsu, edited: Dsu) -> None:
        """One that is due today, whose dawn has passed, is put on the map at once."""
        if edited.on_map or edited.arrives <= self.state.day:
            dsu.sector = edited.sector if edited.on_map else edited.entry
            dsu.began = dsu.began if dsu.entered else dsu.sector
            dsu.entry = dsu.entry if dsu.entered else dsu.sector
        else:
            dsu.sector, dsu.entry, dsu.arrives = WAITING, edited.entry, edited.arrives

    def _need_open_day(self, edited: Dsu) -> None:
        if 0 < edited.arrives < self.state.day and self.state.phase != MUSTER:
            text = f"{edited.id} cannot arrive on day {edited.arrives}, which has closed"
            self.edits.refuse(text, f"Name day {self.state.day} or a later one", "K1.5")

    def _where(self, dsu: Dsu) -> str:
        label = self.edits.setting.board.label
        if dsu.on_map:
            return f"in {label[dsu.sector]}"
        return f"due on day {dsu.arrives} in {label[dsu.entry]}"

    def _cancel(self, key: str) -> None:
        dsu = self.state.dsus.get(key)
        if dsu is None or dsu.sector == ELIMINATED:
            return
        if dsu.entered:
            fix = f"{_KEEP_IDS}. To take it out of play, amend {key}.sector=eliminated"
            self.edits.refuse(f"The file lacks {key}, which has been on the map", fix)
        elif self.edits.faults:
            return
        elif dsu.live:
            self.edits.outdated(f"the regiments of {key}")
        else:
            del self.state.dsus[key]
            for unit in self.state.attachments.values():
                unit.dsu = "" if unit.dsu == key else unit.dsu
            self.edits.tell(dsu.side, f"The GM took the DSU {key} out of the campaign")

    def _regiment(
        self, key: str, copied: tuple[Dsu, Rsu] | None, edited: tuple[Dsu, Rsu] | None
    ) -> None:
        edits, now = self.edits, self.rsus.get(key)
        old, new, has = (
            found and (found[0].id, _unit_facts(setting, found[1]))
            for found, setting in zip((copied, edited, now), self._settings(), strict=True)
        )
        if new in (old, has) and not (copied and edited and edited[1].platoons):
            return
        if not copied and edited:
            self._add_regiment(*edited)
        elif not now or now[1].destroyed:
            if edited and new != old:
                self._gone(key)
        elif copied and edited:
            with self._outside_battle(key, now[0].id):
                self._fields(now[0].side, _RSU, copied[1], edited[1], now[1])
                revise_strength(edits, now[0].side, copied[1], edited[1], now[1])
            if edits.is_due(f"the DSU of {key}", copied[0].id, edited[0].id, now[0].id):
                self._transfer(*now, edited[0])
        elif edits.is_due(key, old, None, has) and self._leave(*now):
            edits.tell(now[0].side, f"The GM withdrew {key} from {now[0].id}")

    def _add_regiment(self, parent: Dsu, edited: Rsu) -> None:
        if self._is_free(edited.id) and (dsu := self._receiver(parent.id, edited.id)):
            dsu.rsus.append(replace(edited, platoons=newcomers_platoons(self.edits, edited)))
            text = f"The GM added {edited.id} to {dsu.id}: {edited.type}, with {edited.now}"
            self.edits.tell(dsu.side, text)

    def _transfer(self, old: Dsu, rsu: Rsu, parent: Dsu) -> None:
        if parent.side != old.side:
            text = f"{rsu.id} cannot join {parent.id}, which is on the other side"
            self.edits.refuse(text, "Name a DSU of its own side", "K10")
        elif (dsu := self._receiver(parent.id, rsu.id)) and self._leave(old, rsu):
            dsu.rsus.append(rsu)
            rsu.dug_in = rsu.dug_in if dsu.sector == old.sector else 0
            self.edits.tell(dsu.side, f"The GM moved {rsu.id} from {old.id} to {dsu.id}")

    def _receiver(self, key: str, regiment: str) -> Dsu | None:
        dsu = self.state.dsus.get(key)
        if dsu is None or dsu.sector == ELIMINATED:
            if key in self.copy.dsus:
                self._gone(key)
        elif key in self.battle_of:
            text = f"{regiment} cannot join {key} while the battle at {self.battle_of[key]} is open"
            self.edits.refuse(text, "Revise it once the battle is settled", "K7")
        else:
            return dsu
        return None

    def _leave(self, dsu: Dsu, rsu: Rsu) -> bool:
        if dsu.id in self.battle_of:
            text = f"{rsu.id} cannot leave {dsu.id} while the battle at "
            text += f"{self.battle_of[dsu.id]} is open"
            self.edits.refuse(text, "Revise it once the battle is settled", "K7")
            return False
        orders = dsu.orders if self.state.phase in BATTLE_PHASES else None
        if orders and rsu.order == MOB and (orders.night or orders.smo):
            text = f"{rsu.id} cannot leave {dsu.id} in the middle of its move"
            self.edits.refuse(text, "Revise it once the day has closed", "K3.5")
            return False
        if orders:
            by_rsu = {key: order for key, order in orders.by_rsu.items() if key != rsu.id}
            riders = tuple(key for key in orders.riders if key != rsu.id)
            dsu.orders = replace(orders, by_rsu=by_rsu, riders=riders)
        end_loans(dsu, rsu)
        dsu.rsus.remove(rsu)
        return True

    def _attachment(self, key: str) -> None:
        edits = self.edits
        copied, edited, unit = (
            s.attachments.get(key) for s in (self.copy, self.edited, self.state)
        )
        old, new, has = (
            found and _unit_facts(setting, found)
            for found, setting in zip((copied, edited, unit), self._settings(), strict=True)
        )
        if new in (old, has) and not (copied and edited and edited.platoons):
            return
        if not copied and edited:
            self._add_attachment(edited)
        elif not unit or unit.destroyed:
            if edited and new != old:
                self._gone(key)
        elif copied and edited:
            if edited.side != copied.side:
                edits.refuse(f"{key} cannot change sides", "Put its side back", "K10")
            with self._outside_battle(key, unit.dsu):
                revise_strength(edits, unit.side, copied, edited, unit)
                self._fields(unit.side, {"name": "name", "dsu": "DSU"}, copied, edited, unit)
            if copied.dsu != edited.dsu == unit.dsu != "":
                self._receiver(unit.dsu, key)
        elif edits.is_due(key, old, None, has):
            with self._outside_battle(key, unit.dsu):
                del self.state.attachments[key]
                edits.tell(unit.side, f"The GM withdrew the attachment {key}")

    def _add_attachment(self, edited: Attachment) -> None:
        if self._is_free(edited.id) and (not edited.dsu or self._receiver(edited.dsu, edited.id)):
            unit = replace(edited, platoons=newcomers_platoons(self.edits, edited))
            self.state.attachments[unit.id] = unit
            holder = f" to {unit.dsu}" if unit.dsu else ""
            text = f"The GM added the attachment {unit.id}{holder}, with {unit.now}"
            self.edits.tell(unit.side, text)

    def _fields(
        self,
        side: str,
        fields: Mapping[str, str],
        copied: object,
        edited: object,
        unit: Dsu | Rsu | Attachment,
    ) -> None:
        for field, words in fields.items():
            what, was, new = f"{unit.id}'s {words}", getattr(unit, field), getattr(edited, field)
            if self.edits.is_due(what, getattr(copied, field), new, was):
                setattr(unit, field, new)
                self.edits.tell_change(side, what, was, new)

    @contextmanager
    def _outside_battle(self, unit: str, dsu: str) -> Iterator[None]:
        """Around the edits of a unit, which are refused if its DSU is in an open battle."""
        told, faults = len(self.edits.events), len(self.edits.faults)
        yield
        is_edited = len(self.edits.events) > told or len(self.edits.faults) > faults
        if is_edited and dsu in self.battle_of:
            del self.edits.faults[faults:]
            self.edits.refuse_in_battle(unit, self.battle_of[dsu])

    def _is_free(self, key: str) -> bool:
        if other := self.taken.get(fold(key)):
            fix = "Give the new one another id. If it is the same unit, export the campaign again"
            text = f"The campaign already has {other}"
            self.edits.refuse(text + ", which is out of play" * self._is_lost(other), fix)
        return not other

    def _is_lost(self, key: str) -> bool:
        unit = self.rsus[key][1] if key in self.rsus else self.state.attachments.get(key)
        return unit.destroyed if unit else self.state.dsus[key].sector == ELIMINATED

    def _gone(self, key: str) -> None:
        text = f"You edited {key}, which has gone out of play since the export"
        self.edits.refuse(text, "Export the campaign again, and edit that")

    def _settings(self) -> tuple[Setting, Setting, Setting]:
        return self.edits.copy.setting, self.edits.edited.setting, self.edits.setting


def _regiments(state: State) -> dict[str, tuple[Dsu, Rsu]]:
    return {rsu.id: (dsu, rsu) for dsu, rsu in state.rsus()}


def _dsu_facts(dsu: Dsu) -> object:
    place = dsu.sector if dsu.on_map else (dsu.entry, dsu.arrives)
    return dsu.side, place, *(getattr(dsu, field) for field in _DSU)


def _unit_facts(setting: Setting, unit: Rsu | Attachment) -> object:
    """All that a campaign file says of a regiment or an attachment."""
    fields = _RSU if isinstance(unit, Rsu) else ("name", "side", "dsu")
    return strength_facts(setting, unit), *(getattr(unit, field) for field in fields)
