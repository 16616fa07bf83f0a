"""History, statistics and ratings, all folded from the feed."""
