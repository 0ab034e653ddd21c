"""The figures that turn a campaign's battles into hex games: ours, or the GM's own."""

from sqlalchemy import select

from campaign.kernel.events import GM
from gm_console.desk.actors import Actor
from gm_console.desk.revisions import CONVERSION, Form
from gm_console.desk.sitting import Sitting, reading, writing
from gm_console.store.home import Home
from gm_console.store.schema import Revision, Upload
from scenarios.sector_battle import Conversion, standard_conversion, standard_text


def conversion_of(sitting: Sitting) -> Conversion:
    from forms.conversion import read_conversion

    own = _own_file(sitting)
    return read_conversion(own.content, own.name) if own else standard_conversion()


def conversion_file(home: Home, actor: Actor) -> bytes:
    with reading(home, actor, GM) as sitting:
        own = _own_file(sitting)
    return own.content if own else standard_text().encode()


def replace_conversion(home: Home, actor: Actor, file: Form) -> list[str]:
    from forms.conversion import read_conversion

    read_conversion(file.content, file.name)
    with writing(home, actor, GM) as sitting:
        sitting.revise(CONVERSION, "", file.name, upload_id=sitting.keep(*file))
    return [f"Battles that have not begun will be made by {file.name}."]


def _own_file(sitting: Sitting) -> Form | None:
    query = select(Upload.name, Upload.content).join(Revision).order_by(Revision.id.desc())
    query = query.where(Revision.game_id == sitting.game.id, Revision.kind == CONVERSION)
    found = sitting.session.execute(query.limit(1)).first()
    return Form(*found) if found else None
