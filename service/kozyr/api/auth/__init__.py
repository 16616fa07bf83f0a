"""Who is calling, and what they may look at."""
