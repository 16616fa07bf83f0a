"""The calls that play, read and watch a match."""
