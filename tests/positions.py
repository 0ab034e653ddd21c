"""Small positions, written as briefly as a case file allows."""

from textwrap import dedent

from forms.cases import read_case
from forms.design.files import read_campaign
from gm_console.cases import try_case

FOOT = 'type = "foot", infantry = 100'
TANKS = 'type = "armour", armour = 50'


def dsu(name, side, sector, *rsus, more=""):
    """RSUs are named after their DSU: Red1, Red2. With none given it has one, on foot."""
    listed = ", ".join(f'{{ id = "{name}{n}", {rsu} }}' for n, rsu in enumerate(rsus or [FOOT], 1))
    return (
        f'[[dsu]]\nid = "{name}"\nside = "{side}"\nsector = "{sector}"\n{more}\nrsus = [{listed}]\n'
    )


def position(rows, *parts, top="day = 4"):
    return "\n".join([top, "[map]", f"rows = {list(rows)!r}", *map(dedent, parts)])


def play(orders="", more="", dice='"*" = 1'):
    """`orders` has one line for each `;`."""
    text = orders.replace("; ", "\n")
    return f'[[play]]\norders = """\n{text}\n"""\ndice = {{ {dice} }}\n{dedent(more)}\n'


def days_of(text):
    return try_case(read_case(text.encode(), "case.toml"))


def record_of(text):
    return days_of(text)[-1].record


def campaign_of(text):
    return read_campaign(text.encode(), "campaign.toml")
