"""What happened around matches and is no part of their logs: for a player who disputes a loss."""
