"""The log of matches, and the match list that is written with it."""
