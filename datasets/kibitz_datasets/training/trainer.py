"""Ultralytics' trainer, fed with renders as they are made."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info
from ultralytics.engine.trainer import BaseTrainer
from ultralytics.nn.tasks import BaseModel, parse_model
from ultralytics.utils import YAML

from kibitz_datasets.render.scenes import NEW_DECKS, Studio
from kibitz_datasets.training.dataset import Example
from kibitz_datasets.training.finder_dataset import FinderDataset
from kibitz_datasets.training.lookalike_dataset import LookalikeDataset
from kibitz_datasets.training.losses import Losses, finder_losses, lookalike_losses, reader_losses
from kibitz_datasets.training.muon import HALVED, Muon
from kibitz_datasets.training.pretrained import load_backbone
from kibitz_datasets.training.reader_datasets import CardDataset, IndexDataset
from kibitz_datasets.training.replay import ReplayBuffer
from kibitz_vision.recognition import maps


@dataclass(frozen=True)
class TrainConfig:
    dataset: Callable[[Studio], Callable[[], Example]]
    losses: Callable[[Tensor, dict[str, Tensor]], Losses]
    batch: tuple[int, int]
    """On a CPU, and on a GPU."""
    batches: int
    """In an epoch."""
    epochs: int
    home_made: float = 0.0
    """The share of decks with no index, which only the card reader can read."""
    other_games: float = 0.0
    """The share of other games' decks, without which the finder passes over strange cards as packaging."""
    new_decks: float = NEW_DECKS
    """Drawing decks takes half of a scene's time, and is wasted on a network that reads no card."""


CONFIGS = {
    "finder": TrainConfig(FinderDataset, finder_losses, (16, 256), 200, 100, other_games=0.18),
    "card-reader": TrainConfig(CardDataset, reader_losses, (128, 1024), 160, 90, home_made=0.1),
    "index-reader": TrainConfig(IndexDataset, reader_losses, (192, 1536), 180, 100),
    "lookalike-classifier": TrainConfig(
        LookalikeDataset, lookalike_losses, (48, 384), 200, 60, other_games=0.1, new_decks=0.06
    ),
}
_CHARACTER_DECKS = 0.42


