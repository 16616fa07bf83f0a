"""What the server does when nobody moves: timeouts, expiry and bots' moves."""
