"""Brings the catalogues up to date with the source: python -m scripts.translations [NEW...]"""

import sys

from scripts.translations import catalogues
from translations import ENGLISH, languages


def main() -> None:
    wanted = catalogues.template()
    for language in sorted({*languages(), *sys.argv[1:]} - {ENGLISH}):
        catalogue = catalogues.updated(language, wanted)
        catalogues.write(language, catalogue)
        faults = [*catalogues.faults(catalogue)]
        print(f"{language}.po: {len(catalogue)} messages, {len(faults)} to mend")
        for fault in faults[:10]:
            print(f"  {fault}")


if __name__ == "__main__":
    main()
