"""The limit on open files, which every connection counts against."""

import resource
from contextlib import suppress


def allow_many_sockets() -> None:
    """Shells commonly start a program with 1,024, and allow it far more if it asks."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
