"""The command sts_rating."""

import os
import sys

from sts_rating._program import PROGRAM


def main() -> None:
    os.execv(PROGRAM, ["sts_rating", *sys.argv[1:]])


if __name__ == "__main__":
    main()
