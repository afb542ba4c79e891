"""Builds every table of some languages from their text: python -m scripts.build_language CODE..."""

import argparse
import subprocess
import sys

from games.packs import PACK_TITLES
from translations import ENGLISH

_STEPS = ("build_wordforms", "local_taboo.clue_book", "local_ai.build", "local_taboo.build")
"""Each reads what the earlier ones wrote, so each starts in a process with nothing cached."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="+", choices=PACK_TITLES)
    for language in parser.parse_args().languages:
        # Only English has the encoder's vectors, which the index of mentions needs.
        for step in (*_STEPS, *["local_ai.mentions"] * (language == ENGLISH)):
            subprocess.run([sys.executable, "-m", f"scripts.{step}", language], check=True)


if __name__ == "__main__":
    main()
