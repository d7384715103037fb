"""The `puzzlebatch` command."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the command with this process's arguments, and exits with its code."""
    # Python's handler would wait for the command to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.command_line(["puzzlebatch", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
