"""Puts the stored choices of language, voice and text size into force."""

from kibitz import i18n
from kibitz.ui import theme
from kibitz.ui.shell import Shell

LANGUAGE, TEXT_SIZE, MUTED, CHIMES_ONLY = "language", "text-size", "muted", "chimes-only"
TEXT_SCALES = {"normal": 1.0, "large": 1.15, "largest": 1.3}


def apply_preferences(shell: Shell) -> None:
    """Puts the stored preferences into force. The screens show the change when next built."""
    stored = shell.preferences
    i18n.set_language(i18n.nearest(i18n.pinned() or stored.get(LANGUAGE) or shell.platform.system_language()))
    theme.text_scale = TEXT_SCALES.get(stored.get(TEXT_SIZE, ""), 1.0)
    shell.voice.muted = bool(stored.get(MUTED))
    shell.voice.chimes_only = bool(stored.get(CHIMES_ONLY))
