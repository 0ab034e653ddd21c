"""The guide to a first campaign. The host takes its first two steps, and the GM the others."""

from flask import flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import pick
from forms.roster import Roster, RosterLine, read_roster
from gm_console.clock import checks, round_trip
from gm_console.clock.doctor import FINE, place_finding
from gm_console.desk import clock_settings, host
from gm_console.desk.campaign import design_files, invitations
from gm_console.desk.campaign.create import campaign_names, new_campaign
from gm_console.desk.core import links
from gm_console.desk.core.actors import HOST, Actor
from gm_console.desk.core.create_game import game_id, id_from_name
from gm_console.desk.core.mail_providers import PROVIDERS
from gm_console.desk.core.open_game import CAMPAIGN
from gm_console.desk.core.people import NONE
from gm_console.desk.core.settings import Settings
from gm_console.desk.views import seen
from gm_console.web import fields
from gm_console.web.access import GUIDE, home
from gm_console.web.kept_passwords import typed_passwords
from gm_console.web.pages.new import bundled_file
from gm_console.web.routing import action, actor, desk, go_to, page, tell
from scenarios.bundled import bundled_campaigns, bundled_title

# Marks a choice that is a campaign of this home, not a bundled one. No game's id holds it.
_OWN = "own:"


@page(f"/{GUIDE}", GM, HOST)
def guide() -> ResponseReturnValue:
    """A GM gets the first step that is still to be taken."""
    if actor().role == GM:
        is_done = clock_settings.options(*desk()).smtp_host and actor().kind == CAMPAIGN
        return players() if is_done else mailbox()
    own = campaign_names(home(), CAMPAIGN)
    choices = [(_OWN + slug, f"Go on with {name} ({slug})") for slug, name in own.items()][::-1]
    choices += ((name, f"A new game of {bundled_title(name)}") for name in bundled_campaigns())
    place = place_finding(home().folder)
    return render_template(
        "guide.html",
        choices=choices,
        address=links.public_address(home()),
        warning=place.text if place.verdict != FINE else "",
    )


@action(f"/{GUIDE}", HOST, back=guide, sees=())
def begin_campaign() -> Response:
    choice, file, address = fields.text("campaign"), next(iter(fields.files()), None), _address()
    if choice.startswith(_OWN) and not file:
        slug = pick(choice.removeprefix(_OWN), campaign_names(home(), CAMPAIGN), "campaign")
        host.set_public_address(*desk(), address)
    else:
        name, content = file or bundled_file(choice)
        design, _ = design_files.check_design(content, name)
        host.set_public_address(*desk(), address)
        slug = id_from_name(game_id("", name), {game.id for game in host.hosted_games(*desk())})
        new_campaign(*desk(), design.campaign, name, content, slug=slug, roster=design.roster)
        tell(list(map(str, design.warnings)))
    token = links.gm_token(home(), Actor(GM, slug))
    return redirect(f"{url_for('gate.enter', token=token)}?{GUIDE}", 303)


@page(f"/{GUIDE}/mailbox", GM)
def mailbox() -> str:
    return render_template(
        "guide_mailbox.html",
        options=clock_settings.options(*desk()),
        usual=Settings(),
        providers=PROVIDERS,
        address=links.public_address(home()),
    )


@action(f"/{GUIDE}/mailbox", GM, back=mailbox, sees=(seen.settings,))
def connect_mailbox() -> list[str] | Response:
    password = typed_passwords("imap_password").get("imap_password", "")
    servers = fields.prefixed("set")
    if not (servers.get("smtp_host") or servers.get("imap_host")):
        # The ports that the form offers are not a known provider's.
        servers = {name: value for name, value in servers.items() if name.endswith("_user")}
    saved, arrival = round_trip.connect_mailbox(
        *desk(), fields.text("address"), password, fields.text("provider"), servers
    )
    if not arrival.worked:
        flash(arrival.text, "failure")
        return [saved.text]
    return go_to(players if actor().kind == CAMPAIGN else mailbox, [arrival.text, saved.text])


@page(f"/{GUIDE}/players", GM)
def players() -> str:
    return render_template(
        "guide_players.html",
        seats=invitations.invitations(*desk()),
        options=clock_settings.options(*desk()),
        address=links.public_address(home()),
    )


@action(f"/{GUIDE}/players", GM, back=players, sees=(seen.seats,))
def invite_players() -> list[str]:
    sent = [read_roster(content, name) for name, content in fields.files()]
    lines = [line for roster in sent for line in roster.lines]
    names, addresses = fields.prefixed("name"), fields.prefixed("email")
    for held in invitations.invitations(*desk()):
        name, email = names.get(held.seat, held.player), addresses.get(held.seat, held.email)
        if not name and (held.player or email):
            fix = "Give the player's name. To empty a seat, go to Seats"
            raise refuse("The name is missing", place=f"{held.side}, {held.title}", fix=fix)
        if (name, email) != (held.player, held.email):
            email = email or NONE * (name == held.player)
            lines.append(RosterLine(f"{held.side}, {held.title}", name, held.seat, email=email))
    warnings = [warning for roster in sent for warning in roster.warnings]
    return invitations.invite(*desk(), Roster(lines, warnings))


def _address() -> str:
    """Empty for a campaign by mail. A new one must lead here, or every link would be dead."""
    address, known = fields.text("address").rstrip("/"), links.public_address(home())
    if fields.text("way") != "server":
        if address not in ("", known):
            raise refuse("A campaign by mail has no address", fix="Empty it, or choose the server")
        return ""
    if not address:
        raise refuse("The server's address is missing", fix="Give it, or choose to play by mail")
    links.check_address(address)
    if address != known:
        checks.reach_console(home(), address)
    return address
