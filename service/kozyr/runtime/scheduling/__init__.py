"""Sharing the node's one thread fairly between tenants and callers (P8)."""
