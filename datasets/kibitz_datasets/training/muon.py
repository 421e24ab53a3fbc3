"""The Muon optimiser for convolutions.

Torch's own takes only matrices, and both it and Ultralytics' insist on bfloat16, which is slow on many CPUs.
"""

import torch
from torch import Tensor, nn

HALVED = torch.cuda.is_available() or torch.cpu._is_avx512_bf16_supported()
"""Whether bfloat16 is the faster here."""


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps towards the nearest orthogonal matrix, with Keller Jordan's coefficients."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = (matrix / (matrix.norm() + 1e-7)).to(torch.bfloat16 if HALVED else torch.float32)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


class Muon(torch.optim.AdamW):
    """Muon for the hidden convolutions, AdamW for all else."""

    def __init__(self, model: nn.Module, lr: float, decay: float) -> None:
        kernels = [weights for weights in model.parameters() if weights.ndim == 4][1:-1]
        rest = [weights for weights in model.parameters() if all(weights is not k for k in kernels)]
        super().__init__(
            [{"params": rest, "weight_decay": 0}, {"params": kernels, "weight_decay": decay}], lr
        )

    def step(self, closure: None = None) -> None:
        group = self.param_groups[1]
        with torch.no_grad():
            for kernel in (kernel for kernel in group["params"] if kernel.requires_grad):
                momentum = (
                    self.state[kernel]
                    .get("momentum", torch.zeros_like(kernel))
                    .float()
                    .lerp_(kernel.grad, 0.08)
                )
                self.state[kernel] = {"momentum": momentum, "step": torch.zeros(())}
                update = _orthogonal(kernel.grad.lerp(momentum, 0.92).flatten(1))
                kernel.mul_(1 - group["lr"] * group["weight_decay"])
                kernel.sub_(update.reshape(kernel.shape), alpha=group["lr"] * 0.2 * max(update.shape) ** 0.5)
                kernel.grad = None  # so that AdamW passes over it
        super().step(closure)
