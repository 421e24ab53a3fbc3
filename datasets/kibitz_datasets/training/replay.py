"""A store of recent examples, from which training goes on while more are rendered."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import torch
from torch import Tensor
from torch.utils.data import DataLoader

Batch = dict[str, Tensor]
_CPU_BYTES, _GPU_SHARE = 6_000_000_000, 0.2
_MOST_USES = 4
"""How often an example is drawn, on average, before training waits for more rather than learn it by heart."""
_EPOCHS_IN_HAND = 10
"""The epochs' worth of examples that are stored before the first is drawn, so that repeats come far apart."""


class ReplayBuffer:
    """Yields `batches` batches an epoch. A GPU learns many times as fast as the CPUs can render."""

    def __init__(self, loader: DataLoader, batches: int, device: torch.device) -> None:
        # Ultralytics asks any loader for these four.
        self.num_workers, self.batch_size = loader.num_workers, loader.batch_size
        self.dataset = self.sampler = range(batches * self.batch_size)
        self._batches, self._device = batches, device
        self._fresh, self._thread = iter(loader), ThreadPoolExecutor(1)
        self._coming = self._thread.submit(next, self._fresh)
        self._kept: Batch = {}
        self._room = self._received = self._drawn = 0

    def __len__(self) -> int:
        return self._batches

    def __iter__(self) -> Iterator[Batch]:
        for _ in range(self._batches):
            if self._coming.done():
                self._receive()
            while self._received < max(_EPOCHS_IN_HAND * len(self.dataset), self._drawn / _MOST_USES):
                self._receive()
            chosen = torch.randint(min(self._received, self._room), (self.batch_size,), device=self._device)
            self._drawn += self.batch_size
            yield {name: values[chosen] for name, values in self._kept.items()}

    def _receive(self) -> None:
        """Waits for the next batch, and stores it in place of the oldest."""
        batch, self._coming = self._coming.result(), self._thread.submit(next, self._fresh)
        if not self._kept:
            on_gpu = self._device.type == "cuda"
            memory = torch.cuda.mem_get_info(self._device)[1] * _GPU_SHARE if on_gpu else _CPU_BYTES
            self._room = int(memory // sum(values.nbytes for values in batch.values())) * self.batch_size
            self._kept = {
                name: values.new_empty((self._room, *values.shape[1:]), device=self._device)
                for name, values in batch.items()
            }
        start = self._received % self._room
        for name, values in batch.items():
            self._kept[name][start : start + self.batch_size] = values
        self._received += self.batch_size
