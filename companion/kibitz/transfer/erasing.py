"""Deletes all that Kibitz has stored."""

import shutil

from kibitz.errors import KibitzError
from kibitz.home import data_folder
from kibitz.i18n import _
from kibitz.rules.editions import user_files
from kibitz.rules.editions.own import EARLIER
from kibitz.storage.automatic_backups import erase_backups
from kibitz.storage.database import default_path

# By name, since `KIBITZ_HOME` may be a folder with other things in it. Exports belong to the user.
STORED = (f"editions/{EARLIER}/*.toml", "decks/*.kibitz-deck*", "recordings", "sharing", "kibitz.log*")


def erase_everything() -> None:
    """Deletes the games, editions, decks, recordings and backups. Close the store first."""
    database = default_path()
    erase_backups(database)  # first, or a kill here would leave a backup offering to bring it all back
    files = [path for pattern in (f"{database.name}*", *STORED) for path in data_folder().glob(pattern)]
    try:
        for path in (*user_files().values(), *files):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
    except OSError as error:
        failure = _("cannot delete {path}: {reason}")
        raise KibitzError(failure.format(path=error.filename, reason=error.strerror)) from error
