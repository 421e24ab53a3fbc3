"""Small runs of the training commands. Those that train need the `train` extra."""

import shutil
from itertools import count

import cv2
import numpy as np
import pytest

from kibitz_datasets.training import __main__ as training
from kibitz_datasets.training import yolo_dataset
from kibitz_vision.recogniser import Recogniser
from kibitz_vision.recognition.card_set import NAMES


@pytest.fixture
def photo(request):
    return request.config.rootpath / "tests" / "fixtures" / "photos" / "red-6.jpg"


def test_renders_and_owners_photos_make_a_yolo_dataset(tmp_path, photo):
    (tmp_path / "own").mkdir()
    shutil.copy(photo, tmp_path / "own" / "red-9.jpg")
    folder = tmp_path / "set"
    yolo_dataset.main([str(folder), "--renders", "5", "--named", "--photos", str(tmp_path / "own")])
    assert [len(list((folder / "images" / split).iterdir())) for split in ("train", "val")] == [5, 1]
    number, *corners = (folder / "labels" / "train" / "000005.txt").read_text().split()
    image = cv2.imread(str(photo))
    assert NAMES[int(number)] == "red-9"
    outline = np.array(corners, float).reshape(4, 2) * image.shape[1::-1]
    assert np.abs(outline - Recogniser().read(image).top.outline).max() < 3
    with pytest.raises(SystemExit):
        yolo_dataset.main([str(folder)])


@pytest.mark.slow
def test_a_run_that_was_stopped_resumes_and_its_models_read(tmp_path, monkeypatch, photo):
    pytest.importorskip("ultralytics")
    from kibitz_datasets.training.trainer import Trainer

    def stop(trainer):
        save(trainer)
        raise KeyboardInterrupt

    save = Trainer.save_model
    command = ["--only", "index-reader", "--run", str(tmp_path), "--start", str(training.CHECKPOINTS)]
    command += ["--epochs", "2", "--batches", "1", "--rate", "0.0001", "--threads", "1", "--freeze", "1"]
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Trainer, "save_model", stop)
        training.main(command)
    training.main(command)
    epochs = (tmp_path / "index-reader" / "results.csv").read_text().splitlines()[1:]
    assert [line.split(",")[0] for line in epochs] == ["1", "2"]
    monkeypatch.setenv("KIBITZ_MODELS", str(tmp_path / "models"))
    assert Recogniser().read(cv2.imread(str(photo))).top.card == "red-6"


def test_the_replay_buffer_keeps_only_the_latest_examples(monkeypatch):
    torch = pytest.importorskip("torch")
    from kibitz_datasets.training import replay

    monkeypatch.setattr(replay, "_CPU_BYTES", 12 * 8)
    loader = torch.utils.data.DataLoader([{"number": number} for number in range(100_000)], 4)
    buffer, newest = replay.ReplayBuffer(loader, 5, torch.device("cpu")), 0
    while newest < 50:
        epoch = [batch["number"].tolist() for batch in buffer]
        assert [len(batch) for batch in epoch] == [4] * len(buffer) == [4] * 5
        for batch in epoch:
            newest = max(newest, *batch)
            assert min(batch) > newest - 12


def test_training_waits_for_examples_enough_and_never_wears_them_out():
    torch = pytest.importorskip("torch")
    from kibitz_datasets.training.replay import ReplayBuffer

    class Numbers(torch.utils.data.IterableDataset):
        def __iter__(self):
            return ({"number": np.full(100, number)} for number in count())

    buffer = ReplayBuffer(torch.utils.data.DataLoader(Numbers(), 8), 5, torch.device("cpu"))
    epochs = [torch.cat([batch["number"][:, 0] for batch in buffer]) for _ in range(100)]
    assert len(epochs[0].unique()) > 30
    assert torch.cat(epochs).max() > 0.2 * 100 * 40
