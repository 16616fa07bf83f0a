"""Quick match, rematches, and what a tenant allows its players."""
