"""A form says what its page showed. If that has changed, it is told what, and nothing is done."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from flask import current_app, g, request

from campaign.kernel.refusal import Fault, Refusal
from campaign.kernel.words import fold
from gm_console.desk.core.actors import Stale
from gm_console.desk.views.seen import Seen, Topic
from gm_console.store.snapshots import digest_of
from gm_console.web.access import home
from gm_console.web.repeats import seen_since

SEEN = "_seen"
_MOST_TOLD = 12


class Outdated(Stale):
    """Its faults are what has changed."""


class Dependence(NamedTuple):
    """`about` names the field, or the part of the address, that holds the topics' subject."""

    topics: Sequence[Topic]
    about: str = ""

    def now(self, values: Mapping[str, Any]) -> dict[str, Seen]:
        subject = fold(str(values.get(self.about, "")))
        return {
            mark: seen
            for topic in self.topics
            for mark, seen in _read(topic).items()
            if not (subject and seen.subject) or fold(seen.subject) == subject
        }


# By endpoint. `action` fills it.
DEPENDENCE: dict[str, Dependence] = {}


def seen_marks(action: str, hidden: Mapping[str, Any]) -> str:
    """For a form that is being drawn: a short mark for each thing that its action depends on."""
    address = urlsplit(action)
    path = unquote(address.path).removeprefix(request.script_root)
    endpoint, parts = current_app.url_map.bind("").match(path, "POST")
    values = {**hidden, **dict(parse_qsl(address.query)), **parts}
    return " ".join(DEPENDENCE[endpoint].now(values))


def refuse_if_stale() -> None:
    if SEEN not in request.form:
        return
    known = {*request.form[SEEN].split(), *seen_since()}
    changes = [seen.text for mark, seen in _now().items() if mark not in known]
    if len(changes) > _MOST_TOLD:
        changes[_MOST_TOLD:] = [f"… and {len(changes) - _MOST_TOLD} more."]
    if changes:
        raise Outdated(*(Fault(text.removesuffix(".")) for text in changes))


def note_own_changes() -> None:
    """What a form has changed itself does not make it stale, unless the game has moved on."""
    if SEEN in request.form:
        with suppress(Refusal):
            g.seen_after = [mark for mark, seen in _now().items() if seen.subject]


def _now() -> dict[str, Seen]:
    values = {**request.values.to_dict(), **(request.view_args or {})}
    try:
        return DEPENDENCE[request.endpoint or ""].now(values)
    finally:
        # The page that answers may be drawn after a change.
        g.pop("topics", None)


def _read(topic: Topic) -> dict[str, Seen]:
    read: dict[Topic, dict[str, Seen]] = g.setdefault("topics", {})
    if topic not in read:
        read[topic] = {digest_of(*seen)[:8]: seen for seen in topic(home(), g.actor)}
    return read[topic]
