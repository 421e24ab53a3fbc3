"""`kibitz serve`: runs the host with no window, for browsers to play from."""

import argparse
import signal
import sys
import threading
from contextlib import closing

import segno

from kibitz import i18n
from kibitz.errors import KibitzError
from kibitz.failures import log_failures
from kibitz.presenter.host import News
from kibitz.presenter.pages.open_game import OPEN
from kibitz.storage.database import default_path
from kibitz.ui.page_look import page_look
from kibitz.ui.platform import this_platform
from kibitz.web.address import parse_address
from kibitz.web.host import SharingHost
from kibitz_vision.i18n import translate_with


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "address",
        nargs="?",
        default="",
        metavar="HOST:PORT",
        help="where to listen; this computer on the home network by default (port 0 picks a free one)",
    )


def run(args: argparse.Namespace) -> int:
    address = parse_address(args.address)
    log_failures()
    translate_with(i18n._)
    stopped = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_signal: stopped.set())
    with closing(SharingHost(this_platform(), default_path(), page_look())) as host:
        host.subscribe(_print_failure)
        host.session.stored(host.read).result()
        host.apply_language()
        _resume(host)
        host.sharing.start(address)
        print(f"Join at {host.sharing.link}")
        _print_code(host.sharing.link)
        print(
            "Open the link on the iPad, pass the browser's warning, and choose Table. Ctrl-C stops.",
            flush=True,
        )
        while not stopped.wait(1):  # Windows notices Ctrl-C only between waits
            pass
    return 0


def _resume(host: SharingHost) -> None:
    """Opens the game that was open last time. If that fails, the browsers start at home."""
    if game := host.preferences.get(OPEN):
        try:
            host.session.resume(game).result()
        except KibitzError as error:
            _print_failure(error)


def _print_failure(news: News) -> None:
    if isinstance(news, KibitzError):
        print(f"kibitz: {news}", file=sys.stderr)


def _print_code(link: str) -> None:
    # The small code is drawn with half blocks, which other encodings may lack.
    segno.make_qr(link).terminal(sys.stdout, compact=sys.stdout.encoding.lower() == "utf-8")
