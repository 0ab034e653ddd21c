"""Taking in orders, by whatever door they come."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import select

from campaign.advice import as_draft, consequences
from campaign.fog import view_for
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal, refuse
from campaign.kernel.words import counted, listing
from campaign.orders import Draft, check_orders
from campaign.phases import ORDERS
from campaign.units import Orders
from forms.campaign_orders.form import Reading
from forms.campaign_orders.reader import read_batch
from forms.limits import MOST_BYTES
from gm_console.desk.campaign.future_orders import orders_left, spoilt_by
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.oac import give_air
from gm_console.desk.campaign.order_records import records_for
from gm_console.desk.campaign.receipts import (
    Accepted,
    Receipt,
    line_data,
    not_acted_on,
    revision_number,
    what_is_replaced,
    what_stands,
)
from gm_console.desk.core.actors import COMMANDER, IN_THE_GAME, OAC, Actor
from gm_console.desk.core.outbox import RECEIPT, mail_seats
from gm_console.desk.core.submissions import (
    ACCEPTED,
    AIR,
    DSU_ORDERS,
    HELD,
    REFUSED,
    Submission,
    UploadedFile,
    content_digest,
    counting,
    newest_for,
)
from gm_console.store.home import Home
from gm_console.store.schema import Revision, Upload

PASTED = "the pasted text"
# This computer's and the mail server's, by no more than this.
_CLOCKS_DIFFER = timedelta(seconds=10)


class _Block(NamedTuple):
    """One DSU's part of one form."""

    draft: Draft
    form: str
    upload_id: int | None
    mailed_at: datetime | None
    author: Actor


def send_forms(
    home: Home,
    actor: Actor,
    forms: Sequence[UploadedFile],
    *,
    day: int | None = None,
    check: bool = False,
    again: bool = False,
    sent_by: str = GM,
) -> Receipt:
    """Reads and judges a batch of forms. `day` is the day that the sender believes it to be.

    `check` stores nothing. `again` takes in files that were taken in before. `sent_by` is
    the role whose forms the GM is passing on: a commander's air strikes are only requests, and an
    OAC cannot change a commander's orders.
    """
    with reading(home, actor, *IN_THE_GAME) as game:
        view = view_for(actor.audience, game.setting, game.state)
    # Parsing can be slow, so it is done before the write lock is taken.
    sent = ((form.content, form.name) for form in forms)
    readings = read_batch(sent, view, records_for(home, actor))
    with (reading if check else writing)(home, actor, *IN_THE_GAME) as game:
        batch = Batch(
            game, view.day if day is None else day, check=check, again=again, sent_by=sent_by
        )
        return batch.take(list(zip(forms, readings, strict=True)))


def send_draft(
    home: Home, actor: Actor, draft: Draft, original: UploadedFile, *, check: bool = False
) -> Receipt:
    """Judges orders that need no reading, such as those tapped on a page."""
    with (reading if check else writing)(home, actor, *IN_THE_GAME) as game:
        batch = Batch(game, draft.day or game.base.day, check=check, again=True)
        return batch.take([(original, Reading((draft,)))])


