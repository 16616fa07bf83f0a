"""`Session` over a WebSocket on the HTTP port, for browsers and game engines."""
