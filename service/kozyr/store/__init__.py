"""Tables and queries, on Postgres and SQLite. Entries are opaque here, and no game is known."""
