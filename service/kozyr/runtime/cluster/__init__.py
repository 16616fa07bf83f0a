"""What nodes tell each other: wake-ups and presence."""
