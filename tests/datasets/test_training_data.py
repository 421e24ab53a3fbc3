import numpy as np
import pytest

from kibitz_datasets.render.scenes import Studio
from kibitz_datasets.training.finder_dataset import FinderDataset
from kibitz_datasets.training.reader_datasets import CardDataset, IndexDataset
from kibitz_vision.recognition import classes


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
    lesson = lessons(studio(4), mined=True)
    examples = [lesson() for _ in range(60)]
    assert {example["img"].shape for example in examples} == {shape}
    values = {int(example["value"]) for example in examples}
    assert classes.VALUES.index("nothing") in values
    assert len(values) > 8


def test_the_finder_is_shown_where_cards_are():
    lesson = FinderDataset(studio(5))
    examples = [lesson() for _ in range(90)]
    assert all(np.isfinite(example[maps]).all() for example in examples for maps in ("cards", "indices"))
    assert sum(example["cards"][..., 0].max() == 1 for example in examples) >= len(examples) * 2 / 3
