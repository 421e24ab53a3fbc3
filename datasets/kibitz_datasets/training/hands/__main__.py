"""Renders the hand dataset, trains the detector on it and exports it. Running it again resumes it."""

import argparse
import hashlib
import json
from pathlib import Path
from typing import Any

import onnx
import torch
from ultralytics import YOLO
from ultralytics.models.yolo.pose import PoseTrainer

from kibitz_datasets.training.hands.dataset import write_dataset
from kibitz_vision.tracking.detector import CLASSES, INPUT, NAME


class FourChannelTrainer(PoseTrainer):
    def preprocess_batch(self, batch: dict[str, Any]) -> dict[str, Any]:
        """Varies the colours, which Ultralytics does only for pictures of three channels."""
        batch["img"] = batch["img"].contiguous(memory_format=torch.channels_last)
        batch = dict(super().preprocess_batch(batch))
        count = len(batch["img"])
        gains = torch.randn(count, 1, 1, 1) * 0.18 + torch.randn(count, 4, 1, 1) * 0.06
        gains[:, 3] = torch.randn(count, 1, 1) * 0.3
        batch["img"].mul_(gains.exp()).clamp_(0, 1)
        return batch


def _for_the_cpu(trainer: PoseTrainer, threads: int) -> None:
    torch.set_num_threads(threads)
    trainer.model.to(memory_format=torch.channels_last)


def _in_bfloat16(trainer: PoseTrainer) -> None:
    """Doubles the speed on a CPU that has it. Ultralytics' own switch is for CUDA only."""
    model = trainer.model
    predict = model.predict

    def mixed(*args: Any, **options: Any) -> Any:
        with torch.autocast("cpu", torch.bfloat16):
            outputs = predict(*args, **options)
        return {key: value.float() if torch.is_tensor(value) else value for key, value in outputs.items()}

    model.predict = mixed


def train(data: Path, run: Path, start: Path, epochs: int, lr: float, threads: int, bfloat16: bool) -> Path:
    """Returns the last checkpoint."""
    last = run / "weights" / "last.pt"
    model = YOLO(last if last.exists() else start, task="pose")
    if last.exists() and model.ckpt["epoch"] < 0:  # it has finished
        return last
    model.add_callback("on_train_start", lambda trainer: _for_the_cpu(trainer, threads))
    if bfloat16:
        model.add_callback("on_train_start", _in_bfloat16)
    model.train(
        trainer=FourChannelTrainer,
        data=data,
        project=run.parent.resolve(),
        name=run.name,
        exist_ok=True,
        resume=last.exists(),
        epochs=epochs,
        imgsz=INPUT[0],
        rect=True,
        batch=32,
        nbs=32,
        optimizer="AdamW",
        lr0=lr,
        lrf=0.02,
        warmup_epochs=0.5,
        warmup_bias_lr=0.0,
        weight_decay=0.02,
        cls=1.5,
        pose=36.0,
        mosaic=0.0,
        scale=0.25,
        translate=0.12,
        flipud=0.1,
        plots=False,
    )
    return last


def export(checkpoint: Path, folder: Path) -> None:
    """Writes the model at opset 12, which OpenCV 4.12 and 5 both read, and enters it in the manifest."""
    model = YOLO(checkpoint)
    exported = onnx.load(model.export(format="onnx", imgsz=INPUT[::-1], opset=12, simplify=True))
    del exported.metadata_props[:]  # they hold the date, and paths on the machine that trained it
    data = exported.SerializeToString()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{NAME}.onnx").write_bytes(data)
    listing = folder / "manifest.json"
    manifest = json.loads(listing.read_bytes()) if listing.exists() else {}
    manifest[NAME] = {
        "sha256": hashlib.sha256(data).hexdigest(),
        "input": f"{INPUT[0]}x{INPUT[1]}, 4 channels",
        "classes": CLASSES,
    }
    listing.write_text(json.dumps(manifest, indent=1, sort_keys=True) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m kibitz_datasets.training.hands", description=__doc__)
    add = parser.add_argument
    add("--run", type=Path, default=Path("runs/hands"), help="the folder for checkpoints")
    add("--data", type=Path, default=Path("runs/hands-data"), help="the folder for the dataset")
    add("--start", type=Path, default=Path(__file__).with_name(f"{NAME}.yaml"), help="or a checkpoint")
    add("--into", type=Path, default=Path("models/kibitz_models"), help="the folder for the ONNX file")
    add("--tables", type=int, default=3000)
    add("--epochs", type=int, default=12)
    add("--lr", type=float, default=0.004)
    add("--threads", type=int, default=1)
    add("--bfloat16", action="store_true", help="for a CPU that has it")
    args = parser.parse_args()
    data = write_dataset(args.data, args.tables)
    checkpoint = train(data, args.run, args.start, args.epochs, args.lr, args.threads, args.bfloat16)
    export(checkpoint, args.into)


if __name__ == "__main__":
    main()
