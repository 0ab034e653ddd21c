"""Orders written out in the clean text form."""

from campaign.orders import Draft


def orders_text(draft: Draft) -> str:
    lines = [
        *([f"Day {draft.day}"] if draft.day else []),
        f"DSU: {draft.dsu}",
        *(" ".join((f"{line.rsu}:", line.order, *line.plot)) for line in draft.lines),
        *([f"Notes: {draft.notes}"] if draft.notes else []),
    ]
    return "\n".join(lines) + "\n"
