"""The Audit service."""
