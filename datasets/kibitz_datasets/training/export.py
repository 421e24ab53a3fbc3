"""From trained networks to ONNX files and their manifest."""

import hashlib
import json
from pathlib import Path

import torch

from kibitz_datasets.training.trainer import TrainableNetwork
from kibitz_vision.recognition import classes
from kibitz_vision.recognition.geometry import CARD_CROP, INDEX_CROP
from kibitz_vision.recognition.lookalikes import SURROUNDINGS_CROP

SIZES = {
    "finder": (192, 192),
    "card-reader": CARD_CROP,
    "index-reader": INDEX_CROP,
    "lookalike-classifier": SURROUNDINGS_CROP,
}
_CLASSES = {"finder": ("card", "index"), "lookalike-classifier": ("lookalike",)}


def export(name: str, network: TrainableNetwork, folder: Path) -> None:
    """Writes NAME.pt, to train on from, and NAME.onnx, which it enters in the manifest.

    That is the raw head at opset 12, which OpenCV 4.12 and 5 both read.
    """
    folder.mkdir(parents=True, exist_ok=True)
    weights = {key: w.half() if w.is_floating_point() else w for key, w in network.state_dict().items()}
    torch.save(weights, folder / f"{name}.pt")
    path, (width, height) = folder / f"{name}.onnx", SIZES[name]
    # OpenCV 4.12 refuses dynamic axes, but runs a graph with no shape arithmetic at any size.
    torch.onnx.export(
        network,
        torch.zeros(1, 3, height, width),
        path,
        opset_version=12,
        input_names=["image"],
        output_names=["output"],
        dynamo=False,
    )
    listing = folder / "manifest.json"
    manifest = json.loads(listing.read_text()) if listing.exists() else {}
    manifest[name] = {
        "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        "input": "any multiple of 32" if name == "finder" else f"{width}x{height}",
        "classes": _CLASSES.get(name, classes.CLASSES),
    }
    listing.write_text(json.dumps(manifest, indent=1, sort_keys=True) + "\n")
