"""Counting how much of the log a node replays, which tests can hold where they cannot hold time."""

from kozyr.runtime.matches import history

BOTS = [{"bot": "BOT_LEVEL_EASY"}] * 2


def count_replays(monkeypatch):
    """A list that grows by the number of each version that is replayed from now on."""
    replayed, replay_row = [], history.replay_row

    def counted(before, row):
        replayed.append(row.version)
        return replay_row(before, row)

    monkeypatch.setattr(history, "replay_row", counted)
    return replayed


async def long_finished_match(platform):
    """Its id and its last version, which is several hundred."""
    match_id = (await platform.create(options={"deals": 5}, seats=BOTS)).match_id
    return match_id, (await platform.play_out(match_id))[-1].version
