"""Sending the feed to a platform's own endpoints."""
