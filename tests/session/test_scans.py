import pytest
from tests.session.games import ROUND, played, setup_of

from kibitz.presenter.uno.challenge import scan_advice
from kibitz.scanning.counting import Leftovers, impossible
from kibitz.scanning.private_scan import LOOKS, PrivateScan
from kibitz.session.corrections import add
from kibitz.session.match import Match
from kibitz.storage.store import Store
from kibitz_vision.observations import PileChange, PileFound, Place
from kibitz_vision.sightings import Reading, Sighting

CHALLENGED = ["deal", "flip red-4", "Ann count 3", "Ann play wild-draw-four blue", "Ben challenge"]
PILE = Place((1050, 75), 150)


def state_after(lines, edition="classic"):
    store = Store(None)
    state = played(store, *lines, setup=setup_of(edition=edition)).replay.state
    store.close()
    return state


def lying(name, x, confidence=0.99, *runners_up, covered=0.0):
    return Sighting(name, confidence, ((x, 0), (x + 100, 0), (x + 100, 150), (x, 150)), runners_up, covered)


def spread(*names, start=0):
    return [lying(name, start + 120 * place) for place, name in enumerate(names)]


class Scanning(Leftovers):
    def see(self, cards, looks=2, place=PILE):
        """The names that would be added, beside the pile of `ROUND`: red 4, red 5, and red skip on top."""
        for _ in range(looks):
            self.look(state_after(ROUND), Reading(tuple(cards)), place)
        return [card.card for card in self.fresh]

    def add(self, cards):
        self.see(cards)
        self.count()
        return self


def pile(x=1000):
    return [lying("red-skip", x), lying("red-5", x + 30, covered=1), lying("red-4", x - 30, covered=1)]


@pytest.mark.parametrize(
    ("others", "place"),
    [
        (pile(), PILE),
        (pile(), None),
        (pile(600), PILE),
        (pile()[1:], PILE),
        ([*pile(), lying("green-9", 1060, covered=1)], PILE),
        ([lying("back", 300)], PILE),
    ],
    ids=["in place", "place unknown", "pushed aside", "top hidden", "corner misread", "cleared"],
)
def test_the_piles_are_left_out(others, place):
    assert Scanning().see([lying("blue-1", 0), *others], place=place) == ["blue-1"]


def test_a_card_beside_the_pile_or_where_it_lay_is_counted():
    assert Scanning().see([lying("red-skip", 1000), lying("blue-1", 895)]) == ["blue-1"]
    assert Scanning().see([lying("blue-1", 1000), lying("red-skip", 0)]) == ["blue-1", "red-skip"]


def test_one_look_neither_adds_a_card_nor_drops_one():
    scan = Scanning()
    scan.see(spread("blue-1", "blue-2"))
    assert scan.see([lying("blue-1", 0), lying("wild", 500)], looks=1) == ["blue-1", "blue-2"]


def test_a_doubt_about_the_points_is_asked_and_one_about_the_colour_is_not():
    cards = [lying("blue-6", 0, 0.7, ("blue-9", 0.3)), lying("blue-2", 120, 0.6, ("green-2", 0.4))]
    scan = Scanning()
    assert scan.see(cards) == ["unknown", "blue-2"]
    assert [name for name, _ in scan.fresh[0].runners_up] == ["blue-6", "blue-9"]


FIRST = "blue-1", "blue-2", "blue-3", "blue-4"


@pytest.mark.parametrize(
    ("meanwhile", "then", "new"),
    [
        (spread(*FIRST), spread(*FIRST, "blue-1"), ["blue-1"]),
        (spread("blue-1"), spread(*FIRST), []),
        (spread(*FIRST), spread(*FIRST, start=200), []),
        (spread(*FIRST), spread("unknown", *FIRST[1:]), []),
        (spread(*FIRST), spread("wild", "blue-1", "green-7"), ["wild", "blue-1", "green-7"]),
        ([], spread("blue-1"), ["blue-1"]),
    ],
    ids=["a twin joins", "under a hand", "pushed along", "flickers", "next batch", "cleared"],
)
def test_each_card_is_counted_once(meanwhile, then, new):
    scan = Scanning().add(spread(*FIRST))
    assert scan.see(meanwhile, looks=10) == []
    assert scan.see(then) == new


def test_a_counted_card_that_is_misread_between_fingers_is_not_counted_again():
    scan, others = Scanning().add(spread(*FIRST)), spread(*FIRST)[1:]
    scan.see(others)
    scan.see([lying("blue-7", 0, 0.6), *others], looks=1)
    assert scan.see(spread(*FIRST)) == []


def test_an_unclear_card_that_is_counted_takes_the_place_of_the_one_that_lay_there():
    scan = Scanning().add(spread("blue-1"))
    scan.see([])
    scan.add(spread("unknown")).see([])
    assert scan.see(spread("blue-1")) == ["blue-1"]


