"""Folders in which a live SQLite database is not safe: synced ones, and those on a network."""

import re
from pathlib import Path

import psutil

# By the name of a folder on the way to it.
_NAMED = {
    "Dropbox": r"Dropbox( \(.+\))?|.+ Dropbox",
    "OneDrive": r"OneDrive( ?-.+)?",
    "Google Drive": r"Google ?Drive(-.+)?|My Drive|Shared drives",
    "iCloud": r"iCloud ?Drive|Mobile Documents",
    "Nextcloud": r"Nextcloud",
    "ownCloud": r"ownCloud",
    "pCloud": r"pCloud ?Drive",
    "a cloud service": r"CloudStorage",
}
# By what the service leaves at the top of its folder.
_MARKED = {
    "Dropbox": ".dropbox.cache",
    "Google Drive": ".tmp.drivedownload",
    "Nextcloud": ".sync_*.db",
    "Syncthing": ".stfolder",
}
_ICLOUD = "Library/Mobile Documents/com~apple~CloudDocs"
_NETWORK = re.compile(r"nfs\d?|cifs|smb\w*|afpfs|webdav|davfs|9p|fuse\.(sshfs|rclone|gvfsd-fuse)")


def synced_by(folder: Path) -> str:
    """The service that syncs it, if one is known to."""
    folder = folder.resolve()
    for service, pattern in _NAMED.items():
        if any(re.fullmatch(pattern, part, re.IGNORECASE) for part in folder.parts):
            return service
    for above in (folder, *folder.parents):
        for service, mark in _MARKED.items():
            if any(above.glob(mark)):
                return service
        # A Mac keeps these two where they were, and links to them from iCloud's folder.
        if above.name in ("Desktop", "Documents") and any(
            above.parent.glob(f"{_ICLOUD}/{above.name}")
        ):
            return "iCloud"
    return ""


def is_on_network(folder: Path) -> bool:
    # On Windows this turns a network drive's letter into \\server\share.
    folder = folder.resolve()
    mounts = (m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint))
    nearest = max(mounts, key=lambda mount: len(mount.mountpoint), default=None)
    return folder.drive.startswith("\\\\") or bool(nearest and _NETWORK.fullmatch(nearest.fstype))
