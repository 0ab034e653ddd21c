"""The colours of the site and the papers. None of them carries a meaning alone."""

from msgspec import Struct

from campaign.definition import Setting

PAPER = "#f6f2e8"
INK = "#22252a"
WHITE = "#ffffff"
MUTED = "#5d6066"
HAIRLINE = "#cfc8b8"
GOLD = "#f0c04a"


class SideColours(Struct, frozen=True):
    """A side's look. Its badges are solid or hollow, so that they differ in grey too."""

    colour: str
    tint: str
    solid: bool

    @property
    def fill(self) -> str:
        return self.colour if self.solid else WHITE

    @property
    def lettering(self) -> str:
        return WHITE if self.solid else self.colour


_LIVERIES = (
    SideColours("#3d5a80", "#d3dce6", solid=True),
    SideColours("#a23b2e", "#f7e9df", solid=False),
)


def side_colours(setting: Setting) -> dict[str, SideColours]:
    return dict(zip(setting.sides, _LIVERIES, strict=True))
