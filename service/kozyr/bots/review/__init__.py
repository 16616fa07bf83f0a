"""What `expert` thinks of the moves of a match."""
