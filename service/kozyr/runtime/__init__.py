"""Load, decide, append, publish; clocks and bots; wake-ups between nodes."""
