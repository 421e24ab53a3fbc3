"""`kibitz app`, or just `kibitz`: opens the app."""

import argparse

from kibitz.ui.launch import launch
from kibitz.web.address import ListenAddress, parse_address


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")
    parser.add_argument(
        "--share",
        nargs="?",
        const="",
        metavar="HOST:PORT",
        help="let phones and tablets join, and print the link (port 0 picks a free one)",
    )


def share_address(args: argparse.Namespace) -> ListenAddress | None:
    return None if args.share is None else parse_address(args.share)


def run(args: argparse.Namespace) -> int:
    launch(fullscreen=args.fullscreen, share=share_address(args))
    return 0
