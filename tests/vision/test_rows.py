"""A row is followed from one card to the next, where the finder has missed most of it."""

from types import SimpleNamespace

import numpy as np

from kibitz_datasets.filmer import Rig
from kibitz_datasets.filmer.tabletop import Tabletop
from kibitz_datasets.filmer.timeline import Laid, Layout
from kibitz_datasets.render.ink import box
from kibitz_vision.recognition.evidence import CardEvidence
from kibitz_vision.recognition.geometry import ASPECT
from kibitz_vision.recognition.readers import CardReader, IndexReader
from kibitz_vision.recognition.rows import along_rows


def test_one_outline_leads_to_every_card_of_its_row_and_to_no_other():
    rig, names = (
        Rig((0, 180), tilt=45, card_length=100),
        ["red-1", "red-1", "blue-skip", "green-7", "yellow-3"],
    )
    row = tuple(Laid(name, x, 0, 0) for name, x in zip(names, (-1.1, -0.7, -0.1, 0.3, 1.0), strict=True))
    picture = Tabletop(rig, np.random.default_rng(3), {}).picture(Layout(leftovers=row))
    last = rig.project(np.column_stack([box((1.0, 0), ASPECT, 1, 0), np.zeros(4)]))[0].astype(np.float32)
    cards = along_rows(CardReader(), IndexReader(), picture, [], [last])
    assert [card.sighting().card for card in sorted(cards, key=lambda card: card.quad[:, 0].mean())] == names


def test_an_outline_round_a_card_and_its_neighbour_is_no_second_card():
    narrow, wide = (
        box(centre, width, 100, 0).astype(np.float32) for centre, width in (((0, 0), 64), ((-30, 0), 124))
    )
    looks = [SimpleNamespace(quad=quad, value="wild", real=1, surest=1, covered=0) for quad in (narrow, wide)]
    found = [CardEvidence(look) for look in looks]
    blind = SimpleNamespace(read=lambda *_, **__: None)
    assert [card.whole for card in along_rows(blind, blind, None, found, [])] == looks[:1]
