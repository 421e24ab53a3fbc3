"""Chooses a computer's voice for a language."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass

from kibitz.ui.platform.programs import output_of

POWERSHELL = ["powershell", "-NoProfile", "-NonInteractive", "-Command"]
_SYNTHESISER = (
    "Add-Type -AssemblyName System.Speech; $s = New-Object System.Speech.Synthesis.SpeechSynthesizer;"
)
WINDOWS_LIST = (
    f"{_SYNTHESISER} $s.GetInstalledVoices() | Where-Object Enabled | "
    "ForEach-Object { $_.VoiceInfo.Culture.Name }"
)
WINDOWS_SPEAK = (
    f"{_SYNTHESISER} $s.SelectVoiceByHints('NotSet', 'NotSet', 0, [Globalization.CultureInfo]'CULTURE');"
    "$in = New-Object IO.StreamReader([Console]::OpenStandardInput(), [Text.Encoding]::UTF8);"
    "$s.Speak($in.ReadToEnd())"
)
# macOS lists its joke voices among these, and first.
MAC_FAVOURITES = {"Daniel", "Samantha", "Mónica", "Paulina", "Thomas", "Anna", "Luciana", "Alice"}
USUAL_COUNTRY = {"en": "GB", "pt": "BR"}


@dataclass(frozen=True, slots=True)
class SystemVoice:
    locale: str
    """Such as `pt_BR`."""
    command: Sequence[str]
    """It reads its text from standard input, so that no player's name is ever part of a command."""


def speakable(text: str) -> str:
    """The text without the brackets and control codes that voices take for commands."""
    return " ".join(re.sub(r"[\[\]<>\\\x00-\x1f]", " ", text).split()).lstrip("!")


def full_locale(language: str) -> str:
    """A catalogue's code with its country: `fr_FR` for `fr`."""
    return language if "_" in language else f"{language}_{USUAL_COUNTRY.get(language, language.upper())}"


def choose(voices: Sequence[SystemVoice], language: str) -> SystemVoice | None:
    """The first voice of that language, from its country if there is one."""
    wanted = full_locale(language)
    same = (voice for voice in voices if voice.locale.partition("_")[0] == wanted.partition("_")[0])
    return min(same, key=lambda voice: voice.locale != wanted, default=None)


def mac_voices() -> list[SystemVoice]:
    named = re.findall(r"^(.+?)\s+([a-z]{2,3}_\w+)\s+#", output_of("say", "-v", "?"), re.MULTILINE)
    named.sort(key=lambda voice: voice[0].split()[0] not in MAC_FAVOURITES)
    return [SystemVoice(locale, ["say", "-v", name]) for name, locale in named]


def windows_voices() -> list[SystemVoice]:
    cultures = re.findall(r"^[a-z]{2,3}-[A-Za-z-]+", output_of(*POWERSHELL, WINDOWS_LIST), re.MULTILINE)
    return [
        SystemVoice(culture.replace("-", "_"), [*POWERSHELL, WINDOWS_SPEAK.replace("CULTURE", culture)])
        for culture in cultures
    ]


def linux_voice(language: str) -> SystemVoice | None:
    """The eSpeak voice for a language. Only some have an accent by country."""
    locale = full_locale(language)
    tag = locale.lower().replace("_", "-") if locale in ("en_US", "pt_BR") else locale.partition("_")[0]
    for command in (
        ["espeak-ng", "-v", tag, "-b", "1", "-s", "160", "--stdin"],
        ["espeak", "-v", tag, "-b", "1", "-s", "160", "--stdin"],
        ["spd-say", "--language", tag, "--pipe-mode"],
    ):
        if shutil.which(command[0]):
            return SystemVoice(locale, command)
    return None
