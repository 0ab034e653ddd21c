"""Restoring from the command line, where the home may be missing or beyond use."""

from contextlib import closing
from pathlib import Path

from msgspec import structs

from gm_console.desk.backups.restore import Backup, Restored, opened_backup, restore
from gm_console.desk.backups.retention import WHOLE_HOME, replaced_path
from gm_console.store.errors import Damaged
from gm_console.store.home import BACKUPS, Home, database_url, utc_now
from gm_console.store.sqlite import set_aside

_UNKNOWN = (
    "What came in after this backup could not be read, so ask the players for it again. If the "
    "ladder was exported since, have the organiser check the next export against that one."
)


def restore_file(folder: Path, path: Path, *, replace: bool, slug: str = "") -> Restored:
    with opened_backup(path, slug) as backup:
        try:
            return _restore(folder, backup, replace)
        except Damaged as damage:
            if database_url(folder):
                raise
            if not replace:
                what = "only this game" if backup.slug else "what the backup holds"
                fix = f"With --replace it is set aside, and a new one holds {what}"
                raise Damaged(structs.replace(damage.faults[0], fix=fix)) from None
        aside = replaced_path(folder / BACKUPS / WHOLE_HOME, utc_now()).with_suffix(".damaged")
        set_aside(folder, aside)
        done = _restore(folder, backup, replace)
    notes = [f"The damaged database is kept as {aside}.", _UNKNOWN]
    if backup.slug:
        notes.append("Any other game of this home must be restored too: see `konrad backups`.")
    return structs.replace(done, notes=notes + done.notes)


def _restore(folder: Path, backup: Backup, replace: bool) -> Restored:
    with closing(Home(folder, create=True, url=database_url(folder))) as home:
        return restore(home, backup, replace=replace)
