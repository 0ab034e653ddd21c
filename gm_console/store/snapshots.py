"""Values as they are stored: JSON under a format version, and the digests that guard them."""

import hashlib
import json
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

import msgspec

from campaign.kernel.refusal import refuse
from gm_console.store.schema import StoredStep, storable

# Raise this, and convert older snapshots in `decode`, when a stored Struct changes its meaning.
FORMAT = 1

T = TypeVar("T")
_encode = msgspec.json.Encoder().encode


def encode(value: object) -> bytes:
    try:
        return _encode(value)
    except UnicodeEncodeError:
        # A terminal in another encoding leaves halves of surrogate pairs in what is typed.
        return storable(json.dumps(msgspec.to_builtins(value), ensure_ascii=False)).encode()


def decode(content: bytes, shape: type[T], version: int = FORMAT) -> T:
    if version > FORMAT:
        text = f"This campaign was stored by a newer Konrad (format {version})"
        raise refuse(text, fix="Upgrade Konrad to open it")
    try:
        value: T = _decoder(shape).decode(content)  # type: ignore[arg-type]
    except (msgspec.DecodeError, TypeError, UnicodeError) as error:
        fix = "Run `konrad verify`, and put back a backup with `konrad restore`"
        raise refuse(f"Something stored is damaged ({error})", fix=fix) from error
    return value


def digest_of(*parts: object) -> str:
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, datetime):
            part = part.astimezone(UTC).isoformat()
        content = part if isinstance(part, bytes) else storable(str(part)).encode()
        digest.update(b"%d:" % len(content) + content)
    return digest.hexdigest()


def step_digest(step: StoredStep, previous: str) -> str:
    return digest_of(
        previous,
        *(step.number, step.kind, step.summary, step.why, step.by, step.at),
        *(step.first_day, step.day, step.phase, step.restores, step.format),
        *(step.command, step.awards, step.events, step.state, step.closing),
    )


def revision_digest(revision: Any) -> str:
    return digest_of(
        *(revision.day, revision.kind, revision.subject, revision.number, revision.status),
        *(revision.payload, revision.faults, revision.sender, revision.role, revision.at),
    )


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)
