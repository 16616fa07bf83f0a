"""The Match service."""
