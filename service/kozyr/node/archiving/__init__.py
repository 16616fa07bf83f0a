"""Archiving and expiry: one run of it, and a node that starts one now and then."""
