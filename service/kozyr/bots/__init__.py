"""Bots for any game: the levels, the search, and the processes that it runs in."""
