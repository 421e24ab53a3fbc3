"""Each game's table. The shell is given them, since they import the shell."""

from collections.abc import Callable

from kibitz.ui.shell import PageOrSheet, Shell
from kibitz.ui.something_wild.table import WildTable
from kibitz.ui.uno.table import UnoTable

TABLES: dict[str, Callable[[Shell], PageOrSheet]] = {"uno": UnoTable, "something-wild": WildTable}
