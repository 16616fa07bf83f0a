import asyncio

import pytest

from kozyr.concurrency.shared_reads import SharedReads


class Source:
    def __init__(self):
        self.reads, self.value, self.let_go = [], "old", asyncio.Event()

    async def read(self, key):
        self.reads.append(key)
        value = self.value
        await self.let_go.wait()
        if value is None:
            raise OSError
        return value


async def asking(read, *keys):
    tasks = [asyncio.create_task(read(key)) for key in keys]
    for _ in range(3):
        await asyncio.sleep(0)
    return tasks


async def test_callers_share_a_read_but_never_one_that_began_before_they_asked():
    source = Source()
    read = SharedReads(source.read)
    early = await asking(read, "a", "a")
    source.value = "new"
    late = await asking(read, "a", "b") + await asking(read, "a")
    source.let_go.set()

    assert await asyncio.gather(*early, *late) == ["old"] * 2 + ["new"] * 3
    assert source.reads == ["a", "b", "a"]


async def test_a_caller_who_leaves_and_a_read_that_fails_spoil_nothing_else():
    source = Source()
    source.value, read = None, SharedReads(source.read)
    leaving, staying = await asking(read, "a", "a")
    leaving.cancel()
    source.value = "new"
    source.let_go.set()

    assert await read("a") == "new"
    with pytest.raises(OSError):  # noqa: PT011
        await staying
