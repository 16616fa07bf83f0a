"""Postgres and SQLite behind one interface, and the group commit."""