class TrainableNetwork(BaseModel):
    """The layers of one of this package's yaml files. Takes blue, green, red from 0 to 1."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.criterion = name, None
        self.yaml = YAML.load(Path(__file__).with_name(f"{name}.yaml"))
        self.model, self.save = parse_model(deepcopy(self.yaml), ch=3, verbose=False)
        if name == "finder":
            score = [0, *range(maps.CARD_MAPS, maps.CARD_MAPS + 4), maps.LOOKALIKE]
            self.model[-1].bias.data[score] = -4  # nearly every cell is empty

    def loss(self, batch: dict[str, Tensor], preds: Tensor | None = None) -> tuple[Tensor, dict[str, Tensor]]:
        with torch.autocast(batch["img"].device.type, torch.bfloat16, enabled=HALVED):
            output = self.predict(batch["img"])
        losses = CONFIGS[self.name].losses(output.float(), batch)
        return torch.stack(list(losses.values())).sum(), {
            name: loss.detach() for name, loss in losses.items()
        }


class Renders(IterableDataset):
    """Endless examples, which differ from worker to worker."""

    def __init__(self, config: TrainConfig, without: str | None, seed: list[int]) -> None:
        self.config, self.without, self.seed = config, without, seed

    def __iter__(self) -> Iterator[Example]:
        cv2.setNumThreads(1)
        worker = get_worker_info()
        rng = np.random.default_rng([*self.seed, worker.id if worker else 0])
        config = self.config
        example = config.dataset(
            Studio(
                rng,
                self.without,
                home_made=config.home_made,
                other_games=config.other_games,
                character_decks=_CHARACTER_DECKS,
                new_decks=config.new_decks,
            )
        )
        while True:
            yield example()


class Trainer(BaseTrainer):
    """Has no validation: the losses are on fresh renders, and real photos judge the exported files."""

    model: Any

    def __init__(
        self,
        name: str,
        without: str | None,
        start: Path | None,
        settings: dict[str, Any],
        batches: int | None = None,
    ) -> None:
        self.name, self.without, self.start = name, without, start
        self.config = replace(CONFIGS[name], batches=batches or CONFIGS[name].batches)
        on_gpu = settings["device"] != "cpu" and torch.cuda.is_available()
        batch = self.config.batch[on_gpu]
        fixed = {"model": f"{name}.yaml", "batch": batch, "nbs": batch, "lrf": 0.01}
        fixed |= {"warmup_epochs": 0.3, "warmup_bias_lr": 0.0, "close_mosaic": 0, "patience": 0}
        off = dict.fromkeys(("val", "plots", "amp", "deterministic", "pretrained"), False)
        super().__init__(overrides=fixed | off | {"exist_ok": True} | settings)
        self.workers = settings["workers"]  # Ultralytics sets its own count to 0 on a CPU
        self.add_callback("on_train_start", _shorten_average)
        torch.backends.cudnn.benchmark = True

    def get_dataset(self) -> dict[str, Any]:
        return {"train": "renders", "val": "renders", "names": {0: "card"}}

    def get_model(self, cfg: object = None, weights: Any = None, verbose: bool = True) -> TrainableNetwork:
        network = TrainableNetwork(self.name)
        if weights is not None:
            network.load_state_dict(weights.state_dict())
        elif self.start:
            network.load_state_dict(torch.load(self.start))
        elif pretrained := network.yaml.get("pretrained"):
            load_backbone(network.model[0].m, pretrained)
        laid_out: TrainableNetwork = network.to(memory_format=torch.channels_last)
        return laid_out

    def get_dataloader(
        self, dataset_path: str, batch_size: int = 16, rank: int = 0, mode: str = "train"
    ) -> Any:
        if mode != "train":
            return SimpleNamespace(dataset=())
        # A resumed run must not see its first epochs' scenes again.
        done = len(self.csv.read_text().splitlines()) if self.csv.exists() else 0
        renders = Renders(self.config, self.without, [self.args.seed, done, *self.name.encode()])
        return ReplayBuffer(
            DataLoader(renders, batch_size, num_workers=self.workers), self.config.batches, self.device
        )

    def preprocess_batch(self, batch: dict[str, Tensor]) -> dict[str, Tensor]:
        return batch | {"img": batch["img"].permute(0, 3, 1, 2) / 255}

    def build_optimizer(self, model: TrainableNetwork, lr: float, **_: object) -> Muon:
        return Muon(model, lr, decay=0.04)

    def get_validator(self) -> SimpleNamespace:
        return SimpleNamespace(metrics=SimpleNamespace(keys=[]))

    def validate(self) -> tuple[dict[str, float], float]:
        return {}, 0.0

    def final_eval(self) -> None:
        return

    def progress_string(self) -> str:
        return "".join(f"{title:>11}" for title in ("epoch", "memory", *self.loss_names, "batch", "size"))


def _shorten_average(trainer: Trainer) -> None:
    """Makes the trainer average the weights over 500 steps."""
    # Averaged over Ultralytics' 10,000 steps, they no longer fit their batch norms.
    trainer.ema.decay = lambda steps: min(0.998, steps / (steps + 10))


def load(checkpoint: Path) -> TrainableNetwork:
    """The averaged weights of a checkpoint that this trainer wrote."""
    network: TrainableNetwork = (
        torch.load(checkpoint, map_location="cpu", weights_only=False)["ema"].float().eval()
    )
    return network


def averaged(name: str, files: list[Path]) -> TrainableNetwork:
    """Returns the network with the mean of these exported weights, which must have a common ancestor."""
    network, weights = TrainableNetwork(name), [torch.load(file) for file in files]
    network.load_state_dict(
        {key: torch.stack([one[key].float() for one in weights]).mean(0) for key in weights[0]}
    )
    network.eval()
    return network
