import json
import shutil
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest

from gm_console.desk.core.links import note_address
from gm_console.desk.home import open_home
from gm_console.store.shared_folders import is_on_network, synced_by
from tests.console import SMALL, Console
from tests.mail_servers import HOST, as_arguments, free_port
from tests.served import serving


def found(console):
    result = console.run("doctor", "--json")
    findings = json.loads(result.stdout)["findings"]
    assert result.exit_code == any(each["verdict"] == "fault" for each in findings)
    return {each["topic"]: f"{each['verdict']}: {each['text']}" for each in findings}


def test_mail_is_tried_both_ways_and_so_is_each_webhook(site, provider, chat):
    console = site.console
    assert found(console)["Mail in"].startswith("warning: No mailbox")
    console("settings", *as_arguments(provider.settings()), f"webhook_axis={chat.base}/secret")
    page = site("gm").do("doctor")
    assert "fine Mail in. The test mail to gm@example.org arrived" in page
    assert "fine Webhook." in page and len(chat.posts) == 1
    chat.status = 404
    console("settings", "imap_password=wrong")
    now = found(console)
    assert now["Mail out"].startswith("fine") and "refused the user name" in now["Mail in"]
    assert now["Webhook"].startswith("fault") and "secret" not in now["Webhook"]
    console("settings", *as_arguments(provider.settings() | {"smtp_password": "wrong"}))
    now = found(console)
    assert now["Mail in"].startswith("fine") and "535" in now["Mail out"]


def test_a_gm_sees_only_their_own_game(site):
    gm, host = site("gm"), site("host")
    site.console("new", site.console.file("other.toml", SMALL), "--id", "spring")
    assert ("spring" in gm.do("doctor"), "spring" in host.do("doctor")) == (False, True)


def test_the_address_must_lead_to_this_very_home(site):
    port, other = free_port(), Console(site.console.folder / "other")
    with closing(open_home(other.home, create=True)) as others:
        for home in (site.home, others):
            note_address(home, public=f"http://{HOST}:{port}")
    assert "fault: Players' links may not work" in found(site.console)["Address"]
    with serving(site.console.home, port):
        assert "leads to this console, but without HTTPS" in found(site.console)["Address"]
        assert "another home's console" in found(other)["Address"]


def test_the_newest_backup_is_read_back(opened):
    assert "None is due yet" in found(opened)["Backups"]
    opened("advance", "--force")
    assert found(opened)["Backups"].startswith("fine: The newest, of day 5")
    opened("advance", "--force")
    *_, newest = sorted((opened.home / "backups/small").glob("*.konrad"))
    newest.write_bytes(newest.read_bytes()[:100])
    assert found(opened)["Backups"].startswith("warning: The newest backup is of day 5")
    for part in (opened.home / "backups/small").glob("*/*.part"):
        part.write_bytes(b"rot")
    assert "cannot be restored" in found(opened)["Backups"]
    shutil.rmtree(opened.home / "backups/small")
    assert "no automatic backup" in found(opened)["Backups"]


def test_the_folder_is_checked_before_there_is_a_home(tmp_path, monkeypatch):
    console = Console(tmp_path / "OneDrive - Club")
    for megabytes, verdict in ((5000, "fine"), (500, "warning"), (50, "fault")):
        free = SimpleNamespace(free=megabytes * 2**20)
        monkeypatch.setattr(shutil, "disk_usage", lambda _, free=free: free)
        assert found(console)["Disk"].startswith(verdict)
    assert "that OneDrive syncs" in console.run("doctor").stdout and not console.folder.exists()


@pytest.mark.parametrize(
    ("there", "home", "service"),
    [
        (".dropbox", "Documents/konrad-data", ""),
        ("Box2/.dropbox.cache", "Box2/games/konrad-data", "Dropbox"),
        ("Sync/.stfolder", "Sync/konrad-data", "Syncthing"),
        ("x", "Library/CloudStorage/GoogleDrive-gm/My Drive/k", "Google Drive"),
        ("Library/Mobile Documents/com~apple~CloudDocs/Desktop", "Desktop/k", "iCloud"),
        ("Library/Mobile Documents/com~apple~CloudDocs/Desktop", "konrad/k", ""),
    ],
)
def test_synced_folders(tmp_path, there, home, service):
    (tmp_path / there).mkdir(parents=True)
    assert synced_by(tmp_path / home) == service


def test_the_nearest_mount_decides_whether_a_folder_is_on_a_network(tmp_path, monkeypatch):
    kinds = {tmp_path: "ext4", tmp_path / "nas": "smbfs", tmp_path / "nas/usb": "vfat"}
    mounts = [SimpleNamespace(mountpoint=str(at), fstype=kind) for at, kind in kinds.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    homes = ("nasty/home", "nas/home", "nas/usb/home")
    assert [is_on_network(tmp_path / home) for home in homes] == [False, True, False]
