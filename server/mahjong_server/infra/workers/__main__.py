"""A worker's own side: a call in, its outcome out, until the server closes the pipe or dies."""

import os
import pickle
import signal
import sys
from contextlib import suppress

signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then stops this.
if hasattr(os, "nice"):
    os.nice(int(sys.argv[1]))
with suppress(EOFError, BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as pipe:
    while True:
        function, arguments = pickle.load(sys.stdin.buffer)
        outcome: tuple[object, Exception | None]
        try:
            outcome = function(*arguments), None
        except Exception as error:
            outcome = None, error
        pickle.dump(outcome, pipe)
        pipe.flush()
