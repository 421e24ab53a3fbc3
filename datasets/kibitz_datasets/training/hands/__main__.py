"""Renders the hand dataset, trains the detector on it and exports it. Run it again to resume.

The network goes to RUN/models. Measure it with KIBITZ_MODELS=RUN/models, and if it is better install it with
`python -m kibitz_datasets.training --run RUN --install`.
"""

import argparse
import os
import sys
from pathlib import Path

import cv2

from kibitz_datasets.render import assets
from kibitz_datasets.training.hands.dataset import Recipe, write_dataset
from kibitz_datasets.training.shipped import copy_shipped
from kibitz_vision.tracking.detector import NAME


def parse(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m kibitz_datasets.training.hands", description=__doc__)
    add = parser.add_argument
    add("--run", type=Path, default=Path("runs/hands"), help="the folder for checkpoints")
    add("--data", type=Path, default=Path("runs/hands-data"), help="the folder for the dataset")
    add("--start", type=Path, default=Path(__file__).with_name(f"{NAME}.yaml"), help="or a checkpoint")
    add("--rounds", type=int, default=600, help="tables at which a round is filmed")
    add("--stills", type=int, default=400, help="tables at which people sit for stills")
    add("--faces", type=Path, metavar="DIR", help="grey photographs of faces, as .pgm files")
    add("--real", type=Path, metavar="JSON", help="the listing of real frames and their hands' boxes")
    add("--landmarks", type=Path, metavar="TFLITE", help="MediaPipe's hand landmark model")
    add("--views", type=int, default=10, help="of each real frame")
    add("--seed", type=int, default=1)
    add("--epochs", type=int, default=12)
    add("--minutes", type=float, help="fit the epochs into this time")
    add("--rate", type=float, default=0.003, help="the first learning rate")
    add("--threads", type=int, default=os.cpu_count(), help="for rendering and for training")
    add("--export-only", action="store_true", help="export the latest checkpoint as it is")
    return parser.parse_args(argv)


def main(argv: list[str] | None = None) -> None:
    args = parse(argv)
    if not (args.export_only or assets.fit_to_train()):
        sys.exit("The fonts and photographs to train on are not installed: see models/README.md.")
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false")
    from kibitz_datasets.training.hands.trainer import export, train

    cv2.setNumThreads(1)
    if not args.export_only:
        recipe = Recipe(
            args.rounds, args.stills, args.seed, args.faces, args.real, args.landmarks, args.views
        )
        data, hours = write_dataset(args.data, recipe, args.threads), args.minutes and args.minutes / 60
        train(
            data,
            args.run,
            args.start,
            args.threads,
            epochs=args.epochs,
            lr0=args.rate,
            time=hours,
            seed=args.seed,
        )
    copy_shipped(args.run / "models")
    export(args.run / "weights" / "last.pt", args.run / "models")


if __name__ == "__main__":
    main()
