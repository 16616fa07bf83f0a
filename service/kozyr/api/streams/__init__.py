"""Watches and sessions, and the replies that wait for their readers."""
