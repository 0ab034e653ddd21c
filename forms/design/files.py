"""Opening and writing a campaign file of either kind."""

from msgspec.structs import replace

from campaign.kernel.words import pick
from campaign.state import Campaign
from forms.design.build import build_campaign
from forms.design.design import Design
from forms.design.warnings import warnings_about
from forms.limits import check_size
from forms.sheets.reader import is_workbook
from forms.text.decoding import decode, decode_text
from forms.toml.reader import TomlSection, parse_toml

__all__ = ["ENDINGS", "Design", "open_toml", "read_campaign", "read_design", "write_design"]

ENDINGS = ("xlsx", "toml")


def read_design(content: bytes, name: str, platoons: tuple[str, bytes] | None = None) -> Design:
    """What a file holds, or a refusal with every fault. A case's plays are left aside.

    `platoons` is the name and content of a flat table of platoons to lay over it.
    """
    if is_workbook(content):
        from forms.design.workbook.reader import read_workbook

        design = read_workbook(content, name)
    else:
        top, guess = open_toml(content, name), decode(content, name).guess
        campaign = build_campaign(top, "play")
        design = Design(campaign, warnings=(guess,) if guess else (), step=top.text("step"))
    if platoons:
        from forms.design.workbook.platoon_table import with_platoon_table

        design = with_platoon_table(design, platoons[1], platoons[0])
    return replace(design, warnings=(*design.warnings, *warnings_about(design.campaign)))


def read_campaign(content: bytes, name: str) -> Campaign:
    return read_design(content, name).campaign


def open_toml(content: bytes, name: str) -> TomlSection:
    check_size(len(content), name)
    return parse_toml(decode_text(content, name), name)


def write_design(design: Design, ending: str) -> bytes:
    """A file that `read_design` reads as the same campaign. Only a workbook holds the roster."""
    if pick(ending, ENDINGS, "kind of campaign file") == "toml":
        from forms.design.toml_writer import write_toml

        return write_toml(design)
    from forms.design.workbook.writer import write_workbook

    return write_workbook(design)
