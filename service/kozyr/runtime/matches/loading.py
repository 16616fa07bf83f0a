"""Keeping a live match in step with the log. Each function is for a job of that match."""

from kozyr.runtime.matches.history import versions
from kozyr.runtime.matches.live import LiveMatch
from kozyr.store.engines.database import StoreUnavailable
from kozyr.store.store import Store


async def load(store: Store, live: LiveMatch) -> bool:
    """Whether the match had to be read from the log."""
    forget_if_suspect(store, live)
    if live.latest is not None:
        return False
    await catch_up(store, live)
    return True


async def check_head(store: Store, live: LiveMatch) -> bool:
    """Whether another node had appended."""
    known = live.latest
    if store.database.shared:
        await catch_up(store, live)
    return live.latest is not known


async def catch_up(store: Store, live: LiveMatch) -> None:
    live.checks += 1
    try:
        async for version in versions(store, live.match_id, live.match):
            live.accept(version)
    except Exception as error:
        live.forget(error)  # half a log must not pass for the match
        raise


def forget_if_suspect(store: Store, live: LiveMatch) -> None:
    """The database that came back may not be the one that went away."""
    store.require_available()
    if live.outages != store.outages:
        live.outages = store.outages
        live.forget(StoreUnavailable())
