"""What each network is asked to get right."""

import torch
from torch import Tensor
from torch.nn import functional

from kibitz_vision.recognition import classes, maps
from kibitz_vision.recognition.lookalikes import MIDDLE_CELLS

Losses = dict[str, Tensor]


def _heat(logits: Tensor, target: Tensor) -> Tensor:
    """Quality focal loss: the score learns to say how good a cell is, not only whether."""
    wanted = target[..., 0]
    miss = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    return (miss * (logits.sigmoid() - wanted).square() * target[..., -1]).sum() / wanted.sum().clamp(min=1)


def _shape(values: Tensor, target: Tensor, weights: tuple[float, ...]) -> Tensor:
    counts = target[..., -2] > 0
    weight = target[..., -2][counts]
    miss = functional.smooth_l1_loss(values[counts], target[..., 1:-2][counts], reduction="none", beta=0.03)
    return (miss @ miss.new_tensor(weights) * weight).sum() / weight.sum().clamp(min=1)


def finder_losses(output: Tensor, batch: dict[str, Tensor]) -> Losses:
    cards = output[:, maps.CARDS].permute(0, 2, 3, 1)
    indices = functional.pixel_shuffle(output[:, maps.INDICES], 2).permute(0, 2, 3, 1)
    return {
        "card": 4 * _heat(cards[..., 0], batch["cards"]),
        "outline": _shape(cards[..., 1:], batch["cards"], (0.6, 0.6, 2, 1, 1, 1.5, 1.5)),
        "index": 3 * _heat(indices[..., 0], batch["indices"]),
        "frame": _shape(indices[..., 1:], batch["indices"], (1, 1, 0.7, 0.7, 0.5, 0.5)),
        "lookalike": 4
        * functional.binary_cross_entropy_with_logits(output[:, maps.LOOKALIKE], batch["lookalike"]),
    }


def _choice(logits: Tensor, wanted: Tensor) -> Tensor:
    miss = functional.cross_entropy(logits, wanted, ignore_index=-1, label_smoothing=0.005, reduction="sum")
    return miss / len(wanted)


def reader_losses(output: Tensor, batch: dict[str, Tensor]) -> Losses:
    output = output.flatten(1)
    shaped, flagged = ~torch.isnan(batch["shape"]), batch["flags"] >= 0
    shape = functional.smooth_l1_loss(
        output[:, classes.SHAPE][shaped], batch["shape"][shaped], reduction="sum", beta=0.1
    )
    flags = functional.binary_cross_entropy_with_logits(
        output[:, classes.COVERED :][flagged], batch["flags"][flagged], reduction="sum"
    )
    return {
        "value": _choice(output[:, classes.VALUE], batch["value"]),
        "colour": _choice(output[:, classes.COLOUR], batch["colour"]),
        "shape": 0.3 * shape / len(output),
        "flags": flags / len(output),
    }


def lookalike_losses(output: Tensor, batch: dict[str, Tensor]) -> Losses:
    """Only the middle is asked for in use, but the whole map teaches much more from each picture."""
    miss = functional.binary_cross_entropy_with_logits(output[:, 0], batch["lookalike"], reduction="none")
    return {"map": 2 * miss.mean(), "middle": miss[:, MIDDLE_CELLS, MIDDLE_CELLS].mean()}
