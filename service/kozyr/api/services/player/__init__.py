"""The Player service."""
