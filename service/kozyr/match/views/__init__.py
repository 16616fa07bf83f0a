"""What players, spectators and platforms may see of a match."""
