import numpy as np
import pytest

from kibitz_datasets.render import character_cards, lookalikes
from kibitz_datasets.render.editions import invent_character_edition
from kibitz_datasets.render.faces import draw_face
from kibitz_datasets.render.printings import invent_printing
from kibitz_datasets.render.scenes import Studio
from kibitz_datasets.training.finder_dataset import FinderDataset
from kibitz_datasets.training.lookalike_dataset import LookalikeDataset
from kibitz_datasets.training.reader_datasets import CardDataset, IndexDataset
from kibitz_vision.recognition import classes
from kibitz_vision.recognition.lookalikes import MIDDLE_CELLS


def studio(seed):
    return Studio(np.random.default_rng(seed), stock=2)


def test_a_seed_gives_one_scene():
    first, again, other = (studio(seed).scene(192, 90).image for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_only_the_last_card_of_a_fan_is_uncovered():
    maker = studio(3)
    for _ in range(10):
        *beneath, top = maker.scene(400, 110, "fan").cards
        assert top.covered == 0
        assert beneath
        assert all(card.covered > 0.05 for card in beneath)  # the widest rows overlap by a tenth


@pytest.mark.parametrize(("lessons", "shape"), [(CardDataset, (96, 64, 3)), (IndexDataset, (48, 48, 3))])
def test_the_readers_see_cards_and_clutter(lessons, shape):
    lesson = lessons(studio(4))
    examples = [lesson() for _ in range(60)]
    assert {example["img"].shape for example in examples} == {shape}
    values = {int(example["value"]) for example in examples}
    assert classes.VALUES.index("nothing") in values
    assert len(values) > 8


def test_the_finder_is_shown_where_cards_are():
    lesson = FinderDataset(studio(5))
    examples = [lesson() for _ in range(90)]
    assert all(np.isfinite(example[maps]).all() for example in examples for maps in ("cards", "indices"))
    others = [example for example in examples if not example["lookalike"].any()]
    assert sum(example["cards"][..., 0].max() == 1 for example in others) >= len(others) * 2 / 3


def test_the_classifier_is_shown_real_and_printed_cards_in_the_middle_of_its_map():
    lesson = LookalikeDataset(studio(5))
    examples = [lesson() for _ in range(40)]
    assert {(one["img"].shape, one["lookalike"].shape) for one in examples} == {((128, 128, 3), (16, 16))}
    middles = np.array([one["lookalike"][MIDDLE_CELLS, MIDDLE_CELLS].mean() for one in examples])
    assert (middles > 0.6).sum() >= 10
    assert (middles < 0.1).sum() >= 10


def test_rows_overlap_and_leave_most_indices_in_view():
    maker = studio(6)
    cards = [card for _ in range(150) for card in maker.scene(500, 90, "rows").cards]
    assert np.mean([card.covered > 0.1 for card in cards]) > 0.7
    assert np.mean([max(card.indices) > 0.9 for card in cards]) > 0.7


def test_a_plus_three_is_taught_as_a_card_with_no_name():
    rng = np.random.default_rng(7)
    edition = invent_character_edition(rng)
    face = character_cards.draw_character_card("red-draw-three", edition.printing, "bands", rng)
    example = CardDataset(studio(7)).example(face[..., :3].copy(), "red-draw-three")
    assert edition.values["draw-three"] > 0
    assert classes.VALUES[example["value"]] == classes.OTHER_CARD


@pytest.mark.parametrize("layout", [*character_cards.TRAINED, *character_cards.HELD_OUT])
def test_a_character_card_shows_its_colour_by_its_index(layout):
    printing = invent_printing(np.random.default_rng(8), "themed")
    red, blue = (
        character_cards.draw_character_card(card, printing, layout, np.random.default_rng(8))[15:60, 15:55]
        for card in ("red-5", "blue-5")
    )
    assert np.mean(red[..., 2] > red[..., 0] + 20.0) > 0.2
    assert np.mean(blue[..., 0] > blue[..., 2] + 20.0) > 0.2


@pytest.mark.parametrize("kind", ["box", "phone"])
def test_only_printed_cards_that_run_off_the_edge_are_taught_as_nothing(kind):
    rng = np.random.default_rng(9)
    faces = [draw_face("red-5", invent_printing(rng), rng)]
    things = [lookalikes.KINDS[kind](faces, rng) for _ in range(30)]
    cards = [(thing, quad) for thing in things for quad in thing.cards]
    assert {thing.is_cut(quad) for thing, quad in cards} == {True, False}
    for thing, quad in cards:
        inside = (quad >= 0).all() and (quad <= thing.picture.shape[1::-1]).all()
        assert not (inside and thing.is_cut(quad))


def test_a_lookalike_is_marked_where_no_card_lies_on_it():
    maker = studio(10)
    assert all(maker.scene(192, 80, "lookalike").lookalike.any() for _ in range(3))
    for scene in (maker.scene(192, 80, "single") for _ in range(40)):
        x, y = scene.cards[0].quad.mean(0).astype(int)
        assert not scene.lookalike[y, x]
