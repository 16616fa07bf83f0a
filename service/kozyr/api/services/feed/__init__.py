"""The Feed service."""
