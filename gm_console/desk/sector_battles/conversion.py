"""The figures that turn a campaign's battles into hex games: ours, or the GM's own."""

from sqlalchemy import select

from campaign.kernel.events import GM
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.submissions import CONVERSION, UploadedFile
from gm_console.store.home import Home
from gm_console.store.schema import Revision, Upload
from scenarios.sector_battle import Conversion, standard_conversion, standard_text


def conversion_of(game: OpenCampaign) -> Conversion:
    from forms.conversion import read_conversion

    own = _own_file(game)
    return read_conversion(own.content, own.name) if own else standard_conversion()


def conversion_file(home: Home, actor: Actor) -> bytes:
    with reading(home, actor, GM) as game:
        own = _own_file(game)
    return own.content if own else standard_text().encode()


def replace_conversion(home: Home, actor: Actor, file: UploadedFile) -> list[str]:
    from forms.conversion import read_conversion

    read_conversion(file.content, file.name)
    with writing(home, actor, GM) as game:
        game.revise(CONVERSION, "", file.name, upload_id=game.keep(*file))
    return [f"Battles that have not begun will be made by {file.name}."]


def _own_file(game: OpenCampaign) -> UploadedFile | None:
    query = select(Upload.name, Upload.content).join(Revision).order_by(Revision.id.desc())
    query = query.where(Revision.game_id == game.row.id, Revision.kind == CONVERSION)
    found = game.session.execute(query.limit(1)).first()
    return UploadedFile(*found) if found else None
