"""What every game shares: cards, seats, deals, refusals and the shape of a game."""
