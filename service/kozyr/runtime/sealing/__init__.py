"""Encrypting the log, so that the database gives away no card of a match under way."""
