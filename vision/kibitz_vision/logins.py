"""The name and password in a camera's address, which people type as they are."""

import re
from urllib.parse import quote, unquote

# After what is plainly a host, an @ belongs to the path. Otherwise the last @ ends the login.
_PLAIN = re.compile(
    r"(?:(?P<login>[^/?#]*)@)?(?P<place>(?:[\w-]+(?:\.[\w-]+)+|localhost|\[[^]]*\])(?::\d+)?(?:[/?][^#]*)?)"
)
_ANY = re.compile(r"(?P<login>[^/?#:]*(?::.*)?)@(?P<place>.*)", re.DOTALL)


def _split(address: str) -> tuple[str, str | None, str]:
    """Returns the scheme with its slashes, the login if there is one, and the rest."""
    scheme, slashes, rest = address.partition("://")
    scheme, rest = (scheme + slashes, rest) if slashes else ("", address)
    parts = _PLAIN.fullmatch(rest) or _ANY.fullmatch(rest)
    return (scheme, parts["login"], parts["place"]) if parts else (scheme, None, rest)


def without_login(address: str) -> str:
    scheme, _login, place = _split(address)
    return scheme + place


def login_of(address: str) -> tuple[str, str] | None:
    """Returns the name and the password, with any %-escapes undone."""
    if (login := _split(address)[1]) is None:
        return None
    name, _colon, password = login.partition(":")
    return unquote(name), unquote(password)


def with_escaped_login(address: str) -> str:
    """Returns the address as a URL parser needs it."""
    scheme, login, place = _split(address)
    return address if login is None else f"{scheme}{quote(unquote(login), safe=':')}@{place}"
