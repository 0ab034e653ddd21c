"""Opening a campaign file."""

from campaign.state import Campaign
from forms.design.build import build_campaign
from forms.toml_table import parse_toml


def read_campaign(content: bytes, name: str) -> Campaign:
    """The campaign in a file, or a refusal with every fault. A case's plays are left aside."""
    return build_campaign(parse_toml(content.decode("utf-8-sig"), name), "play")
