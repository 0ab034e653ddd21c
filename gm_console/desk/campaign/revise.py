"""Revising a running campaign, from its edited export or by the usual edits, as one ruling."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaign.amendments import RULINGS
from campaign.day import Step
from campaign.definition import Setting
from campaign.inputs import Inbox
from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.refusal import Fault, raise_any
from campaign.kernel.words import counted, day_list, fold, listing, shortened
from campaign.revise import Revised, revise
from campaign.revise.edits import REVISION
from campaign.state import Campaign, State
from forms.design.design import Design
from forms.design.files import read_design
from forms.design.usual_revisions import UsualEdits, with_usual_edits
from forms.design.warnings import warnings_about
from forms.roster import RosterLine
from gm_console.desk.campaign.after_revision import follow_revision
from gm_console.desk.campaign.copies import copy_at, stamp_of
from gm_console.desk.campaign.design_files import roster_now, unprintable_names
from gm_console.desk.campaign.future_orders import orders_left
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.game_ids import with_game_ids
from gm_console.desk.campaign.history import REVISE, Command, History, add_step
from gm_console.desk.campaign.rulings import after_ruling, readers_of
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.rewind import reason
from gm_console.desk.core.submissions import DSU_ORDERS, UploadedFile, lay_on
from gm_console.store.home import Home


class Changes(Struct, frozen=True):
    """What a revision does. `told` has its lines under their readers; `notes` are the GM's."""

    told: dict[str, list[str]]
    notes: list[str]

    @property
    def lines(self) -> list[str]:
        return [
            *(f"{whom}: {line}" for whom, lines in self.told.items() for line in lines),
            *self.notes,
        ]


def revise_from_file(
    home: Home,
    actor: Actor,
    file: UploadedFile,
    why: str,
    *,
    platoons: UploadedFile | None = None,
    check: bool = False,
    expect: int | None = None,
) -> Changes:
    """Makes the edits of an exported file. With `check`, it only says what they would change."""
    actor.need(GM)
    design = read_design(file.content, file.name, platoons)
    with (reading if check else writing)(home, actor, GM) as game:
        game.expect_step(expect)
        history = History(game)
        stamp = stamp_of(game, history, design, file.name)
        copy = copy_at(game, history, stamp).campaign
        notes = list(_unused(game, history, copy, design, stamp.step))
        changes = _revise(game, copy, design.campaign, why, notes, check)
        for each in filter(None, (file, platoons)) if changes.told and not check else ():
            game.keep(*each)
        return changes


def revise_as_usual(
    home: Home,
    actor: Actor,
    edits: UsualEdits,
    why: str,
    *,
    check: bool = False,
    expect: int | None = None,
) -> Changes:
    with (reading if check else writing)(home, actor, GM) as game:
        game.expect_step(expect)
        copy = Campaign(with_game_ids(game), _position(game))
        return _revise(game, copy, with_usual_edits(copy, edits), why, [], check)


def _revise(
    game: OpenCampaign, copy: Campaign, edited: Campaign, why: str, notes: list[str], check: bool
) -> Changes:
    why = reason(why) if why.strip() or not check else "(yet to be given)"
    before, setting = game.setting, with_game_ids(game)
    revised = revise(setting, _position(game), copy, edited, why)
    if not revised.step.events:
        return Changes({}, notes)
    inbox = Inbox(revised.setting, revised.step.state)
    misfits = [each for each in lay_on(inbox, game.today) if each not in game.misfits]
    raise_any(_overruled(game, copy, edited, revised, inbox.state))
    unfit = [each.subject for each in misfits if each.kind == DSU_ORDERS]
    *events, reason_given = revised.step.events
    events += [
        *_dice(game, revised),
        *_spoilt_orders(game, revised.step.state, unfit),
        reason_given,
    ]
    notes += [*_warnings(game, revised), *map(str, misfits)]
    if not check:
        is_new = revised.setting != setting
        state = revised.step.state
        step = Step(replace(state, edition=game.row.head + 1) if is_new else state, tuple(events))
        command = Command(setting=revised.setting if is_new else None)
        add_step(game, REVISE, step, _summary(events), why=why, command=command)
        notes += follow_revision(game, before)
        after_ruling(game, step)
    changes = Changes(_by_readers(game, events), notes)
    if not check:
        confirm(game.actor, "Revise the campaign", changes.lines)
    return changes


def _position(game: OpenCampaign) -> State:
    """The newest step's state, with the attachments where the OACs have put them since."""
    return replace(game.base, attachments=game.state.attachments)


