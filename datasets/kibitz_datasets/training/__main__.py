"""Renders, trains and exports. Run it again to resume.

The networks go to RUN/models. Measure them with KIBITZ_MODELS=RUN/models; --install them if better.
"""

import argparse
import os
import sys
from pathlib import Path

import cv2

from kibitz_datasets.render import assets
from kibitz_datasets.render.printings import FAMILIES
from kibitz_datasets.training.shipped import CHECKPOINTS, copy_shipped, install

NETWORKS = ("finder", "card-reader", "index-reader", "lookalike-classifier")


def parse(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m kibitz_datasets.training", description=__doc__)
    parser.add_argument("--only", choices=NETWORKS, action="append", help="train just this network")
    parser.add_argument("--run", type=Path, default=Path("runs/main"), help="where checkpoints go")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--epochs", type=int, help="each takes one core 30 to 60 seconds")
    parser.add_argument("--batches", type=int, help="in an epoch")
    parser.add_argument("--minutes", type=float, help="fit each network's epochs into this time")
    parser.add_argument("--rate", type=float, default=0.005, help="the first learning rate")
    parser.add_argument("--start", type=Path, metavar="DIR", help="begin from the .pt files there")
    parser.add_argument("--freeze", type=int, metavar="N", help="leave the first N layers as they are")
    parser.add_argument("--without", choices=FAMILIES, help="leave a family of printings out")
    parser.add_argument("--threads", type=int, default=1, help="that train, on a CPU")
    parser.add_argument(
        "--workers", type=int, default=max(1, (os.cpu_count() or 1) - 1), help="processes that render"
    )
    parser.add_argument("--device", help="cpu, or a GPU's number; by default a GPU if there is one")
    parser.add_argument(
        "--export-only", action="store_true", help="export the latest checkpoints as they are"
    )
    parser.add_argument(
        "--average",
        type=Path,
        nargs="+",
        metavar="DIR",
        help="export the mean of the .pt files there, and train nothing",
    )
    parser.add_argument("--install", action="store_true", help="copy RUN/models into models/, and stop")
    return parser.parse_args(argv)


def _weights_in(folder: Path, name: str) -> Path:
    if not (file := folder / f"{name}.pt").exists():
        sys.exit(f"There is no {name}.pt in {folder}: the shipped ones are in {CHECKPOINTS}.")
    return file


def main(argv: list[str] | None = None) -> None:
    args = parse(argv)
    models = args.run / "models"
    if args.install:
        install(models)
        return
    cv2.setNumThreads(1)  # a worker hangs if it is forked after OpenCV has started its threads
    if not (args.export_only or args.average or assets.fit_to_train()):
        sys.exit("The fonts and photographs to train on are not installed: see models/README.md.")
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false")
    import torch

    from kibitz_datasets.training.export import export
    from kibitz_datasets.training.trainer import CONFIGS, Trainer, averaged, load

    copy_shipped(models)
    for name in args.only or NETWORKS:
        if args.average:
            export(name, averaged(name, [_weights_in(folder, name) for folder in args.average]), models)
            continue
        folder = args.run.resolve() / name
        last, epochs, done = folder / "weights" / "last.pt", args.epochs or CONFIGS[name].epochs, 0
        if last.exists():
            checkpoint = torch.load(last, weights_only=False)
            epochs, done = checkpoint["train_args"]["epochs"], checkpoint["epoch"] + 1
        if done < epochs and not args.export_only:
            start = args.start and _weights_in(args.start, name)
            settings = {"project": str(folder.parent), "name": name, "epochs": epochs, "seed": args.seed}
            settings |= {"lr0": args.rate, "device": args.device, "resume": str(last) if done else False}
            settings |= {"freeze": args.freeze, "time": args.minutes and args.minutes / 60}
            settings |= {"workers": args.workers}
            trainer = Trainer(name, args.without, start, settings, args.batches)
            torch.set_num_threads(args.threads)
            trainer.train()
        if not last.exists():
            sys.exit(f"There is no checkpoint to export at {last}.")
        export(name, load(last), models)
        print(f"Exported {models / name}.onnx")


if __name__ == "__main__":
    main()
