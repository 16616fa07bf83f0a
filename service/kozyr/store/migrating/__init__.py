"""Bringing a database up to date while nodes serve from it."""
