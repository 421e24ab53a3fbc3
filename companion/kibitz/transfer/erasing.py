"""Deletes all that Kibitz has stored."""

from kibitz.errors import KibitzError
from kibitz.failures import LOG_FILE
from kibitz.files import DRAFTS
from kibitz.i18n import _
from kibitz.rules.editions import user_files
from kibitz.rules.editions.own import EARLIER
from kibitz.storage import own_files
from kibitz.storage.database import default_path

# File by file, since the user may keep their own in any of these folders.
STORED = (
    f"editions/{EARLIER}/*.toml",
    own_files.TAUGHT_DECKS,
    own_files.DAMAGED_DECKS,
    f"{own_files.SHARING}/{own_files.DEVICES}",
    f"{own_files.SHARING}/{own_files.CERTIFICATE}",
    LOG_FILE,
    f"{LOG_FILE}.1",
)


def erase_everything() -> None:
    """Deletes the games, editions, decks, recordings and automatic backups. Close the store first."""
    database = default_path()
    home = database.parent
    try:
        files = [
            # First, or a kill here would leave a backup offering to bring it all back.
            *own_files.copies_of(database),
            *home.glob(f"{database.name}-journal"),
            *home.glob(database.name),
            *user_files().values(),
            *(file for pattern in STORED for file in home.glob(pattern)),
            *(draft for folder in own_files.draft_folders(database) for draft in folder.glob(DRAFTS)),
        ]
        for file in files:
            file.unlink()
        for folder in own_files.recordings_in(home):
            own_files.delete_recording(folder)
    except OSError as error:
        failure = _("cannot delete {path}: {reason}")
        raise KibitzError(failure.format(path=error.filename, reason=error.strerror)) from error
    folders = {*(file.parent for file in files), home / own_files.RECORDINGS} - {home}
    own_files.remove_if_empty(sorted(folders, reverse=True))
