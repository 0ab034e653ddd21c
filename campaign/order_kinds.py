"""The kinds of order that a regiment can take (K3.1): how each is written, and what it does.

The checker, the order reader, the blank forms, the pages, the reports and the API all read this
table.
"""

from msgspec import Struct

from campaign.kernel.words import listing
from campaign.tables import Rules
from campaign.units import DEF, FORW, MOB, REAR, RES


class Posture(Struct, frozen=True):
    """Where on the battlefield a defender sets up. `caption` is the word on its button."""

    code: str
    caption: str
    wordings: tuple[str, ...]


class OrderKind(Struct, frozen=True):
    """`meaning` explains the code to a new player, and `caption` is the word on its button.

    `wordings` are all that a player may write for it, in lower case; a verb with `+` may also
    end in -s or -ing. Of `postures`, the first is taken when none is written.
    """

    code: str
    meaning: str
    caption: str
    wordings: tuple[str, ...]
    postures: tuple[Posture, ...] = ()
    tires: bool = False
    rests: bool = False
    digs_in: bool = False

    def fatigue_after(self, fatigue: int, rules: Rules) -> int:
        """K5.1: a regiment's FAPO once this order has closed."""
        return 0 if self.rests else fatigue + rules.fatigue.per_mob * self.tires


# In the order in which they draw on the transport pool (K5.3).
KINDS = {
    kind.code: kind
    for kind in (
        OrderKind(
            MOB,
            "move or attack",
            "move",
            (
                *("mob", "mobile", "move+", "attack+", "atk", "advance+", "assault+", "march+"),
                *("push+", "counterattack+", "counter attack+"),
            ),
            tires=True,
        ),
        OrderKind(
            DEF,
            "defend",
            "defend",
            (
                *("def", "defend+", "defence", "defense", "defensive", "hold+", "dig+ in"),
                *("entrench+", "stay+ put", "stand+ fast", "stand+ firm", "digging", "dug in"),
            ),
            (
                Posture(FORW, "forward", ("forw", "forward", "forwards", "fwd", "front", "f")),
                Posture(REAR, "rear", ("rear", "rearward", "in depth", "r")),
            ),
            digs_in=True,
        ),
        OrderKind(
            RES,
            "rest",
            "reserve",
            ("res", "rsv", "reserve", "reserves", "rest+", "refit+", "recover+"),
            rests=True,
        ),
    )
}

DEF_FORW, DEF_REAR = f"{DEF} {FORW}", f"{DEF} {REAR}"

# Each whole order as it is stored and printed (`MOB`, `DEF FORW`), with the word on its button.
CHOICES = {
    order: caption
    for code, kind in KINDS.items()
    for order, caption in [(f"{code} {each.code}", each.caption) for each in kind.postures]
    or [(code, kind.caption)]
}
# The choices that need no plot.
STATIONARY = tuple(order for order in CHOICES if order != MOB)

_KIND_OF = KINDS | {order: KINDS[order.split()[0]] for order in CHOICES}

# For the ends of messages: "MOB, DEF or RES", and the same with what must follow each.
ANY_KIND = listing(KINDS, "or")
ANY_CHOICE = listing((f"{MOB} with a sector", *STATIONARY), "or")


def kind_of(order: str) -> OrderKind:
    """The kind of a whole order (`DEF REAR`) or of a code (`DEF`)."""
    return _KIND_OF[order]
