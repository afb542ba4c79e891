"""The `gamenight` program."""

import atexit
import gc
import os
import sys

from cli.arguments import build_parser


def main() -> None:
    arguments = build_parser().parse_args()
    # Many small products at once: BLAS's own threads would only spin. Set before numpy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Libraries and word tables stay until the end, so searching them for garbage only delays the
    # start and the exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Imported only now, so that `--help` does not wait for them.
    from cli.commands import find_command
    from cli.running import run

    sys.exit(run(find_command(arguments.command, arguments.subcommand), arguments))