class Batch:
    """Forms that are judged together, inside one transaction."""

    def __init__(
        self, game: OpenCampaign, day: int, *, check: bool, again: bool, sent_by: str = GM
    ) -> None:
        self.game = game
        self.actor = game.actor
        self.day = day
        self.check = check
        self.again = again
        self.sent_by = sent_by
        self.receipt = Receipt(day, game.now, stored=not check)
        self.lateness = self._lateness()
        self.air: dict[str, dict[str, int]] = {}
        self._view_of = cache(partial(view_for, setting=game.setting, state=game.base))
        self._standing = counting(game.today, DSU_ORDERS)
        self._left = orders_left(game)

    def take(self, read: Sequence[tuple[UploadedFile, Reading]]) -> Receipt:
        by_dsu: dict[str, list[_Block]] = {}
        seen: dict[str, str] = {}
        for form, form_read in read:
            digest = content_digest(form.content)
            if before := seen.get(digest) or self._taken_before(form.name, digest):
                self.receipt.warnings.append(
                    f"{form.name} was skipped: it is the same as {before}."
                )
                self.receipt.skipped.append(form.name)
                continue
            seen[digest] = form.name
            for block in self._blocks(form, form_read):
                by_dsu.setdefault(block.draft.dsu, []).append(block)
        for dsu, blocks in by_dsu.items():
            self._judge(dsu, blocks)
            if dsu in self.receipt.refused and dsu not in self.receipt.accepted:
                self.receipt.standing[dsu] = self._what_stands(dsu)
        for side, strikes in self.air.items():
            self._assign_air(side, strikes)
        return self.receipt

    def _lateness(self) -> str:
        """Why a player's form can only be held for the GM, if that is so."""
        game, state = self.game, self.game.base
        if self.actor.role == GM or not game.days.start <= self.day <= state.day:
            game.expect_day(self.day)
        if self.day == state.day and state.phase == ORDERS:
            late = self.actor.role != GM and game.passed_deadline()
            return "the deadline has passed" if late else ""
        if self.actor.role == GM or self.check or not game.keyring.locked:
            text = f"Orders are not taken now: the campaign is in the phase “{state.phase}”"
            raise refuse(text, "K2.1", fix="Send them once the day's orders are open")
        return f"the orders of day {self.day} have closed"

    def _what_stands(self, dsu: str) -> str:
        game, state = self.game, self.game.base
        if self.day != state.day:
            past = newest_for(game.session, game.row.id, self.day, DSU_ORDERS, dsu)
            return what_stands(dsu, self.day, past, closed=True)
        if not state.dsus[dsu].takes_orders:
            return f"{dsu} takes no orders today."
        orders = game.state.dsus[dsu].orders
        given = self._standing.get(dsu) if orders and not orders.standing else None
        return what_stands(dsu, self.day, given, closed=not game.orders_open)

    def _taken_before(self, name: str, digest: str) -> str:
        # An old file may lie in a folder still, but text is pasted on purpose.
        if self.again or name == PASTED:
            return ""
        query = (
            select(Upload.name, Revision.day)
            .join(Revision)
            .where(Upload.game_id == self.game.row.id, Upload.digest == digest)
            .where(Revision.status == ACCEPTED)
        )
        found = self.game.session.execute(query).first()
        return f"{found.name}, which was taken in on day {found.day}" if found else ""

    def _blocks(self, form: UploadedFile, form_read: Reading) -> list[_Block]:
        receipt = self.receipt
        receipt.warnings += form_read.warnings
        receipt.lines += map(line_data, form_read.lines)
        receipt.refuse(form.name, form_read.faults)
        for typed, faults in form_read.unknown.items():
            receipt.refuse(typed, faults)
        keep = not self.check and len(form.content) <= MOST_BYTES
        upload_id = self.game.keep(*form) if keep else None
        blocks = []
        for draft in form_read.drafts:
            author = self._author(draft, form_read.sender)
            if self._may_order(author, draft.dsu):
                mailed_at = self.actor.received or form_read.sent
                blocks.append(_Block(draft, form.name, upload_id, mailed_at, author))
            else:
                who = "You do" if author is self.actor else f"{author.name}, who mailed it, does"
                receipt.refuse(
                    draft.dsu, [Fault(f"{who} not command {draft.dsu}", "K3.7", draft.place)]
                )
        return blocks

    def _author(self, draft: Draft, address: str) -> Actor:
        """A mail that the GM passes on is its sender's form, if that is the address of a seat."""
        if self.actor.role != GM:
            return self.actor
        side, rows = self.game.base.dsus[draft.dsu].side, self.game.holders.values()
        if held := [
            row for row in rows if address and row.person.email.casefold() == address.casefold()
        ]:
            row = min(held, key=lambda row: (row.seat != side, row.seat != draft.dsu))
            role = OAC if row.seat == row.side else COMMANDER
            return Actor(role, "", row.person.name, row.seat, row.side, person=row.person_id)
        seat = draft.dsu if self.sent_by == COMMANDER else side
        return replace(self.actor, role=self.sent_by, seat=seat, side=side)

    def _may_order(self, author: Actor, dsu_id: str) -> bool:
        dsu = self.game.base.dsus.get(dsu_id)
        if dsu is None or author.audience not in (GM, dsu.side):
            return False
        # Through the GM's hands, a comrade may send a friend's orders.
        return author.role != COMMANDER or self.actor.role == GM or self._holds(author, dsu_id)

    def _holds(self, author: Actor, dsu: str) -> bool:
        if dsu == author.seat:
            return True
        holder = self.game.holders.get(dsu)
        return holder is not None and holder.person_id == author.person

    def _players_orders(self, block: _Block) -> Orders | None:
        """The commander's orders that stand, if this is an OAC's form that may not touch them."""
        dsu, author = block.draft.dsu, block.author
        standing = self._standing.get(dsu)
        if not standing or author.role != OAC or self._holds(author, dsu):
            return None
        return None if oac_may_replace(self.game, standing) else self.game.state.dsus[dsu].orders

    def _judge(self, dsu: str, blocks: list[_Block]) -> None:
        game = self.game
        view = self._view_of(game.base.dsus[dsu].side)
        legal: list[tuple[_Block, Orders]] = []
        asked: list[tuple[_Block, Sequence[Fault]]] = []
        for block in blocks:
            draft = block.draft
            if (self.day, ORDERS) != (view.day, view.phase):
                self._hold(block)
            elif _only_air(draft) and draft.day in (None, self.day):
                self.receipt.warnings += (f"Konrad did not act on “{w}”." for w in draft.unread)
                self._note_air(block)
            else:
                try:
                    legal.append((block, check_orders(view, draft)))
                except Refusal as refusal:
                    if draft.questions and draft.questions[0] in refusal.faults:
                        asked.append((block, refusal.faults))
                    else:
                        self._refuse(block, refusal.faults)
        for block, orders in self._in_order(dsu, legal):
            if fault := self._overruled(block, orders):
                self._refuse(block, [fault])
            elif self.lateness:
                self._hold(block)
            else:
                self._accept(block, orders, consequences(view, view.dsus[dsu], orders))
        # A question is stored last, so that another form in the batch does not close it.
        for block, faults in asked:
            self._refuse(block, faults)
            self.receipt.asked[dsu] = block.draft

    def _in_order(
        self, dsu: str, legal: list[tuple[_Block, Orders]]
    ) -> list[tuple[_Block, Orders]]:
        """Forms that disagree are refused together, unless their mail dates put them in order."""
        if all(_gist(orders) == _gist(legal[0][1]) for _, orders in legal):
            return self._as_one(sorted(legal, key=_mail_time))
        dated = sorted(legal, key=_mail_time)
        newest, counts = dated[-1]
        if dated[0][0].mailed_at and all(
            orders == counts for block, orders in dated if block.mailed_at == newest.mailed_at
        ):
            self.receipt.warnings.append(f"For {dsu}, {newest.form} counts: it was mailed last.")
            return dated
        places = listing(dict.fromkeys(block.draft.place or block.form for block, _ in legal))
        fault = Fault(
            f"These orders for {dsu} disagree, and nothing says which is the later: {places}",
            fix="Send only the one that counts",
        )
        for block, _ in legal:
            self._refuse(block, [fault])
        return []

    def _as_one(self, agreeing: list[tuple[_Block, Orders]]) -> list[tuple[_Block, Orders]]:
        """Forms that give the same orders count as one, with the notes of all."""
        for block, _ in agreeing:
            self._note_air(block)
        every = [orders for _, orders in agreeing]
        notes = " ".join(dict.fromkeys(orders.notes for orders in every if orders.notes))
        riders = tuple(dict.fromkeys(rider for orders in every for rider in orders.riders))
        unread = tuple(dict.fromkeys(words for orders in every for words in orders.unread))
        return [
            (block, replace(last, notes=notes, riders=riders, unread=unread))
            for block, last in agreeing[-1:]
        ]

    def _overruled(self, block: _Block, orders: Orders) -> Fault | None:
        """Why legal orders may not replace those that stand."""
        dsu = block.draft.dsu
        standing = self._standing.get(dsu)
        if standing is None:
            return None
        if self.actor.received and _is_overtaken(self.actor, standing):
            text = f"Later orders from {standing.sender} stand for {dsu}"
            return Fault(text, fix="Send these again if they should count")
        mailed = block.mailed_at and standing.mailed_at and block.mailed_at < standing.mailed_at
        if mailed and not self.again and dsu not in self.receipt.accepted:
            text = f"{block.form} was mailed before the orders that stand for {dsu}"
            return Fault(text, fix="Take it in again on purpose if it should count")
        if (given := self._players_orders(block)) and _gist(given) != _gist(orders):
            text = f"An OAC cannot change the orders that {dsu}'s commander gave"
            return Fault(text, "K3.7", block.draft.place, "Send a directive instead")
        return None

    def _accept(self, block: _Block, orders: Orders, warnings: list[str]) -> None:
        dsu = block.draft.dsu
        self._note_air(block)
        if self._players_orders(block):
            # A side's form comes back with the commanders' orders in it; they stay theirs.
            return
        warnings = [
            *what_is_replaced(self._standing.get(dsu), orders),
            *not_acted_on(orders),
            *warnings,
        ]
        if left := self._left.get(dsu):
            warnings += spoilt_by(self._view_of(self.game.base.dsus[dsu].side), dsu, orders, left)
        if dsu in self.receipt.refused:
            warnings = ["Another form for it was refused, so these orders stand.", *warnings]
        stored = self._store(block, replace(as_draft(dsu, orders), day=self.day), ACCEPTED)
        # A mail gets one receipt for all that it holds.
        by_page = self.actor.role == COMMANDER and not self.actor.received
        if stored and by_page and self.game.options.smtp_host:
            text = f"Your orders for day {self.day} were read as:\n\n{orders}\n\n" + "\n".join(
                warnings
            )
            mail_seats(
                self.game, [self.game.holders[dsu]], "your orders are in", text, kind=RECEIPT
            )
        number = revision_number(self.game.today, dsu) if stored else 0
        self.receipt.accepted[dsu] = Accepted(orders, number, warnings)

    def _note_air(self, block: _Block) -> None:
        draft = block.draft
        if draft.air is None or block.author.role == COMMANDER or self.lateness:
            return
        dsu = self.game.state.dsus[draft.dsu]
        if _only_air(draft) or dsu.strikes == draft.air or not self._air_was_decided(draft):
            self.air.setdefault(dsu.side, {})[dsu.id] = draft.air
            return
        warning = (
            f"{dsu.id} keeps {counted(dsu.strikes, 'air strike')}: the {draft.air} in its notes "
            "were there before the side's strikes were last given out."
        )
        if warning not in self.receipt.warnings:
            self.receipt.warnings.append(warning)

    def _air_was_decided(self, draft: Draft) -> bool:
        """Whether the notes only repeat a number that the OAC has since had the last word on."""
        side, asked, decided = self.game.base.dsus[draft.dsu].side, False, False
        for revision in (each for each in self.game.today if each.status == ACCEPTED):
            if (revision.kind, revision.subject) == (DSU_ORDERS, draft.dsu):
                asked = revision.read(Draft).air == draft.air
                decided &= asked
            elif (revision.kind, revision.subject) == (AIR, side):
                decided = asked
        return decided

    def _assign_air(self, side: str, strikes: dict[str, int]) -> None:
        try:
            if self.check:
                self.game.inbox().assign_air(side, strikes)
            else:
                self.receipt.warnings.append(give_air(self.game, side, strikes))
        except Refusal as refusal:
            self.receipt.refuse(side, refusal.faults)
            if not self.check:
                self.game.revise(AIR, side, strikes, status=REFUSED, faults=refusal.faults)

    def _refuse(self, block: _Block, faults: Sequence[Fault]) -> None:
        self.receipt.refuse(block.draft.dsu, faults)
        self._store(block, block.draft, REFUSED, faults)

    def _hold(self, block: _Block) -> None:
        text = f"These orders came too late: {self.lateness}"
        fault = Fault(text, fix="They are kept, and the GM can still accept them")
        self.receipt.held.append(block.draft.dsu)
        self.receipt.refuse(block.draft.dsu, [fault])
        self._store(block, block.draft, HELD, [fault])

    def _store(
        self, block: _Block, draft: Draft, status: str, faults: Sequence[Fault] = ()
    ) -> Submission | None:
        if self.check:
            return None
        return self.game.revise(
            *(DSU_ORDERS, draft.dsu, draft),
            status=status,
            faults=faults,
            day=self.day,
            upload_id=block.upload_id,
            mailed_at=block.mailed_at,
            author=block.author,
        )


def oac_may_replace(game: OpenCampaign, standing: Submission) -> bool:
    """K3.7 guards a commander's orders for as long as that commander holds the seat."""
    rows = (row for row in game.seat_rows if row.seat == standing.subject)
    has_left = [row.left_day is not None for row in rows if row.person.name == standing.sender]
    return standing.role == OAC or (bool(has_left) and all(has_left))


def _is_overtaken(sender: Actor, standing: Submission) -> bool:
    """Whether orders were given while this mail lay unread. An OAC's overtake no commander's."""
    given_at = standing.mailed_at or standing.at - _CLOCKS_DIFFER
    is_later = sender.received is not None and sender.received < min(given_at, standing.at)
    return is_later and (standing.role != OAC or sender.role == OAC)


def _mail_time(entry: tuple[_Block, Orders]) -> float:
    mailed_at = entry[0].mailed_at
    return mailed_at.timestamp() if mailed_at else float("-inf")


def _only_air(draft: Draft) -> bool:
    return draft.air is not None and not (draft.lines or draft.faults or draft.questions)


def _gist(orders: Orders) -> Orders:
    """Orders without the words and wishes that change no rule."""
    return replace(orders, notes="", air_request=0, riders=(), unread=())
