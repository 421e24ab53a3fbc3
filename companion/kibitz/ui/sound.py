"""Chimes, made from notes when first needed, and the voice."""

import math
import tempfile
import wave
from contextlib import suppress
from pathlib import Path
from typing import Any

from kibitz.ui.platform import Platform

RATE = 16000
# Semitones above middle C, and seconds between the notes.
CHIMES = {
    "card": ((19,), 0.0),
    "draw": ((7,), 0.0),
    "nudge": ((12, 16), 0.16),
    "ask": ((12, 19), 0.11),
    "oops": ((9, 5), 0.16),
    "foul": ((3, 3, -3), 0.12),
    "uno": ((16, 19, 24), 0.09),
    "win": ((12, 16, 19, 24, 19, 24), 0.12),
}


def write_chime(name: str, path: Path) -> None:
    import numpy as np  # the first screen does not need it

    notes, gap = CHIMES[name]
    ring, loudness = (0.1, 4000) if len(notes) == 1 else (0.4, 8000)
    samples, t = np.zeros(round(RATE * (gap * len(notes) + ring))), np.arange(int(ring * RATE) - 1) / RATE
    strength = loudness * np.minimum(1, t / 0.004) * np.exp(-6 * t / ring)
    for place, note in enumerate(notes):
        pitch, first = math.tau * 261.63 * 2 ** (note / 12), round(place * gap * RATE)
        samples[first : first + len(t)] += strength * (np.sin(pitch * t) + 0.25 * np.sin(3 * pitch * t))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.round().astype(np.int16).tobytes())


class Voice:
    def __init__(self, platform: Platform) -> None:
        self.muted = self.chimes_only = False
        self._platform = platform
        self._sounds: dict[str, Any] = {}
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def say(self, text: str, chime: str) -> None:
        """Speaks, or chimes where the device has no voice."""
        if not self.muted and (self.chimes_only or not self._platform.speak(text)):
            self.chime(chime)

    def chime(self, name: str) -> None:
        if self.muted:
            return
        if name not in self._sounds:
            self._sounds[name] = None
            with suppress(OSError):  # a full disk costs the chime, and no more
                self._sounds[name] = self._load(name)
        if self._sounds[name] is not None:
            self._sounds[name].play()

    def _load(self, name: str) -> Any:
        from kivy.core.audio import SoundLoader

        self._folder = self._folder or tempfile.TemporaryDirectory(
            prefix="kibitz-", ignore_cleanup_errors=True
        )
        path = Path(self._folder.name, f"{name}.wav")
        write_chime(name, path)
        return SoundLoader.load(str(path))

    def close(self) -> None:
        self._platform.hush()
        if self._folder:
            self._folder.cleanup()
