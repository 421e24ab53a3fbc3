"""The device's text-to-speech engine."""

from typing import Any

from jnius import PythonJavaClass, autoclass, java_method

from kibitz.i18n import language
from kibitz.ui.platform.voices import full_locale, speakable

Locale = autoclass("java.util.Locale")
String = autoclass("java.lang.String")
TextToSpeech = autoclass("android.speech.tts.TextToSpeech")


class _Starting(PythonJavaClass):
    __javainterfaces__ = ("android/speech/tts/TextToSpeech$OnInitListener",)
    ready = False

    @java_method("(I)V")  # type: ignore[untyped-decorator]
    def onInit(self, status: int) -> None:
        self.ready = status == TextToSpeech.SUCCESS


class Speech:
    """Android's text-to-speech.

    The engine starts in the background. Until it has, and where it lacks the language, `say` is False.
    """

    def __init__(self, activity: Any) -> None:
        self._starting = _Starting()  # Java's own reference would not keep it alive
        self._engine = TextToSpeech(activity, self._starting)
        self._language = ""

    def say(self, text: str) -> bool:
        if not self._starting.ready:
            return False
        if self._language != language() and not self._choose(language()):
            return False
        self._language = language()
        words = String(speakable(text))  # among overloads, pyjnius does not take a str for a CharSequence
        status = self._engine.speak(words, TextToSpeech.QUEUE_FLUSH, None, "kibitz")
        return bool(status == TextToSpeech.SUCCESS)

    def stop(self) -> None:
        if self._starting.ready:
            self._engine.stop()

    def _choose(self, code: str) -> bool:
        """Sets the voice's language, in the owner's own accent if possible."""
        own, usual = Locale.getDefault(), Locale.forLanguageTag(full_locale(code).replace("_", "-"))
        accents = [own] if own.getLanguage() == usual.getLanguage() else []
        accents += [usual, *([Locale.US] if usual.getLanguage() == "en" else [])]
        return any(self._engine.setLanguage(accent) >= TextToSpeech.LANG_AVAILABLE for accent in accents)
