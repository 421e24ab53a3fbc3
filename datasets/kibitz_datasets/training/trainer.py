"""Ultralytics' trainer, fed with renders as they are made."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset
from ultralytics.engine.trainer import BaseTrainer
from ultralytics.nn.tasks import BaseModel, parse_model
from ultralytics.utils import YAML

from kibitz_datasets.render.scenes import Studio
from kibitz_datasets.training.dataset import Example
from kibitz_datasets.training.finder_dataset import FinderDataset
from kibitz_datasets.training.losses import finder_losses, reader_losses
from kibitz_datasets.training.muon import HALVED, Muon
from kibitz_datasets.training.reader_datasets import CardDataset, IndexDataset
from kibitz_vision.recognition import maps


@dataclass(frozen=True)
class TrainConfig:
    dataset: Callable[[Studio, bool], Callable[[], Example]]
    """Is told whether there are trained models whose mistakes it can teach."""
    batch: int
    batches: int
    """In an epoch."""
    epochs: int


CONFIGS = {
    "finder": TrainConfig(lambda studio, _: FinderDataset(studio), 16, 200, 100),
    "card-reader": TrainConfig(CardDataset, 96, 160, 90),
    "index-reader": TrainConfig(IndexDataset, 128, 180, 100),
}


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
        losses = (finder_losses if self.name == "finder" else reader_losses)(output.float(), batch)
        return torch.stack(list(losses.values())).sum(), {
            name: loss.detach() for name, loss in losses.items()
        }


class Stream(IterableDataset):
    def __init__(self, example: Callable[[], Example], length: int) -> None:
        self.example, self.length = example, length

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Example]:
        return (self.example() for _ in range(self.length))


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
        fixed = {"model": f"{name}.yaml", "batch": self.config.batch, "nbs": self.config.batch, "lrf": 0.02}
        fixed |= {"warmup_epochs": 0.3, "warmup_bias_lr": 0.0, "close_mosaic": 0, "patience": 0}
        off = dict.fromkeys(("val", "plots", "amp", "deterministic", "pretrained"), False)
        super().__init__(overrides=fixed | off | {"exist_ok": True} | settings)

    def get_dataset(self) -> dict[str, Any]:
        return {"train": "renders", "val": "renders", "names": {0: "card"}}

    def get_model(self, cfg: object = None, weights: Any = None, verbose: bool = True) -> TrainableNetwork:
        network = TrainableNetwork(self.name)
        if weights is not None:
            network.load_state_dict(weights.state_dict())
        elif self.start:
            network.load_state_dict(torch.load(self.start / f"{self.name}.pt"))
        laid_out: TrainableNetwork = network.to(memory_format=torch.channels_last)
        return laid_out

    def get_dataloader(
        self, dataset_path: str, batch_size: int = 16, rank: int = 0, mode: str = "train"
    ) -> Any:
        if mode != "train":
            return SimpleNamespace(dataset=())
        # A resumed run must not see its first epochs' scenes again.
        done = len(self.csv.read_text().splitlines()) if self.csv.exists() else 0
        rng = np.random.default_rng([self.args.seed, done, *self.name.encode()])
        length = self.config.batches * batch_size
        stream = Stream(self.config.dataset(Studio(rng, self.without), self.start is not None), length)
        loader = DataLoader(stream, batch_size, drop_last=True)
        object.__setattr__(loader, "sampler", range(length))  # the trainer asks for its length
        return loader

    def preprocess_batch(self, batch: dict[str, Tensor]) -> dict[str, Tensor]:
        batch = {name: values.to(self.device) for name, values in batch.items()}
        return batch | {"img": batch["img"].permute(0, 3, 1, 2) / 255}

    def build_optimizer(self, model: TrainableNetwork, lr: float, **_: object) -> Muon:
        return Muon(model, lr, decay=0.08)

    def get_validator(self) -> SimpleNamespace:
        return SimpleNamespace(metrics=SimpleNamespace(keys=[]))

    def validate(self) -> tuple[dict[str, float], float]:
        return {}, 0.0

    def final_eval(self) -> None:
        return

    def progress_string(self) -> str:
        return "".join(f"{title:>11}" for title in ("epoch", "memory", *self.loss_names, "batch", "size"))


def load(checkpoint: Path) -> TrainableNetwork:
    """The averaged weights of a checkpoint that this trainer wrote."""
    network: TrainableNetwork = (
        torch.load(checkpoint, map_location="cpu", weights_only=False)["ema"].float().eval()
    )
    return network
