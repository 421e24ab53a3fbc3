"""Where sharing listens."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from typing import NamedTuple

from kibitz.errors import KibitzError
from kibitz.i18n import _

USUAL_PORT = 8642
EVERY_INTERFACE = "0.0.0.0"
WIRELESS = re.compile(r"wl|wi-?fi|wireless|ap\d|swlan|en0$", re.IGNORECASE)
NOT_THE_HOME_NETWORK = re.compile(
    r"docker|br-|veth|virbr|vmnet|vbox|virtual|vpn|u?tun\d|tap\d|wg\d|rmnet|ccmni|clat", re.IGNORECASE
)
"""Containers, tunnels and mobile data."""


class ListenAddress(NamedTuple):
    host: str = ""
    """Empty for this device's address on the home network."""
    port: int = USUAL_PORT
    """0 for any free one."""


def parse_address(text: str) -> ListenAddress:
    """Reads `HOST:PORT`, of which either half may be left out. Raises `KibitzError`."""
    parts = re.fullmatch(r"([\w.-]*?)(?:(?:^|:)([0-9]{1,5}))?", text.strip(), re.ASCII)
    if parts is None or int(parts[2] or 0) > 65535:
        raise KibitzError(
            f"cannot share at {text!r}: give a name or an IPv4 address and a port up to 65535, "
            f"such as 192.168.1.5:{USUAL_PORT}"
        )
    return ListenAddress(parts[1], int(parts[2] or USUAL_PORT))


def home_addresses(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """The private addresses among (interface, address) pairs, the likeliest to be the home's Wi-Fi first."""
    ranked = [
        (bool(NOT_THE_HOME_NETWORK.search(name)), not WIRELESS.search(name), address)
        for name, address in interfaces
        if (parsed := ipaddress.ip_address(address)).is_private
        and not (parsed.is_loopback or parsed.is_link_local)
    ]
    return [address for *_rank, address in sorted(ranked)]


def listening_socket(address: ListenAddress) -> socket.socket:
    """Raises `KibitzError` if the port is taken, or the address is not this device's."""
    try:
        return socket.create_server(address)
    except (OSError, TypeError) as error:  # a host name that cannot be encoded is a TypeError
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise KibitzError(
            _("cannot share at {address}: {reason}").format(
                address=f"{address.host}:{address.port}", reason=reason
            )
        ) from error
