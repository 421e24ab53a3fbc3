"""What the double-click app runs. With arguments it is the `kibitz` command."""

import os
import sys

from kibitz.cli.main import main

# On Windows a program with no console has neither stream.
sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115, PTH123
sys.stderr = sys.stderr or sys.stdout

sys.exit(main())
