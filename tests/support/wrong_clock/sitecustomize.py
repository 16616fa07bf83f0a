"""Makes a Python process's clock wrong by the seconds in the file that CLOCK_ERROR_FILE names.

The process reads the file as it starts, and on SIGUSR1. See `WrongClock`.
"""

import os
import signal
import time
from pathlib import Path

true_time_ns, error_ns = time.time_ns, 0


def read_error(*_):
    global error_ns
    error_ns = int(float(Path(os.environ["CLOCK_ERROR_FILE"]).read_text()) * 1e9)


read_error()
signal.signal(signal.SIGUSR1, read_error)
time.time_ns = lambda: true_time_ns() + error_ns
time.time = lambda: time.time_ns() / 1e9
