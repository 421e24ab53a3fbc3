"""The ways on when stored games cannot be opened. None of them destroys a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.presenter.format import sentence
from kibitz.presenter.pages.asking import Choices, Message, nothing
from kibitz.presenter.pages.navigator import Navigator
from kibitz.storage import repair
from kibitz.storage.errors import DamagedError, DamagedGameError
from kibitz.storage.salvage import SalvageReport


def rescue(nav: Navigator, error: BaseException) -> None:
    """Says what is wrong, and offers what the automatic backups allow."""
    path = nav.session.path
    if path is None or not isinstance(error, DamagedError):
        _offer(nav, sentence(error), [_without_saving(nav), (_("Try again"), nav.go_home)])
    elif isinstance(error, DamagedGameError):
        nav.run_in_background(
            partial(repair.plan_repair, path), partial(_game_damaged, nav, path, error.game_id)
        )
    else:
        nav.run_in_background(partial(repair.plan_repair, path), partial(_file_damaged, nav, path, error))


def _game_damaged(nav: Navigator, path: Path, game_id: int, plan: SalvageReport) -> None:
    def delete() -> None:
        nav.when(nav.session.stored(lambda store: store.delete(game_id)), lambda _done: nav.go_home())

    leave = _("Leave it"), nothing
    choices: Choices
    if game_id in plan.restored:
        text = " ".join(repair.describe(plan))
        choices = [leave, (_("Restore it"), partial(_start_again, nav, path, _repair))]
    else:
        text = _("No backup has its moves. Its scores stay in the history, and your other games are safe.")
        choices = [(_("Delete it"), delete), leave]
    _offer(nav, text, choices, _("This game is damaged"))


def _file_damaged(nav: Navigator, path: Path, error: DamagedError, plan: SalvageReport) -> None:
    if plan.sound or plan.restored or plan.scores_only:
        text = "\n\n".join([sentence(error), " ".join(repair.describe(plan))])
        way_on = _("Repair"), partial(_start_again, nav, path, _repair)
    else:
        text = sentence(error)
        way_on = _("Keep it, start a new one"), partial(_start_again, nav, path, repair.set_aside)
    _offer(nav, text, [_without_saving(nav), way_on])


def _repair(path: Path) -> Path | None:
    return repair.repair(path)[1]


def _start_again(nav: Navigator, path: Path, mend: Callable[[Path], Path | None]) -> None:
    nav.use_store(None)  # the file must be closed while it is replaced
    aside = None
    try:
        aside = mend(path)
    except KibitzError as failure:
        nav.later(nav.complain, failure)
    nav.use_store(path)
    nav.go_home()
    if aside:
        nav.toast(_("The old file is now {name}").format(name=aside.name))


def _without_saving(nav: Navigator) -> tuple[str, Callable[[], None]]:
    def play() -> None:
        nav.use_store(None)
        nav.go_home()

    return _("Play without saving"), play


def _offer(nav: Navigator, text: str, choices: Choices, title: str = "") -> None:
    title = title or _("Your games can’t be opened")
    if not any(isinstance(sheet, Message) and sheet.title == title for sheet in nav.sheets):
        nav.open(Message(nav, title, text, choices))
