"""What lies around the matches: the feed and webhooks, tenants, ratings and the lobby."""
