"""A queue that is fair between its senders."""

from collections import OrderedDict, deque
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class RoundRobin(Generic[T]):
    """Each sender's items keep their order, and the senders take turns."""

    __slots__ = ("_queues",)

    def __init__(self) -> None:
        self._queues: OrderedDict[Hashable, deque[T]] = OrderedDict()

    def __bool__(self) -> bool:
        return bool(self._queues)

    def push(self, sender: Hashable, item: T) -> None:
        self._queues.setdefault(sender, deque()).append(item)

    def pop(self) -> T:
        sender, queue = self._queues.popitem(last=False)
        item = queue.popleft()
        if queue:
            self._queues[sender] = queue
        return item
