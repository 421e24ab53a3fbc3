"""Puts the stored choices of language, voice and text size into force."""

from functools import partial

from kibitz import i18n
from kibitz.presenter.format import number
from kibitz.ui import theme
from kibitz.ui.kit.paint import art
from kibitz.ui.shell import Shell

LANGUAGE, TEXT_SIZE, MUTED, CHIMES_ONLY = "language", "text-size", "muted", "chimes-only"
TEXT_SCALES = {"normal": 1.0, "large": 1.15, "largest": 1.3}


def apply_preferences(shell: Shell) -> None:
    """Puts the stored preferences into force. The screens show the change when next built."""
    stored, language = shell.preferences, i18n.language()
    i18n.set_language(i18n.nearest(i18n.pinned() or stored.get(LANGUAGE) or shell.platform.system_language()))
    if i18n.language() != language:
        art.cache_clear()  # some cards have words on them
    # Babel takes a tenth of a second to load a language, which the first score shown would wait for.
    shell.run_in_background(partial(number, 0), lambda _text: None)
    theme.text_scale = TEXT_SCALES.get(stored.get(TEXT_SIZE, ""), 1.0)
    shell.voice.muted = bool(stored.get(MUTED))
    shell.voice.chimes_only = bool(stored.get(CHIMES_ONLY))
