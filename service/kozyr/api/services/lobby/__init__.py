"""The Lobby service."""