def test_cards_are_checked_against_the_deck_and_the_pile():
    assert impossible(state_after(ROUND), ["red-5", "red-5", "red-0", "wild-swap-hands"]) == {1, 3}


def started_scan(state):
    scan = PrivateScan()
    for _ in range(LOOKS):
        scan.look(state, Reading(), None)
    return scan


def verdict(cards, place=PILE, edition="classic"):
    state = state_after(CHALLENGED, edition)
    scan = started_scan(state)
    *early, last = (scan.look(state, Reading(tuple(cards)), place).guilty for _ in range(LOOKS))
    assert set(early) == {None}
    return last


@pytest.mark.parametrize(
    ("edition", "hand", "guilty"),
    [
        ("classic", ["red-1", "green-2"], True),
        ("classic", ["red-4", "green-2"], True),
        ("classic", ["blue-4", "green-2"], False),
        ("classic", ["wild", "green-2"], False),
        ("ariel", ["wild", "green-2"], True),
        ("classic", ["green-2"], None),
        ("classic", ["green-2", "unknown"], None),
        ("classic", ["green-2", "green-3", "unknown"], None),
        ("classic", ["green-2", "green-3", "red-3"], None),
        ("classic", ["green-0", "green-0"], None),
    ],
)
def test_a_private_scan_judges_only_a_whole_hand_seen_steadily(edition, hand, guilty):
    assert verdict([*spread(*hand), lying("red-4", 1010)], edition=edition) is guilty


def test_a_doubt_about_the_colour_stops_a_verdict_and_one_about_the_number_does_not():
    assert verdict([lying("green-2", 0), lying("red-1", 120, 0.85, ("yellow-1", 0.15))]) is None
    assert verdict([lying("green-2", 0), lying("red-6", 120, 0.6, ("red-9", 0.39))]) is True


@pytest.mark.parametrize(
    "cards",
    [
        [lying("wild-draw-four", 0), lying("red-4", 40, covered=1)],
        [lying("green-2", 0), lying("red-4", 150)],
        [lying("green-2", 0), lying("red-1", 600)],
    ],
    ids=["the pile alone", "the card under it", "a neighbour's card"],
)
def test_cards_that_are_not_the_hand_never_convict(cards):
    assert verdict(cards, place=None) is None


def test_a_private_scan_says_where_to_hold_the_cards_and_which_it_has_read():
    read, too_near = lying("green-2", 0), lying("blue-8", 1040)
    cards = read, too_near, lying("wild-draw-four", 1000)
    state = state_after(CHALLENGED)
    progress = started_scan(state).look(state, Reading(cards), PILE, (1280, 720))
    assert (progress.outlines, progress.on_pile) == ((read.outline,), (too_near.outline,))
    assert progress.zone == (0, 0, 915, 720)
    assert "green" not in repr(progress)


@pytest.mark.parametrize(
    ("hand", "guilty"),
    [
        (["wild-draw-four", "green-2"], False),
        (["red-4", "green-2"], True),
        (["wild-draw-four", "red-4"], None),
    ],
    ids=["another Wild Draw Four", "a recent discard's twin", "what may be the pile itself"],
)
def test_a_players_own_phone_takes_what_it_sees_for_their_hand(hand, guilty):
    state, scan = state_after(CHALLENGED), PrivateScan(in_hand=True)
    fan = Reading(tuple(lying(name, 40 * place) for place, name in enumerate(hand)))
    assert [scan.look(state, fan, None).guilty for _ in range(LOOKS)][-1] is guilty


def test_cards_that_only_lie_in_view_are_no_hand_until_they_are_moved():
    state, scan = state_after(CHALLENGED), PrivateScan()

    def after_looking(*cards):
        return [scan.look(state, Reading(cards), PILE) for _ in range(2 * LOOKS)][-1]

    scan.look(state, Reading(), PILE)  # the camera's first picture is dark
    strays = spread("red-1", "green-2")
    progress = after_looking(*strays)
    assert (progress.guilty, scan_advice(progress)) == (None, "If those are your cards, move them a little")
    assert after_looking(*strays, *spread("blue-1", "blue-2", start=500)).guilty is False
    assert after_looking(*spread("red-1", "green-2", start=40)).guilty is True


@pytest.mark.parametrize("card", ["red-7", "blue-3", "green-draw-two"])
def test_a_card_that_the_camera_finds_lying_there_settles_no_challenge_but_playing_on_does(card):
    match = Match.in_memory(["edition classic", "players Ann Ben Cy"])
    match.edit([add(line) for line in CHALLENGED])
    match.observe(PileFound(1.0, ((card, 0.99),), inherited=True))
    assert match.journal.lines == CHALLENGED
    match.observe(PileChange(20.0, 0, (("blue-5", 0.999),)))
    assert match.replay.state.top == "blue-5"
