"""The trained weights and their manifest."""

import hashlib
import json
import os
from importlib.resources import files
from pathlib import Path


class ModelError(Exception):
    """A model file is missing or damaged."""


def weights(name: str) -> bytes:
    """A network's ONNX file, checked against the manifest. `KIBITZ_MODELS` names another folder of them."""
    return _load(name)[0]


def classes(name: str) -> list[str]:
    """What a network was trained to name, in the order of its outputs."""
    return _load(name)[1]


def _load(name: str) -> tuple[bytes, list[str]]:
    chosen = os.environ.get("KIBITZ_MODELS")
    folder = Path(chosen) if chosen else files(__name__)
    remedy = "check KIBITZ_MODELS" if chosen else "install Kibitz again"
    file = folder / "manifest.json"
    try:
        entry = json.loads(file.read_bytes())[name]
        checksum, names = entry["sha256"], entry.get("classes", [])
        file = folder / f"{name}.onnx"
        data = file.read_bytes()
    except OSError as error:
        raise ModelError(f"the model file {file} cannot be read ({error.strerror}): {remedy}") from error
    except (ValueError, LookupError, TypeError) as error:
        raise ModelError(f"the model file {file} is damaged: {remedy}") from error
    if hashlib.sha256(data).hexdigest() != checksum:
        raise ModelError(f"the model file {file} is damaged (its checksum differs): {remedy}")
    return data, names
