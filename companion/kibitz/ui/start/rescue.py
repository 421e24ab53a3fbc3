"""The ways on when stored games cannot be opened. None of them destroys a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.presenter.format import sentence
from kibitz.presenter.pages.asking import Choices, Message, nothing
from kibitz.storage import repair
from kibitz.storage.errors import DamagedError, DamagedGameError
from kibitz.storage.salvage import SalvageReport
from kibitz.ui.shell import Shell


def rescue(shell: Shell, error: BaseException) -> None:
    """Says what is wrong, and offers what the automatic backups allow."""
    path = shell.session.path
    if path is None or not isinstance(error, DamagedError):
        _offer(shell, sentence(error), [_without_saving(shell), (_("Try again"), shell.go_home)])
    elif isinstance(error, DamagedGameError):
        shell.run_in_background(
            partial(repair.plan_repair, path), partial(_game_damaged, shell, path, error.game_id)
        )
    else:
        shell.run_in_background(partial(repair.plan_repair, path), partial(_file_damaged, shell, path, error))


def _game_damaged(shell: Shell, path: Path, game_id: int, plan: SalvageReport) -> None:
    def delete() -> None:
        shell.when(shell.session.stored(lambda store: store.delete(game_id)), lambda _done: shell.go_home())

    leave = _("Leave it"), nothing
    choices: Choices
    if game_id in plan.restored:
        text = " ".join(repair.describe(plan))
        choices = [leave, (_("Restore it"), partial(_start_again, shell, path, _repair))]
    else:
        text = _("No backup has its moves. Its scores stay in the history, and your other games are safe.")
        choices = [(_("Delete it"), delete), leave]
    _offer(shell, text, choices, _("This game is damaged"))


def _file_damaged(shell: Shell, path: Path, error: DamagedError, plan: SalvageReport) -> None:
    if plan.sound or plan.restored or plan.scores_only:
        text = "\n\n".join([sentence(error), " ".join(repair.describe(plan))])
        way_on = _("Repair"), partial(_start_again, shell, path, _repair)
    else:
        text = sentence(error)
        way_on = _("Keep it, start a new one"), partial(_start_again, shell, path, repair.set_aside)
    _offer(shell, text, [_without_saving(shell), way_on])


def _repair(path: Path) -> Path | None:
    return repair.repair(path)[1]


def _start_again(shell: Shell, path: Path, mend: Callable[[Path], Path | None]) -> None:
    shell.use_store(None)  # the file must be closed while it is replaced
    aside = None
    try:
        aside = mend(path)
    except KibitzError as failure:
        shell.later(shell.complain, failure)
    shell.use_store(path)
    shell.go_home()
    if aside:
        shell.toast(_("The old file is now {name}").format(name=aside.name))


def _without_saving(shell: Shell) -> tuple[str, Callable[[], None]]:
    def play() -> None:
        shell.use_store(None)
        shell.go_home()

    return _("Play without saving"), play


def _offer(shell: Shell, text: str, choices: Choices, title: str = "") -> None:
    title = title or _("Your games can’t be opened")
    if not any(isinstance(sheet, Message) and sheet.title == title for sheet in shell.sheets):
        shell.open(Message(shell, title, text, choices))
