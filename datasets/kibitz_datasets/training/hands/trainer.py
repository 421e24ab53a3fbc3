"""Trains the hand detector with Ultralytics' pose trainer, and exports it."""

import hashlib
import json
import time
from pathlib import Path
from typing import Any

import onnx
import torch
from ultralytics import YOLO
from ultralytics.models.yolo.pose import PoseTrainer

from kibitz_datasets.training.muon import HALVED, Muon
from kibitz_vision.tracking.detector import CLASSES, INPUT, NAME


class FourChannelTrainer(PoseTrainer):
    def preprocess_batch(self, batch: dict[str, Any]) -> dict[str, Any]:
        """Varies the colours, which Ultralytics does only for pictures of three channels."""
        batch["img"] = batch["img"].contiguous(memory_format=torch.channels_last)
        batch = dict(super().preprocess_batch(batch))
        count = len(batch["img"])
        gains = torch.randn(count, 1, 1, 1) * 0.18 + torch.randn(count, 4, 1, 1) * 0.06
        gains[:, 3] = torch.randn(count, 1, 1) * 0.3
        batch["img"].mul_(gains.exp().to(self.device)).clamp_(0, 1)
        return batch

    def build_optimizer(self, model: Any, lr: float, **_: object) -> Muon:
        return Muon(model, lr, decay=0.05)


def _speed_up(trainer: PoseTrainer, threads: int) -> None:
    """Sets the threads and the memory layout, and turns on bfloat16 where that is the faster."""
    torch.set_num_threads(threads)
    model = trainer.model.to(memory_format=torch.channels_last)
    predict = model.predict

    def mixed(*args: Any, **options: Any) -> Any:
        with torch.autocast(trainer.device.type, torch.bfloat16):
            outputs = predict(*args, **options)
        return {key: value.float() if torch.is_tensor(value) else value for key, value in outputs.items()}

    if HALVED:
        model.predict = mixed


def _anneal(trainer: PoseTrainer) -> None:
    """Lowers a timed run's rate at every batch. Ultralytics does so only between epochs."""
    if hours := trainer.args.time:
        left = 1 - (time.time() - trainer.train_time_start) / (3600 * hours)
        for group in trainer.optimizer.param_groups:
            group["lr"] = group["initial_lr"] * max(0.01, left)


def train(data: Path, run: Path, start: Path, threads: int, **settings: Any) -> Path:
    """Returns the last checkpoint. `settings` are Ultralytics' own, and it takes a GPU if there is one."""
    last = run / "weights" / "last.pt"
    model = YOLO(last if last.exists() else start, task="pose")
    if last.exists() and model.ckpt["epoch"] < 0:  # it has finished
        return last
    model.add_callback("on_train_start", lambda trainer: _speed_up(trainer, threads))
    model.add_callback("on_train_batch_start", _anneal)
    model.train(
        trainer=FourChannelTrainer,
        data=data,
        project=run.parent.resolve(),
        name=run.name,
        exist_ok=True,
        resume=last.exists(),
        imgsz=INPUT[0],
        rect=True,
        batch=32,
        nbs=32,
        amp=False,
        lrf=0.0,
        warmup_epochs=0.2,
        warmup_bias_lr=0.0,
        cls=1.5,
        pose=36.0,
        mosaic=0.0,
        close_mosaic=0,
        scale=0.25,
        translate=0.12,
        flipud=0.1,
        val=False,
        plots=False,
        **settings,
    )
    return last


def export(checkpoint: Path, folder: Path) -> None:
    """Writes a checkpoint to train on from, and the ONNX file, which it enters in the folder's manifest.

    That is at opset 12, which OpenCV 4.12 and 5 both read. Neither file keeps a date or a path of the run.
    """
    network = YOLO(checkpoint).model
    network.args, network.pt_path, network.criterion = {}, None, None
    network.yaml.pop("yaml_file", None)
    saved, path = folder / f"{NAME}.pt", folder / f"{NAME}.onnx"
    torch.save({"model": network.half(), "epoch": -1, "train_args": {"task": "pose"}}, saved)
    exported = onnx.load(YOLO(saved).export(format="onnx", imgsz=INPUT[::-1], opset=12, simplify=True))
    del exported.metadata_props[:]
    path.write_bytes(exported.SerializeToString())
    listing = folder / "manifest.json"
    manifest = json.loads(listing.read_bytes())
    manifest[NAME] = {
        "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        "input": f"{INPUT[0]}x{INPUT[1]}, 4 channels",
        "classes": CLASSES,
    }
    listing.write_text(json.dumps(manifest, indent=1, sort_keys=True) + "\n", encoding="utf-8")
