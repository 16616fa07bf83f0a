"""All matches, as the rest of a node sees them."""

from kozyr.fair.signing import Signer
from kozyr.runtime.clocks.interruptions import Interruptions
from kozyr.runtime.clocks.time_source import Time
from kozyr.runtime.clocks.uptime import Uptime
from kozyr.runtime.deployment.deployment import Deployment
from kozyr.runtime.matches.cache import MatchCache
from kozyr.runtime.matches.commands import Commands
from kozyr.runtime.matches.loading import Loader
from kozyr.runtime.matches.publishing import cut_off_watchers
from kozyr.runtime.matches.queues import MatchQueues
from kozyr.runtime.matches.reads import Reads
from kozyr.runtime.scheduling.scheduler import Scheduler
from kozyr.runtime.sealing.policy import Sealing
from kozyr.store.engines.database import StoreUnavailable
from kozyr.store.store import Store


class Matches:
    def __init__(
        self,
        store: Store,
        deployment: Deployment,
        signer: Signer,
        sealing: Sealing,
        time: Time,
        max_cached: int,
    ) -> None:
        self.store = store
        self.signer = signer
        self.time = time
        self.deployment = deployment
        self.uptime = Uptime(store, time, deployment)
        self.interruptions = Interruptions(store, self.uptime, deployment)
        self.scheduler = Scheduler()
        self.cache = MatchCache(max_cached)
        self.queues = MatchQueues(self.cache)
        loader = Loader(store, self.scheduler, sealing)
        self.commands = Commands(
            store, self.queues, loader, signer, sealing, self.uptime, deployment, self.interruptions
        )
        self.reads = Reads(store, self.cache, self.queues, loader, self.commands, self.scheduler)
        store.on_loss.append(self._cut_off_all_watchers)
        self.uptime.on_return.append(self._extend_watched_turns)

    def _extend_watched_turns(self) -> None:
        for live in self.cache:
            if live.watchers and live.match and self.interruptions.may_concern(live.match):
                self.commands.make_good_soon(live.match_id)

    def _cut_off_all_watchers(self) -> None:
        for live in self.cache:
            cut_off_watchers(live, StoreUnavailable())
