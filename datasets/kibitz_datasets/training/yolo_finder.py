"""Trains, validates and exports the finder as a YOLO-OBB model, and sets the shipped finder beside it.

It uses nothing but `YOLO(...)` and a dataset from `yolo_dataset`. Run it again to resume.
"""

import argparse
import os
import time
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from kibitz_datasets.training.shipped import CHECKPOINTS
from kibitz_vision.recognition.finder import Finder


def shipped_map(folder: Path) -> tuple[float, float]:
    """The shipped finder's mAP50 and mAP50-95 on a dataset's validation split, by Ultralytics' measure."""
    import torch
    from ultralytics.models.yolo.obb import OBBValidator
    from ultralytics.utils.metrics import ap_per_class, batch_probiou
    from ultralytics.utils.ops import xyxyxyxy2xywhr

    finder, validator, hits, cards = Finder(0.02), OBBValidator(save_dir=folder), [], 0
    scores: list[float] = []
    validator.iouv = torch.linspace(0.5, 0.95, 10)
    for path in sorted((folder / "images" / "val").iterdir()):
        image = np.asarray(cv2.imread(str(path)))
        words = (folder / "labels" / "val" / f"{path.stem}.txt").read_text().split()
        true = np.array(words, float).reshape(-1, 9)[:, 1:].reshape(-1, 4, 2) * image.shape[1::-1]
        found = finder.find(image, 1).cards
        cards, scores = cards + len(true), scores + [proposal.score for proposal in found]
        if found and len(true):
            quads = np.clip([proposal.quad + 0.5 for proposal in found], 0, image.shape[1::-1])
            boxes = [xyxyxyxy2xywhr(torch.tensor(q, dtype=torch.float32).flatten(1)) for q in (true, quads)]
            classes = torch.zeros(len(found)), torch.zeros(len(true))
            hits.append(validator.match_predictions(*classes, batch_probiou(*boxes)).numpy())
        else:
            hits.append(np.zeros((len(found), 10), bool))
    precisions = ap_per_class(np.vstack(hits), np.array(scores), np.zeros(len(scores)), np.zeros(cards))[5]
    return float(precisions[0, 0]), float(precisions.mean())


def _start_from_shipped(trainer: Any) -> None:
    """The layers below the head are the shipped finder's."""
    import torch

    weights = torch.load(CHECKPOINTS / "finder.pt")
    shared = {name: values for name, values in weights.items() if int(name.split(".")[1]) < 12}
    for model in (trainer.model, trainer.ema.ema):
        model.load_state_dict(shared, strict=False)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("dataset", type=Path, help="the folder with data.yaml")
    parser.add_argument("--run", type=Path, default=Path("runs/obb"))
    parser.add_argument("--epochs", type=int, default=30)
    parser.add_argument("--size", type=int, default=192)
    parser.add_argument(
        "--freeze", type=int, metavar="N", help="leave the first N layers; 12 is all but the head"
    )
    parser.add_argument("--device", default="cpu")
    args = parser.parse_args(argv)
    if not (data := args.dataset / "data.yaml").exists():
        parser.error(f"there is no {data}")
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false")
    from ultralytics import YOLO

    last, began = args.run / "weights" / "last.pt", time.process_time()
    common = {"data": str(data), "imgsz": args.size, "device": args.device, "plots": False, "exist_ok": True}
    common |= {"project": str(args.run.resolve().parent), "name": args.run.name}
    if not last.exists():
        model = YOLO(Path(__file__).with_name("finder-obb.yaml"), task="obb")
        model.add_callback("on_pretrain_routine_end", _start_from_shipped)
        # The renders are varied already, and a mosaic would cut cards that the labels then misstate.
        settings = {"mosaic": 0, "scale": 0.2, "nbs": 16, "warmup_epochs": 0.3, "val": False}
        model.train(epochs=args.epochs, freeze=args.freeze, pretrained=False, **settings, **common)
    elif (model := YOLO(last)).ckpt["epoch"] >= 0:  # a finished run's is -1
        model.train(resume=True)
    model = YOLO(last)
    boxes = model.val(**common).box
    exported = model.export(format="onnx", imgsz=args.size, opset=12, simplify=False)
    print(f"Exported {exported} after {time.process_time() - began:.0f} s of CPU")
    print(f"YOLO-OBB: mAP50 {boxes.map50:.3f}, mAP50-95 {boxes.map:.3f}")
    print("shipped finder: mAP50 {:.3f}, mAP50-95 {:.3f}".format(*shipped_map(args.dataset)))


if __name__ == "__main__":
    main()
