"""Opening a campaign file."""

from campaign.state import Campaign
from forms.decoding import decode_text
from forms.design.build import build_campaign
from forms.limits import check_size
from forms.toml_table import Table, parse_toml


def read_campaign(content: bytes, name: str) -> Campaign:
    """The campaign in a file, or a refusal with every fault. A case's plays are left aside."""
    return build_campaign(open_toml(content, name), "play")


def open_toml(content: bytes, name: str) -> Table:
    check_size(len(content), name)
    return parse_toml(decode_text(content, name), name)
