"""What a run has measured."""

import asyncio
import time
from collections import Counter


class Tally:
    def __init__(self) -> None:
        self.errors: Counter[str] = Counter()
        self.all_moves = self.put_off = 0
        # Nobody moves before this, or the first matches would end before the last had begun.
        self.all_seated: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.restart()

    def restart(self) -> None:
        """The warm-up is over. Its errors still count."""
        self.finished = 0
        self._latencies: list[float] = []
        self._began, self._cpu_before = time.perf_counter(), time.process_time()

    def arrived(self, due_at: float) -> None:
        self.all_moves += 1
        self._latencies.append(time.perf_counter() - due_at)

    def figures(self) -> dict[str, float | None]:
        seconds, ordered = time.perf_counter() - self._began, sorted(self._latencies)

        def percentile(share: float) -> float | None:
            place = min(int(share * len(ordered)), len(ordered) - 1)
            return round(1000 * ordered[place], 2) if ordered else None

        return {
            "moves_per_s": round(len(ordered) / seconds, 1),
            "p50_ms": percentile(0.5),
            "p99_ms": percentile(0.99),
            "max_ms": percentile(1),
            "errors": self.errors.total(),
            "new_matches_put_off": self.put_off,
            "generator_cpu_cores": round((time.process_time() - self._cpu_before) / seconds, 2),
            "matches_finished": self.finished,
            "moves_with_warm_up": self.all_moves,
        }
