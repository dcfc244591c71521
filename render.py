"""`python render.py ARGS` is `lossreel render ARGS`."""

import sys

from lossreel.cli import main

if __name__ == "__main__":
    main(["render", *sys.argv[1:]])
