"""`kibitz demo`: the app referees a filmed round. Nothing is stored."""

import argparse

from kibitz.cli import app
from kibitz.ui.launch import launch, play_demo_through


def add_arguments(parser: argparse.ArgumentParser) -> None:
    app.add_arguments(parser)
    parser.add_argument("--exit", action="store_true", help="close when the film ends, and print the winner")


def run(args: argparse.Namespace) -> int:
    if args.exit:
        print(f"{play_demo_through(args.fullscreen, app.share_address(args))} wins the round.")
    else:
        launch(demo=True, fullscreen=args.fullscreen, share=app.share_address(args))
    return 0
