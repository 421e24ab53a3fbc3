"""The games that the app has screens for. The shell is given them, since the screens import the shell."""

from kibitz.ui.shell import Screens
from kibitz.ui.something_wild import screens as something_wild
from kibitz.ui.uno import screens as uno

SCREENS: dict[str, Screens] = {"uno": uno, "something-wild": something_wild}
