"""A command on a terminal of its own."""

import os
import pty
import re
import select
from contextlib import contextmanager

from tests.support.command_line import spawn


class Screen:
    def __init__(self, process, descriptor):
        self.process, self.descriptor, self.unread = process, descriptor, b""

    def type(self, keys):
        os.write(self.descriptor, keys.encode())

    def shows(self, pattern):
        while not (found := re.search(pattern.encode(), self.unread)):
            assert select.select([self.descriptor], [], [], 120)[0], self.unread.decode()
            self.unread += os.read(self.descriptor, 4096)
        self.unread = self.unread[found.end() :]
        return found[found.lastindex or 0].decode()

    def answers(self, line, pattern):
        self.type(f"{line}\n")
        return self.shows(pattern)

    def exit_status(self):
        assert self.process.stderr.read() == ""
        return self.process.wait()


@contextmanager
def on_screen(*arguments):
    ours, theirs = pty.openpty()
    env = {"TERM": "dumb", "PYTHONUTF8": "1"}
    with spawn(*arguments, env=env, stdin=theirs, stdout=theirs) as process:
        try:
            yield Screen(process, ours)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