def _overruled(
    game: OpenCampaign, copy: Campaign, edited: Campaign, revised: Revised, laid: State
) -> Iterator[Fault]:
    """What is handed in between steps is laid over the revision, and would hide these edits."""
    for key, unit in edited.opening.attachments.items():
        copied, now = copy.opening.attachments.get(key), laid.attachments.get(key)
        if copied and now and copied.dsu != unit.dsu != now.dsu:
            fix = "Put its DSU back in the file, and change it on Today or with `konrad attach`"
            yield Fault(f"{key} has been given its DSU today", "K4.7", fix=fix)
    for key, kind in with_game_ids(game, revised.setting).equipment.items():
        if kind != revised.setting.equipment[key]:
            fix = "Put it back in the file, and change it where you entered it"
            yield Fault(f"A game id of {key} was entered after the campaign was made", fix=fix)


def _dice(game: OpenCampaign, revised: Revised) -> Iterator[Event]:
    """Before play begins no hash is out, and those of every day come out together (K11.1)."""
    published = max(game.setting.last_day, game.keyring.last_day)
    days = range(published + 1, revised.setting.last_day + 1)
    if days and game.keyring.locked:
        which = day_list(days) if len(days) < 3 else f"days {days[0]} to {days[-1]}"
        text = f"The hashes of the dice keys of {which} are published now: save a new dice file"
        yield Event(game.base.day, RULINGS, "dice keys", "K11.1", text, (PUBLIC,))


def _spoilt_orders(game: OpenCampaign, state: State, unfit: Sequence[str]) -> Iterator[Event]:
    """Commanders hear that orders which they have sent need another look."""
    later = orders_left(game)
    for dsu in state.dsus.values():
        was, texts = game.base.dsus.get(dsu.id, dsu), []
        if dsu.id in unfit and dsu.takes_orders:
            texts.append(f"Today's orders for {dsu.id} no longer fit, and must be sent again")
        if dsu.id in later and {r.id for r in dsu.live} != {r.id for r in was.live}:
            days = day_list(later[dsu.id])
            texts.append(f"The orders left for {dsu.id} on {days} are for its old regiments")
        for text in texts:
            yield Event(state.day, RULINGS, "orders", "", text, (dsu.side, GM), unit=dsu.id)


def _warnings(game: OpenCampaign, revised: Revised) -> Iterator[str]:
    setting, state = revised.setting, revised.step.state
    in_play = {rsu.id for old in game.base.dsus.values() if old.on_map for rsu in old.rsus}
    for dsu in state.dsus.values():
        was = game.base.dsus.get(dsu.id)
        if not was and not dsu.dormant:
            yield f"{dsu.id} has no commander yet: seat one, or give it to the computer."
        if not dsu.on_map and (gone := listing(rsu.id for rsu in dsu.live if rsu.id in in_play)):
            yield f"{dsu.id} arrives on day {dsu.arrives}, so until then the map loses {gone}."
    known = _doubts(game.setting, game.base)
    yield from (str(doubt) for doubt in _doubts(setting, state) if doubt not in known)


def _doubts(setting: Setting, state: State) -> list[Fault]:
    """What `konrad check` would say of the campaign as it stands."""
    in_play = replace(state, dsus={key: dsu for key, dsu in state.dsus.items() if dsu.live})
    design = Design(Campaign(setting, in_play))
    return [*warnings_about(design.campaign), *unprintable_names(design)]


def _unused(
    game: OpenCampaign, history: History, copy: Campaign, design: Design, step: int
) -> Iterator[str]:
    if not design.step:
        day = design.campaign.setting.first_day
        yield f"The file names no step, so it is compared with step {step}, the start of day {day}."
    if any(mark.kind == REVISE for mark in set(history.standing) ^ set(history.line_to(step))):
        yield (
            "A revision has been made or undone since this file was exported. What you leave or "
            "put back as it was exported does not take back or repeat that: export again to do so."
        )
    if design.campaign.seed is not None:
        yield "The file's dice seed is not used: the campaign keeps its dice."
    if dropped := [k for k in copy.setting.equipment if k not in design.campaign.setting.equipment]:
        yield f"Equipment is never deleted, so these stay: {shortened(listing(dropped), 200)}."
    today = roster_now(game, design.campaign.opening) if design.roster else ()
    if odd := _roster_facts(design.roster) ^ _roster_facts(today):
        who = shortened(listing(sorted({player for player, *_ in odd})), 200)
        yield f"A revision does not use the Roster sheet, which differs from today's for {who}."
    yield from (str(warning) for warning in design.warnings if warning.place)


def _roster_facts(lines: Iterable[RosterLine]) -> set[tuple[str, ...]]:
    return {
        (each.player, *map(fold, (each.seat, each.side, each.email, each.handle, each.time_zone)))
        for each in lines
    }


def _by_readers(game: OpenCampaign, events: Sequence[Event]) -> dict[str, list[str]]:
    told: dict[str, list[str]] = {}
    for event in events:
        told.setdefault(f"Told to {readers_of(game, event)}", []).append(str(event))
    return told


def _summary(events: Sequence[Event]) -> str:
    first, *others = (event.text for event in events if event.kind == REVISION)
    return shortened(first, 120) + f", and {counted(len(others), 'more change')}" * bool(others)
