"""Gets a game on the table: a new one, a stored one, or the demo."""

from concurrent.futures import Future
from functools import partial

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.presenter.editions import editions_of
from kibitz.presenter.format import sentence
from kibitz.presenter.offers import Draft, Offer
from kibitz.rules.events import Rule
from kibitz.rules.log import read_log, replay
from kibitz.rules.messages import explain
from kibitz.rules.notation import format_event
from kibitz.session.match import ReplayDiffersError
from kibitz.storage.errors import DamagedGameError, StorageError
from kibitz.storage.records import Mode, Settings, Setup
from kibitz.ui.pages import Message, nothing
from kibitz.ui.shell import Shell


def begin(shell: Shell, offer: Offer, draft: Draft) -> None:
    rules = [format_event(Rule(name, value)) for name, value in draft.rules.items()]
    try:
        header = "\n".join([*offer.header(draft.players), *rules])
        log = read_log(header)
        for _line, foul in replay(log).fouls:  # a house rule that these players cannot have
            raise KibitzError(explain(foul))
        setup = Setup(offer.game, log.edition.title, header)  # the offer's title is translated
    except KibitzError as error:
        shell.complain(error)
        return
    _sit_down(
        shell, shell.session.begin(setup, draft.settings, editions_of(offer.game).opening(offer, draft))
    )
    shell.remember("last", draft.to_json())


def begin_again(shell: Shell, offer: Offer, draft: Draft) -> None:
    """Starts the open game's rematch, minding that its players may since have been renamed or forgotten."""
    game_id = shell.snapshot.id

    def seat(names: dict[str, str]) -> None:
        again = draft.renamed(names)
        if len(again.players) < offer.min_players:
            shell.toast(_("Some of these players are no longer here. Start a new game instead."))
        else:
            begin(shell, offer, again)

    shell.when(shell.hold(shell.session.stored(lambda store: store.profiles.players_in(game_id))), seat)


def begin_as_last_time(shell: Shell) -> None:
    draft = Draft.from_json(shell.preferences["last"])
    offer = next((offer for offer in shell.offers() if offer.name == draft.edition), None)
    if offer:
        begin(shell, offer, draft)
    else:
        shell.toast(_("That edition is no longer here. Start a new game instead."))


def begin_demo(shell: Shell) -> None:
    from kibitz.follow import demo

    setup = Setup("uno", "Demo", "\n".join(demo.HEADER))
    _sit_down(shell, shell.session.begin(setup, Settings(Mode.CAMERA, str(demo.FILM)), ["deal"], keep=False))


def resume(shell: Shell, game_id: int) -> None:
    def failed(error: BaseException) -> None:
        lasting = isinstance(error, DamagedGameError) or not isinstance(error, StorageError)
        if shell.preferences.get("open") and lasting:
            shell.remember("open", None)  # or every launch would try it again
        if not isinstance(error, ReplayDiffersError):
            shell.complain(error)
            return
        text = _("The stored game stays as it was played. You can go on in a copy.")
        text = f"{sentence(error)}\n\n{text}"
        copy = _("Open a copy"), lambda: _sit_down(shell, shell.session.resume_copy(game_id))
        shell.open(Message(shell, _("The scores would change"), text, [(_("Leave it"), nothing), copy]))

    shell.when(shell.session.resume(game_id), partial(_show_table, shell), failed)


def _sit_down(shell: Shell, opening: "Future[None]") -> None:
    shell.dismiss_all()
    shell.when(shell.hold(opening), partial(_show_table, shell))


def _show_table(shell: Shell, _opened: None) -> None:
    snapshot = shell.snapshot
    shell.show(shell.table(snapshot.setup.game))
    if snapshot.kept:
        shell.remember("open", snapshot.id)
    else:
        shell.toast(_("Just watch: Kibitz follows the film."))
