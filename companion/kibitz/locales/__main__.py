"""`python -m kibitz.locales` lists the translations that are missing or malformed."""

import argparse
import sys
from collections import defaultdict

from kibitz import i18n
from kibitz.locales import catalogues
from kibitz.locales.extraction import template


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m kibitz.locales", description=__doc__)
    parser.add_argument("--update", action="store_true", help="first add new messages, and drop unused ones")
    args = parser.parse_args()
    messages = template()
    codes_by_fault = defaultdict(list)
    for code in i18n.languages()[1:]:
        catalogue = catalogues.read(code)
        if args.update:
            catalogue = catalogues.updated(catalogue, messages)
            catalogues.write(catalogue)
        for fault, message in catalogues.faults(catalogue, messages):
            codes_by_fault[f"{message.locations[0][0]}: {message.id!r}: {fault}"].append(code)
    for fault, codes in codes_by_fault.items():
        print(f"{fault} in {', '.join(codes)}")
    print(f"{len(messages)} messages, {len(codes_by_fault)} to see to")
    return int(bool(codes_by_fault))


if __name__ == "__main__":
    sys.exit(main())
