"""The tables and queries of the feed, players, ratings and the lobby."""
