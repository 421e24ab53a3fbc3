"""Copies networks between the repository and a training run's folder."""

import shutil
import sys
from pathlib import Path

import kibitz_models

SHIPPED = Path(kibitz_models.__file__).parent
CHECKPOINTS = SHIPPED.parent / "checkpoints"


def copy_shipped(models: Path) -> None:
    """Fills a new folder with the shipped networks, so that a run of one network can be measured."""
    if not models.exists():
        shutil.copytree(SHIPPED, models, ignore=shutil.ignore_patterns("__*", "py.typed"))


def install(models: Path) -> None:
    if not (models / "manifest.json").exists():
        sys.exit(f"There are no exported networks in {models}.")
    shutil.copytree(models, SHIPPED, ignore=shutil.ignore_patterns("*.pt"), dirs_exist_ok=True)
    for checkpoint in models.glob("*.pt"):
        shutil.copy(checkpoint, CHECKPOINTS)
