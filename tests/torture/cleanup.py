"""Leaving no process or file behind, even after SIGKILL.

The work runs in a child with a process group and a temporary folder of its own. Whichever of
parent and child outlives the other clears both away.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGALRM)
POSTGRES_STOP_SECONDS = 30


def supervised(work, seconds):
    """Gives the exit status that `work` returns, or another than 0 if it was cut short."""
    folder = Path(tempfile.mkdtemp(prefix="kozyr-torture-"))
    folder.chmod(0o711)  # under root, the daemons run as `nobody`
    lifeline, held_by_parent = os.pipe()
    if (child := os.fork()) == 0:
        os.close(held_by_parent)
        _be_the_child(work, folder, lifeline)
    os.setpgid(child, child)

    def end(number, _):
        cause = "its time limit" if number == signal.SIGALRM else signal.Signals(number).name
        print(f"The run was stopped by {cause}.", file=sys.stderr)
        _kill_group(child)

    for number in ENDING_SIGNALS:
        signal.signal(number, end)
    signal.alarm(seconds)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    _kill_group(child)
    _clear(folder)
    return status if status >= 0 else 128 - status


def _be_the_child(work, folder, lifeline):
    def outlive_the_parent():
        os.read(lifeline, 1)
        _clear(folder)
        _kill_group(os.getpid())

    status = 1
    try:
        os.setpgid(0, 0)
        tempfile.tempdir = str(folder)
        threading.Thread(target=outlive_the_parent, daemon=True).start()
        status = work()
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        os._exit(status)


def _kill_group(leader):
    with suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


def _clear(folder):
    """Postgres leaves the group when it starts, so it is found by its own pid files."""
    deadline = time.monotonic() + POSTGRES_STOP_SECONDS
    for pid_file in folder.glob("*/data/postmaster.pid"):
        with suppress(FileNotFoundError, ProcessLookupError, ValueError):
            os.kill(int(pid_file.read_text().partition("\n")[0]), signal.SIGQUIT)
            while pid_file.exists() and time.monotonic() < deadline:
                time.sleep(0.05)
    for disk in filter(os.path.ismount, folder.glob("*/data")):
        subprocess.run(["umount", "--lazy", disk], check=False)
    shutil.rmtree(folder, ignore_errors=True)
