"""Gets a game on the table: a new one, a stored one, or the demo."""

from concurrent.futures import Future
from functools import partial

from kibitz.errors import KibitzError
from kibitz.i18n import _
from kibitz.presenter.editions import editions_of
from kibitz.presenter.format import sentence
from kibitz.presenter.offers import Draft, Offer
from kibitz.presenter.pages.asking import Message, nothing
from kibitz.presenter.pages.navigator import Navigator
from kibitz.rules.events import Rule
from kibitz.rules.log import read_log, replay
from kibitz.rules.messages import explain
from kibitz.rules.notation import format_event
from kibitz.session.match import ReplayDiffersError
from kibitz.storage.errors import DamagedGameError, StorageError
from kibitz.storage.records import Mode, Settings, Setup

LAST, OPEN = "last", "open"
"""The preferences that hold the last game's setup, and the id of the game that is open."""


def last_draft(nav: Navigator) -> Draft:
    """Returns the last game's choices, or the usual ones before any game."""
    return Draft.from_json(last) if (last := nav.preferences.get(LAST)) else Draft()


def setup_of(offer: Offer, draft: Draft) -> Setup:
    """Returns what the game starts from. Raises `KibitzError` if these players cannot play it so."""
    rules = [format_event(Rule(name, value)) for name, value in draft.rules.items()]
    header = "\n".join([*offer.header(draft.players), *rules])
    log = read_log(header)
    for _line, foul in replay(log).fouls:
        raise KibitzError(explain(foul))
    return Setup(offer.game, log.edition.title, header)  # the offer's title is translated


def begin(nav: Navigator, offer: Offer, draft: Draft) -> None:
    try:
        setup = setup_of(offer, draft)
    except KibitzError as error:
        nav.complain(error)
        return
    _sit_down(nav, nav.session.begin(setup, draft.settings, editions_of(offer.game).opening(offer, draft)))
    nav.remember(LAST, draft.to_json())


def begin_again(nav: Navigator, offer: Offer, draft: Draft) -> None:
    """Starts the open game's rematch, minding that its players may since have been renamed or forgotten."""
    game_id = nav.snapshot.id

    def seat(names: dict[str, str]) -> None:
        again = draft.renamed(names | {name: name for name in names.values()})  # the table may show either
        if len(again.players) < offer.min_players:
            nav.toast(_("Some of these players are no longer here. Start a new game instead."))
        else:
            begin(nav, offer, again)

    nav.hold(nav.session.stored(lambda store: store.profiles.players_in(game_id)), seat)


def begin_as_last_time(nav: Navigator) -> None:
    draft = last_draft(nav)
    offer = next((offer for offer in nav.offers() if offer.name == draft.edition), None)
    if offer:
        begin(nav, offer, draft)
    else:
        nav.toast(_("That edition is no longer here. Start a new game instead."))


def begin_demo(nav: Navigator) -> None:
    from kibitz.follow import demo

    setup = Setup("uno", "Demo", "\n".join(demo.HEADER))
    _sit_down(nav, nav.session.begin(setup, Settings(Mode.CAMERA, str(demo.FILM)), ["deal"], keep=False))


def resume(nav: Navigator, game_id: int) -> None:
    def failed(error: BaseException) -> None:
        lasting = isinstance(error, DamagedGameError) or not isinstance(error, StorageError)
        if nav.preferences.get(OPEN) and lasting:
            nav.remember(OPEN, None)  # or every launch would try it again
        if not isinstance(error, ReplayDiffersError):
            nav.complain(error)
            return
        text = _("The stored game stays as it was played. You can go on in a copy.")
        text = f"{sentence(error)}\n\n{text}"
        copy = _("Open a copy"), lambda: _sit_down(nav, nav.session.resume_copy(game_id))
        nav.open(Message(nav, _("The scores would change"), text, [(_("Leave it"), nothing), copy]))

    nav.hold(nav.session.resume(game_id), partial(_opened, nav), failed)


def _sit_down(nav: Navigator, opening: "Future[None]") -> None:
    nav.dismiss_all()
    nav.hold(opening, partial(_opened, nav))


def _opened(nav: Navigator, _nothing: None) -> None:
    if nav.game and nav.game.kept:
        nav.remember(OPEN, nav.game.id)
    elif nav.game:
        nav.toast(_("Just watch: Kibitz follows the film."))
