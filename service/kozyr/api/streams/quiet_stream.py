"""A stream that mostly waits: for news, for its token to expire, or for its node to stop."""

from kozyr.concurrency.alarm import Alarm

KEEP_ALIVE_SECONDS = 20


class QuietStream:
    def __init__(self) -> None:
        self.alarm = Alarm()
        self._error: Exception | None = None

    def end(self, error: Exception) -> None:
        self._error = self._error or error
        self.alarm.ring()

    def require_open(self) -> None:
        if self._error is not None:
            raise self._error

    async def wait(self) -> bool:
        """False if there was no news, and it is time to show proxies that the stream is alive."""
        rang = await self.alarm.wait(KEEP_ALIVE_SECONDS)
        self.require_open()
        return rang
