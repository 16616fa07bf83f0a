from kozyr.concurrency.fair_queue import FairQueue, Sender


def queue_of(*items):
    """Each item is its tenant's letter, its caller's, and a number."""
    queue = FairQueue()
    for item in items:
        queue.push(Sender(item[0], item[1]), item)
    return queue


def test_tenants_take_turns_and_so_do_their_callers():
    queue = queue_of("ax1", "ax2", "ax3", "ay1", "bz1", "bz2")
    assert [queue.pop() for _ in range(6)] == ["ax1", "bz1", "ay1", "bz2", "ax2", "ax3"]


def test_whoever_has_the_most_loses_their_newest():
    queue = queue_of("bz1", "bz2", "ax1", "ax2", "ay1", "aw1")
    assert [queue.evict() for _ in range(4)] == ["ax2", "aw1", "ay1", "bz2"]
    assert [queue.pop() for _ in range(2)] == ["bz1", "ax1"]
